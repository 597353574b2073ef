"""The arguments that commands share, and their types. `chosen.py` reads what they are given."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from strategy.advice.adviser import TIME_LIMIT
from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import OBJECTIVES
from strategy.game.rules import GAME_NAMES
from strategy.tables.stored import IMPORTED, METHODS, RANDOM

_RULES_IN_BRIEF = """\
--game NAME   such as mastermind or wordle; `strategy games` lists them
codes         --length N, --symbols 0-9A-F, --colours 6, --repeats,
              --no-repeats, --no-leading-zero, --weights FILE
words         --words FILE, --list A,B, --dictionary en, --without A,B
guesses       --guess-repeats, --guess-leading-zero, --guess-words FILE
scores        --feedback NAME, --hard-mode"""


def typed(word: str) -> str:
    """Return an argument as text, taking it for UTF-8 where the locale could not decode it."""
    undecoded = any("\udc80" <= character <= "\udcff" for character in word)
    return os.fsencode(word).decode(errors="replace") if undecoded else word


def count(word: str, least: int = 1) -> int:
    """Return an argument as a whole number."""
    if not word.isdecimal() or int(word) < least:
        raise ArgumentTypeError(f"{word.strip()!r} is not a whole number from {least}")
    return int(word)


def seconds(word: str) -> float:
    """Return an argument as a time limit."""
    try:
        if float(word) >= 0:
            return float(word)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{word.strip()!r} is not 0 seconds or more")


def add_json_option(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_rules_options(parser: ArgumentParser, in_brief: bool = True) -> None:
    group = parser.add_argument_group("rules")
    games = f"{', '.join(GAME_NAMES)}, or one of `strategy games`"
    group.add_argument("--game", type=typed, metavar="NAME", help=games)
    group.add_argument("--length", type=int, metavar="N", help="places in a code")
    group.add_argument("--symbols", type=typed, metavar="STRING", help="such as RGBY or 0-9A-F")
    group.add_argument(
        "--colours",
        "--colors",
        type=typed,
        metavar="NAMES",
        help="such as red,green,blue, or their number; alone, 4 such pegs with repeats",
    )
    group.add_argument("--repeats", action="store_true", help="a symbol may occur again")
    group.add_argument("--no-repeats", action="store_true", help="no symbol occurs twice")
    group.add_argument("--no-leading-zero", action="store_true", help="no code starts with 0")
    group.add_argument("--words", metavar="FILE", help="play with the words in a file")
    lists: dict[str, Any] = {"type": typed, "action": "append", "metavar": "A,B"}
    group.add_argument("--list", **lists, help="play with these words")
    group.add_argument("--dictionary", metavar="LANGUAGE", help="a language's words: en, de, ...")
    group.add_argument("--without", **lists, help="words that are neither guessed nor the secret")
    group.add_argument("--hard-mode", action="store_true", help="a guess must use all marks so far")
    group.add_argument("--feedback", choices=FEEDBACKS, metavar="NAME", help=", ".join(FEEDBACKS))
    group.add_argument("--guess-repeats", action="store_true", help="a guess may repeat a symbol")
    group.add_argument("--guess-leading-zero", action="store_true", help="a guess may start with 0")
    group.add_argument("--guess-words", metavar="FILE", help="more words that may be guessed")
    group.add_argument("--weights", metavar="FILE", help="how likely each secret is")
    if in_brief:
        group.title = "rules (`strategy games --help` explains each)"
        group.description = _RULES_IN_BRIEF
        group._group_actions.clear()  # SUPPRESS would hide them from Tab completion too.


def add_table_options(parser: ArgumentParser, follows_rules: bool = False) -> None:
    methods = (*METHODS, *[RANDOM] * follows_rules, IMPORTED)
    purpose = "follow a rule, or pick" if follows_rules else "pick"
    group = parser.add_argument_group("table")
    group.add_argument("--table", metavar="FILE", help="use this table, and its rules")
    group.add_argument(
        "--method",
        choices=methods,
        metavar="NAME",
        help=f"{purpose} among a game's tables (default: the best): {', '.join(methods)}",
    )
    group.add_argument(
        "--objective", choices=OBJECTIVES, metavar="NAME", help=f"likewise: {', '.join(OBJECTIVES)}"
    )
    if follows_rules:
        group.add_argument("--seed", type=int, metavar="N", help=f"makes {RANDOM} repeatable")


def add_advice_options(parser: ArgumentParser, follows_rules: bool = False) -> None:
    """Add the options that `chosen.adviser` reads."""
    parser.set_defaults(follows_rules=follows_rules, seed=None, shuffle=None, consistent=False)
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=TIME_LIMIT,
        metavar="SECONDS",
        help=f"for each search off the table's tree (default {TIME_LIMIT:g})",
    )
    add_rules_options(parser)
    add_table_options(parser, follows_rules)


def add_stakes_options(parser: ArgumentParser, rounds_left: bool = True) -> None:
    add = parser.add_argument_group("what is at stake").add_argument
    if rounds_left:
        add("--rounds-left", type=count, metavar="K", help="find the most within K more guesses")
    add("--consistent", action="store_true", help="every guess must be a candidate")


def add_shuffle_option(parser: ArgumentParser, may_pick: bool = False) -> None:
    """Add `--shuffle`. If it `may_pick` a seed and is given none, it is True."""
    purpose = "play what a code-maker cannot foresee; one seed is one whole strategy"
    parser.add_argument(
        "--shuffle",
        type=int,
        metavar="SEED",
        help=purpose + ", and one is picked if none is given" * may_pick,
        nargs="?" if may_pick else None,
        const=True if may_pick else None,
    )


def add_history_argument(parser: ArgumentParser, purpose: str) -> None:
    parser.usage = "%(prog)s [options] [GUESS SCORE]..."
    parser.add_argument("history", nargs="*", type=typed, metavar="GUESS SCORE", help=purpose)


def add_wrong_scores_option(parser: ArgumentParser) -> None:
    purpose = "play on, though up to N of the scores so far are wrong"
    from_zero = partial(count, least=0)
    parser.add_argument("--wrong-scores", type=from_zero, default=0, metavar="N", help=purpose)
