"""The words of lines or columns, without titles, totals, frequencies and the signs around them."""

import csv
import re
from collections import Counter

from strategy.messages import Note, counted
from strategy.parsing.text import quoted
from strategy.parsing.vocabulary import means

_SAMPLE = 200  # lines, from which a title is told
_LONGEST_LINE = 100_000  # of which the csv module reads a cell
_HEADINGS = ("guess", "secret", "round", "remark", "total", "filler")
_NUMBER = re.compile(r"""["'(#$]?([\d.]*\d(?:[eE][-+]?\d+)?)%?[.):]?["']?""")
_QUOTED = re.compile(r"""=?(["'`])(.*)\1|[“„‘«](.*)[”“’»]""")
_SIGNS = '!"#$%&()*+./:<=>?@[\\]^_`{|}~“”„«»•…'  # but not the - and ' that words have
_SIGN = re.compile(f"[{re.escape(_SIGNS)}]")


def table_words(text: str, note: Note) -> list[str]:
    """Return the words, repeats included."""
    lines = [line for line in text.splitlines() if line.strip(" \t\xa0,;|:=-")]
    start = _odd_rows(lines[:_SAMPLE], note)
    end = len(lines) - _odd_rows(lines[start:][-_SAMPLE:][::-1], note)
    for line in lines[:start] + lines[end:]:
        note(f"skipped {quoted(line)} as a title, column names or a total")
    lines = _word_column(lines[:start], lines[start:end], note)
    if any(digit in text for digit in "0123456789"):
        entries = [entry for line in lines for entry in without_numbers(cells(line))]
    else:
        entries = cells(" ".join(lines))
    return entries if "".join(entries).isalnum() else _without_signs(entries, note)


def cells(line: str) -> list[str]:
    return line.replace(",", " ").replace(";", " ").split()


def without_numbers(entries: list[str]) -> list[str]:
    """A number beside a word is its rank or frequency. A list of numbers alone is codes."""
    return [entry for entry in entries if not _NUMBER.fullmatch(entry)] or entries


class _Row:
    """What tells a title or a total from the rows of words."""

    def __init__(self, line: str) -> None:
        filled = [cell for cell in cells(line) if cell.strip(_SIGNS + "-")] or [line]
        self.words = [word.strip(_SIGNS + "'") for word in without_numbers(filled)]
        self.sizes = set(map(len, self.words))
        self.headings = [means(word, *_HEADINGS) for word in self.words]
        self.form = len(self.words) < len(filled), self.words[0].isdigit(), line.endswith(":")
        self.case = self.words[0].islower(), self.words[0].isupper()
        number = re.search(r"\W(\d{1,18}(?:\.\d+)?)\W*$", line)
        self.number = float(number[1]) if number else 0


def _odd_rows(lines: list[str], note: Note) -> int:
    """Return how many of the first lines are unlike the rest. One difference may be chance."""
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
    """Return the column that a title names, or the first if the rest of each line explains it."""
    for title in reversed(titles):
        mark = next((mark for mark in "\t|;," if mark in title), None)
        names = title.split(mark) if mark else []
        named = [
            at for at, name in enumerate(names) if means(name.strip("\"' "), "guess", "secret")
        ]
        if mark and len(named) == 1:
            rows = (next(csv.reader([line[:_LONGEST_LINE]], delimiter=mark)) for line in lines)
            return ["".join(row[named[0] : named[0] + 1]) for row in rows]
    sample = [without_numbers(cells(line)) for line in lines[:_SAMPLE]]
    first_sizes = {len(row[0]) if row[1:] and row[0].isalpha() else 0 for row in sample if row}
    other_sizes = {len(cell) for row in sample for cell in row[1:]}
    if len(sample) > 3 and len(first_sizes) == 1 < min(first_sizes) and len(other_sizes) > 1:
        note("took only the first word of each line")
        return ["".join(without_numbers(cells(line))[:1]) for line in lines]
    return lines


def _without_signs(entries: list[str], note: Note) -> list[str]:
    """Return the words among the signs if many entries have signs, and else the clean entries."""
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
