"""Codes as cells: written as safe CSV, and read however a person or a spreadsheet saved them."""

import re

from strategy.game.rules import Rules

_SEPARATOR = r"[,;|\s]"
_QUOTES = "\"'“”„‘’"
_THOUSANDS = r"\d{1,3}(?:[.'’\xa0\u202f]\d{3})+"
_FORMULA_STARTS = "=+-@＝＋－＠"  # A spreadsheet runs such a cell, quoted or not.
_GUARD = f"(?:'(?=[{re.escape(_FORMULA_STARTS)}]))?"


def as_cell(code: str) -> str:
    """Return a code as a cell of CSV. An apostrophe keeps it from being taken for a formula."""
    cell = "'" + code if code[0] in _FORMULA_STARTS else code
    needs_quotes = '"' in cell or "," in cell or ";" in cell
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell


class CellReader:
    """Splits lines of one game. Commas and quotes may be among its symbols."""

    def __init__(self, rules: Rules) -> None:
        code = f"[{re.escape(rules.symbols)}]{{{rules.length}}}"
        bare = f'(?:(?![",])[{re.escape(rules.symbols)}]){{{rules.length}}}'
        doubled = f'(?:(?!")[{re.escape(rules.symbols)}]|""){{{rules.length}}}'
        written = f'(?:{_GUARD}({bare})|"{_GUARD}({doubled})")(?:,|$)'
        self._written, self._all_written = re.compile(written), re.compile(f"(?:{written})+")
        self._plain = re.compile(f"{code}(?:,{code})*")
        self._cell = re.compile(
            f'(?:{_GUARD}({code})|=?"((?:[^"]|"")*+)"|({_THOUSANDS}|[^,;|\\s]+))(?:{_SEPARATOR}|$)'
        )
        self._guarded = re.compile(f"{_GUARD}({code})")
        self._number = re.compile(r"\d{1,3}(?:[,\s]\d{3})+(?:[.,]00?)?|\d+,00?")
        self._marks = "".join(mark for mark in _QUOTES + "[]" if mark not in rules.symbols)
        self._length = rules.length

    def cells(self, line: str) -> list[str]:
        """Return the cells that are not empty, without their quotes."""
        if ('"' in line or "'" in line) and self._all_written.fullmatch(line):
            return [bare or text.replace('""', '"') for bare, text in self._written.findall(line)]
        if self._plain.fullmatch(line):
            return [line[at : at + self._length] for at in range(0, len(line), self._length + 1)]
        found: list[str] = []
        for code, quoted, bare in self._cell.findall(line):
            quoted = quoted.replace('""', '"')
            if guarded := self._guarded.fullmatch(quoted):
                found.append(guarded[1])
            elif self._number.fullmatch(quoted):
                found.append(quoted)
            elif quoted:  # A spreadsheet may have taken the whole line for one cell.
                found += [cell.strip(self._marks) for cell in re.split(_SEPARATOR, quoted)]
            else:
                found.append(code or bare.strip(self._marks))
        return [cell for cell in found if cell]
