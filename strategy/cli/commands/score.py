"""`strategy score`: the score of a guess against a secret."""

from argparse import ArgumentParser, Namespace

from strategy.api import score
from strategy.cli import chosen, options
from strategy.cli.console import DONE, print_json
from strategy.cli.rules_options import names_secrets, widens_guesses
from strategy.game.scores import Score


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] GUESS SECRET"
    parser.epilog = """With no game named, any two codes of one length are scored.

examples:
  strategy score 1234 5213
  strategy score RRGB GRYY
  strategy score speed abide --feedback marks
  strategy score --game mastermind 1122 1234"""
    parser.add_argument("guess", type=options.typed, metavar="GUESS", help="the code played")
    parser.add_argument("secret", type=options.typed, metavar="SECRET", help="the code hidden")
    options.add_json_option(parser)
    options.add_rules_options(parser)
    parser.add_argument("--table", metavar="FILE", help="use the rules of this table")


def run(args: Namespace) -> int:
    any_codes = (
        args.table is None
        and args.colours is None
        and args.weights is None
        and args.without is None
        and (args.feedback == "marks" or not args.hard_mode)
        and not (names_secrets(args) or widens_guesses(args))
    )
    rules = None if any_codes else chosen.rules(args)
    result = score(args.guess, args.secret, args.feedback, game=rules)
    if args.json:
        counts = result._asdict() if isinstance(result, Score) else {}
        print_json({"score": str(result), **counts})
    else:
        print(result)
    return DONE
