"""One self-contained page, with the search in it, joined from the parts beside this file.

A module may only `import { names } from "./path.js"`, and `export` a const, function or class.
"""

import json
import posixpath
import re
import zlib
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from strategy.advice.adviser import Adviser
from strategy.page.data import game_data, shape_of, shared_data
from strategy.page.packs import Pack, standard_packs, word_list_notice
from strategy.tables.catalog import Sources
from strategy.tables.stored import StoredTable

_LANGUAGES = ("en", "zh-Hant", "zh-Hans", "ja", "ko", "ru", "es")
_STYLES = ("frame", "codes", "turn", "scores", "lists", "tree", "choices", "devices")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_TOP_LEVEL_AWAIT = re.compile(r"^const \w+ = await ", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)
_MOST_WHOLE = 10_000  # nodes that keep their leaves, so that the page follows them with no kernels
_FILE_HEAD = '<link rel="icon" href="data:,">'
# Nothing in the data may look like markup, or a word could end the element that holds it.
_INERT = str.maketrans({mark: f"\\u{ord(mark):04x}" for mark in "<>&"})


def write(table: StoredTable) -> str:
    """Return the page of a table."""
    return write_for(Adviser(table.rules, Sources.of(table)))


def write_for(adviser: Adviser) -> str:
    """Return the page that advises as the adviser does, and holds no other game."""
    return page_text(page_data(adviser))


def write_with_all_games(adviser: Adviser, recalls: bool = True) -> str:
    """Return the page with the standard games too. If it `recalls`, it opens as it was left."""
    packs = standard_packs(adviser)
    data = page_data(adviser, [pack.entry for pack in packs]) | {"recalls": recalls}
    return page_text(data, packs)


def page_data(adviser: Adviser, games: Sequence[dict[str, Any]] = ()) -> dict[str, Any]:
    """Return the `PageData` of a page that offers these games beside the adviser's."""
    is_small = sum(len(table.tree.rounds) for table in adviser.tables) <= _MOST_WHOLE
    return {
        **shared_data(adviser.seconds),
        **game_data(adviser, has_leaves=is_small or not games),
        "shape": shape_of(adviser.rules),
        "games": games,
        "recalls": True,
        "worker": joined_script("solver/worker.js"),
    }


def page_text(data: dict[str, Any], packs: Sequence[Pack] = (), head: str = _FILE_HEAD) -> str:
    """Return the page. It may load and run only its own parts, and on a site that site's files."""
    style = _tightened("\n".join(_part(f"styles/{name}.css") for name in _STYLES))
    # Unlike a module, a plain script runs before the packs that follow it have been read.
    script = _escaped(f"(async function () {{\n{joined_script('main.js')}\n}})();")
    attached = {f"pack-{entry['key']}": b64encode(pack).decode() for entry, pack in packs if pack}
    if data["games"] or data["key"].startswith("wordle"):
        attached["word-list-notice"] = escape(word_list_notice(), quote=False)
    languages = texts()
    packed = {tag: _packed(each) for tag, each in languages.items()} | {"en": languages["en"]}
    noscript = "".join(
        f'<p class="note" lang="{tag}">{escape(each["noscript"])}</p>'
        for tag, each in languages.items()
    )
    return Template(_part("page.html")).substitute(
        noscript=noscript.encode("ascii", "xmlcharrefreplace").decode(),
        texts=_escaped(_inert(packed)),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=_inert(data),
        head=head,
        own_files="'self'" if "site" in data else "'none'",
        workers="blob: 'self'" if "site" in data else "blob:",
        attached="".join(
            f'<script id="{name}" type="text/plain">{text}</script>\n'
            for name, text in attached.items()
        ),
    )


def texts() -> dict[str, dict[str, Any]]:
    """Return the texts of each language. `scripts/texts.js` describes them."""
    return {tag: json.loads(_part(f"texts/{tag}.json")) for tag in _LANGUAGES}


def joined_script(*entries: str) -> str:
    """Return modules after all that they import. Each keeps a scope of its own."""
    joined: dict[str, str] = {}

    def include(path: str) -> str:
        def bound(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
            return f"const {match[1]} = {include(other)};"

        name = "$" + re.sub(r"\W", "_", path.removesuffix(".js"))
        if name not in joined:
            source = _part(f"scripts/{path}")
            text = _IMPORT.sub(bound, _tightened(source))
            exports = ", ".join(exported for _, exported in _EXPORT.findall(text))
            body = _EXPORT.sub(r"\1", text) + f"\nreturn {{ {exports} }};"
            # A browser compiles a `function` in brackets at once, and would read an arrow twice.
            scope = "await (async " if _TOP_LEVEL_AWAIT.search(source) else "("
            joined[name] = f"const {name} = {scope}function () {{\n{body}\n}})();"
        return name

    for entry in entries:
        include(entry)
    return "\n".join(['"use strict";', *joined.values()])


def _packed(language: dict[str, Any]) -> dict[str, str]:
    """Return a language's name, and its texts deflated. English stays as it is, for any browser."""
    deflated = zlib.compress(_inert(language).encode(), 9)
    return {"language.name": language["language.name"], "deflated": b64encode(deflated).decode()}


def _inert(value: object) -> str:
    """Return JSON that is safe within an element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).translate(_INERT)


def _escaped(script: str) -> str:
    """Return a script or JSON in ASCII: one other character makes the whole page slow to read."""
    return re.sub(r"[^\0-~]", lambda found: json.dumps(found[0])[1:-1], script)


def _part(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _tightened(text: str) -> str:
    """Return a script or a style sheet without its comments, indents and empty lines."""
    return "\n".join(filter(None, map(str.strip, _COMMENT_LINES.sub("", text).splitlines())))


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
