"""`strategy solve`: play a secret out."""

from argparse import ArgumentParser, Namespace
from random import Random

from strategy.advice.playout import Player, Playout, Round, advised, play_out
from strategy.cli import options
from strategy.cli.advice_text import missing_table
from strategy.cli.colour import BOLD, DIM, paint, paint_score
from strategy.cli.console import DONE, note, print_json
from strategy.errors import InputError
from strategy.game.rules import Rules, named_game
from strategy.messages import counted
from strategy.parsing.codes import read_code

_FIRST, _RANDOM = "first-consistent", "random-consistent"


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] SECRET"
    parser.epilog = f"""examples:
  strategy solve 5931
  strategy solve 3632 --game mastermind --method minimax
  strategy solve 5931 --method {_FIRST}             the lowest candidate; needs no table
  strategy solve 5931 --method {_RANDOM} --seed 1   any candidate; needs no table"""
    parser.add_argument(
        "secret", nargs="+", type=options.typed, metavar="SECRET", help="the code to find"
    )
    parser.add_argument("--seed", type=int, metavar="N", help=f"makes {_RANDOM} repeatable")
    options.add_json_option(parser)
    options.add_advice_options(parser, more_methods=[_RANDOM])


def run(args: Namespace) -> int:
    rules, player = _player(args)
    secret = read_code(" ".join(args.secret), rules)
    rounds = play_out(rules, secret, player)
    if args.json:
        print_json(Playout(rules, rounds).as_json())
        return DONE
    print(paint(f"{rules}: {counted(rules.secrets, 'secret')}", DIM))
    for number, each in enumerate(rounds, 1):
        print(_line(number, each, rules), flush=True)
    return DONE


def _player(args: Namespace) -> tuple[Rules, Player]:
    if args.seed is not None and args.method != _RANDOM:
        raise InputError(f"--seed goes with --method {_RANDOM}: no other method plays at random")
    if args.method not in (_FIRST, _RANDOM):
        adviser = options.chosen_adviser(args)
        note(*missing_table(adviser.advise([]), adviser, options.word_files(args)))
        return adviser.rules, advised(adviser)
    if args.objective:
        raise InputError(f"--objective picks a table, and --method {args.method} plays without one")
    rules = options.given_rules(args) or named_game()
    rules.check_limits()
    pick = Random(args.seed).choice if args.method == _RANDOM else lambda codes: codes[0]
    return rules, lambda _, candidates: pick(candidates)


def _line(number: int, played: Round, rules: Rules) -> str:
    outcome = f"{counted(played.candidates, 'candidate')} left"
    if played.score == rules.scorer.win:
        outcome = f"solved in {counted(number, 'round')}"
    score = paint_score(played.score, rules.scorer)
    return f"{number:2}  {paint(rules.spelt(played.guess), BOLD)}  {score}  {outcome}"
