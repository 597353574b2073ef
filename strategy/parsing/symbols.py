"""Matching typed characters to a game's symbols, whatever their case, width or accents."""

import unicodedata

from strategy.errors import InputError
from strategy.game.rules import Rules
from strategy.parsing.letters import lower, plain, quoted, undotted, visible
from strategy.plurals import counted

_WRAPPING = "\"'`‘’“”«»()[]"
_JOINTS = ",;-./_|"


def read_guess(text: str, rules: Rules) -> str:
    """Return a guess that can be scored, in the rules' own case. It need not be a legal code."""
    if rules.colours and (len(text) != rules.length or text.strip(rules.symbols)):
        from strategy.parsing.colours import in_symbols

        return in_symbols(text, rules)
    code = "".join(_symbol(character, rules) for character in _compact(text, rules))
    if len(code) != rules.length:
        lost_zero = code.isdigit() and rules.fault(f"0{code}") is None
        hint = f"; if it has lost a leading zero, write 0{code}" if lost_zero else ""
        size = counted(len(code), "symbol")
        raise InputError(f"{quoted(text)} has {size}, not {rules.length}{hint}")
    for symbol in code:
        if symbol not in rules.symbols and not (rules.words and symbol.isalpha()):
            raise InputError(f"{quoted(text)} has {symbol!r}, which is not one of {rules.symbols}")
    return _accented(code, rules) if rules.words and rules.guess_fault(code) else code


def is_guess(text: str, rules: Rules) -> bool:
    """Return whether `read_guess` reads the text."""
    try:
        read_guess(text, rules)
    except InputError:
        return False
    return True


def _compact(text: str, rules: Rules) -> str:
    """Return the text without quotes around it, or spaces and joints between its symbols."""
    # Composing would change a symbol such as the ohm sign, so the rules' own are left alone.
    code = "".join((text if set(text) <= set(rules.symbols) else visible(text)).split())
    code = code.strip("".join(mark for mark in _WRAPPING if mark not in rules.symbols))
    joints = set(code[1::2])
    if len(code) == 2 * rules.length - 1 and joints <= set(_JOINTS) - set(rules.symbols):
        return code[::2]
    return code


def _symbol(character: str, rules: Rules) -> str:
    """Return the symbol that a character stands for, or itself in lower case if there is none."""
    if character in rules.symbols:
        return character
    typed = lower(undotted(character, rules.symbols))
    small = lower(undotted(rules.symbols, rules.symbols))
    found = (small.index(form) for form in (typed, plain(character)) if form in set(small))
    return next((rules.symbols[at] for at in found), typed)


def _accented(word: str, rules: Rules) -> str:
    """Return the one listed word that this is without its accents, or else the word itself."""
    bare = {ord(symbol): unicodedata.normalize("NFD", symbol)[0] for symbol in rules.symbols}
    bare |= {ord("ı"): "i"} if "ı" in rules.symbols else {}
    if "".join(bare.values()) == rules.symbols:
        return word
    listed = [other for other in rules.words + rules.guess_words if other.translate(bare) == word]
    return listed[0] if len(listed) == 1 else word
