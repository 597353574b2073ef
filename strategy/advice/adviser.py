"""The next guess after any history: from a table where one can be followed, and else by search.
A fixed rule may take the place of the search.

What a search finds is remembered, so to ask again gives the same answer at once. Most lookups need
no search, so what only a search needs is imported late.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from strategy.advice.choices import Advice, Answer, Choice
from strategy.errors import InputError, NoSecretFits, whole_number
from strategy.game.doubt import DoubtedScore, as_given
from strategy.game.objectives import LEAST_TOTAL, Figures, Play, Stakes, Wins
from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.messages import exact
from strategy.tables.catalog import Sources
from strategy.tables.renaming import locate
from strategy.tables.stored import GREEDY_METHODS, StoredTable

if TYPE_CHECKING:
    from strategy.game.candidates import Candidates
    from strategy.game.sampling.sample import Sample
    from strategy.solver.questions import Solver

T = TypeVar("T")
TIME_LIMIT = 5.0  # seconds for a search off the tree, unless the caller says otherwise
_FOR_EVER = 1e9  # seconds
_WIDEST_BEAM = 4  # of a search against the clock
# The most pairs of a candidate and a guess in a position of which one second of search was seen to
# prove the best play, and to finish a greedy tree.
_PROVEN_PAIRS, _GREEDY_PAIRS = 5e6, 2e10
GAMES, ANSWERS = 8, 4096  # the most that are remembered; answers for each game
_MOST_REMEMBERED = 64  # alternatives
_SHARE_FOR_CHECKS = 0.25  # of the time limit, for each search beside the main one
_SHARE_FOR_GLANCES = 0.125  # of the time that the main search took, for each earlier position
_LEAST_GLANCE = 0.05  # seconds; a shorter search seldom finds a tree that keeps the bound


class Stored(NamedTuple):
    """The play that a table has for a position."""

    play: Play
    table: StoredTable
    is_unmatched: bool  # A search within the time limit would find no better.


class Adviser:
    """Advises on one game, from its tables if it has any. `seconds` limits each search."""

    shuffle: int | None = None  # the seed, for an adviser that plays at random

    def __init__(
        self,
        rules: Rules,
        sources: Sources,
        seconds: float = TIME_LIMIT,
        notify: Callable[[str], None] = lambda notice: None,
        consistent: bool = False,
        threads: int | None = None,
        round_limit: int | None = None,
    ) -> None:
        rules.check_playable()
        if not (hasattr(seconds, "__float__") and seconds >= 0):
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds!r}")
        self.threads = None if threads is None else whole_number("threads", threads, 1)
        self.rules, self.notify, self.seconds = rules, notify, float(min(seconds, _FOR_EVER))
        self.consistent = bool(consistent)
        self.round_limit = round_limit or rules.round_limit  # the game's own
        self.draw_on(sources)

    def draw_on(self, sources: Sources) -> None:
        """Take the advice from these tables from now on."""
        self.followed, self.tables = sources.followed, [*sources.followed, *sources.doubted]
        self.table = table = sources.leading
        self.rule, self.shipped = sources.rule, sources.shipped
        self.bound = table.claims.figures.worst_case if table else self.round_limit  # the promise
        self.consistent |= table is not None and table.recipe.consistent

    def for_rules(self, rules: Rules, sources: Sources) -> "Adviser":
        """Return an adviser for other rules, on the same terms."""
        terms = self.seconds, self.notify, self.consistent, self.threads, self.round_limit
        other = Adviser(rules, sources, *terms)
        other.shuffle = self.shuffle  # It has drawn the tables.
        return other

    def advise(
        self, history: History, top: int = 0, rounds_left: int | None = None, why: bool = False
    ) -> Advice:
        """Return the advice, with `top` ranked guesses, or raise NoSecretFits.

        With `rounds_left`, it finds the most candidates within them. With `why`, it has its parts.
        """
        top, played, parts, chances = whole_number("top", top, 0), len(history), None, None
        stakes = self.stakes(played, rounds_left)
        answer = searched(self, history, stakes, top, self.ready_play(history, stakes))
        size = answer.play.figures.secrets if answer.size is None else answer.size
        is_solved = self.is_won(history)
        if why and not is_solved:
            from strategy.game.candidates import candidates_of, part_chances, part_sizes

            split = answer.play.guess, candidates_of(self.rules, history, self.seconds)
            parts, chances = part_sizes(*split, self.rules), part_chances(*split)
        choice = self.choice(answer.play, played - is_solved, stakes, size)
        if is_solved:
            weighted = Figures(()).by_weight(self.rules.weight_unit)
            choice = choice._replace(worst_case=0, total=0, **weighted)
        return Advice(
            **choice._asdict(),
            candidates=exact(size),
            candidates_estimate=size,
            source=answer.source,
            rules=self.rules,
            history=history,
            solved=is_solved,
            alternatives=tuple(self.choice(play, played, stakes, size) for play in answer.ranking),
            safer=answer.safer and self.choice(answer.safer, played, stakes, size),
            rounds_left=stakes.objective.within,
            consistent=self.consistent,
            ranking_proven=answer.is_ranked,
            parts=parts,
            cut_short=answer.cut_short,
            bound=self.bound,
            part_chances=chances,
            undecided=not size,
            shuffle=self.shuffle,
            outside_list=answer.outside_list,
        )

    def hint(self, history: History, rounds_left: int) -> Advice:
        """Return the table's advice if that ends in time, and else what finds the most."""
        ready = self.ready_play(history, self.stakes(len(history)))
        ends_in_time = ready is not None and ready.figures.worst_case <= rounds_left
        return self.advise(history, rounds_left=None if ends_in_time else rounds_left)

    def stakes(self, played: int, rounds_left: int | None = None) -> Stakes:
        """Return the table's objective and conditions; or, given the rounds left, the most wins."""
        if rounds_left is not None:
            return Stakes(Wins(whole_number("rounds_left", rounds_left, 1)), None, self.consistent)
        own = self.table.stakes(played) if self.table else Stakes(LEAST_TOTAL)
        rounds = own.rounds if self.table else self.round_limit and self.round_limit - played
        return Stakes(own.objective, rounds, self.consistent)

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
            if self.rule and rename.names:  # In other names, its ties go to other codes.
                continue
            figures = node.figures() if history else table.claims.figures
            if stakes.consistent and figures.secrets < node.end - node.at:
                continue
            if self.rules.hard_mode and self.rules.guess_fault(rename(node.guess), history):
                continue
            optimal = table.is_proven(node) and table.stakes(played).covers(stakes, figures)
            play = Play(rename(node.guess), figures, optimal or figures.are_unbeatable)
            most = self.pairs_to_match(table, played) * self.seconds
            plays.append(Stored(play, table, figures.secrets * self.rules.guesses > most))
        return plays

    def choice(self, play: Play, played: int, stakes: Stakes, size: int) -> Choice:
        """Return a play as users see it. It has costs only if it finds all `size` candidates."""
        guess, figures, optimal = play
        if figures.secrets != exact(size):
            return Choice(guess, None, None, False, figures.by_round[0] == 1, keeps_bound=True)
        keeps_bound = self.bound is None or played + figures.worst_case <= self.bound
        costs = figures.worst_case, figures.total, optimal, figures.by_round[0] == 1, keeps_bound
        results = stakes.objective.results(figures) | figures.by_weight(self.rules.weight_unit)
        return Choice(guess, *costs, **results)

    def solver(self) -> "Solver":
        """Return a new solver, whose clock starts now."""
        from strategy.solver.backend import loader

        with loader.loading:  # A fork must not find these modules half imported.
            from strategy.game import candidates  # noqa: F401
            from strategy.solver.questions import Solver
        return Solver(self.notify, self.threads)

    def is_won(self, history: History) -> bool:
        """Return whether some guess has won. A doubted win counts once no other secret fits."""
        win = self.rules.scorer.win
        winners = [guess for guess, score in as_given(history) if score == win]
        if not winners or any(score == win for _, score in history):
            return bool(winners)
        from strategy.game.candidates import candidates_after

        candidates = candidates_after(self.rules, history)
        return len(candidates) == 1 and candidates[0] in winners

    def pairs_to_match(self, table: StoredTable, played: int) -> float:
        """Return the largest position in which a second of search may beat the table, in pairs."""
        recipe = table.recipe
        is_forced = recipe.first_guess is not None and not played and table not in self.shipped
        if is_forced or recipe.consistent or not (recipe.pursued.is_total or recipe.within):
            return inf
        if table.claims.optimal or (recipe.width or 0) >= _WIDEST_BEAM:
            return _PROVEN_PAIRS
        is_rated = recipe.searches or recipe.method in set(GREEDY_METHODS) - {"first-consistent"}
        return _GREEDY_PAIRS if is_rated and not table.claims.cut_short else inf


def searched(
    adviser: Adviser, history: History, stakes: Stakes, top: int, ready: Play | None
) -> Answer:
    """Return the answer with `top` ranked plays. A play that is `ready` stays the advice."""
    if ready and not top:
        return Answer(ready, "table")
    search = partial(_search, adviser, history, stakes, top, ready)
    is_kept = top <= _MOST_REMEMBERED
    answer = remembered(adviser, (tuple(history), stakes, top), search) if is_kept else search()[0]
    from strategy.game.candidates import is_outside_list

    return answer._replace(outside_list=is_outside_list(adviser.rules, history))


def some_candidates(adviser: Adviser, history: History) -> "Candidates":
    """Return the candidates, or raise NoSecretFits."""
    from strategy.game.candidates import candidates_of

    deadline = monotonic() + adviser.seconds
    if candidates := candidates_of(adviser.rules, history, adviser.seconds):
        return candidates
    from strategy.advice.diagnosis import diagnose

    raise NoSecretFits(diagnose(adviser.rules, history, deadline - monotonic()))


def _search(
    adviser: Adviser, history: History, stakes: Stakes, top: int, ready: Play | None
) -> tuple[Answer, bool]:
    """Return the answer, and whether it is final."""
    solver, candidates = adviser.solver(), some_candidates(adviser, history)
    from strategy.game.codes import Codes

    if not isinstance(candidates, Codes):
        return _sampled(adviser, candidates, stakes, top, spent=-solver.seconds_left)
    if adviser.is_won(history):
        off_table = "rule" if adviser.rule else "search"
        source = "table" if adviser.stored(history[:-1], stakes) else off_table
        return Answer(Play(candidates[0], Figures((1,)), True), source), True
    stored, safer = adviser.stored(history, stakes), None
    known, wanted = [each.play for each in stored], max(top, 1)
    if adviser.rule:
        from strategy.advice.following import answer_by

        return answer_by(adviser.rule, solver, candidates, stakes, adviser.seconds, top, known)
    is_usual = not top and stakes == adviser.stakes(len(history))
    seconds = 0 if is_usual and any(each.is_unmatched for each in stored) else adviser.seconds
    ranking, is_ranked = solver.ranked(candidates, stakes, seconds, wanted, known)
    glance = (seconds - solver.seconds_left) * _SHARE_FOR_GLANCES
    if not stored and _may_have_promised_less(adviser, history, ranking[0], stakes, glance):
        seconds = max(0, min(solver.seconds_left / 2, adviser.seconds * _SHARE_FOR_CHECKS))
        free, is_complete = solver.ranked(candidates, stakes._replace(rounds=None), seconds, wanted)
        is_less = free[0].figures.weighted_total < ranking[0].figures.weighted_total
        if is_less and _risky_advice(adviser, history[:-1], seconds) == history[-1][0]:
            safer, ranking, is_ranked = ranking[0], free, is_complete
    best = ready if ready and ready[:2] != ranking[0][:2] else ranking[0]
    source = "table" if any(best[:2] == play[:2] for play in known) else "search"
    answer = Answer(best, source, ranking[:top], bool(top) and is_ranked, safer)
    return answer, is_ranked if top else best.optimal


def _sampled(
    adviser: Adviser, sample: "Sample", stakes: Stakes, top: int, spent: float
) -> tuple[Answer, bool]:
    """Do as `_search` does, in a game that is not listed."""
    from strategy.advice.following import play_by
    from strategy.solver.climbing import Chooser

    if adviser.rule:
        plays, source = [play_by(adviser.rule, sample)], "rule"
    else:
        plays = Chooser(sample, stakes, adviser.seconds, spent).ranked(max(top, 1))
        source = "sample"
    return Answer(plays[0], source, plays[:top], size=sample.count), plays[0].optimal and not top


def _may_have_promised_less(
    adviser: Adviser, history: History, best: Play, stakes: Stakes, glance: float
) -> bool:
    """Return whether the last advice may have counted on a lower total than the bound allows.

    Advice that cannot keep the bound states the least total of all. A lucky score may bring the
    bound back within reach, at a higher total: to keep it then would break that statement. A search
    of `glance` seconds in each earlier position may show that no advice had to give the bound up.
    """
    # Within 2 rounds the total is 2n at most, and no deeper tree has less, but for weights.
    is_least = best.figures.worst_case <= (1 if adviser.rules.weights else 2)
    keeps_bound = not is_least and best.figures.worst_case <= (stakes.rounds or 0)
    if not (keeps_bound and best.optimal and stakes.objective.is_total and history):
        return False
    if isinstance(history[-1][1], DoubtedScore):  # The last advice knew nothing of the doubt.
        return False
    if adviser.ready_play(history[:-1], adviser.stakes(len(history) - 1)):
        return False
    earlier = (history[:played] for played in reversed(range(len(history))))
    return glance < _LEAST_GLANCE or any(_risky_advice(adviser, each, glance) for each in earlier)


def _risky_advice(adviser: Adviser, history: History, seconds: float) -> str | None:
    """Return the advice after a history, unless that keeps the bound."""
    from copy import copy

    hasty = copy(adviser)
    hasty.seconds = seconds
    advice, rounds = hasty.advise(history), adviser.stakes(len(history)).rounds
    return advice.guess if (advice.worst_case or 0) > (rounds or 0) else None


@lru_cache(maxsize=GAMES)  # These caches are bounded, and safe in threads and after a fork.
def _memory_of(game: Hashable) -> Callable[[Hashable], dict[float, Any]]:
    """Return what gives the answers to a question, by the seconds that each had."""
    return lru_cache(maxsize=ANSWERS)(lambda question: {})


def remembered(adviser: Adviser, question: Hashable, search: Callable[[], tuple[T, bool]]) -> T:
    """Return an answer that is final or had as much time, and else search for one.

    `search` also says whether its answer is final. Of two threads, the first to finish decides.
    """
    tables = tuple((table.recipe, table.claims, hash(table.tree)) for table in adviser.tables)
    terms = adviser.consistent, adviser.rule, adviser.round_limit
    game = adviser.rules, tables, len(adviser.followed), terms
    answers = _memory_of(game)(question)
    known = answers.copy()
    if known and max(known) >= adviser.seconds:
        answer: T = known[max(known)]
        return answer
    answer, is_final = search()
    answer = answers.setdefault(inf if is_final else adviser.seconds, answer)
    for seconds in known:
        answers.pop(seconds, None)
    return answer
