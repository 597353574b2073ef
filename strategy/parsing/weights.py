"""Giving a game's secrets their weights, from a file or a mapping."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from math import gcd, lcm
from typing import Any

from strategy.errors import InputError, LimitError
from strategy.files import StrPath
from strategy.game.rules import MAX_WEIGHT, Rules
from strategy.messages import Note, counted
from strategy.parsing.codes import as_guess, read_code
from strategy.parsing.numbers import Amount
from strategy.parsing.text import quoted, read_list
from strategy.parsing.weight_lists import Entry, entry_of, fault_at, read_entries

Weights = Mapping[str, Any] | StrPath  # a number for each code, or a file of them
_EXACT_UNITS = 2**53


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
        entries = [entry_of(0, code, str(number)) for code, number in _pairs(weights)]
        return with_entries(rules, entries, note, may_be_list)
    if not isinstance(weights, str | os.PathLike):
        raise InputError(f"the weights must be a mapping or the path of a file, not {weights!r}")
    text = read_list(weights)
    with naming(weights, note) as tell:
        entries = read_entries(text, lambda code: _is_secret(code, rules), tell)
        return with_entries(rules, entries, tell, may_be_list)


@contextmanager
def naming(path: StrPath, note: Note) -> Iterator[Note]:
    """Put a file's name before each note and error."""
    try:
        yield lambda remark: note(f"{path}: {remark}")
    except (InputError, LimitError) as error:
        raise type(error)(f"{path}: {error}") from None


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


def _pairs(weights: Mapping[Any, Any]) -> Iterator[tuple[str, Any]]:
    for code, number in weights.items():
        if not isinstance(code, str):
            raise InputError(f"a code is a string, which keeps a leading zero; {code!r} is not")
        yield code, number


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
            raise fault_at(entry.line, f"{rules.spelt(code)} is given twice{where}")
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
    return fault_at(entry.line, fault)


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
    return LimitError(str(fault_at(entry.line, fault)))
