"""Reading a file that gives a number to each code: as lines, as a table, or as JSON."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from itertools import count, groupby
from math import isclose
from typing import Any, NamedTuple

from strategy.errors import InputError
from strategy.messages import Note
from strategy.parsing.numbers import SPACED, Amount, decimal_mark, is_number, read_amount
from strategy.parsing.text import folded, quoted
from strategy.parsing.vocabulary import means

_SAMPLE = 200  # rows, from which the columns are told
_LONGEST_LINE = 100_000  # of which the csv module reads a cell
_NEARBY = 1000  # characters, within which the next key of a JSON object is looked for
_PAIR = re.compile(r"(\w+)[ \t,;](\d+)")  # as most lines are
_ASIDE = re.compile(r"(?<!\S)(?:#|//)(?!\S).*|^(?:sep=.|[-|:= ]{4,})$")
_WRAPPED = re.compile(r"""^=?(["'`])(.*)\1$|^\((.*)\)$""")
_PYTHON = re.compile(r"\s*(?:Counter\()?(\{\s*'.*\})\)?\s*", re.DOTALL)  # as `print` shows a dict
_JSON = re.compile(r"""\s*(?:\{\s*["}]|\[\s*[\[{])""")
# How the name of a column of weights starts, the surest first.
_NAMES = "weight gewicht poids peso prob chance count freq haufig occur anzahl percent share"


class Entry(NamedTuple):
    """A code as it was written, and its weight if it has one."""

    line: int
    code: str
    weight: "Amount | None"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_header(self) -> bool:
        return sum(map(bool, self.cells)) > 1 and not any(map(is_number, self.cells))

    def __str__(self) -> str:
        return quoted(" ".join(self.cells))


def read_entries(text: str, is_secret: Callable[[str], bool], note: Note) -> list[Entry]:
    """Return the entries, without titles and totals. An error names its line."""
    text = re.sub(r"(?m)^(?:```\w*| *(?:#|//) .*)$", "", text)
    if printed := _PYTHON.fullmatch(text):
        text = printed[1].replace("'", '"')
    is_json = bool(_JSON.match(text))
    rows = list(_json_rows(text) if is_json else _text_rows(text))
    header = _header(rows[:_SAMPLE])
    body = rows[rows.index(header) + 1 :] if header else rows
    codes, numbers = _columns(body[:_SAMPLE], header, is_secret)
    if header and is_secret(header.cell(codes)) and not _is_named(header):
        body = rows[rows.index(header) :]  # It is an entry, with a fault in its number.
    elif header and not _is_named(header):
        note(f"took {header} for the names of the columns")
    body = _without_titles(body, (codes, numbers), header is not None, is_secret, note)
    column = [row.cell(numbers) for row in body]
    mark = "." if is_json else decimal_mark(column, ";" in text, note)
    entries = [
        entry_of(row.line, row.cell(codes), number, mark)
        for row, number in zip(body, column, strict=True)
    ]
    return _without_total(entries, is_secret, note)


def entry_of(line: int, code: str, number: str, mark: str = ".") -> Entry:
    """Return the entry with its number read. Line 0 stands for none."""
    try:
        return Entry(line, code, read_amount(number, mark) if number else None)
    except InputError as error:
        raise fault_at(line, f"the weight of {quoted(code)}, {quoted(number)}, {error}") from None


def fault_at(line: int, fault: str) -> InputError:
    return InputError(f"line {line}: {fault}" if line else fault)


def _text_rows(text: str) -> Iterator[_Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if pair := _PAIR.fullmatch(line):
            yield _Row(number, [pair[1], pair[2]])
        elif any(cells := _cells(_ASIDE.sub("", re.sub(r"[^\S\t]", " ", line[:_LONGEST_LINE])))):
            yield _Row(number, cells)


def _cells(line: str) -> list[str]:
    """Return the cells of a line. A comma between digits is a number's, if spaces part the rest."""
    is_spaced = re.search(r"\w\S*[ :=]+[-+.]?\w", line) and not re.search(r"\D,|,\D", line)
    delimiter = next((sign for sign in "\t;|" + "," * (not is_spaced) if sign in line), None)
    if delimiter and line.strip().strip(delimiter).count(delimiter):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = _spaced_cells(line.strip().strip(delimiter))
    return [_WRAPPED.sub(r"\2\3", cell.strip()).strip() for cell in cells]


def _spaced_cells(line: str) -> list[str]:
    """Return the cells between spaces. Thousands stay together, as do the colours of a code."""
    words = re.sub(r"\s*(?::|=>?|->)\s+|(?<=\w)[:=](?=[-+.\w]+$)", " ", line).replace(" %", "%")
    if len(words.split()) > 2 and (found := re.fullmatch(rf"(\S+) +({SPACED})", words)):
        return [found[1], found[2]]
    if found := re.fullmatch(rf"({SPACED}) +(\D+)", words):
        return [found[1], found[2]]
    runs = [(numeric, list(run)) for numeric, run in groupby(words.split(), is_number)]
    is_apart = len(runs) == 1
    return [c for numeric, run in runs for c in (run if numeric or is_apart else [" ".join(run)])]


def _json_rows(text: str) -> Iterator[_Row]:
    """Yield the pairs of an object, or the items of an array of pairs or of records."""
    text = re.sub(r",(?=\s*[]}])", "", text)
    try:
        items = json.loads(
            text, object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str
        )
    except json.JSONDecodeError as error:
        raise fault_at(error.lineno, f"the JSON is cut short or damaged ({error.msg})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    if isinstance(items, tuple) and len(items) == 1 and isinstance(items[0][1], tuple | list):
        items = items[0][1]
    line, end = 1, 0
    names: list[str] = []
    for item in items:
        if isinstance(items, list) and isinstance(item, tuple):
            if not names:
                yield _Row(line, names := [name for name, _ in item])
            item = [dict(item).get(name) for name in names]
        cells = list(map(_json_text, item if isinstance(item, tuple | list) else [item]))
        start = max(end, text.find(f'"{next(iter(cells), "")}"', end, end + _NEARBY))
        line, end = line + text.count("\n", end, start), start + 1
        yield _Row(line, cells)


def _json_text(value: Any) -> str:
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _header(rows: list[_Row]) -> _Row | None:
    """Return the row that names the columns: the last of names above the first entry."""
    header = None
    for row in rows:
        if row.is_header:
            header = row if header is None or _is_named(row) or not _is_named(header) else header
        elif any(map(is_number, row.cells)) and (header or not _is_phrase(row)):
            break
    return header


def _is_phrase(row: _Row) -> bool:
    return any(" " in cell and not is_number(cell) for cell in row.cells)


def _is_named(header: _Row) -> bool:
    return any(_name_rank(cell) is not None for cell in header.cells)


def _name_rank(name: str) -> int | None:
    """Return how surely this names a column of weights, from 0; None if it does not."""
    words = re.findall("[a-z]+", folded(name))
    ranks = (at for at, start in enumerate(_NAMES.split()) for w in words if w.startswith(start))
    return next(ranks, None)


def _columns(
    rows: list[_Row], header: _Row | None, is_secret: Callable[[str], bool]
) -> tuple[int, int]:
    """Return the column of the codes, and that of their weights."""
    width, names = max((len(row.cells) for row in rows), default=0), header or _Row(0, [])
    columns = {at: [row.cell(at) for row in rows if row.cell(at)] for at in range(width)}

    def likeness(at: int) -> tuple[int, ...]:
        cells, is_named = columns[at], bool(header) and means(names.cell(at), "guess", "secret")
        words = len(cells) - sum(map(is_number, cells))
        is_uniform = len(set(map(len, cells))) == 1 and len(set(cells)) == len(cells)
        return is_named, sum(map(is_secret, cells)), 2 * words > len(rows), is_uniform

    codes = max(columns, key=likeness, default=0)
    others = [at for at, cells in columns.items() if at != codes and cells]
    numeric = [at for at in others if any(map(is_number, columns[at]))] or others
    if not numeric:
        raise InputError("there are no weights; give a code and a number on each line")
    ranks = {at: rank for at in numeric if (rank := _name_rank(names.cell(at))) is not None}
    if ranks:
        return codes, min(ranks, key=ranks.__getitem__)
    if len(numeric) > 1 and numeric[0] < codes and counts_up(columns[numeric[0]]):
        del numeric[0]
    if len(numeric) > 1:
        row = next((row for row in rows if all(map(row.cell, numeric[:2]))), rows[0])
        raise fault_at(
            row.line, f"{row} has more than one number; keep one, or name its column weight"
        )
    return codes, numeric[0]


def counts_up(numbers: list[str]) -> bool:
    """Return whether these only number their lines."""
    start = int(numbers[:1] != ["0"])
    return all(text.rstrip(".") == str(at) for text, at in zip(numbers, count(start)))


def _without_titles(
    rows: list[_Row],
    columns: tuple[int, int],
    has_header: bool,
    is_secret: Callable[[str], bool],
    note: Note,
) -> list[_Row]:
    """Return the rows without the remarks above and below the entries."""
    codes, numbers = columns

    def is_title(row: _Row) -> bool:
        code, number = row.cell(codes), row.cell(numbers)
        if is_secret(code) or (is_number(number) and (has_header or not _is_phrase(row))):
            return False
        is_word = code.isalnum() and not means(code, "guess", "secret", "remark", "total")
        return not is_word or (len(code) not in lengths and not is_number(number))

    lengths = {len(row.cell(codes)) for row in rows[:_SAMPLE] if is_number(row.cell(numbers))}
    start = next((at for at, row in enumerate(rows) if not is_title(row)), 0)
    end = len(rows) - next((at for at, row in enumerate(reversed(rows)) if not is_title(row)), 0)
    if any(_is_phrase(row) for row in rows[start:end][:_SAMPLE]):  # The codes are phrases too.
        return rows
    for row in rows[:start] + rows[end:]:
        note(f"skipped line {row.line}, {row}, as a title or a remark")
    return rows[start:end]


def _without_total(
    entries: list[Entry], is_secret: Callable[[str], bool], note: Note
) -> list[Entry]:
    *rest, (line, code, weight) = entries
    if len(rest) < 2 or not weight or is_secret(code):
        return entries
    is_sum = isclose(weight, sum(float(entry.weight or 0) for entry in rest), rel_tol=0.02)
    if not (is_sum and means(code, "total")):
        return entries
    note(f"skipped line {line} as the total")
    return rest
