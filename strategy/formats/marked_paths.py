"""A Wordle tree as Alex Selby's solver prints it: each guess, then its marks and its round.

stone BBBBG1 grace GGGBG2 grape GGGGG3
                   GGGGG2

A line leaves blank what it shares with the one above. The rounds say how much that is.
"""

import re

from strategy.errors import InputError
from strategy.formats import paths
from strategy.formats.draft import GUESS_WORDS_HINT, Draft, shown
from strategy.game.rules import Rules
from strategy.parsing.scores import read_marks

_SAMPLE = 5_000  # characters, from which the format is told
_WIN = re.compile(r"(?im)(?:^|[\s,;\"])g{3,}\d*[\s,;\"]*?$")
_NEEDS_RULES = (
    "it is a tree with a mark for each place; give --feedback marks, and its lists as --words "
    "and --guess-words"
)
_CELL = re.compile(r"[^\s,;\"]+")


def is_marked(text: str) -> bool:
    """Return whether most lines end in the marks of a win."""
    lines = [line for line in text[:_SAMPLE].splitlines() if _CELL.search(line)]
    wins = [line for line in lines if _WIN.search(line)]
    return 2 * len(wins) > len(lines) and any(len(_CELL.findall(line)) > 1 for line in wins)


def read(text: str, rules: Rules) -> Draft:
    """Return the tree that the lines spell out, and report each score that is wrong."""
    if not rules.scorer.names_places:
        raise InputError(_NEEDS_RULES)
    draft = Draft(rules)
    rows: list[paths.Line] = []
    game: list[str] = []  # guesses and their marks, in turn
    draft.check_size(text.count("\n"), "lines")
    for number, line in enumerate(text.splitlines(), 1):
        if not (cells := _CELL.findall(line)) or cells[0].startswith("#"):
            continue
        if not _WIN.search(line) and not rows and _marks(cells[-1], rules) is None:
            draft.notes.append(f"took line {number} for a title: {shown(line.strip())}")
            continue
        rounds = re.search(r"(?<=\D)\d{1,3}$", cells[-1])
        shared = 2 * int(rounds[0]) - len(cells) if rounds else 0
        game = game[:shared] + cells
        if not 0 <= shared <= len(game) - len(cells) or len(game) % 2:
            raise InputError(f"line {number}: its rounds do not follow on from the line above")
        rows.append(paths.Line(number, game[::2]))
        if fault := _wrong_marks(game, draft):
            draft.problems.append(f"line {number}: {fault}")
    paths.merge(rows, draft)
    if not any(draft.spellings.values()):
        raise InputError(_NEEDS_RULES)
    if not all(draft.spellings.values()):
        draft.hint = GUESS_WORDS_HINT
    return draft


def _marks(cell: str, rules: Rules) -> str | None:
    return read_marks(cell[: rules.length], rules.length)


def _wrong_marks(game: list[str], draft: Draft) -> str | None:
    """Return the first marks that the game's last guess, as the secret, does not give."""
    secret = draft.code(game[-2])
    for cell, written in zip(game[::2], game[1::2], strict=True):
        guess = draft.code(cell)
        marks = draft.rules.scorer.score(guess, secret) if guess and secret else None
        if marks and marks != _marks(written, draft.rules):
            return f"{guess} scores {marks} against {secret}, not {shown(written)}"
    return None
