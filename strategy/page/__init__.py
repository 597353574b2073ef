"""One self-contained page, with the search in it. Its parts lie beside this file."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template

from strategy.advice.adviser import Adviser
from strategy.page import bundle, wording
from strategy.page.data import page_data
from strategy.tables.catalog import Sources
from strategy.tables.stored import StoredTable

# Nothing in the data may look like markup, or a word could end the element that holds it.
_INERT = str.maketrans({mark: f"\\u{ord(mark):04x}" for mark in "<>&"})


def write(table: StoredTable) -> str:
    """Return the page of a table."""
    return write_for(Adviser(table.rules, Sources.of(table)))


def write_for(adviser: Adviser) -> str:
    """Return the page that advises as the adviser does. It may load and run only its own parts."""
    style = bundle.style(adviser.rules.length)
    script = bundle.script(bundle.FOLDER / "scripts" / "main.js")
    shown = adviser.table or next(iter(adviser.tables), None)
    return Template(bundle.part("page.html")).substitute(
        {name: escape(text) for name, text in wording.texts(adviser.rules, shown).items()},
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=page_data(adviser).translate(_INERT),
    )


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
