"""Reading a word list as the rules of a game: from lines, a table, source code or a screen."""

import csv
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
from strategy.parsing.text import lower, quoted, read_list, undotted, visible
from strategy.parsing.vocabulary import means

if TYPE_CHECKING:
    from strategy.parsing.weights import Weights

# Comments, Markdown fences, Excel's hint, tags, and the flags of a spelling dictionary.
_ASIDE = r"(?m)(?<!\S)(?:#|//)(?!\S).*|^(?:```\w*|sep=.)$|</?[a-z]{1,4}>|(?<=[a-z])/[A-Z]+$"
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`"""
_COMMENT = r"(?://|#|-- ).*|/\*(?s:.*?)(?:\*/|\Z)"
_ITEM = rf"(?:{_STRING})(?!\s*:\s*[\[({{])"  # but not the key of another list
# A bracket, and the strings that follow it with only commas and numbers between them.
_LIST = rf"(\w?[\[({{])\s*+((?:{_ITEM}(?:[\s,:]|=>|\d[\d.eE-]*)*+)++)"
# Words between spaces: in an assigned text of many lines, in Ruby's %w[], or before split().
_LONG_TEXT = rf"""=\s*(\"{{3}}[^"]*+|'{{3}}[^']*+|`[^`]*+)|%w[\[(]([^\])]*+)|({_STRING})\.split\("""
_FIELD = rf"""(?i)[{{,]\s*["']?word["']?\s*:\s*({_STRING})"""
_ADDRESS = r"\b0[xX][0-9A-Fa-f]{4,8} "
_SAMPLE = 200  # lines, from which a title is told
_LONGEST_LINE = 100_000  # of which the csv module reads a cell
_HEADINGS = ("guess", "secret", "round", "remark", "total", "filler")
_NUMBER = re.compile(r"""["'(#$]?([\d.]*\d(?:[eE][-+]?\d+)?)%?[.):]?["']?""")
_QUOTED = re.compile(r"""=?(["'`])(.*)\1|[“„‘«](.*)[”“’»]""")
_SIGNS = '!"#$%&()*+./:<=>?@[\\]^_`{|}~“”„«»•…'  # but not the - and ' that words have
_SIGN = re.compile(f"[{re.escape(_SIGNS)}]")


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

    text = read_list(path)
    if weights is None:
        secrets = _words_in(text, length, path, note)
        if _has_weights(text, secrets):
            note(f"{path} has numbers; if they say how likely each word is, add it as --weights")
        return rules_of(secrets)
    from strategy.parsing.weight_lists import read_entries
    from strategy.parsing.weights import naming, weighted, with_entries

    if not (isinstance(weights, str | os.PathLike) and is_same_input(path, weights)):
        return weighted(rules_of(_words_in(text, length, path, note)), weights, note, False)
    with naming(path, note) as tell:
        entries = read_entries(text, lambda _: False, tell)
    codes = [entry.code for entry in entries if " " not in entry.code]
    if not "".join(codes).isalnum():
        codes = _without_signs(codes, tell)
    rules = rules_of(_chosen(codes, length, path, note))
    listed = {code for code in codes if len(code) == rules.length}
    with naming(path, note) as tell:
        return with_entries(rules, [each for each in entries if each.code in listed], tell, True)


def listed_rules(text: str, length: int | None, note: Note) -> Rules:
    """Return the rules whose codes are the words of `--list`, or those of them of one length."""
    if not (words := _typed_words("--list", text, text)):
        raise RulesError("--list holds no words; write them as in cable,table,fable")
    if set(map(len, words)) != {length or len(words[0])}:
        words = _of_length(words, length, "--list", note)
    return Rules.of_words(words)


def without_typed(rules: Rules, given: Iterable[str], note: Note) -> Rules:
    """Return the rules without some words as they were typed, with a note on those they lack."""
    try:
        text = given if isinstance(given, str) else " ".join(given)
    except TypeError:
        raise InputError(f"the words to drop must be strings, not {given!r}") from None
    words = [
        as_guess(word, rules) or word for word in _typed_words("--without", text, rules.symbols)
    ]
    if rules.words and (strays := [word for word in words if rules.guess_fault(word)]):
        others = f" and {len(strays) - 1:,} more" * (len(strays) > 1)
        note(f"nothing to drop for {quoted(strays[0])}{others}: not in the word list")
    return rules.without(words)


def _typed_words(option: str, text: str, letters: str) -> list[str]:
    words = [word.strip("\"'[]") for word in _cells(lower(undotted(visible(text), letters)))]
    if signed := [word for word in words if _SIGN.search(word) and re.search("[a-z]{2}", word)]:
        raise InputError(f"{quoted(signed[0])} is no word; {option} takes the words themselves")
    return list(dict.fromkeys(filter(None, words)))


def listed_words(path: StrPath, length: int | None, note: Note) -> list[str]:
    """Return the words in a file, or those of them of one length."""
    return _words_in(read_list(path), length, path, note)


def _words_in(text: str, length: int | None, path: StrPath, note: Note) -> list[str]:
    entries = _entries(text, length, lambda remark: note(f"{path}: {remark}"))
    return _chosen(entries, length, path, note)


def _has_weights(text: str, words: list[str]) -> bool:
    """Return whether numbers stand beside most of a list's first words, and do not count them."""
    start = text[: 20 * _SAMPLE]
    numbers = re.findall(r"(?<![\w.])\d+(?:[.,]\d+)?(?!\w)", start)
    if not numbers or re.search(r"\d", "".join(words[:_SAMPLE])):
        return False
    from strategy.parsing.weight_lists import counts_up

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
    if "".join(text.split()).isalnum():  # Most lists are so, and some are very long.
        return _table_words(text, note)
    if len(re.findall(rf"{_ADDRESS}.*?[^\w\s]", text)) > 1:
        return _screen_entries(text, length, note)
    if "</" in text:
        from html import unescape

        text = unescape(text)
    bare = re.sub(_ASIDE, "", text)
    with suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(bare, parse_int=str), list | dict):
            return _json_entries(document)
    return _source_entries(re.sub(r"(?m)^```\w*$", "", text)) or _table_words(bare, note)


def _json_entries(value: Any) -> list[str]:
    """Return the words of arrays, of records that name their word, or of an object's keys."""
    if isinstance(value, list):
        return _without_numbers([entry for item in value for entry in _json_entries(item)])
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
    entries = [entry for string in strings for entry in _cells(string.strip("\"'`"))]
    return _without_numbers(entries) if len(entries) > 1 else []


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
    lines = [line for line in text.splitlines() if line.strip(" \t\xa0,;|:=-")]
    start = _odd_rows(lines[:_SAMPLE], note)
    end = len(lines) - _odd_rows(lines[start:][-_SAMPLE:][::-1], note)
    for line in lines[:start] + lines[end:]:
        note(f"skipped {quoted(line)} as a title, column names or a total")
    lines = _word_column(lines[:start], lines[start:end], note)
    if any(digit in text for digit in "0123456789"):
        entries = [entry for line in lines for entry in _without_numbers(_cells(line))]
    else:
        entries = _cells(" ".join(lines))
    return entries if "".join(entries).isalnum() else _without_signs(entries, note)


def _cells(line: str) -> list[str]:
    return line.replace(",", " ").replace(";", " ").split()


def _without_numbers(entries: list[str]) -> list[str]:
    """Return the entries without ranks and frequencies. If all are numbers, they are the codes."""
    return [entry for entry in entries if not _NUMBER.fullmatch(entry)] or entries


class _Row:
    """What tells a title or a total from the rows of words."""

    def __init__(self, line: str) -> None:
        filled = [cell for cell in _cells(line) if cell.strip(_SIGNS + "-")] or [line]
        self.words = [word.strip(_SIGNS + "'") for word in _without_numbers(filled)]
        self.sizes = set(map(len, self.words))
        self.headings = [means(word, *_HEADINGS) for word in self.words]
        self.form = len(self.words) < len(filled), self.words[0].isdigit(), line.endswith(":")
        self.case = self.words[0].islower(), self.words[0].isupper()
        number = re.search(r"\W(\d{1,18}(?:\.\d+)?)\W*$", line)
        self.number = float(number[1]) if number else 0


def _odd_rows(lines: list[str], note: Note) -> int:
    """Return how many of the first lines are titles, which differ from the rest in two ways."""
    rows = list(map(_Row, lines))
    if len(rows) < 3:  # Too few to compare, so only the names of columns stand out.
        return sum(all(row.headings) and len(row.sizes) > 1 for row in rows[:1])
    widths, count = Counter(len(row.words) for row in rows), 0
    for count, row in enumerate(rows[: min(5, len(rows) // 2)]):
        rest = rows[count + 1 :]
        body = rest[len(rest) // 2 :]  # The first of the rest may be titles too.
        is_named, numbers = all(row.headings), [other.number for other in rest]
        has_odd_size = not row.sizes <= {size for other in rest for size in other.sizes}
        if len(row.words) > 1 and is_named:  # The words start below the names of their columns.
            return count + 1
        differences = [
            is_named,
            has_odd_size,
            all(other.form != row.form for other in body),
            all(other.case != row.case for other in body),
            means(row.words[0], "total") and row.number > max(numbers) > 0,
        ]
        is_phrase = len(row.words) > 1 == widths.most_common(1)[0][0]
        if sum(differences) < 2 and not (is_phrase and (has_odd_size or any(row.headings))):
            is_sum = row.number == sum(numbers) > max(numbers) and len(numbers) > 2
            if is_sum or means(" ".join(row.words), "guess", "secret", "total"):
                note(f"took {quoted(lines[count])} for a word, and not for a title or a total")
            return count
    return count + 1


def _word_column(titles: list[str], lines: list[str], note: Note) -> list[str]:
    """Return the column that a title names, or the first word of lines that go on to define it."""
    for title in reversed(titles):
        delimiter = next((delimiter for delimiter in "\t|;," if delimiter in title), None)
        names = title.split(delimiter) if delimiter else []
        named = [
            at for at, name in enumerate(names) if means(name.strip("\"' "), "guess", "secret")
        ]
        if delimiter and len(named) == 1:
            rows = (next(csv.reader([line[:_LONGEST_LINE]], delimiter=delimiter)) for line in lines)
            return ["".join(row[named[0] : named[0] + 1]) for row in rows]
    sample = [_without_numbers(_cells(line)) for line in lines[:_SAMPLE]]
    first_sizes = {len(row[0]) if row[1:] and row[0].isalpha() else 0 for row in sample if row}
    other_sizes = {len(cell) for row in sample for cell in row[1:]}
    if len(sample) > 3 and len(first_sizes) == 1 < min(first_sizes) and len(other_sizes) > 1:
        note("took only the first word of each line")
        return ["".join(_without_numbers(_cells(line))[:1]) for line in lines]
    return lines


def _without_signs(entries: list[str], note: Note) -> list[str]:
    """Return the words. If many entries have signs, strip those; if few do, drop the entries."""
    if all(quotes := list(map(_QUOTED.fullmatch, entries))):
        entries = [found[2] or found[3] or "" for found in quotes if found]
    if not any(re.search(r"[^\W\d_]{2}", entry) for entry in entries):
        return entries  # The signs are symbols, as in 12+35=47.
    worded = [entry for entry in entries if any(map(str.isalnum, entry))]
    if 3 * sum(bool(_SIGN.search(entry)) for entry in worded) >= len(worded):
        runs = (run.strip("-'") for run in _SIGN.sub(" ", " ".join(worded)).split())
        words = _without_numbers([run for run in runs if run])
        dropped = [entry for entry in entries if not any(map(str.isalnum, entry))]
    else:
        bare = {entry: entry.strip('"“”*.') for entry in worded}
        words = [word for word in bare.values() if not _SIGN.search(word)]
        dropped = [entry for entry in entries if _SIGN.search(bare.get(entry, "?"))]
    if dropped := [entry for entry in dropped if len(entry) > 1]:  # One sign is a bullet.
        note(f"left out {counted(len(dropped), 'entry', 'entries')} such as {quoted(dropped[0])}")
    return words
