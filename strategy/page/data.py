"""All that can be worked out before the page is opened. `scripts/types.d.ts` describes it."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from itertools import count
from typing import Any

from strategy.advice.adviser import Adviser
from strategy.advice.searching import stakes_after
from strategy.page.pegs import pegs
from strategy.page.wording import symbol_noun
from strategy.solver.backend.loader import web_module
from strategy.solver.best_play import Solver
from strategy.solver.codebook import Codebook
from strategy.solver.goals import UNLIMITED, tolls_for
from strategy.solver.web import engine_data
from strategy.tables.stored import StoredTable


def page_data(adviser: Adviser) -> dict[str, Any]:
    book, table = Codebook(adviser.rules), adviser.table
    return {
        "rules": _rules(book),
        "tree": table and _tree(table, book),
        "opening": None if table else _opening(adviser, book),
        "stakes": _stakes(adviser),
        "seconds": adviser.seconds,
        "engine": engine_data(book, _text),
        "module": _text(zlib.compress(web_module(), 9)),
    }


def _text(content: bytes | bytearray) -> str:
    return b64encode(content).decode()


def _column(numbers: Sequence[int], limit: int) -> dict[str, Any]:
    """Return numbers under a limit, each in as few bytes as will do, low byte first."""
    kind = "B" if limit <= 1 << 8 else "H" if limit <= 1 << 16 else "I"
    packed = struct.pack(f"<{len(numbers)}{kind}", *numbers)
    return {"width": struct.calcsize(f"<{kind}"), "bytes": _text(packed)}


def _rules(book: Codebook) -> dict[str, Any]:
    rules, scorer = book.rules, book.rules.scorer
    listed = [] if scorer.names_places else scorer.possible_scores()  # Marks can be thousands.
    return {
        "length": rules.length,
        "symbols": list(rules.symbols),
        "noun": symbol_noun(rules),
        "pegs": pegs(rules),
        "named": bool(rules.colours),
        "words": bool(rules.words),
        "repeats": rules.repeats,
        "leadingZero": rules.leading_zero,
        "guessRepeats": book.guessable.repeats,
        "guessLeadingZero": book.guessable.leading_zero,
        "secrets": _column(book.secrets, rules.guesses) if rules.secrets < rules.guesses else None,
        "feedback": scorer.name,
        "win": scorer.number(scorer.win),
        "scores": {scorer.number(score): str(score) for score in listed},
    }


def _tree(table: StoredTable, book: Codebook) -> dict[str, Any]:
    tree = table.tree
    numbers = {code: number for number, code in enumerate(book.guessable.codes())}
    guesses = [numbers[tree.guess_at(at)] for at in range(len(tree.rounds))]
    return {
        "guesses": _column(guesses, len(numbers)),
        "rounds": {"width": 1, "bytes": _text(tree.rounds)},
        "scores": {"width": tree.scorer.number_bytes, "bytes": _text(tree.scores)},
        "wins": {"width": 1, "bytes": _text(tree.wins)},
        "proven": {"width": 1, "bytes": _text(tree.proven)},
        "optimal": table.claims.optimal,
    }


def _opening(adviser: Adviser, book: Codebook) -> dict[str, Any]:
    """Return the first advice of a game without a table, which would take a phone the longest."""
    solver = Solver(adviser.rules, adviser.seconds, adviser.notify)
    [play], _ = solver.ranked(book.secrets, stakes_after(adviser, 0), 1)
    return {"guess": play.guess, "byRound": play.figures.by_round, "optimal": play.optimal}


def _stakes(adviser: Adviser) -> dict[str, Any]:
    """Return the table's conditions, and its objective in each round until that is the total."""
    last = next(played for played in count(1) if adviser.objective_after(played).is_total)
    by_played = [_objective(adviser, played) for played in range(last + 1)]
    return {"limit": adviser.round_limit, "consistent": adviser.consistent, "byPlayed": by_played}


def _objective(adviser: Adviser, played: int) -> dict[str, Any]:
    """The tolls for wins depend on the candidates, so the page works those out."""
    objective = adviser.objective_after(played)
    tolls = None if objective.within else tolls_for(objective, adviser.rules.secrets, UNLIMITED)
    return {"within": objective.within, "tolls": tolls, "proofsHold": adviser.proofs_hold(played)}
