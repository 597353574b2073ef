"""`strategy review`: grade each guess of a played game."""

from argparse import ArgumentParser, Namespace

from strategy.advice.grading import Review, grades
from strategy.cli import chosen, options
from strategy.cli.advice_text import OUTSIDE_LIST, illegal_guesses, report_no_fit
from strategy.cli.console import DONE, Notes, print_json
from strategy.cli.review_text import show_review
from strategy.errors import InputError, NoSecretFits
from strategy.game.candidates import is_outside_list
from strategy.parsing.histories import read_history, read_played


def configure(parser: ArgumentParser) -> None:
    parser.epilog = """\
A guess gives away the rounds by which it is worse than the best one, on average
over the candidates and with best play after it. Luck does not count there: it
shows in the candidates that were left, beside those that were to be expected.

examples:
  strategy review 1234 1A1B 5678 1A0B 1390 0A3B 5931 4A0B
  strategy review --secret 5931 1234 5678 1390 5931
  strategy review --game mastermind - < game.txt"""
    options.add_history_argument(parser, "the rounds played; - reads them from standard input")
    parser.usage = "%(prog)s [options] (GUESS SCORE... | --secret CODE GUESS...)"
    purpose = "work out the scores, so that the guesses alone will do"
    parser.add_argument("--secret", type=options.typed, metavar="CODE", help=purpose)
    options.add_stakes_options(parser, rounds_left=False)
    options.add_json_option(parser)
    options.add_advice_options(parser)


def run(args: Namespace) -> int:
    notes = Notes()
    adviser = chosen.adviser(args, chosen.request(args, notes.add))
    rules = adviser.rules
    words = chosen.history_words(args)
    if args.secret is None:
        history = read_history(words, rules, notes.add)
    elif not (history := read_played(words, args.secret, rules, notes.add)):
        raise InputError("there is no game to review; give the guesses after --secret CODE")
    if not history:
        example = f"{rules.spelt(rules.code_at(0))} {rules.scorer.example}"
        raise InputError(f"there is no game to review; give its rounds, each as in {example}")
    notes.add(*illegal_guesses(history, rules), *[OUTSIDE_LIST] * is_outside_list(rules, history))
    try:
        if args.json:
            print_json(Review(rules, grades(adviser, history)).as_json(notes))
        else:
            show_review(adviser, history)
    except NoSecretFits as answer:
        return report_no_fit(answer, args.json, notes)
    return DONE
