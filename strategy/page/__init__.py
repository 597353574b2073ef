"""One self-contained page, with the search in it, joined from the parts beside this file.

A module may only `import { names } from "./path.js"`, and `export` a const, function or class.
"""

import json
import posixpath
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from strategy.advice.adviser import Adviser
from strategy.page.data import page_data
from strategy.tables.catalog import Sources
from strategy.tables.stored import StoredTable

_LANGUAGES = ("en",)
_STYLES = ("frame", "codes", "turn", "scores", "lists", "tree", "devices")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_TOP_LEVEL_AWAIT = re.compile(r"^const \w+ = await ", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)
_SCORE_KEY_REM, _AXIS_REM = 2.9, 2.4  # the least widths in the grid of scores
# Nothing in the data may look like markup, or a word could end the element that holds it.
_INERT = str.maketrans({mark: f"\\u{ord(mark):04x}" for mark in "<>&"})


def write(table: StoredTable) -> str:
    """Return the page of a table."""
    return write_for(Adviser(table.rules, Sources.of(table)))


def write_for(adviser: Adviser) -> str:
    """Return the page that advises as the adviser does. It may load and run only its own parts."""
    style, script = _style(adviser.rules.length), joined_script("main.js")
    languages = texts()
    return Template(_part("page.html")).substitute(
        noscript="".join(
            f'<p class="note" lang="{tag}">{escape(each["noscript"])}</p>'
            for tag, each in languages.items()
        ),
        texts=_inert(languages),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=data_text(adviser),
    )


def data_text(adviser: Adviser) -> str:
    """Return the page's data as JSON that is safe within an element."""
    return _inert(page_data(adviser) | {"worker": joined_script("solver/worker.js")})


def texts() -> dict[str, dict[str, Any]]:
    """Return the texts of each language. `scripts/texts.js` describes them."""
    return {tag: json.loads(_part(f"texts/{tag}.json")) for tag in _LANGUAGES}


def joined_script(entry: str) -> str:
    """Return a module after all that it imports. Each keeps a scope of its own."""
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
            scope = "await (async ()" if _TOP_LEVEL_AWAIT.search(source) else "(()"
            joined[name] = f"const {name} = {scope} => {{\n{body}\n}})();"
        return name

    include(entry)
    return "\n".join(['"use strict";', *joined.values()])


def _style(places: int) -> str:
    """Return the style sheet. A container query cannot work out the width of the scores' grid."""
    text = _tightened("\n".join(_part(f"styles/{name}.css") for name in _STYLES))
    grid = _AXIS_REM + _SCORE_KEY_REM * (places + 1)
    return re.sub(r"(?<=@container scores \(min-width: )[\d.]+", f"{grid:.1f}", text)


def _inert(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).translate(_INERT)


def _part(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _tightened(text: str) -> str:
    """Return a script or a style sheet without its comments, indents and empty lines."""
    return "\n".join(filter(None, map(str.strip, _COMMENT_LINES.sub("", text).splitlines())))


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
