"""Reading the codes and histories that people type.

Legal codes and scores such as `1A2B` are read here. The modules that know every other way to
write them are loaded when one turns up, so that the common lookup does not wait for them.
"""

from collections.abc import Callable, Iterable, Sequence

from strategy.errors import InputError
from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.parsing import Note, log_note

# Pasted text, the words of a command line, or (guess, score) pairs.
TypedHistory = str | Iterable[str | Sequence[str | int | tuple[int, int]]]


def read_code(text: str, rules: Rules) -> str:
    """Return a legal secret, in the rules' own case."""
    return _read_legal(text, rules, rules.fault)


def read_legal_guess(text: str, rules: Rules) -> str:
    """Return a legal guess, in the rules' own case."""
    return _read_legal(text, rules, rules.guess_fault)


def _read_legal(text: str, rules: Rules, fault_of: Callable[[str], str | None]) -> str:
    if not isinstance(text, str):
        raise InputError(f"a code is a string, which keeps a leading zero; {text!r} is not")
    if fault_of(text) is None:
        return text
    from strategy.parsing.symbols import read_guess

    code = read_guess(text, rules)
    if fault := fault_of(code):
        raise InputError(f"{rules.spelt(code)} {fault}")
    return code


def read_history(items: TypedHistory, rules: Rules, note: Note = log_note) -> History:
    """Return the rounds played. A guess that can be scored is taken even if it is not legal.

    `note` is told of whatever was passed over or assumed.
    """
    listed = [items] if isinstance(items, str) else list(items)
    words = [item for item in listed if isinstance(item, str)]
    if len(words) < len(listed):
        from strategy.parsing.pairs import read_pairs

        return read_pairs(listed, rules)
    written = {str(score): score for score in rules.scorer.possible_scores()}
    guesses, scores = words[::2], words[1::2]
    has_plain_scores = len(guesses) == len(scores) and written.keys() >= set(scores)
    if has_plain_scores and not any(map(rules.guess_fault, guesses)):
        return [(guess, written[score]) for guess, score in zip(guesses, scores, strict=True)]
    from strategy.parsing.transcripts import read_transcript

    history, notes = read_transcript(" ".join(words), rules)
    for remark in notes:
        note(remark)
    return history


def write_history(history: History, rules: Rules | None = None) -> str:
    """Return the history as `read_history` reads it back, in the colours of the rules if given."""
    spelt = rules.spelt if rules else str
    return ", ".join(f"{spelt(guess)} {score}" for guess, score in history)
