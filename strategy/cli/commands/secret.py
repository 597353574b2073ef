"""`strategy secret`: draw a secret for the code-maker to hide."""

from argparse import ArgumentParser, Namespace

from strategy.advice import making
from strategy.cli import options
from strategy.cli.console import DONE, note, print_json
from strategy.errors import InputError
from strategy.game.as_json import with_rules
from strategy.game.rules import Rules, named_game
from strategy.tables import loading, storage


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
    rules, chances = _chances(args)
    secrets = making.drawn(rules, chances, args.count, args.seed)
    if args.json:
        print_json(with_rules({"secrets": secrets}, rules))
    else:
        print("\n".join(map(rules.spelt, secrets)))
    return DONE


def _chances(args: Namespace) -> tuple[Rules, making.Chances]:
    if args.against is not None and args.table is not None:
        raise InputError("give either --table, whose mix is drawn from, or --against")
    if args.against is not None:
        table = options.in_named_symbols(loading.load(args.against), args, args.against)
        return table.rules, making.longest_for(table)
    if args.table is not None:
        table = options.in_named_symbols(storage.read(args.table), args, args.table)
        return table.rules, making.makers_mix(table)
    rules = options.named_rules(args) or named_game()
    return rules, making.best_mix(rules, note, options.word_files(args))
