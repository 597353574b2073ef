"""`strategy lookup`: the next guess after a history."""

from typing import TYPE_CHECKING

from strategy.advice.adviser import TIME_LIMIT
from strategy.cli import advice_text, chosen
from strategy.cli.console import DONE, Notes, print_json
from strategy.errors import InputError, NoSecretFits
from strategy.game.doubt import doubted
from strategy.game.rules import GAME_NAMES
from strategy.parsing.histories import read_history

if TYPE_CHECKING:  # Most lookups do without it.
    from argparse import ArgumentParser, Namespace


def configure(parser: "ArgumentParser") -> None:
    from strategy.cli import options

    parser.epilog = """examples:
  strategy lookup                              the opening
  strategy lookup 1234 1A2B 5678 0A1B          after two rounds, with any guesses
  strategy lookup 1234 +1-2 --top 5            the five best guesses, with their cost
  strategy lookup 1234 1A_B --rounds-left 3    cows unknown, and three guesses to go
  strategy lookup --game mastermind 1122 1b1w
  strategy lookup --game mastermind --method minimax 1234 1A1B     Knuth's move there
  strategy lookup --colours red,green,blue,yellow,orange,pink red red green green 1A1B
  strategy lookup --game wordle crane gy..y    with marks; --hard-mode keeps to them
  strategy lookup --shuffle 7                  an opening that the code-maker cannot foresee
  strategy lookup - < game.txt                 a round a line"""
    options.add_history_argument(parser, "the rounds so far; - reads them from standard input")
    options.add_wrong_scores_option(parser)
    add = parser.add_argument_group("output").add_argument
    add("-q", "--quiet", action="store_true", help="print the bare guess")
    add("--candidates", action="store_true", help="list the secrets that fit")
    add("--top", type=options.count, default=0, metavar="N", help="rank N guesses")
    add("--why", action="store_true", help="show the parts that the guess makes")
    options.add_stakes_options(parser)
    options.add_shuffle_option(parser)
    options.add_json_option(parser)
    options.add_advice_options(parser, follows_rules=True)


class FewOptions:
    """The arguments of a lookup that gives a history and perhaps a game, as most do.

    It needs no argparse. Any other option stays in the history, and then it is not `complete`.
    """

    top, wrong_scores, why, consistent, time_limit = 0, 0, False, False, TIME_LIMIT
    follows_rules = True
    repeats = guess_repeats = guess_leading_zero = False

    def __init__(self, words: list[str]) -> None:
        self.history = list(words)
        for at in range(len(words) - 1):
            if words[at] == "--game" and words[at + 1] in GAME_NAMES:
                self.game, self.history[at : at + 2] = words[at + 1], []
                break
        self.hard_mode = "--hard-mode" in self.history
        self.history = [word for word in self.history if word != "--hard-mode"]
        self.complete = all(
            word.isprintable() and not word.startswith("-") for word in self.history
        )

    def __getattr__(self, option: str) -> None:
        return None


def run(args: "Namespace") -> int:
    if args.quiet and args.top and args.candidates and not args.json:
        raise InputError("-q prints one list; give either --top or --candidates")
    if args.quiet and args.why and not args.json:
        raise InputError("-q prints codes alone; give --why without it, or with --json")
    notes = Notes()
    notes.silent = args.quiet and args.json
    adviser = chosen.adviser(args, chosen.request(args, notes.add))
    history = read_history(chosen.history_words(args), adviser.rules, notes.add)
    history = doubted(history, args.wrong_scores, adviser.rules)
    notes.add(
        *advice_text.unshuffled_mix(adviser), *advice_text.illegal_guesses(history, adviser.rules)
    )
    try:
        advice = adviser.advise(history, args.top, args.rounds_left, args.why)
    except NoSecretFits as answer:
        if args.quiet and not args.json:
            raise
        return advice_text.report_no_fit(answer, args.json, notes)
    notes.add(*advice_text.cautions(advice, adviser))
    if not args.quiet:
        notes.add(*advice_text.missing_table(advice, adviser, chosen.word_files(args)))
    if args.json:
        print_json(advice.as_json(args.candidates, notes))
    elif args.quiet:
        ranked = [choice.guess for choice in advice.alternatives] or [advice.guess]
        codes = advice.remaining() if args.candidates else ranked
        print("\n".join(map(adviser.rules.spelt, codes)))
    else:
        advice_text.show_advice(advice, adviser, args.candidates or advice.has_few)
    return DONE
