"""One self-contained page, with the search in it. Its parts lie beside this file."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template

from strategy.advice.adviser import TIME_LIMIT, Adviser
from strategy.page import bundle, wording
from strategy.page.data import page_data
from strategy.tables.catalog import game_key
from strategy.tables.stored import StoredTable

# Nothing in the data may look like markup, or a word could end the element that holds it.
_INERT = str.maketrans({mark: f"\\u{ord(mark):04x}" for mark in "<>&"})


def write(table: StoredTable) -> str:
    """Return the page of a table."""
    return write_for(Adviser(table.rules, [table], TIME_LIMIT))


def write_for(adviser: Adviser) -> str:
    """Return the page that advises as the adviser does. It may load and run only its own parts."""
    style, script = bundle.style(adviser.rules.length), bundle.script("main.js")
    worker = bundle.script("solver/worker.js")
    data = page_data(adviser) | {"key": game_key(adviser.rules), "worker": worker}
    return Template(bundle.part("page.html")).substitute(
        {name: escape(text) for name, text in wording.texts(adviser.rules, adviser.table).items()},
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).translate(_INERT),
    )


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
