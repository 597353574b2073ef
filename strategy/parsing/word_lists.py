"""Reading a word list as the rules of a game: from lines, a table, source code or a screen."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from strategy.errors import LimitError, RulesError
from strategy.files import StrPath, attempting
from strategy.game.feedback import DEFAULT_FEEDBACK
from strategy.game.rules import MAX_SECRETS, Rules
from strategy.messages import Note, counted, log_note
from strategy.parsing.text import decode, lower, quoted, undotted, visible
from strategy.parsing.word_tables import cells, table_words, without_numbers

MAX_BYTES = 64 * 2**20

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


def read_words(
    path: StrPath,
    length: int | None = None,
    *,
    feedback: str = DEFAULT_FEEDBACK,
    guess_words: StrPath | None = None,
    note: Note = log_note,
) -> Rules:
    """Return the rules whose codes are the words in a file, or those of them of one length.

    The words of that length in the file `guess_words` may be guessed too.
    `note` is told of lines and entries that are passed over.
    """
    secrets = _words(path, length, note)
    guesses = [] if guess_words is None else _words(guess_words, len(secrets[0]), note)
    return Rules.of_words(secrets, feedback=feedback, guess_words=guesses)


def _words(path: StrPath, length: int | None, note: Note) -> list[str]:
    with attempting("read", path), open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise LimitError(f"{path} is past the limit of {MAX_BYTES >> 20} MB for a word list")
    text = visible(decode(content, str(path)))
    entries = visible("\n".join(_entries(text, length, lambda remark: note(f"{path}: {remark}"))))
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
        return table_words(text, note)
    if len(re.findall(rf"{_ADDRESS}.*?[^\w\s]", text)) > 1:
        return _screen_entries(text, length, note)
    if "</" in text:
        from html import unescape

        text = unescape(text)
    bare = re.sub(_ASIDE, "", text)
    with suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(bare, parse_int=str), list | dict):
            return _json_entries(document)
    return _source_entries(re.sub(r"(?m)^```\w*$", "", text)) or table_words(bare, note)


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
    entries = [entry for string in strings for entry in cells(string.strip("\"'`"))]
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
