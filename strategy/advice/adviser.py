"""The next guess after any history: from a table where one can be followed, and else by search.

Most lookups end in this file, so it imports nothing that they can do without.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from strategy.advice.choices import Advice, Answer, Choice
from strategy.errors import InputError
from strategy.game.objectives import LEAST_TOTAL, Play, Stakes, Wins
from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.tables.catalog import Sources
from strategy.tables.claims import GREEDY_METHODS
from strategy.tables.renaming import locate
from strategy.tables.stored import StoredTable

TIME_LIMIT = 5.0  # seconds for a search off the tree, unless the caller says otherwise
_FOR_EVER = 1e9  # seconds
_WIDEST_BEAM = 4  # of a search against the clock
# The most pairs of a candidate and a guess in a position of which one second of search was seen to
# prove the best play, and to finish a greedy tree.
_PROVEN_PAIRS, _GREEDY_PAIRS = 5e6, 2e10


class Stored(NamedTuple):
    """The play that a table has for a position."""

    play: Play
    table: StoredTable
    is_unmatched: bool  # A search within the time limit would find no better.


class Adviser:
    """Advises on one game, from its tables if it has any. `seconds` limits each search."""

    def __init__(
        self,
        rules: Rules,
        sources: Sources,
        seconds: float = TIME_LIMIT,
        notify: Callable[[str], None] = lambda notice: None,
        consistent: bool = False,
    ) -> None:
        rules.check_limits()
        if not (hasattr(seconds, "__float__") and seconds >= 0):
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds!r}")
        self.rules, self.notify, self.seconds = rules, notify, float(min(seconds, _FOR_EVER))
        self.followed, self.tables = sources.followed, [*sources.followed, *sources.doubted]
        self.table = table = sources.leading
        self.bound = table.claims.figures.worst_case if table else None  # its promise, in rounds
        self.consistent = bool(consistent) or (table is not None and table.recipe.consistent)

    def advise(
        self, history: History, top: int = 0, rounds_left: int | None = None, why: bool = False
    ) -> Advice:
        """Return the advice, with `top` ranked guesses, or raise NoSecretFits.

        With `rounds_left`, it finds the most candidates within them. With `why`, it has its parts.
        """
        if not hasattr(top, "__index__") or top < 0:
            raise InputError(f"the number of guesses to rank cannot be {top!r}")
        if rounds_left is not None and (not hasattr(rounds_left, "__index__") or rounds_left < 1):
            raise InputError(f"rounds_left must be a whole number from 1, not {rounds_left!r}")
        played, parts = len(history), None
        stakes = self.stakes(played, rounds_left and int(rounds_left))
        ready = self.ready_play(history, stakes)
        if ready and not top:
            answer = Answer(ready, "table")
        else:
            from strategy.advice.searching import searched

            answer = searched(self, history, stakes, int(top), ready)
        size, is_solved = answer.play.figures.secrets, self.is_won(history)
        if why and not is_solved:
            from strategy.game.candidates import candidates_after, part_sizes

            parts = part_sizes(answer.play.guess, candidates_after(self.rules, history))
        choice = self.choice(answer.play, played - is_solved, stakes)
        return Advice(
            **(choice._replace(worst_case=0, total=0) if is_solved else choice)._asdict(),
            candidates=size,
            source=answer.source,
            rules=self.rules,
            history=history,
            solved=is_solved,
            alternatives=tuple(self.choice(play, played, stakes) for play in answer.ranking),
            safer=answer.safer and self.choice(answer.safer, played, stakes),
            rounds_left=stakes.objective.within,
            consistent=self.consistent,
            ranking_proven=answer.is_ranked,
            parts=parts,
        )

    def hint(self, history: History, rounds_left: int) -> Advice:
        """Return the table's advice if that ends in time, and else what finds the most."""
        ready = self.ready_play(history, self.stakes(len(history)))
        ends_in_time = ready is not None and ready.figures.worst_case <= rounds_left
        return self.advise(history, rounds_left=None if ends_in_time else rounds_left)

    def stakes(self, played: int, rounds_left: int | None = None) -> Stakes:
        """Return the table's objective and conditions; or, given the rounds left, the most wins."""
        if rounds_left is not None:
            return Stakes(Wins(rounds_left), None, self.consistent)
        own = self.table.stakes(played) if self.table else Stakes(LEAST_TOTAL)
        return own._replace(consistent=self.consistent)

    def ready_play(self, history: History, stakes: Stakes) -> Play | None:
        """Return a table's play that is the advice with no search, if there is one."""
        stored = self.stored(history, stakes)
        if proven := [each.play for each in stored if each.play.optimal]:
            return proven[0]
        if stored and stakes == self.stakes(len(history)):
            play, table, is_unmatched = stored[-1]
            if table in self.followed:
                return stored[0].play
            if is_unmatched and len(stored) == 1:
                return play
        return None

    def stored(self, history: History, stakes: Stakes) -> list[Stored]:
        """Return each table's play that the stakes allow. It is optimal if proven for them."""
        plays, played = [], len(history)
        for table in self.tables:
            if (found := locate(table, history)) is None:
                continue
            node, rename = found
            figures = node.figures()
            if stakes.consistent and figures.secrets < node.end - node.at:
                continue
            optimal = table.is_proven(node) and table.stakes(played).covers(stakes, figures)
            play = Play(rename(node.guess), figures, optimal or figures.are_unbeatable)
            pairs = figures.secrets * self.rules.guesses
            plays.append(Stored(play, table, pairs > pairs_to_match(table, played) * self.seconds))
        return plays

    def choice(self, play: Play, played: int, stakes: Stakes) -> Choice:
        """Return a play as users see it."""
        guess, figures, optimal = play
        keeps_bound = self.bound is None or played + figures.worst_case <= self.bound
        costs = figures.worst_case, figures.total, optimal, figures.by_round[0] == 1, keeps_bound
        return Choice(guess, *costs, **stakes.objective.results(figures))

    def is_won(self, history: History) -> bool:
        """Return whether some guess has won."""
        return any(score == self.rules.scorer.win for _, score in history)


def pairs_to_match(table: StoredTable, played: int) -> float:
    """Return the largest position in which a second of search may beat the table, in pairs."""
    recipe = table.recipe
    is_restricted = recipe.consistent or (recipe.first_guess is not None and not played)
    if is_restricted or not recipe.pursued.is_total:
        return inf
    if table.claims.optimal or (recipe.width or 0) >= _WIDEST_BEAM:
        return _PROVEN_PAIRS
    is_rated = recipe.searches or recipe.method in set(GREEDY_METHODS) - {"first-consistent"}
    return _GREEDY_PAIRS if is_rated and not table.claims.cut_short else inf
