"""Reading a column of numbers as people write them: 1,234.5, 1.234,5, 1 234, 12%, 1e-6 or 1/3."""

import re
from collections.abc import Sequence
from math import isfinite
from typing import TYPE_CHECKING, TypeAlias

from strategy.errors import InputError
from strategy.messages import Note
from strategy.parsing.text import plain, quoted

if TYPE_CHECKING:  # Whole numbers do without it.
    from fractions import Fraction

Amount: TypeAlias = "int | Fraction"
SPACED = r"[-+]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?%?"  # a number with spaces between its thousands
_NUMBER = re.compile(
    r"[-+−]?(?:[.,]?\d[\d.,'’_]*(?:e[-+]?\d+|/\d+)?|nan|inf|infinity|∞) ?%?|" + SPACED
)
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}%?")  # Its mark may part thousands.
_PARTS = re.compile(r"([-+]?)(\d*|\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3})(\.\d*)?(e[-+]?\d+|/\d+)?")
_FORMATTED = r"(\d{1,3}(?:[,.'’\s]\d{3})+)(?:[.,]00?)?|(?!\d,0$)(\d+)[.,]0+"  # 1,0 is a score.
_WITHOUT_GAPS = str.maketrans("−", "-", " '’_")
_OTHER_MARK = {".": ",", ",": "."}


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(text)))


def decimal_mark(column: Sequence[str], has_semicolons: bool, note: Note) -> str:
    """Return the mark that starts the decimals in those numbers that do not tell it themselves."""
    marked = [number for number in column if "." in number or "," in number]
    if not (unclear := list(filter(None, map(_AMBIGUOUS.fullmatch, marked)))):
        return "."
    if told := next(filter(None, map(_own_mark, marked)), None):
        return told
    example, mark = unclear[0].group(0, 1)
    has_whole = any(map(str.isdecimal, column))
    if not has_semicolons:
        is_decimal = mark == "."
    elif has_whole and not any(found[0].endswith("0") for found in unclear):
        raise InputError(
            f"{quoted(example)} may have decimals or thousands; write the numbers without a mark "
            "for thousands, or with another count of decimals"
        )
    else:  # A spreadsheet pads all numbers of a column with zeros, or none.
        is_decimal = mark == "," and not has_whole
    if has_whole == is_decimal or has_semicolons:
        note(f"took the {mark!r} in {example} for {'decimals' if is_decimal else 'thousands'}")
    return mark if is_decimal else _OTHER_MARK[mark]


def _own_mark(number: str) -> str | None:
    """Return the decimal mark of a number's own way of writing, if it shows."""
    marks = re.findall("[.,]", number)
    if not marks or _AMBIGUOUS.fullmatch(number):
        return None
    last: str = marks[-1]
    return _OTHER_MARK[last] if marks.count(last) > 1 else last


def read_amount(text: str, mark: str = ".") -> Amount:
    """Return the exact value of a number from 0. An error is worded to follow the number."""
    if text.isdecimal() and len(text) < 99:
        return int(text)
    from fractions import Fraction

    number = plain(text).translate(_WITHOUT_GAPS)
    if (_own_mark(number) or mark) == ",":
        number = number.translate(str.maketrans(_OTHER_MARK))
    parts = _PARTS.fullmatch(number.removesuffix("%"))
    if not (parts and is_number(text) and "." not in parts[2]):
        raise InputError("is not a finite number" if is_number(text) else "is not a number")
    exact = parts[0].replace(",", "")
    above, _, below = exact.partition("/")
    if not isfinite(float(above)) or float(below or 1) == 0:
        raise InputError("is not a finite number")
    if float(above) < 0:
        raise InputError("is negative")
    try:
        value = Fraction(above if float(above) else 0) / int(below or 1)
    except ValueError:
        raise InputError("has too many digits") from None
    return value / 100 if number.endswith("%") else value


def unformatted(cell: str) -> str:
    """Return the digits of a code that a spreadsheet took for a number: 123.0, 1,234, 1.23E+02."""
    text = str(float(cell)) if re.fullmatch(r"\d(\.\d+)?E\+0\d", cell) else cell
    number = re.fullmatch(_FORMATTED, text)
    return re.sub(r"\D", "", number[1] or number[2]) if number else cell
