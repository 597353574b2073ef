"""Giving a game's secrets their weights, from a mapping or a file: lines, a table, or JSON."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from math import gcd, lcm
from typing import Any, NamedTuple

from strategy.errors import InputError, LimitError
from strategy.files import StrPath
from strategy.game.rules import MAX_WEIGHT, Rules
from strategy.messages import Note, counted
from strategy.parsing.codes import as_guess, as_text, read_code
from strategy.parsing.numbers import SPACED, Amount, decimal_mark, is_number, read_amount
from strategy.parsing.sheets import SAMPLE, counts_up, read_sheet, without_asides
from strategy.parsing.text import LONGEST_LINE, about, delimited, folded, naming, quoted, read_list
from strategy.parsing.vocabulary import means

Weights = Mapping[str, Any] | StrPath  # a number for each code, or a file of them
_EXACT_UNITS = 2**53
_NEARBY = 1000  # characters, within which the next key of a JSON object is looked for
_PAIR = re.compile(r"(\w+)[ \t,;](\d+)")  # as most lines are
_WRAPPED = re.compile(r"""^=?(["'`]|\*\*)(.*)\1$|^\((.*)\)$""")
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


def weighted(rules: Rules, weights: Weights, note: Note, may_be_list: bool = True) -> Rules:
    """Return the rules with these weights.

    If they may be the game's own word list and name all its words, other lengths are passed over.
    """
    try:
        rules.check_limits()
    except LimitError as error:  # Its remedies do not all hold with weights.
        raise LimitError(
            f"{str(error).partition(';')[0]}; only a smaller game takes weights"
        ) from None
    if isinstance(weights, Mapping):
        entries = [_entry(0, as_text(code), str(number)) for code, number in weights.items()]
        return with_entries(rules, entries, note, may_be_list)
    if not isinstance(weights, str | os.PathLike):
        raise InputError(f"the weights must be a mapping or the path of a file, not {weights!r}")
    text, tell = read_list(weights), about(weights, note)
    with naming(weights):
        entries = read_entries(text, lambda code: _is_secret(code, rules), tell)
        return with_entries(rules, entries, tell, may_be_list)


def with_entries(rules: Rules, entries: list[Entry], note: Note, may_be_list: bool) -> Rules:
    """Return the rules with the entries' weights. A secret without one gets the least."""
    secrets = list(rules.codes())
    given = _by_secret(rules, set(secrets), entries, note, may_be_list)
    amounts = {code: entry.weight for code, entry in given.items() if entry.weight is not None}
    if not any(amounts.values()):
        raise InputError("no secret has a weight above 0")
    least = min(amounts.values())
    if left_out := [secret for secret in secrets if secret not in amounts]:
        note(
            f"gave the least weight, {float(least):,.12g}, to {counted(len(left_out), 'secret')} "
            f"with none, such as {rules.spelt(left_out[0])}"
        )
    column = [amounts.get(secret, least) for secret in secrets]
    scale = lcm(*{amount.denominator for amount in column})
    whole = [int(amount * scale) for amount in column]
    common = gcd(*whole)
    if sum(whole) > MAX_WEIGHT * common:
        if scale > 1:
            return rules.with_weights(*_rounded(column))
        raise _past_the_limit(list(given.values()), least * len(left_out), common)
    unit = common if scale == 1 and common < _EXACT_UNITS else common / scale or 1
    return rules.with_weights([weight // common for weight in whole], unit)


def _is_secret(text: str, rules: Rules) -> bool:
    return (code := as_guess(text, rules)) is not None and rules.fault(code) is None


def _by_secret(
    rules: Rules, secrets: set[str], entries: list[Entry], note: Note, may_be_list: bool
) -> dict[str, Entry]:
    """Return each secret's entry. Refuse one that is doubled, or names no code of the game."""
    given: dict[str, Entry] = {}
    others, guesses, restore = [], set(rules.guess_words), _restorer(rules, entries, note)
    for entry in entries:
        code = entry.code if entry.code in secrets else as_guess(restore(entry.code), rules)
        if code in given:
            where = f", first on line {given[code].line}" * bool(entry.line)
            raise _fault_at(entry.line, f"{rules.spelt(code)} is given twice{where}")
        if code in secrets:
            given[code] = entry
        elif code in guesses or (code is None and rules.words and may_be_list):
            others.append((entry, code))
        else:
            raise _unknown(entry, rules)
    misfits = [entry for entry, code in others if code is None]
    if misfits and len(given) < len(secrets):
        raise _unknown(misfits[0], rules)
    if others:
        left_out, example = counted(len(others), "entry", "entries"), quoted(others[0][0].code)
        note(f"left out {left_out} that cannot be the secret, such as {example}")
    return given


def _restorer(rules: Rules, entries: list[Entry], note: Note) -> Callable[[str], str]:
    """Return what puts back the leading zeros, if a spreadsheet has dropped them all."""
    numbers = [entry.code for entry in entries if entry.code.isdigit()]
    short = [code for code in numbers if len(code) < rules.length]
    has_zeros = any(code.startswith("0") and code != "0" for code in numbers)
    if has_zeros or len(short) < 2 or any(rules.fault(c.zfill(rules.length)) for c in short):
        return str
    note(f"restored dropped leading zeros: {short[0]} is read as {short[0].zfill(rules.length)}")
    return lambda code: code.zfill(rules.length)


def _unknown(entry: Entry, rules: Rules) -> InputError:
    fault = f"{quoted(entry.code)} is no secret"
    try:
        read_code(entry.code, rules)
    except InputError as error:
        fault = str(error)
    return _fault_at(entry.line, fault)


def _rounded(amounts: list[Amount]) -> tuple[list[int], float]:
    """Return the amounts in the least power of ten that keeps their sum within the limit."""
    from fractions import Fraction

    total = Fraction(sum(amounts))
    unit = Fraction(10) ** (len(str(total.numerator)) - len(str(total.denominator)) - 11)
    while total / unit + len(amounts) > MAX_WEIGHT:
        unit *= 10
    return [max(round(amount / unit), int(amount > 0)) for amount in amounts], float(unit) or 1


def _past_the_limit(entries: list[Entry], total: Amount, common: int) -> LimitError:
    for entry in entries:
        total += entry.weight or 0
        if total > MAX_WEIGHT * common:
            break
    fault = (
        f"with {quoted(entry.code)}, the weights add up to more than the limit of {MAX_WEIGHT:,}; "
        "whole numbers are used exactly, so divide them all: fractions are scaled to fit"
    )
    return LimitError(str(_fault_at(entry.line, fault)))


def read_entries(text: str, is_secret: Callable[[str], bool], note: Note) -> list[Entry]:
    """Return the entries of a file, without titles and totals. An error names its line."""
    text = without_asides(text)
    if printed := _PYTHON.fullmatch(text):
        text = printed[1].replace("'", '"')
    if is_json := bool(_JSON.match(text)):
        header, *rows = _json_rows(text)
    else:
        title, start, lines = read_sheet(text, note, lambda line: _is_entry(line, is_secret))
        header = _Row(start - 1, names if len(names := _cells(title)) > 1 else [])
        if title and all(_name_rank(name) is None for name in header.cells):
            note(f"skipped {quoted(title)} as a title or the names of columns")
        rows = [_Row(at, cells) for at, cells in enumerate(map(_cells, lines), start) if any(cells)]
    codes, numbers = _columns(rows[:SAMPLE], header, is_secret)
    mark = "." if is_json else decimal_mark([row.cell(numbers) for row in rows], ";" in text, note)
    return [_entry(row.line, row.cell(codes), row.cell(numbers), mark) for row in rows]


def _is_entry(line: str, is_secret: Callable[[str], bool]) -> bool:
    """Return whether a line is no phrase, and starts with a secret, perhaps after a number."""
    cells = _cells(line)
    start = cells[:2] if any(map(is_number, cells[:1])) else cells[:1]
    return any(map(is_secret, start)) and sum(not is_number(cell) for cell in cells) < 3


def _entry(line: int, code: str, number: str, mark: str = ".") -> Entry:
    """Return the entry with its number read. Line 0 stands for none."""
    try:
        return Entry(line, code, read_amount(number, mark) if number else None)
    except InputError as error:
        raise _fault_at(line, f"the weight of {quoted(code)}, {quoted(number)}, {error}") from None


def _fault_at(line: int, fault: str) -> InputError:
    return InputError(f"line {line}: {fault}" if line else fault)


def _cells(line: str) -> list[str]:
    """Return the cells of a line. A comma between digits is a number's, if spaces part the rest."""
    if pair := _PAIR.fullmatch(line):
        return [pair[1], pair[2]]
    line = re.sub(r"[^\S\t]", " ", line[:LONGEST_LINE])
    is_spaced = re.search(r"\w\S*[ :=]+[-+.]?\w", line) and not re.search(r"\D,|,\D", line)
    delimiter = next((sign for sign in "\t;|" + "," * (not is_spaced) if sign in line), None)
    bare = line.strip().strip(delimiter)
    cells = delimited(line, delimiter) if delimiter and delimiter in bare else _spaced_cells(bare)
    return [_WRAPPED.sub(r"\2\3", cell).strip() for cell in cells]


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
    """Yield the names of the columns, and then an object's pairs or an array's items."""
    text = re.sub(r",(?=\s*[]}])", "", text)
    try:
        items = json.loads(
            text, object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str
        )
    except json.JSONDecodeError as error:
        raise _fault_at(error.lineno, f"the JSON is cut short or damaged ({error.msg})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    if isinstance(items, tuple) and len(items) == 1 and isinstance(items[0][1], tuple | list):
        items = items[0][1]
    is_records = isinstance(items, list) and all(isinstance(item, tuple) for item in items)
    names = [name for item in items[:1] for name, _ in item] if is_records else []
    line, end = 1, 0
    yield _Row(line, names)
    for item in items:
        values = [dict(item).get(name) for name in names] if is_records else item
        cells = list(map(_json_text, values if isinstance(values, tuple | list) else [values]))
        start = max(end, text.find(f'"{next(iter(cells), "")}"', end, end + _NEARBY))
        line, end = line + text.count("\n", end, start), start + 1
        yield _Row(line, cells)


def _json_text(value: Any) -> str:
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _name_rank(name: str) -> int | None:
    """Return how surely this names a column of weights, from 0; None if it does not."""
    words = re.findall("[a-z]+", folded(name))
    ranks = (at for at, start in enumerate(_NAMES.split()) for w in words if w.startswith(start))
    return next(ranks, None)


def _columns(rows: list[_Row], header: _Row, is_secret: Callable[[str], bool]) -> tuple[int, int]:
    """Return the column of the codes, and that of their weights."""
    width = max((len(row.cells) for row in rows), default=0)
    columns = {at: [row.cell(at) for row in rows if row.cell(at)] for at in range(width)}

    def likeness(at: int) -> tuple[int, ...]:
        cells, is_named = columns[at], means(header.cell(at), "guess", "secret")
        words = len(cells) - sum(map(is_number, cells))
        is_uniform = len(set(map(len, cells))) == 1 and len(set(cells)) == len(cells)
        return is_named, sum(map(is_secret, cells)), 2 * words > len(rows), is_uniform

    codes = max(columns, key=likeness, default=0)
    others = [at for at, cells in columns.items() if at != codes and cells]
    numeric = [at for at in others if any(map(is_number, columns[at]))] or others
    if not numeric:
        raise InputError("there are no weights; give a code and a number on each line")
    ranks = {at: rank for at in numeric if (rank := _name_rank(header.cell(at))) is not None}
    if ranks:
        return codes, min(ranks, key=ranks.__getitem__)
    if len(numeric) > 1 and numeric[0] < codes and counts_up(columns[numeric[0]]):
        del numeric[0]
    if len(numeric) > 1:
        row = next((row for row in rows if all(map(row.cell, numeric[:2]))), rows[0])
        fault = "has more than one number; keep one, or name its column weight"
        raise _fault_at(row.line, f"{quoted(' '.join(row.cells))} {fault}")
    return codes, numeric[0]
