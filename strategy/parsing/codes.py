"""Reading a code: in symbols of any case, width or accent, or in the names of colours."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from strategy.errors import InputError
from strategy.game.feedback import scorer_for
from strategy.game.rules import BLANK, Rules
from strategy.game.scores import AnyScore
from strategy.messages import counted
from strategy.parsing.text import folded, lower, naming, plain, quoted, undotted, visible

_WRAPPING = "\"'`‘’“”«»()[]"
_JOINTS = ",;-./_|"
_BETWEEN_COLOURS = r"[\s,;/|.\"'`()\[\]-]+"
_BLANK_WORD = re.compile(r"\bblank\b", re.IGNORECASE)


def read_guess(text: str, rules: Rules) -> str:
    """Return a guess that can be scored, in the rules' own case. It need not be a legal code."""
    if len(as_text(text)) != rules.length or text.strip(rules.symbols):
        code = _of_colours(text, rules) if rules.colours else _of_symbols(text, rules)
    else:
        code = text
    if not code.strip(BLANK) and BLANK not in rules.symbols:
        raise InputError(f"{quoted(text)} has only empty places")
    return _accented(code, rules) if rules.words and rules.guess_fault(code) else code


def as_guess(text: str, rules: Rules) -> str | None:
    """Return what `read_guess` does, or None in place of its error."""
    try:
        return read_guess(text, rules)
    except InputError:
        return None


def read_guesses(texts: Iterable[str], rules: Rules) -> list[str]:
    """Return the guesses in some texts. One may take several words, as colours do."""
    breaks = "".join(sign for sign in ",;" if sign not in rules.symbols)
    words = re.findall(rf"[^\s{breaks}]+", " ".join(map(as_text, texts)))
    guesses: list[str] = []
    while words:
        # Words are joined only if each can be one place, so that no slip shifts the later ones.
        may_join = bool(rules.colours) or all(len(word) == 1 for word in words[: rules.length])
        sizes = range(3 * rules.length, 0, -1) if may_join else ()
        size = next((n for n in sizes if as_guess(" ".join(words[:n]), rules)), 0)
        unread = words[: size or (rules.length if may_join else 1)]
        with naming(f"guess {len(guesses) + 1}"):
            guesses.append(read_guess(" ".join(unread), rules))
        del words[: len(unread)]
    return guesses


def read_code(text: str, rules: Rules) -> str:
    """Return a legal secret, in the rules' own case. Any legal word may turn out to be one."""
    return _legal(read_guess(text, rules), rules, rules.guess_fault if rules.words else rules.fault)


def read_legal_guess(text: str, rules: Rules) -> str:
    """Return a legal guess, in the rules' own case."""
    return _legal(read_guess(text, rules), rules, rules.guess_fault)


def _legal(code: str, rules: Rules, fault_of: Callable[[str], str | None]) -> str:
    if fault := fault_of(code):
        raise InputError(f"{rules.spelt(code)} {fault}")
    return code


def as_text(code: object) -> str:
    """Return the code, or raise if a program has passed something other than a string."""
    if not isinstance(code, str):
        raise InputError(f"a code is a string, which keeps a leading zero; {code!r} is not")
    return code


def any_code(text: str) -> str:
    """Return a code of no game in particular."""
    text = plain(visible(as_text(text))).strip()
    if code := "".join((text if text.isalpha() else _BLANK_WORD.sub(BLANK, text)).split()):
        return code
    raise InputError("a code needs at least one symbol")


def checked_score(guess: str, secret: str, feedback: str) -> AnyScore:
    """Return the score of any two codes of one length."""
    scorer = scorer_for(feedback, len(guess))
    if len(guess) != len(secret):
        raise InputError(f"{guess!r} and {secret!r} differ in length, so they have no score")
    score: AnyScore = scorer.score(guess, secret)
    return score


def _of_symbols(text: str, rules: Rules) -> str:
    code = "".join(_symbol(character, rules) for character in _compact(text, rules))
    if len(code) != rules.length:
        lost_zero = code.isdigit() and rules.fault(f"0{code}") is None
        hint = f"; if it has lost a leading zero, write 0{code}" if lost_zero else ""
        size = counted(len(code), "symbol")
        raise InputError(f"{quoted(text)} has {size}, not {rules.length}{hint}")
    for symbol in code:
        if symbol not in rules.symbols + BLANK and not (rules.words and symbol.isalpha()):
            raise InputError(f"{quoted(text)} has {symbol!r}, which is not one of {rules.symbols}")
    return code


def _compact(text: str, rules: Rules) -> str:
    """Return the text without quotes around it, or spaces and joints between its symbols."""
    # Composing would change a symbol such as the ohm sign, so the rules' own are left alone.
    text = text if set(text) <= set(rules.symbols) else visible(text)
    text = text.strip().strip("".join(sign for sign in _WRAPPING if sign not in rules.symbols))
    if not text.isalpha() and BLANK not in rules.symbols:  # Alone, "blank" is a word to guess.
        text = _BLANK_WORD.sub(BLANK, text)
    code = "".join(text.split())
    is_jointed = set(code[1::2]) <= set(_JOINTS) - set(rules.symbols)
    return code[::2] if is_jointed and len(code) == 2 * rules.length - 1 else code


def _symbol(character: str, rules: Rules) -> str:
    """Return the symbol that a character stands for, or itself in lower case if there is none."""
    if character in rules.symbols:
        return character
    typed = lower(undotted(character, rules.symbols))
    small = lower(undotted(rules.symbols, rules.symbols))
    found = (small.index(form) for form in (typed, plain(character)) if form in set(small))
    return next((rules.symbols[at] for at in found), typed)


def _accented(word: str, rules: Rules) -> str:
    """Return the word with its accents restored, if exactly one listed word fits."""
    bare = {ord(symbol): unicodedata.normalize("NFD", symbol)[0] for symbol in rules.symbols}
    bare |= {ord("ı"): "i"} if "ı" in rules.symbols else {}
    if "".join(bare.values()) == rules.symbols:
        return word
    listed = [other for other in rules.words + rules.guess_words if other.translate(bare) == word]
    return listed[0] if len(listed) == 1 else word


def _of_colours(text: str, rules: Rules) -> str:
    """Return the code that colour names spell: whole, shortened, or as one word of initials."""
    names = {
        re.sub(f"{_BETWEEN_COLOURS}|_", "", folded(name)): symbol
        for name, symbol in zip(rules.colours, rules.symbols, strict=True)
    }
    words = [word for word in re.split(_BETWEEN_COLOURS, folded(text)) if word]
    if len(words) == 1 and len(words[0]) == rules.length > 1 and words[0] not in {*names, "blank"}:
        words = list(words[0])
    # Within a word, as in light_blue, an underscore is no blank.
    words = [piece for word in words for piece in re.findall("[^_]+", word) or ["blank"]]
    if len({word.isdigit() and word not in names for word in words if word != "blank"}) > 1:
        raise InputError("a code is written in colours or in numbers, not in both")
    symbols = ""
    while words:
        size = next((n for n in (3, 2) if len(words) >= n and "".join(words[:n]) in names), 1)
        symbols += _colour("".join(words[:size]), names)
        del words[:size]
    if len(symbols) != rules.length:
        raise InputError(f"a code has {rules.length} colours, not {len(symbols)}")
    return symbols


def _colour(word: str, names: dict[str, str]) -> str:
    own = {folded(symbol): symbol for symbol in names.values()}
    if symbol := ({"blank": BLANK} | own | names).get(word):
        return symbol
    meant = [name for name in names if name.startswith(word)]
    if len(meant) == 1:
        return names[meant[0]]
    if meant:
        raise InputError(f"{word!r} could be {' or '.join(meant)}")
    raise InputError(f"{word[:40]!r} is not one of the colours {', '.join(names)}")
