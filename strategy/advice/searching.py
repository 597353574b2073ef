"""Between an adviser and the solver: what is at stake in a position, and plays as choices."""

from strategy.advice.adviser import Adviser
from strategy.advice.choices import Choice, choice_for
from strategy.advice.diagnosis import diagnose
from strategy.errors import NoSecretFits
from strategy.game.candidates import candidates_after
from strategy.game.codes import Codes
from strategy.game.objectives import Wins
from strategy.game.scores import History
from strategy.solver.stakes import Play, Stakes
from strategy.tables.renaming import locate


def stakes_after(adviser: Adviser, played: int, rounds_left: int | None = None) -> Stakes:
    """Return the table's objective and conditions; or, given the rounds left, the most wins."""
    if rounds_left is not None:
        return Stakes(Wins(rounds_left), None, adviser.consistent)
    limit = adviser.round_limit
    rounds = None if limit is None else limit - played
    return Stakes(adviser.objective_after(played), rounds, adviser.consistent)


def some_candidates(adviser: Adviser, history: History) -> Codes:
    """Return the candidates, or raise NoSecretFits."""
    if candidates := candidates_after(adviser.rules, history):
        return candidates
    raise NoSecretFits(diagnose(adviser.rules, history))


def table_play(adviser: Adviser, history: History, stakes: Stakes) -> Play | None:
    """Return the table's play, which is optimal only if its proof covers these stakes too."""
    stored, table = adviser.from_table(history), adviser.table_after(history)
    if not (stored and table and (found := locate(table, history))):
        return None
    figures, own = found[0].figures(), stakes_after(adviser, len(history))
    objective, within = stakes.objective, stakes.objective.within
    same = (own.objective.name, own.objective.within, own.rounds)
    covered = same == (objective.name, within, stakes.rounds)
    if within is not None and own.objective.is_total:  # It finds all, and had no fewer rounds.
        covered = figures.worst_case <= within <= (own.rounds or within)
    unbeatable = figures.total == 2 * figures.secrets - 1
    return Play(stored.guess, figures, stored.optimal and (covered or unbeatable))


def choice_of(play: Play, adviser: Adviser, played: int, stakes: Stakes) -> Choice:
    keeps_bound = adviser.bound is None or played + play.figures.worst_case <= adviser.bound
    return choice_for(*play, keeps_bound, stakes.objective)
