"""Joins the page's modules into one script, and its style sheets into one, without comments.

A module may only `import { names } from "./path.js"`, and `export` a const, function or class.
"""

import re
from pathlib import Path

FOLDER = Path(__file__).parent
_STYLES = ("frame", "codes", "turn", "scores", "composer", "lists", "tree")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_TOP_LEVEL_AWAIT = re.compile(r"^const \w+ = await ", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)
_SCORE_KEY_REM, _AXIS_REM = 2.9, 2.4  # the least widths in the grid of scores


def part(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def style(places: int) -> str:
    """Return the style sheet. A container query cannot work out the width of the scores' grid."""
    text = _tightened("\n".join(part(f"styles/{name}.css") for name in _STYLES))
    grid = _AXIS_REM + _SCORE_KEY_REM * (places + 1)
    return re.sub(r"(?<=@container scores \(min-width: )[\d.]+", f"{grid:.1f}", text)


def script(entry: Path) -> str:
    """Return a module after all that it imports. Each keeps a scope of its own."""
    joined: dict[str, str] = {}

    def include(path: Path) -> str:
        def bound(match: re.Match[str]) -> str:
            return f"const {match[1]} = {include((path.parent / match[2]).resolve())};"

        name = f"${path.parent.name}_{path.stem}"
        if name not in joined:
            source = path.read_text(encoding="utf-8")
            text = _IMPORT.sub(bound, _tightened(source))
            exports = ", ".join(exported for _, exported in _EXPORT.findall(text))
            body = _EXPORT.sub(r"\1", text)
            scope = "await (async" if _TOP_LEVEL_AWAIT.search(source) else "("
            joined[name] = (
                f"const {name} = {scope}() => {{\n{body}\nreturn {{ {exports} }};\n}})();"
            )
        return name

    include(entry)
    return "\n".join(['"use strict";', *joined.values()])


def _tightened(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, _COMMENT_LINES.sub("", text).splitlines())))
