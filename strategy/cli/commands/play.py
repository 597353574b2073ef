"""`strategy play`: host a game."""

from argparse import ArgumentParser, Namespace
from random import Random

from strategy.advice.adviser import Adviser
from strategy.advice.making import longest_score
from strategy.cli import chosen, options
from strategy.cli.advice_text import candidates_text, show_outlook
from strategy.cli.colour import BOLD, paint, paint_score
from strategy.cli.console import DONE
from strategy.cli.dialogue import Command, Dialogue
from strategy.cli.review_text import show_review
from strategy.errors import InputError
from strategy.game.candidates import candidates_after
from strategy.game.rules import HAS_BLANK, Rules
from strategy.game.scores import AnyScore
from strategy.messages import counted
from strategy.parsing.codes import read_code, read_guess

_ROUNDS = 10


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options]"
    parser.epilog = """examples:
  strategy play
  strategy play --game mastermind --rounds 8
  strategy play --seed 7                       the same secret each time
  strategy play --adversary                    a host who leaves you no luck
  strategy play --words words.txt --length 4
  strategy play --words answers.txt --guess-words more.txt --feedback marks"""
    add = parser.add_mutually_exclusive_group().add_argument
    add("--seed", type=int, metavar="N", help="picks the secret, repeatably")
    add("--secret", type=options.typed, metavar="CODE", help="host this secret")
    add("--adversary", action="store_true", help="hold no secret; score for the longest game")
    parser.add_argument(
        "--rounds",
        "--max-rounds",
        type=options.count,
        metavar="N",
        help=f"the guesses that you get (default {_ROUNDS}, or the game's own)",
    )
    options.add_advice_options(parser)


def run(args: Namespace) -> int:
    adviser = chosen.adviser(args, chosen.request(args))
    rounds = args.rounds or adviser.round_limit or _ROUNDS
    _Host(adviser, _secret(args, adviser.rules), rounds).run()
    return DONE


def _secret(args: Namespace, rules: Rules) -> str | None:
    if args.secret is not None:
        return read_code(args.secret, rules)
    if args.adversary:
        rules.check_limits()  # It needs the list of all candidates.
        return None
    chance = Random(args.seed)
    if rules.weights:
        return rules.code_at(*chance.choices(range(rules.secrets), rules.weights))
    return rules.code_at(chance.randrange(rules.secrets))


class _Host:
    def __init__(self, adviser: Adviser, secret: str | None, rounds: int) -> None:
        self.adviser, self.rules, self.secret, self.rounds = adviser, adviser.rules, secret, rounds
        self.history: list[tuple[str, AnyScore]] = []
        commands = [
            Command("hint", "the best guess now", lambda _: self.hint()),
            Command("candidates", "list the secrets that still fit", lambda _: self.list_left()),
        ]
        example = self.rules.spelt(self.rules.code_at(0))
        self.dialogue = Dialogue(self.rules, {example: "a guess"}, commands)

    def run(self) -> None:
        print(f"Playing {self.rules}. Find the secret in {counted(self.rounds, 'round')}.")
        print(self.rules.scorer.legend)
        self.dialogue.show_help()
        self.dialogue.run(lambda: f"Round {len(self.history) + 1} of {self.rounds}> ", self.move)
        left = [self.secret] if self.secret else candidates_after(self.rules, self.history)
        secret = paint(self.rules.spelt(left[0]), BOLD)
        if self.adviser.is_won(self.history):
            print(f"You win! You found {secret} in {counted(len(self.history), 'round')}.")
        else:
            lost = len(self.history) == self.rounds
            was = "was" if len(left) == 1 else "could still have been"
            print(f"{'No rounds are left. ' * lost}The secret {was} {secret}.")
        if self.history:
            print(flush=True)
            show_review(self.adviser, self.history)

    def move(self, line: str) -> None:
        try:
            guess = read_guess(line, self.rules)
            if (fault := self.rules.guess_fault(guess, self.history)) not in (None, HAS_BLANK):
                raise InputError(f"{self.rules.spelt(guess)} {fault}")
        except InputError as error:
            raise InputError(f"{error}; that costs no round") from None
        spelt = self.rules.spelt(guess)
        if (earlier := dict(self.history).get(guess)) is not None:
            raise InputError(f"{spelt} has already scored {earlier}; that costs no round")
        if self.secret is None:
            result = longest_score(self.adviser, self.history, guess)
        else:
            result = self.rules.scorer.score(guess, self.secret)
        self.history.append((guess, result))
        meaning = self.rules.scorer.in_words(result)
        print(f"  {spelt}  {paint_score(result, self.rules.scorer)}  {meaning}")
        if result == self.rules.scorer.win or len(self.history) == self.rounds:
            self.dialogue.end()

    def hint(self) -> None:
        advice = self.adviser.hint(self.history, self.rounds - len(self.history))
        print(f"  Hint: guess {paint(self.rules.spelt(advice.guess), BOLD)}")
        show_outlook(advice)

    def list_left(self) -> None:
        print(candidates_text(self.adviser, self.history))
