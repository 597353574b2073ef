"""The whole program: setting a search up, and through the imports every other entry."""

from strategy.solver.backend.dialect import entry
from strategy.solver.kernels import greedy  # noqa: F401
from strategy.solver.kernels.anagrams import set_up_anagrams
from strategy.solver.kernels.arena import new_ints
from strategy.solver.kernels.counting import set_up_counter
from strategy.solver.kernels.growth import set_up_plan
from strategy.solver.kernels.keys import set_up_namer
from strategy.solver.kernels.layout import Panel, Search
from strategy.solver.kernels.panels import new_panel
from strategy.solver.kernels.ratings import set_up_ratings
from strategy.solver.kernels.scoring import set_up_scorer
from strategy.solver.kernels.splitting import set_up_splitter
from strategy.solver.kernels.survey import set_up_survey
from strategy.solver.kernels.symmetry import set_up_symmetries


@entry
def set_up(s: Search) -> Panel:
    """Give each step its memory from a zeroed arena, and return the panel of all guesses."""
    set_up_scorer(s)
    set_up_counter(s)
    set_up_survey(s)
    set_up_splitter(s)
    set_up_namer(s)
    set_up_symmetries(s)
    set_up_anagrams(s)
    set_up_ratings(s)
    set_up_plan(s)
    guesses = new_ints(s.arena, s.game.guesses)
    for code in range(s.game.guesses):
        guesses[code] = code
    return new_panel(s, guesses, s.game.guesses, 0)
