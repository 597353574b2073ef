"""Reading a word list as the rules of a game: from lines, a table, source code or a screen."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from strategy.errors import InputError, LimitError, RulesError
from strategy.files import StrPath, is_same_input
from strategy.game.feedback import DEFAULT_FEEDBACK
from strategy.game.rules import MAX_SECRETS, Rules
from strategy.messages import Note, counted, log_note
from strategy.parsing.codes import as_guess
from strategy.parsing.sheets import (
    SAMPLE,
    SIGNS,
    counts_up,
    read_sheet,
    without_asides,
    without_numbers,
    words_of,
)
from strategy.parsing.text import (
    about,
    delimited,
    lower,
    naming,
    quoted,
    read_list,
    undotted,
    visible,
)
from strategy.parsing.vocabulary import means

if TYPE_CHECKING:
    from strategy.parsing.weights import Weights

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`"""
_COMMENT = r"(?://|#|-- ).*|/\*(?s:.*?)(?:\*/|\Z)"
_ITEM = rf"(?:{_STRING})(?!\s*:\s*[\[({{])"  # but not the key of another list
# A bracket, and the strings that follow it with only commas and numbers between them.
_LIST = rf"(\w?[\[({{])\s*+((?:{_ITEM}(?:[\s,:]|=>|\d[\d.eE-]*)*+)++)"
# Words between spaces: in an assigned text of many lines, in Ruby's %w[], or before split().
_LONG_TEXT = rf"""=\s*(\"{{3}}[^"]*+|'{{3}}[^']*+|`[^`]*+)|%w[\[(]([^\])]*+)|({_STRING})\.split\("""
_FIELD = rf"""(?i)[{{,]\s*["']?word["']?\s*:\s*({_STRING})"""
_ADDRESS = r"\b0[xX][0-9A-Fa-f]{4,8} "
_PATH = r"[a-z]{2}[/\\]|[/\\][a-z]{2}|\w\.[a-z]{2}"
_QUOTED = re.compile(r"""=?(["'`])(.*)\1|[“„‘«](.*)[”“’»]""")
_SIGN = re.compile(f"[{re.escape(SIGNS)}]")


def read_words(
    path: StrPath,
    length: int | None = None,
    *,
    feedback: str = DEFAULT_FEEDBACK,
    guess_words: StrPath | None = None,
    weights: "Weights | None" = None,
    hard_mode: bool = False,
    note: Note = log_note,
) -> Rules:
    """Return the rules whose codes are the words in a file, or those of them of one length.

    The words of that length in the file `guess_words` may be guessed too. `weights` may be the
    same file. `note` is told of lines and entries that are passed over.
    """

    def rules_of(secrets: list[str]) -> Rules:
        guesses = [] if guess_words is None else listed_words(guess_words, len(secrets[0]), note)
        return Rules.of_words(secrets, feedback=feedback, guess_words=guesses, hard_mode=hard_mode)

    text, tell = read_list(path), about(path, note)
    if weights is None:
        secrets = _words_in(text, length, path, note)
        if _has_weights(text, secrets):
            note(f"{path} has numbers; if they say how likely each word is, add it as --weights")
        return rules_of(secrets)
    from strategy.parsing.weights import read_entries, weighted, with_entries

    if not (isinstance(weights, str | os.PathLike) and is_same_input(path, weights)):
        return weighted(rules_of(_words_in(text, length, path, note)), weights, note, False)
    with naming(path):
        entries = read_entries(text, lambda _: False, tell)
    codes = _without_signs([entry.code.replace(" ", "_") for entry in entries], tell)
    rules = rules_of(_chosen(codes, length, path, note))
    listed = {code for code in codes if len(code) == rules.length}
    with naming(path):
        return with_entries(rules, [each for each in entries if each.code in listed], tell, True)


def listed_rules(text: str, length: int | None, note: Note) -> Rules:
    """Return the rules whose codes are the words of `--list`, or those of them of one length."""
    return Rules.of_words(_chosen(_typed_words("--list", text, text, note), length, "--list", note))


def without_typed(rules: Rules, given: Iterable[str], note: Note) -> Rules:
    """Return the rules without some words as they were typed, with a note on those they lack."""
    try:
        text = given if isinstance(given, str) else " ".join(given)
    except TypeError:
        raise InputError(f"the words to drop must be strings, not {given!r}") from None
    typed = _typed_words("--without", text, rules.symbols, note)
    words = [as_guess(word, rules) or word for word in typed]
    if rules.words and (strays := [word for word in words if rules.guess_fault(word)]):
        others = f" and {len(strays) - 1:,} more" * (len(strays) > 1)
        note(f"nothing to drop for {quoted(strays[0])}{others}: not in the word list")
    return rules.without(words)


def _typed_words(option: str, text: str, letters: str, note: Note) -> list[str]:
    words = words_of(lower(undotted(visible(text), letters)))
    if paths := [word for word in words if re.search(_PATH, word)]:
        raise InputError(f"{quoted(paths[0])} is no word; {option} takes the words themselves")
    return list(dict.fromkeys(_without_signs(words, about(option, note))))


def listed_words(path: StrPath, length: int | None, note: Note) -> list[str]:
    """Return the words in a file, or those of them of one length."""
    return _words_in(read_list(path), length, path, note)


def _words_in(text: str, length: int | None, path: StrPath, note: Note) -> list[str]:
    return _chosen(_entries(text, length, about(path, note)), length, path, note)


def _has_weights(text: str, words: list[str]) -> bool:
    """Return whether numbers stand beside most of a list's first words, and do not count them."""
    start = text[: 20 * SAMPLE]
    numbers = re.findall(r"(?<![\w.])\d+(?:[.,]\d+)?(?!\w)", start)
    if not numbers or re.search(r"\d", "".join(words[:SAMPLE])):
        return False
    return 2 * len(numbers) >= len(re.findall(r"[^\W\d]{2,}", start)) and not counts_up(numbers[:9])


def _chosen(found: list[str], length: int | None, path: StrPath, note: Note) -> list[str]:
    """Return the entries as words: in lower case, and all of one length."""
    entries = visible("\n".join(found))
    if not (words := lower(undotted(entries, entries)).split()):
        raise RulesError(f"{path} holds no words")
    if set(map(len, words)) != {len(words[0]) if length is None else length}:
        words = _of_length(list(dict.fromkeys(words)), length, path, note)
    if len(words) > MAX_SECRETS and (distinct := len(set(words))) > MAX_SECRETS:
        raise LimitError(f"{path} has {distinct:,} words, past the limit of {MAX_SECRETS:,}")
    return words


def _of_length(words: list[str], length: int | None, path: StrPath, note: Note) -> list[str]:
    """Return the words of one length, from a list that has others."""
    lengths = Counter(map(len, words))
    if length is None:
        odd = min(words, key=lambda word: (lengths[len(word)], word))
        raise RulesError(
            f"{path} has words of mixed lengths ({_census(lengths)}), such as {quoted(odd)}; "
            f"choose one, as with --length {lengths.most_common(1)[0][0]}"
        )
    if length not in lengths:
        raise RulesError(f"{path} has no words of {length} letters ({_census(lengths)})")
    others = [word for word in words if len(word) != length]
    left_out = counted(len(others), "entry", "entries")
    note(f"{path}: left out {left_out} of another length, such as {quoted(others[0])}")
    return [word for word in words if len(word) == length]


def _census(lengths: Counter[int]) -> str:
    shown = [f"{count:,} of {length} letters" for length, count in sorted(lengths.most_common(6))]
    return ", ".join(shown + ["..."] * (len(lengths) > len(shown)))


def _entries(text: str, length: int | None, note: Note) -> list[str]:
    """Return the entries of a list, in whichever form it has."""
    if "".join(text.split()).isalnum():  # A long, plain list is searched for no other form.
        return _table_words(text, note)
    if len(re.findall(rf"{_ADDRESS}.*?[^\w\s]", text)) > 1:
        return _screen_entries(text, length, note)
    bare = without_asides(text)
    with suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(bare, parse_int=str), list | dict):
            return _json_entries(document)
    return _source_entries(re.sub(r"(?m)^```\w*$", "", text)) or _table_words(bare, note)


def _json_entries(value: Any) -> list[str]:
    """Return the words of arrays, of records that name their word, or of an object's keys."""
    if isinstance(value, list):
        return without_numbers([entry for item in value for entry in _json_entries(item)])
    if not isinstance(value, dict):
        return [value] if isinstance(value, str) else []
    nested = [item for item in value.values() if isinstance(item, list | dict)]
    if isinstance(word := value.get("word"), str) and word.isalpha():
        return [word]
    has_many_keys = len(value) > 9 or (len(value) > 2 and len(set(map(len, value))) == 1)
    return list(value) if has_many_keys or not nested else _json_entries(nested)


def _source_entries(text: str) -> list[str]:
    """Return the quoted words of a program's lists, if the text has such lists."""
    code = re.sub(f"({_STRING})|{_COMMENT}", r"\1", text)
    code = re.sub(r"\\u([0-9A-Fa-f]{4})", lambda escape: chr(int(escape[1], 16)), code)
    strings = re.findall(_FIELD, code)
    for opening, items, *long_texts in re.findall(f"{_LIST}|{_LONG_TEXT}|{_STRING}", code):
        listed = re.findall(_STRING, items)
        is_call = len(opening) > 1 and len(listed) < 3  # as open("words.txt") is
        strings += [] if is_call or re.search(_FIELD, opening + items) else listed + long_texts
    entries = [entry for string in strings for entry in words_of(string.strip("\"'`"))]
    return without_numbers(entries) if len(entries) > 1 else []


def _screen_entries(text: str, length: int | None, note: Note) -> list[str]:
    """Return the words in a dump of memory, as a Fallout terminal shows it. Some wrap round."""
    rows = re.findall(rf"(?m)({_ADDRESS}) *+(.*?)(?={_ADDRESS}| >\w|$)", text)
    memory, end = "", 0
    for address, row in sorted((int(address, 16), row.strip()) for address, row in rows):
        memory += row if address == end else f" {row}"
        end = address + len(row)
    runs = re.findall(r"[^\W\d_]+", memory)
    size = length or max(map(len, runs), key=Counter(map(len, runs)).__getitem__, default=1)
    note(f"read the {len(rows)} rows of a terminal's screen, and left out all but their letters")
    abutting = (re.findall(f".{{{size}}}", run) if len(run) % size == 0 else [run] for run in runs)
    return [word for words in abutting for word in words]


def _table_words(text: str, note: Note) -> list[str]:
    """Return the words of lines or columns, without titles, totals, frequencies and signs."""
    header, _, lines = read_sheet(text, note)
    if header:
        note(f"skipped {quoted(header)} as a title or the names of columns")
    lines = _word_column(header, lines, note)
    if not any(digit in text for digit in "0123456789"):
        return _without_signs(words_of(" ".join(lines)), note)
    return _without_signs([it for line in lines for it in without_numbers(words_of(line))], note)


def _word_column(header: str, lines: list[str], note: Note) -> list[str]:
    """Return the column that a header names, or the first word of lines that go on to define it."""
    if delimiter := next((sign for sign in "\t|;," if sign in header), None):
        names = [name.strip("'") for name in delimited(header, delimiter)]
        if len(named := [n for n, name in enumerate(names) if means(name, "guess", "secret")]) == 1:
            return ["".join(delimited(line, delimiter)[named[0] : named[0] + 1]) for line in lines]
    sample = list(filter(None, (without_numbers(words_of(line)) for line in lines[:SAMPLE])))
    first_sizes = {len(row[0]) if row[1:] and row[0].isalpha() else 0 for row in sample}
    other_sizes = {len(word) for row in sample for word in row[1:]}
    if len(sample) > 3 and len(first_sizes) == 1 < min(first_sizes) and len(other_sizes) > 1:
        note("took only the first word of each line")
        return ["".join(without_numbers(words_of(line))[:1]) for line in lines]
    return lines


def _without_signs(entries: list[str], note: Note) -> list[str]:
    """Return the words. If many entries have signs, strip those; if few do, drop the entries."""
    if "".join(entries).isalnum():
        return entries
    if all(quotes := list(map(_QUOTED.fullmatch, entries))):
        entries = [found[2] or found[3] or "" for found in quotes if found]
    if not any(re.search(r"[^\W\d_]{2}", entry) for entry in entries):
        return entries  # The signs are symbols, as in 12+35=47.
    worded = [entry for entry in entries if any(map(str.isalnum, entry))]
    if 3 * sum(bool(_SIGN.search(entry)) for entry in worded) >= len(worded):
        runs = (run.strip("-'") for run in _SIGN.sub(" ", " ".join(worded)).split())
        words = without_numbers([run for run in runs if run])
        dropped = [entry for entry in entries if not any(map(str.isalnum, entry))]
    else:
        bare = {entry: entry.strip('"“”*.') for entry in worded}
        words = [word for word in bare.values() if not _SIGN.search(word)]
        dropped = [entry for entry in entries if _SIGN.search(bare.get(entry, "?"))]
    if dropped := [entry for entry in dropped if len(entry) > 1]:  # One sign is a bullet.
        note(f"left out {counted(len(dropped), 'entry', 'entries')} such as {quoted(dropped[0])}")
    return words
