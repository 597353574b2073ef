"""A tree as someone wrote it down: what each reader fills in, and the faults found on the way."""

from collections.abc import Iterator
from typing import NamedTuple

from strategy.errors import InputError, LimitError
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History, Score
from strategy.messages import counted
from strategy.parsing.codes import as_guess
from strategy.parsing.numbers import unformatted
from strategy.tables.tree import MAX_ROUNDS, Row, Tree
from strategy.tables.verify import located

GUESS_WORDS_HINT = "if it guesses words that cannot be the secret, name them with --guess-words"
SPARE_ENTRIES = 100_000


class UnknownFormat(InputError):
    """The text may be a sound tree, but not in a format that is read here."""


class Branch(NamedTuple):
    """A guess, and what follows each of its scores."""

    guess: str
    next: dict[AnyScore, "Branch"]
    line: int = 0  # that first plays it, in a format of lines


class Nested(NamedTuple):
    """A node of a nested format, parsed but unchecked. A score may occur twice."""

    text: str
    next: list[tuple[AnyScore, "Nested"]]


def shown(text: str) -> str:
    """Return a piece of someone's file, short and safe to print."""
    if len(text) > 40:
        text = text[:37] + "..."
    return text if text and text.isprintable() else repr(text)


def check_depth(rounds: int, where: str) -> None:
    """Raise LimitError if a game this long cannot be stored."""
    if rounds > MAX_ROUNDS:
        raise LimitError(f"{where} goes past the limit of {MAX_ROUNDS} rounds")


class Draft:
    """Holds whatever part of a tree is sound, and says what was not."""

    def __init__(self, rules: Rules) -> None:
        rules.check_limits()
        self.rules = rules
        self.root: Branch | None = None
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.hint: str | None = None  # how to find the codes of a problem in the file
        self.spellings: dict[str, str | None] = {}  # each text met, and the legal guess it means
        self._restored = False

    def code(self, text: str) -> str | None:
        """Return the legal guess that a text spells, or None."""
        if text not in self.spellings:
            self.spellings[text] = self._read(text)
        return self.spellings[text]

    def fault(self, text: str) -> str:
        """Return why a text spells no legal guess."""
        return f"the code {shown(text)} {self.rules.guess_fault(text)}"

    def check_size(self, entries: int, kind: str) -> None:
        """Raise LimitError if there are far more lines or nodes than any tree of the game needs."""
        limit = 2 * self.rules.secrets + SPARE_ENTRIES
        if entries > limit:
            raise LimitError(
                f"it is past the limit of {limit:,} {kind} for {self.rules}; "
                "if the tree is for a larger game, name its rules"
            )

    def sound_part(self, node: Nested, history: History = ()) -> Branch | None:
        """Return the sound part of a nested tree, and report the rest."""
        guess = self.code(node.text)
        if guess is None:
            self.problems.append(located(history, self.fault(node.text)))
            self._note_codes(node)
            return None
        branch = Branch(guess, {})
        seen: dict[AnyScore, Nested] = {}
        for score, child in node.next:
            longer = (*history, (guess, score))
            if fault := self._branch_fault(score, child, seen.setdefault(score, child)):
                self.problems.append(located(longer, fault))
            elif sound := self.sound_part(child, longer):
                branch.next[score] = sound
        return branch

    def tree(self) -> Tree | None:
        """Return the flat tree, or None if not even the opening was sound."""
        if self.root is None:
            return None
        return Tree.of(self._rows(self.root, ()), self.rules.scorer).weighed(self.rules)

    def _branch_fault(self, score: AnyScore, child: Nested, first: Nested) -> str | None:
        if score == self.rules.scorer.win:
            return "the branch is impossible: the game is already won"
        if isinstance(score, Score) and sum(score) > self.rules.length:
            places = counted(self.rules.length, "place")
            return f"the branch is impossible: a code has only {places}"
        if first is child:
            return None
        one, other = (self.code(node.text) or shown(node.text) for node in (first, child))
        if one == other:
            return f"the branch is repeated, with the guess {one}"
        return f"there are two different guesses, {one} and {other}"

    def _note_codes(self, node: Nested) -> None:
        """Take note of the codes under an illegal one: they may show which game was meant."""
        for _, child in node.next:
            self.code(child.text)
            self._note_codes(child)

    def _read(self, text: str) -> str | None:
        if self.rules.guess_fault(text) is None:
            return text
        digits = unformatted(text)
        is_number = digits.isascii() and digits.isdigit()
        code = digits.zfill(self.rules.length) if is_number else as_guess(text, self.rules)
        if code is None or self.rules.guess_fault(code):
            return None
        if is_number and code != digits and not self._restored:
            self._restored = True
            self.notes.append(f"restored dropped leading zeros: {text} is read as {code}")
        return code

    def _rows(self, branch: Branch, history: History) -> Iterator[Row]:
        """Return the rows for `Tree.of`. Every leaf is taken to win; the replay checks that."""
        scorer = self.rules.scorer
        fits = (scorer.score(guess, branch.guess) == score for guess, score in reversed(history))
        wins = not branch.next or (all(fits) and self.rules.fault(branch.guess) is None)
        yield branch.guess, len(history) + 1, history[-1][1] if history else None, wins
        for score in sorted(branch.next, key=scorer.number):
            yield from self._rows(branch.next[score], (*history, (branch.guess, score)))
