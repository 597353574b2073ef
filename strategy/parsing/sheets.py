"""The lines of a list, told from the titles and column names above them and the totals below."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from strategy.messages import Note
from strategy.parsing.text import quoted
from strategy.parsing.vocabulary import means

SAMPLE = 200  # lines, from which a list's form is told
SIGNS = '!"#$%&()*+./:<=>?@[\\]^_`{|}~“”„«»•…'  # but not the - and ' that words have
# Comments, Markdown fences, Excel's hint, dividers, tags, and the flags of a spelling dictionary.
_ASIDE = (
    r"(?m)(?<!\S)(?:#|//)(?!\S).*|^(?:```\w*|sep=.|[ \t\xa0,;|:=-]+)$"
    r"|</?[a-z]{1,4}>|(?<=[a-z])/[A-Z]+$"
)
_NUMBER = re.compile(r"""["'(#$]?([\d.．]*\d(?:[eE][-+]?\d+)?)%?[.):]?["']?""")
_ODD_NUMBER = r"(?i)(?<=[,;\t ])-?(?:nan|inf|infinity|n/a|null|\d+/\d+)$"  # or none in its place
_HEADINGS = ("guess", "secret", "round", "remark", "total", "filler")
_MOST_TITLES, _MOST_ABOVE_HEADER = 5, 20  # lines
Vouching = Callable[[str], bool]  # whether a line is surely an entry


class Sheet(NamedTuple):
    header: str  # the last title, which may name the columns; it has had no note
    start: int  # the number of the first of the lines
    lines: list[str]


def without_asides(text: str) -> str:
    """Return the text without comments and markup. Its lines keep their numbers."""
    if "".join(text.split()).isalnum():  # Most lists are so, and some are very long.
        return text
    if "</" in text:
        from html import unescape

        text = unescape(text)
    return re.sub(_ASIDE, "", text)


def read_sheet(text: str, note: Note, is_entry: Vouching = lambda _: False) -> Sheet:
    """Return the lines between the titles and the totals."""
    lines = text.splitlines()

    def sample(order: range) -> list[_Line]:
        filled = (_Line(at, lines[at]) for at in order if lines[at].strip())
        return list(islice(filled, SAMPLE))

    top = sample(range(len(lines)))
    titles = _down_to_header(top, is_entry) or _unlike_the_rest(top, is_entry, note)
    start = titles[-1].at + 1 if titles else 0
    totals = _unlike_the_rest(sample(range(start, len(lines))[::-1]), is_entry, note)
    end = totals[-1].at if totals else len(lines)
    for line in titles[:-1] + totals:
        note(f"skipped {quoted(line.text)} as a title, a remark or a total")
    return Sheet(titles[-1].text if titles else "", start + 1, lines[start:end])


def words_of(line: str) -> list[str]:
    return line.replace(",", " ").replace(";", " ").replace("，", " ").replace("、", " ").split()


def without_numbers(words: list[str]) -> list[str]:
    """Return the words without ranks and frequencies. If all are numbers, they are the codes."""
    return [word for word in words if not _NUMBER.fullmatch(word)] or words


def counts_up(numbers: list[str]) -> bool:
    """Return whether these only number their lines."""
    start = int(numbers[:1] != ["0"])
    return all(text.rstrip(".") == str(at) for at, text in enumerate(numbers, start))


class _Line:
    """What tells a title or a total from the lines of entries."""

    def __init__(self, at: int, text: str) -> None:
        self.at, self.text = at, text
        text = re.sub(_ODD_NUMBER, "0", text)
        filled = [word for word in words_of(text) if word.strip(SIGNS + "-")] or [text]
        self.words = [word.strip(SIGNS + "'") for word in without_numbers(filled)]
        self.sizes = set(map(len, self.words))
        self.has_number = len(self.words) < len(filled)  # beside its words
        self.form = self.has_number, filled[0][0].isdigit(), text.endswith(":")
        self.case = self.words[0].islower(), self.words[0].isupper()
        self.has_digit = any(map(str.isdigit, text))
        number = re.search(r"\W(\d{1,18}(?:\.\d+)?)\W*$", text)
        self.number = float(number[1]) if number else 0

    def means(self, *meanings: str) -> list[bool]:
        return [means(word, *meanings) for word in self.words]


def _down_to_header(lines: list[_Line], is_entry: Vouching) -> list[_Line]:
    """Return the lines down to the names of the columns: known ones, or any above numbers."""
    for count, line in enumerate(lines[:_MOST_ABOVE_HEADER], 1):
        may_be = len(line.words) > 1 and not line.has_digit
        is_named = all(line.means(*_HEADINGS))
        is_known = is_named and any(line.means("guess", "secret"))
        if may_be and is_known and (len(lines) > 2 or len(line.sizes) > 1):
            return lines[:count]
        if not is_named and (is_entry(line.text) or (line.has_number and len(line.words) == 1)):
            break
        if may_be and {below.has_digit for below in lines[count : count + 3]} == {True}:
            return lines[:count]
    return []


def _unlike_the_rest(lines: list[_Line], is_entry: Vouching, note: Note) -> list[_Line]:
    """Return the first lines that differ from the rest in two ways, or are phrases among words."""
    most = min(_MOST_TITLES, len(lines) // 2) if len(lines) > 2 else 0
    for count, line in enumerate(lines[:most]):
        rest, headings = lines[count + 1 :], line.means(*_HEADINGS)
        if is_entry(line.text) and not all(headings):
            return lines[:count]
        body = rest[len(rest) // 2 :]  # The first of the rest may be titles too.
        numbers = [other.number for other in rest]
        has_odd_size = not line.sizes <= {size for other in rest for size in other.sizes}
        differences = [
            all(headings),
            has_odd_size,
            all(other.form != line.form for other in body),
            all(other.case != line.case for other in body),
            line.means("total")[0] and line.number >= 0.98 * sum(numbers) > 0,
        ]
        is_phrase = len(line.words) > 1 and 2 * sum(len(it.words) == 1 for it in rest) > len(rest)
        if sum(differences) < 2 and not (is_phrase and (has_odd_size or any(headings))):
            is_sum = line.number == sum(numbers) > max(numbers) and len(numbers) > 2
            if is_sum or all(line.means("guess", "secret", "total")):
                note(f"took {quoted(line.text)} for a word, and not for a title or a total")
            return lines[:count]
    return lines[:most]
