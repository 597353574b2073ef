"""What advice on one game draws on: its rules, its table, and the time for a search."""

from collections.abc import Callable, Sequence

from strategy.advice.choices import Advice, Choice, choice_for
from strategy.errors import InputError
from strategy.game.objectives import LEAST_TOTAL, Objective
from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.tables.renaming import locate
from strategy.tables.stored import StoredTable
from strategy.tables.tree import Subtree

TIME_LIMIT = 5.0  # seconds for a search off the tree, unless the caller says otherwise
_FOR_EVER = 1e9  # seconds


class Adviser:
    """Advises on one game, with its table if it has one. `seconds` limits each search.

    That is the first of `tables`. The others stand in for it after their own openings. Off the
    tree, it keeps the table's objective and conditions.
    """

    def __init__(
        self,
        rules: Rules,
        tables: Sequence[StoredTable],
        seconds: float,
        notify: Callable[[str], None] = lambda notice: None,
        consistent: bool = False,
    ) -> None:
        rules.check_limits()
        if not (hasattr(seconds, "__float__") and seconds >= 0):
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds!r}")
        self.rules, self.tables, self.notify = rules, tables, notify
        self.table = table = tables[0] if tables else None
        self.seconds = float(min(seconds, _FOR_EVER))
        self.consistent = bool(consistent) or (table is not None and table.recipe.consistent)

    def with_limit(self, seconds: float) -> "Adviser":
        return Adviser(self.rules, self.tables, seconds, self.notify, self.consistent)

    @property
    def bound(self) -> int | None:
        """The most rounds that the table promises."""
        return None if self.table is None else self.table.claims.figures.worst_case

    @property
    def round_limit(self) -> int | None:
        """The most rounds that a search allows itself, while it can."""
        if self.table is None or self.table.recipe.pursued.shortest_first:
            return self.bound
        return self.table.recipe.max_rounds

    def objective_after(self, played: int) -> Objective:
        """Return what the table wants of the position after so many rounds."""
        if self.table is None:
            return LEAST_TOTAL
        return self.table.recipe.pursued.after(played, self.table.claims.figures.worst_case)

    def proofs_hold(self, played: int) -> bool:
        """Return whether a subtree that the builder proved is the best advice, that far in."""
        if self.table is None:
            return False
        recipe = self.table.recipe  # The builder must have been free to make them so.
        return (recipe.first_guess is None or played > 0) and recipe.pursued.proves_subtrees(played)

    def table_after(self, history: History) -> StoredTable | None:
        """Return the table that has the history's opening, if one does."""
        return next((table for table in self.tables if locate(table, history[:1])), None)

    def from_table(self, history: History) -> Advice | None:
        """Return the table's advice, or None if it has none that may be followed."""
        if (table := self.table_after(history)) is None or not (found := locate(table, history)):
            return None
        (node, rename), played = found, len(history)
        figures, objective = node.figures(), self.objective_after(played)
        if self.consistent and figures.secrets < node.end - node.at:
            return None
        optimal = (table.claims.optimal or node.proven) and self.proofs_hold(played)
        if not optimal and figures.worst_case <= 2:
            optimal = node.wins or (objective.is_total and self._no_candidate_will_do(node))
        choice = choice_for(rename(node.guess), figures, optimal, True, objective)
        return self.advice(choice, figures.secrets, "table", history, objective.within)

    def _no_candidate_will_do(self, node: Subtree) -> bool:
        """Return whether none tells all apart: only that beats another guess that does."""
        codes = list(node.candidates())
        return all(len(self.rules.scorer.split(code, codes)) < len(codes) for code in codes)

    def advice(
        self,
        choice: Choice,
        candidates: int,
        source: str,
        history: History,
        rounds_left: int | None,
    ) -> Advice:
        """Return the advice to make a choice in a position."""
        asked = choice._asdict()
        asked.update(rounds_left=rounds_left, consistent=self.consistent)
        return Advice(
            **asked, candidates=candidates, source=source, rules=self.rules, history=history
        )

    def is_won(self, history: History) -> bool:
        """Return whether some guess has won."""
        return any(score == self.rules.scorer.win for _, score in history)
