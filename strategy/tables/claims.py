"""How a table was built, and what is proven of it."""

from typing import Any, NamedTuple

from strategy.game.objectives import OBJECTIVES, Figures, Objective
from strategy.plurals import counted

GREEDY_METHODS = ("minimax", "expected-size", "entropy", "most-parts", "first-consistent")
METHODS = ("exact", "beam", *GREEDY_METHODS)
IMPORTED = "imported"


class Recipe(NamedTuple):
    """What a builder was asked for."""

    method: str = "exact"  # one of METHODS, or IMPORTED
    objective: str = "worst-case"  # only `exact` and `beam` pursue one
    max_rounds: int | None = None
    first_guess: str | None = None
    consistent: bool = False
    width: int | None = None  # of the beam
    within: int | None = None  # the rounds in which `wins` counts
    # For `race`, the secrets that the opponent finds in each round; a build takes a table for them.
    opponent: Any = None
    prove_up_to: int | None = None  # the most candidates of a position that a beam is to prove
    prove_at_least: int | None = None  # the lower bound on the total that a beam is to prove
    prove_worst_case: bool = False  # whether a beam is to settle the least worst case first

    @property
    def pursued(self) -> Objective:
        """The objective as a value to ask. A fixed rule is judged by the default one."""
        kind: Any = OBJECTIVES[self.objective]
        objective: Objective = kind(getattr(self, kind.parameter)) if kind.parameter else kind()
        return objective

    @property
    def is_special(self) -> bool:
        """Whether the table serves one round limit or opponent, and so only those who ask."""
        return OBJECTIVES[self.objective].parameter is not None

    @property
    def searches(self) -> bool:
        """Whether the method pursues the objective, rather than following a fixed rule."""
        return self.method in ("exact", "beam")

    def is_by(self, method: str | None, objective: str | None) -> bool:
        """Return whether it has this method and pursues this objective. None stands for any."""
        pursued = self.objective if self.searches else None
        return method in (None, self.method) and objective in (None, pursued)

    def conditions(self) -> list[str]:
        """Return the limits under which the tree was sought, in words."""
        named = {
            f"within {counted(self.max_rounds or 0, 'round')}": self.max_rounds is not None,
            f"opening {self.first_guess}": self.first_guess is not None,
            "guessing only candidates": self.consistent,
        }
        return [words for words, holds in named.items() if holds]


class Claims(NamedTuple):
    """What a table says of itself. A proof holds under the recipe's conditions only."""

    figures: Figures
    optimal: bool = False  # a complete search proved the objective
    least_worst_case: bool = False  # a complete search proved that no tree has a shorter one
    lower_bound: int | None = None  # proven, on the objective's `figure`
    cut_short: bool = False  # a time limit ended the build


def describe(recipe: Recipe, claims: Claims, proven_from: int | None = None) -> str:
    """Return what is proven, in one phrase that names its conditions."""
    conditions, objective = ", ".join(recipe.conditions()), recipe.pursued
    if claims.optimal:
        among = f" among trees {conditions}" if conditions else ""
        return f"proven optimal{among}: {objective.words}"
    facts = [conditions] if conditions else []
    if claims.cut_short:
        facts.append("cut short by a time limit")
    if claims.least_worst_case:
        facts.append(f"no {'such ' * bool(conditions)}tree has a shorter worst case")
    if claims.lower_bound:
        bound = objective.spelt(claims.lower_bound, claims.figures.secrets)
        facts.append(f"the least {objective.figure_name} is at least {bound}")
    if proven_from:
        facts.append(f"the play from round {proven_from} on is proven")
    return f"unproven ({'; '.join(facts)})" if facts else "unproven"
