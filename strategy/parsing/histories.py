"""Reading and writing histories.

Legal guesses with scores such as `1A2B` are read here. The modules that know every other way to
write them are loaded when one turns up, so that the common lookup does not wait for them.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from strategy.errors import InputError
from strategy.game.rules import Rules
from strategy.game.scores import UNKNOWN, History
from strategy.messages import Note, log_note

# Pasted text, the words of a command line, or (guess, score) pairs.
TypedHistory = str | Iterable[str | Sequence[str | int | tuple[int, int]]]


def read_history(items: TypedHistory, rules: Rules, note: Note = log_note) -> History:
    """Return the rounds played. A guess that can be scored is taken even if it is not legal.

    `note` is told of whatever was passed over or assumed.
    """
    if not isinstance(items, Iterable):
        raise InputError(f"a history is text or a list of (guess, score) pairs; {items!r} is not")
    listed = [items] if isinstance(items, str) else list(items)
    words = [item for item in listed if isinstance(item, str)]
    if len(words) < len(listed):
        return _read_pairs(listed, rules, note)
    guesses, scores = words[::2], words[1::2]
    like = rules.scorer.scores_like
    written = {text: score for text in set(scores) if UNKNOWN not in text for score in like(text)}
    has_plain_scores = len(guesses) == len(scores) and written.keys() >= set(scores)
    if has_plain_scores and not any(map(rules.guess_fault, guesses)):
        return [(guess, written[score]) for guess, score in zip(guesses, scores, strict=True)]
    from strategy.parsing.scores import Notation
    from strategy.parsing.transcripts import read_transcript

    return read_transcript(" ".join(words), Notation(rules, note))


def _read_pairs(pairs: Iterable[object], rules: Rules, note: Note) -> History:
    """Return the rounds of (guess, score) pairs. A score is text, a count or (bulls, cows)."""
    from strategy.parsing.codes import read_guess
    from strategy.parsing.scores import Notation
    from strategy.parsing.text import naming

    written = [_as_texts(pair, number) for number, pair in enumerate(pairs, 1)]
    history, notation = [], Notation(rules, note)
    notation.learn(score for _, score in written)
    for number, (guess, score) in enumerate(written, 1):
        with naming(f"round {number}"):
            history.append((read_guess(guess, rules), notation.read(score)))
    return history


def _as_texts(pair: object, number: int) -> tuple[str, str]:
    match pair:
        case (str(guess), str(score)):
            return guess, score
        case (str(guess), int(count)) if count >= 0:
            return guess, str(count)
        case (str(guess), (int(bulls), int(cows))) if bulls >= 0 and cows >= 0:
            return guess, f"{bulls}A{cows}B"
    raise InputError(f"round {number}: {pair!r} is not a pair such as ('1234', '1A2B')")


def read_played(items: TypedHistory, secret: str, rules: Rules, note: Note = log_note) -> History:
    """Return the rounds of some guesses against a secret. Scores among them must be its own."""
    from strategy.parsing.codes import read_code, read_guesses

    secret, score = read_code(secret, rules), rules.scorer.score
    listed: list[Any] = [items] if isinstance(items, str | int | None) else list(items)
    try:
        return [(guess, score(guess, secret)) for guess in read_guesses(listed, rules)]
    except InputError as refusal:
        try:
            history = read_history(listed, rules, note)
        except InputError:
            raise refusal from None
    for number, (guess, given) in enumerate(history, 1):
        if (real := score(guess, secret)) not in rules.scorer.scores_like(str(given)):
            raise InputError(
                f"round {number}: {rules.spelt(guess)} scores {real} against "
                f"{rules.spelt(secret)}, not {given}"
            )
    return [(guess, score(guess, secret)) for guess, _ in history]


def write_history(history: History, rules: Rules | None = None) -> str:
    """Return the history as `read_history` reads it back, in the colours of the rules if given."""
    spelt = rules.spelt if rules else str
    return ", ".join(f"{spelt(guess)} {score}" for guess, score in history)
