"""`strategy solve`: play a secret out."""

from argparse import ArgumentParser, Namespace

from strategy.advice.playout import Playout, Round, play_out
from strategy.cli import chosen, options
from strategy.cli.advice_text import missing_table, unshuffled_mix
from strategy.cli.colour import BOLD, DIM, paint, paint_score
from strategy.cli.console import DONE, note, print_json
from strategy.game.rules import Rules
from strategy.messages import counted
from strategy.parsing.codes import read_code


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] SECRET"
    parser.epilog = """examples:
  strategy solve 5931
  strategy solve 3632 --game mastermind --method minimax
  strategy solve 5931 --method first-consistent             the lowest candidate
  strategy solve 5931 --method random-consistent --seed 1   any candidate"""
    parser.add_argument(
        "secret", nargs="+", type=options.typed, metavar="SECRET", help="the code to find"
    )
    options.add_stakes_options(parser, rounds_left=False)
    options.add_shuffle_option(parser)
    options.add_json_option(parser)
    options.add_advice_options(parser, follows_rules=True)


def run(args: Namespace) -> int:
    adviser = chosen.adviser(args, chosen.request(args))
    rules = adviser.rules
    secret = read_code(" ".join(args.secret), rules)
    note(
        *unshuffled_mix(adviser),
        *missing_table(adviser.advise([]), adviser, chosen.word_files(args)),
    )
    rounds = play_out(adviser, secret)
    if args.json:
        print_json(Playout(rules, rounds, args.shuffle).as_json())
        return DONE
    print(paint(f"{rules}: {counted(rules.secrets, 'secret')}", DIM))
    for number, each in enumerate(rounds, 1):
        print(_line(number, each, rules), flush=True)
    return DONE


def _line(number: int, played: Round, rules: Rules) -> str:
    outcome = f"{counted(played.candidates, 'candidate')} left"
    if played.score == rules.scorer.win:
        outcome = f"solved in {counted(number, 'round')}"
    score = paint_score(played.score, rules.scorer)
    return f"{number:2}  {paint(rules.spelt(played.guess), BOLD)}  {score}  {outcome}"
