"""`strategy secret`: draw a secret for the code-maker to hide."""

from argparse import ArgumentParser, Namespace

from strategy.advice import making
from strategy.cli import chosen, options
from strategy.cli.console import DONE, print_json
from strategy.errors import InputError
from strategy.game.as_json import with_rules
from strategy.tables import loading


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options]"
    parser.epilog = """examples:
  strategy secret --game mastermind            as hard as any, whatever the code-breaker plays
  strategy secret --count 5 --seed 7           the same five each time
  strategy secret --against friend.msgpack     one of those that take this table longest"""
    add = parser.add_argument
    add("--count", type=options.count, default=1, metavar="N", help="draw N secrets, each anew")
    add("--seed", type=int, metavar="N", help="makes the draws repeatable")
    add("--against", metavar="TABLE", help="draw from the secrets that take this table longest")
    add("--table", metavar="FILE", help="draw from the mix in this table")
    options.add_json_option(parser)
    options.add_rules_options(parser)


def run(args: Namespace) -> int:
    if args.against is not None and args.table is not None:
        raise InputError("give either --table, whose mix is drawn from, or --against")
    rival = None if args.against is None else loading.load(args.against)
    asked = chosen.request(args, rival=rival)
    rules, secrets = asked.rules, making.secrets(asked, args.count, args.seed, bool(rival))
    if args.json:
        print_json(with_rules({"secrets": secrets}, rules))
    else:
        print("\n".join(map(rules.spelt, secrets)))
    return DONE
