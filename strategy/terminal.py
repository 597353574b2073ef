"""Text as a terminal may get it: no control character from a file or a name is obeyed."""

import os

# Our own colour codes start with this in place of ESC. No file can hold it, as it is random.
OWN_ESCAPE = "\033" + os.urandom(8).hex()
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
_LAYOUT_CONTROLS = [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]  # They break or reverse lines.
_SPELT_OUT = {code: ascii(chr(code))[1:-1] for code in _CONTROLS + _LAYOUT_CONTROLS if code != 10}


def printable(text: str) -> str:
    r"""Return the text with each control character spelt out, as `\x1b`. Line feeds stay."""
    return "\033".join(piece.translate(_SPELT_OUT) for piece in text.split(OWN_ESCAPE))
