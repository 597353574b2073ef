"""Replaying every secret with the plain scorer. It shares no code with the kernels it judges."""

from functools import cache
from itertools import compress, count
from typing import TYPE_CHECKING, NamedTuple

from strategy.game.as_json import Json
from strategy.game.objectives import Figures
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History
from strategy.tables.stored import StoredTable
from strategy.tables.tree import MAX_ROUNDS, Tree

if TYPE_CHECKING:  # Most tables are one tree.
    from strategy.tables.mix import Mix

MAX_PROBLEMS = 20


class Verdict(NamedTuple):
    """What the replay measured, and everything that it found wrong."""

    figures: Figures
    problems: list[str]
    best_total: int | None = None  # of the game's best table at hand
    weight_unit: float = 0  # of the rules
    mix: "Mix | None" = None  # of sound trees, with the upper bound that the replay gives

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def weighted_total(self) -> float | None:
        """With weights, the sum of weight × round, in the user's own numbers."""
        return self.figures.by_weight(self.weight_unit).get("weighted_total")

    def beside(self, rivals: list[StoredTable], table: StoredTable | None) -> "Verdict":
        """Return the verdict on a table in the light of the game's others, the best first."""
        beaten = [
            f"the table claims to be optimal, but the {outline(rival)} beats it"
            for rival in rivals
            if table and refutes(rival, table)
        ]
        best_total = rivals[0].claims.figures.total if rivals else None
        return self._replace(problems=self.problems or beaten[:1], best_total=best_total)

    def as_json(self) -> Json:
        """Return what `verify --json` prints."""
        verdict = {"ok": self.ok, "problems": self.problems, "best_total": self.best_total}
        value = self.mix.results() if self.mix else {}
        return self.figures.as_json(self.weight_unit) | verdict | value


def outline(table: StoredTable) -> str:
    return f"{table.recipe.method} table ({table.costs})"


def verify(table: StoredTable, max_rounds: int | None = None) -> Verdict:
    """Play every secret through each tree, and check the table's claims and the round limit."""
    verdict = _replayed(table, max_rounds)
    problems = verdict.problems
    for number, tree in enumerate(table.trees[1:], 2):
        found = _replayed(table.playing(tree), max_rounds).problems
        problems = problems or [f"tree {number} of the mix: {problem}" for problem in found]
    if problems or table.mix is None:
        return verdict._replace(problems=problems)
    most = table.mix.most_rounds(table.rules)
    replayed = table.mix._replace(value_high=most.as_integer_ratio())
    return verdict._replace(problems=_false_value(table, table.mix, replayed), mix=replayed)


def _replayed(table: StoredTable, max_rounds: int | None) -> Verdict:
    replay = _Replay(table)
    replay.visit(0, list(table.rules.codes()), [])
    figures = table.tree._replace(wins=bytes(replay.won)).weighed(table.rules).root.figures()
    last = len(figures.by_round)
    problems = abridged(replay.problems) or _false_claims(table, figures)
    limits = [limit for limit in (max_rounds, table.recipe.max_rounds) if limit is not None]
    if limits and last > (limit := min(limits)):
        path, over = replay.game_of(last), sum(figures.by_round[limit:])
        others = f" ({over:,} secrets break the bound)" if over > 1 else ""
        problems.append(
            f"secret {path[-1]} takes {last} rounds, more than {limit}: {', '.join(path)}{others}"
        )
    return Verdict(figures, problems, weight_unit=table.rules.weight_unit)


def refutes(rival: StoredTable, table: StoredTable) -> bool:
    """Return whether another table of the game does better than one that claims to be optimal."""
    if not table.claims.optimal or table.recipe.conditions():
        return False
    if table.mix:
        return _beats_the_maker(rival.tree, table.rules, table.mix)
    measure = table.recipe.pursued.measure
    return measure(rival.claims.figures) < measure(table.claims.figures)


def located(history: History, problem: str) -> str:
    """Return a problem with the path to the place where it lies."""
    played = " ".join(f"{guess} {score}" for guess, score in history)
    return f"after {played}: {problem}" if history else problem


def abridged(problems: list[str]) -> list[str]:
    """Return the first problems, and a count of the rest."""
    rest = len(problems) - MAX_PROBLEMS
    return [*problems[:MAX_PROBLEMS], f"and {rest:,} more problems"] if rest > 1 else problems


def _false_claims(table: StoredTable, figures: Figures) -> list[str]:
    claims, recipe, problems = table.claims, table.recipe, []
    if figures.by_round != claims.figures.by_round:
        problems.append(
            f"the table claims {list(claims.figures.by_round)} secrets by round, "
            f"but the replay gives {list(figures.by_round)}"
        )
    elif figures != claims.figures:
        problems.append(
            f"the table claims the weights {list(claims.figures.weights)} by round, "
            f"but the replay gives {list(figures.weights)}"
        )
    if recipe.first_guess not in (None, table.tree.root.guess):
        problems.append(f"the table claims to open with {recipe.first_guess}, but does not")
    if recipe.consistent and 0 in table.tree.wins:
        problems.append("the table claims to guess only candidates, but does not")
    reached = recipe.pursued.figure(figures)
    if claims.lower_bound is not None and claims.lower_bound > reached:
        problems.append(f"the table claims a lower bound of {claims.lower_bound}, but beats it")
    return problems


def _false_value(table: StoredTable, mix: "Mix", replayed: "Mix") -> list[str]:
    """Check what a mix of sound trees claims. A replay cannot prove its lower bound."""
    (low, high), most = mix.bounds, replayed.bounds[1]
    if most != high:
        return [f"the mix claims at most {high} rounds on average, but the replay gives {most}"]
    if low > high or any(_beats_the_maker(tree, table.rules, mix) for tree in mix.trees):
        return [f"the table claims a value of at least {low}, but beats it"]
    if table.claims.optimal and low != high:
        return [f"the table claims to be optimal, but {mix.in_words}"]
    return []


def _beats_the_maker(tree: Tree, rules: Rules, mix: "Mix") -> bool:
    """Return whether a tree takes less against the maker's weights than their lower bound."""
    rounds = tree.rounds_by_secret()
    weighed = zip(rules.codes(), mix.weights, strict=True)
    total = sum(rounds.get(secret, MAX_ROUNDS) * weight for secret, weight in weighed)
    return total < mix.bounds[0] * sum(mix.weights)


class _Replay:
    """Sends all secrets down the tree together, each by its own scores."""

    def __init__(self, table: StoredTable) -> None:
        self.rules, self.tree = table.rules, table.tree
        self.rounds = table.tree.rounds + b"\0"  # so that something follows the last node
        self.numbers, self.score_of = table.tree.score_numbers, cache(table.rules.scorer.score_of)
        self.won = bytearray(len(table.tree.rounds))  # 1 for each node where a secret was found
        self.problems: list[str] = []

    def visit(self, at: int, secrets: list[str], history: History) -> int:
        """Replay a node with all that follows it, and return where that ends."""
        guess, rounds = self.tree.guess_at(at), len(history) + 1
        if self.rounds[at] != rounds:
            self.report(history, f"a guess of round {rounds} is stored as round {self.rounds[at]}")
            return self.end_of(at)
        is_leaf = self.rounds[at + 1] <= rounds
        if is_leaf and secrets == [guess] and self.tree.wins[at]:  # as most nodes are
            self.won[at] = True
            return at + 1
        if fault := self.rules.guess_fault(guess, history):
            self.report(history, f"the guess {guess} {fault}")
        scorer = self.rules.scorer
        parts = scorer.split(guess, secrets)
        self.won[at] = wins = parts.pop(scorer.win, None) is not None
        if is_leaf and not wins:
            stray = f"the tree ends in {guess}, a secret that belongs to another branch"
            if self.rules.fault(guess):
                stray = f"the tree ends in {guess}, which cannot be the secret"
            self.report(history, f"{stray}, so {_missing(secrets)}")
            return at + 1
        if wins != bool(self.tree.wins[at]):
            self.report(history, f"{guess} is wrongly marked as {'un' * wins}able to win")
        return self.visit_branches(at + 1, guess, parts, history)

    def visit_branches(
        self, at: int, guess: str, parts: dict[AnyScore, list[str]], history: History
    ) -> int:
        """Send each part of a guess down its branch, and return where the branches end."""
        while self.rounds[at] > len(history) + 1:
            score = self.score_of(self.numbers[at])
            longer, part = [*history, (guess, score)], parts.get(score)
            if part:
                at, parts[score] = self.visit(at, part, longer), []
                continue
            if part is None:
                self.report(longer, "the branch is impossible: no secret takes it")
            else:
                self.report(history, f"two branches follow one score of {guess}")
            at = self.end_of(at)
        for score, part in parts.items():
            if part:
                self.report([*history, (guess, score)], f"there is no guess, so {_missing(part)}")
        return at

    def end_of(self, at: int) -> int:
        return next(end for end in count(at + 1) if self.rounds[end] <= self.rounds[at])

    def game_of(self, rounds: int) -> list[str]:
        """Return the guesses of a game that takes so many rounds."""
        end = next(at for at in compress(count(), self.won) if self.rounds[at] == rounds)
        path = (self.rounds.rfind(each, 0, end + 1) for each in range(1, rounds + 1))
        return list(map(self.tree.guess_at, path))

    def report(self, history: History, problem: str) -> None:
        self.problems.append(located(history, problem))


def _missing(secrets: list[str]) -> str:
    if len(secrets) == 1:
        return f"secret {secrets[0]} is missing"
    return f"secret {secrets[0]} and {len(secrets) - 1:,} more are missing"
