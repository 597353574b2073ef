"""The options of `build-tables`."""

import re
import sys
from argparse import ArgumentTypeError, Namespace

from build_tables.checks import checked_recipe
from strategy.cli.arguments import Parser
from strategy.cli.options import (
    add_json_option,
    add_rules_options,
    count,
    named_rules,
    seconds,
    typed,
)
from strategy.cli.targets import add_replace_option
from strategy.errors import InputError
from strategy.game.objectives import OBJECTIVES
from strategy.game.rules import Rules, named_game
from strategy.parsing.histories import read_legal_guess
from strategy.tables.claims import METHODS, Recipe

_EXAMPLES = """examples:
  build-tables --out data                                 the standard set
  build-tables --length 4 --symbols 1234567 --repeats     a proven optimum, where lookup finds it
  build-tables --game mastermind --objective average -o mastermind.msgpack
  build-tables --game super-mastermind --method beam --time-limit 60
  build-tables --objective wins --within 5                the most secrets found in 5 rounds
  build-tables --max-rounds 6                             proves that no such strategy exists"""


def parser() -> Parser:
    parser = Parser(
        "build-tables",
        "Build a strategy table. With no game and no option of the search, build the standard set.",
    )
    parser.epilog = _EXAMPLES
    add_rules_options(parser)
    add = parser.add_argument_group("search").add_argument
    add("--method", choices=METHODS, metavar="NAME", help=f"{', '.join(METHODS)} (default exact)")
    add("--objective", choices=OBJECTIVES, metavar="NAME", help=", ".join(OBJECTIVES))
    add("--within", type=count, metavar="K", help="for wins: the rounds in which a find counts")
    add("--opponent", metavar="TABLE", help="for race: the table to beat (default: the best)")
    add("--max-rounds", type=count, metavar="N", help="no secret may take longer")
    add("--first-guess", type=typed, metavar="CODE", help="fix the opening")
    add("--consistent", action="store_true", help="every guess must be a candidate")
    add("--width", type=count, metavar="N", help="the guesses that a beam tries at a position")
    add("--prove-up-to", type=count, metavar="N", help="a beam proves positions of N candidates")
    add("--prove-at-least", type=count, metavar="N", help="a beam proves that no total is below N")
    add("--prove-worst-case", action="store_true", help="a beam first proves the least worst case")
    add("--time-limit", type=seconds, metavar="SECONDS", help="end with the best tree so far")
    add = parser.add_argument_group("running").add_argument
    add("--jobs", type=count, metavar="N", help="default: the usable cores")
    add("--memory", type=_size, metavar="SIZE", help="the most for the memo, such as 500M or 4G")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
    add("--fresh", action="store_true", help="start over, whatever a checkpoint holds")
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="default: where `strategy` finds it; - is stdout")
    add("--out", metavar="DIR", help="the folder to build into")
    add("--certificate", metavar="FILE", help="also write the proof, for `strategy check`")
    add("--records", action="store_true", help="build the large shipped tables")
    add_replace_option(parser)
    add_json_option(parser)
    return parser


def single_table(args: Namespace) -> tuple[Rules, Recipe] | None:
    """Return the one table that the options ask for, or None if they ask for a set."""
    rules = named_rules(args)
    given = {name: getattr(args, name) for name in Recipe._fields}
    asked = {name: value for name, value in given.items() if value not in (None, False)}
    if "" in (args.output, args.out, args.certificate):
        raise InputError("the name after -o, --out or --certificate is empty")
    if args.output and args.out:
        raise InputError("give either -o FILE or --out DIR, not both")
    if not (rules or asked or args.output or args.certificate or args.time_limit is not None):
        return None
    if args.records:
        raise InputError("--records builds a fixed set, and takes no game, search option or file")
    rules = rules or named_game()
    rules.check_limits()
    if args.first_guess is not None:
        asked["first_guess"] = read_legal_guess(args.first_guess, rules)
    return rules, checked_recipe(Recipe(**asked), rules)


def _size(word: str) -> int:
    """Return a size in bytes. A bare number counts megabytes."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(b|[kmgt](?:i?b)?)?", word.strip().lower())
    if not match:
        raise ArgumentTypeError(f"{word.strip()!r} is not a size, such as 500M or 4G")
    return int(min(float(match[1]) * 1024 ** "bkmgt".index((match[2] or "m")[0]), sys.maxsize))
