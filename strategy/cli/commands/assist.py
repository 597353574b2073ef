"""`strategy assist`: advice, round by round, for a game that is played elsewhere."""

from argparse import ArgumentParser, Namespace

from strategy.advice.adviser import Adviser
from strategy.advice.dropping import with_fewer_words
from strategy.advice.shuffling import any_seed
from strategy.cli import chosen, options
from strategy.cli.advice_text import (
    candidates_text,
    cautions,
    doubt_in,
    illegal_guesses,
    missing_table,
    show_outlook,
    show_parts,
    show_ranking,
    unfinished_ranking,
)
from strategy.cli.colour import BOLD, paint, paint_score
from strategy.cli.console import DONE, note
from strategy.cli.dialogue import Command, Dialogue
from strategy.command_lines import WordFiles
from strategy.errors import InputError, NoSecretFits, RulesError
from strategy.game.candidates import (
    candidates_after,
    candidates_of,
    least_wrong_scores,
    part_chances,
    part_sizes,
)
from strategy.game.doubt import as_given, doubted, wrong_scores_in
from strategy.game.objectives import Equilibrium
from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.messages import counted
from strategy.parsing.codes import as_guess
from strategy.parsing.scores import Notation, UnknownSpelling
from strategy.parsing.transcripts import read_transcript
from strategy.parsing.word_lists import without_typed

_TOP = 5


def configure(parser: ArgumentParser) -> None:
    parser.epilog = """Type the score of the suggested guess, or your own guess and its score.

examples:
  strategy assist
  strategy assist --symbols RGBYOP --repeats
  strategy assist --words words.txt --feedback matches
  strategy assist --rounds-left 5              the best chance to win in 5 rounds
  strategy assist --shuffle                    against someone who knows this program
  strategy assist 1234 1A2B                    join a game that has begun"""
    options.add_history_argument(parser, "the rounds so far")
    options.add_wrong_scores_option(parser)
    options.add_stakes_options(parser)
    options.add_shuffle_option(parser, may_pick=True)
    options.add_advice_options(parser, follows_rules=True)


def run(args: Namespace) -> int:
    asked = chosen.request(args)
    is_mix = args.objective == Equilibrium.name or (asked.given and asked.given.mix)
    if picks := args.shuffle is True or (args.shuffle is None and is_mix):
        args.shuffle = any_seed()
    adviser = chosen.adviser(args, asked)
    if picks:
        print(f"Playing with --shuffle {args.shuffle}. Keep that seed from the code-maker.")
    notation = Notation(adviser.rules, note)
    history = read_transcript(" ".join(args.history), notation)
    last_round = args.rounds_left and len(history) + args.rounds_left
    _Assistant(adviser, notation, last_round, asked.word_files).run(history, args.wrong_scores)
    return DONE


class _Assistant:
    def __init__(
        self, adviser: Adviser, notation: Notation, last_round: int | None, word_files: WordFiles
    ) -> None:
        self.notation, self.word_files = notation, word_files
        self.adviser, self.last_round = adviser, last_round
        self.versions: list[tuple[History, Adviser]] = []  # after each change, for `undo`
        self.guess: str | None = None  # that the next score belongs to; None if nothing fits
        self.told: set[str] = set()
        self.wrong_scores = 0  # in any game, as the command line allows
        likeliest = self.rules.weights.index(max(self.rules.weights)) if self.rules.weights else 0
        code, scorer = self.rules.spelt(self.rules.code_at(likeliest)), self.rules.scorer
        score = scorer.example
        moves = {
            str(score): f"the score of the suggested guess: {scorer.in_words(score)}",
            f"{code} {score}": "your own guess, and its score",
            "win": "the suggested guess is the secret",
            "?": "the score is not known",
        }
        commands = [
            Command("undo", "take back the last entry", lambda _: self.undo()),
            Command("fix ROUND [GUESS] SCORE", "correct an earlier round", self.fix),
            Command("wrong-scores [N]", "play on, though N scores so far are wrong", self.doubt),
            Command("candidates", "list the secrets that still fit", self.show_candidates),
            Command("top [N]", "rank the best guesses", self.show_top),
            Command("why", "show the parts that the guess makes", self.show_why),
            Command("history", "show the rounds so far", lambda _: self.show_history()),
            Command("new", "start again", lambda _: self.change([])),
        ]
        if self.rules.words:
            purpose = "drop words that the game refuses; by default the guess"
            commands.insert(2, Command("without [WORDS]", purpose, self.drop))
        self.dialogue = Dialogue(self.rules, moves, commands)

    @property
    def history(self) -> History:
        return self.versions[-1][0]

    @property
    def rules(self) -> Rules:
        return self.adviser.rules

    @property
    def rounds_left(self) -> int | None:
        """None if they do not count, or have run out."""
        left = (self.last_round or 0) - len(self.history)
        return left if left > 0 else None

    def run(self, history: History, wrong_scores: int) -> None:
        self.wrong_scores, history = wrong_scores, doubted(history, wrong_scores, self.rules)
        print(f"Advising on {self.rules}.\n{self.rules.scorer.legend} You can type:")
        self.dialogue.show_help()
        self.versions = [(history[:rounds], self.adviser) for rounds in range(len(history))]
        self.change(history)
        self.dialogue.run(self.prompt, self.move)

    def prompt(self) -> str:
        return f"Score of {self.rules.spelt(self.guess)}> " if self.guess else "> "

    def move(self, line: str) -> None:
        guess = self._open_guess()
        try:
            rounds = self._rounds(line, guess)
        except InputError:
            # A guess of the player's own may come a line before its score.
            if (own := as_guess(line, self.rules)) is None:
                raise
            self.guess = own
        else:
            self.change([*self.history, *rounds])

    def undo(self) -> None:
        if len(self.versions) == 1:
            raise InputError("there is nothing to undo")
        self.versions.pop()
        _, self.adviser = self.versions[-1]
        self.advise()

    def fix(self, rest: str) -> None:
        number, _, correction = rest.partition(" ")
        if not self.history:
            raise InputError("no round has been played yet")
        if number not in map(str, range(1, len(self.history) + 1)) or not correction:
            raise InputError(f"give a round from 1 to {len(self.history)} and its right score")
        at = int(number) - 1
        rounds = self._rounds(correction, self.history[at][0])
        self.change([*self.history[:at], *rounds, *self.history[at + 1 :]])

    def doubt(self, rest: str) -> None:
        if not self.history:
            raise InputError("no round has been played yet")
        if rest and not (rest.isdecimal() and len(rest) < 99):
            raise InputError(f"{rest!r} is not a number of scores")
        wrong = int(rest) if rest else least_wrong_scores(self.rules, self.history)
        self.versions.append((doubted(self.history, wrong, self.rules), self.adviser))
        self.advise()

    def drop(self, rest: str) -> None:
        try:
            self.adviser = with_fewer_words(
                self.adviser, without_typed(self.rules, rest or self._open_guess(), note)
            )
        except RulesError as error:
            raise InputError(str(error).removeprefix("--")) from None
        self.change(self.history)

    def show_candidates(self, _: str) -> None:
        self._open_guess()
        print(candidates_text(self.adviser, self.history))

    def show_top(self, rest: str) -> None:
        self._open_guess()
        if rest and not (rest.isdecimal() and len(rest) < 99 and int(rest)):
            raise InputError(f"{rest!r} is not a number of guesses")
        advice = self.adviser.advise(self.history, int(rest or _TOP), self.rounds_left)
        note(*unfinished_ranking(advice))
        show_ranking(advice)

    def show_why(self, _: str) -> None:
        guess = self._open_guess()
        split = guess, candidates_of(self.rules, self.history, self.adviser.seconds)
        show_parts(guess, part_sizes(*split, self.rules), part_chances(*split), self.rules)

    def show_history(self) -> None:
        for number, (guess, score) in enumerate(as_given(self.history), 1):
            painted = paint_score(score, self.rules.scorer)
            print(f"{number:3}  {self.rules.spelt(guess)}  {painted}".rstrip())
        if not self.history:
            print("No round has been played yet.")
        if doubt := doubt_in(self.history):
            print(f"     ({doubt})")

    def change(self, history: History) -> None:
        """Go on from a history. If nothing fits, the allowed wrong scores may be any so far."""
        wrong = max(self.wrong_scores, wrong_scores_in(history))
        if wrong and not candidates_after(self.rules, history):
            history = doubted(history, wrong, self.rules)
        self.versions.append((history, self.adviser))
        self.advise()

    def advise(self) -> None:
        print()
        if self.history:
            self.show_history()
        self._tell_once(illegal_guesses(self.history, self.rules))
        try:
            advice = self.adviser.advise(self.history, rounds_left=self.rounds_left)
        except NoSecretFits as answer:
            self.guess = None
            print(f"{answer}\nTo go on, {self._remedies()}.")
            return
        self.guess = advice.guess
        guess = paint(self.rules.spelt(advice.guess), BOLD)
        if advice.solved:
            rounds = counted(len(self.history), "round")
            print(f"Solved in {rounds}: the secret is {guess}.")
            self.dialogue.end()
            return
        if self.last_round and not self.rounds_left:
            self._tell_once(["No rounds are left. From here, the advice ends the game soonest."])
        self._tell_once(cautions(advice, self.adviser))
        self._tell_once(missing_table(advice, self.adviser, self.word_files))
        print(f"Round {len(self.history) + 1}: guess {guess}")
        show_outlook(advice)

    def _rounds(self, line: str, guess: str) -> History:
        """Return the rounds in a line: whole ones, or a score alone, which belongs to `guess`."""
        try:
            if not (self.rules.colours and as_guess(line, self.rules)):  # Red is a peg too.
                return [(guess, self.notation.read(line))]
            refusal = InputError(f"{line!r} is a guess; give its score too")
        except InputError as error:
            refusal = error
        try:
            if rounds := read_transcript(line, self.notation):
                return rounds
        except InputError as error:
            starts_as_guess = len(line) >= self.rules.length and (" " in line or line.isdigit())
            if starts_as_guess and isinstance(refusal, UnknownSpelling):
                refusal = InputError(str(error).removeprefix("round 1: "))
        raise refusal

    def _open_guess(self) -> str:
        """Return the guess that awaits its score, or raise InputError while no secret fits."""
        if self.guess is None:
            raise InputError(f"nothing fits yet; {self._remedies()}")
        return self.guess

    def _remedies(self) -> str:
        fix, undo, doubt = map(self.dialogue.spelt, ("fix ROUND SCORE", "undo", "wrong-scores"))
        offer = f"; or {doubt}, if you cannot tell which score is wrong" * self.rules.is_listed
        return f"type {fix} or {undo}{offer}"

    def _tell_once(self, remarks: list[str]) -> None:
        note(*(remark for remark in remarks if remark not in self.told))
        self.told.update(remarks)
