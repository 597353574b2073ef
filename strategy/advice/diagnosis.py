"""What could have gone wrong, when no secret fits a history."""

from collections import Counter
from collections.abc import Iterator
from operator import ne
from typing import NamedTuple

from strategy.advice.other_readings import Reading, other_readings
from strategy.game.candidates import candidates_after
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History
from strategy.messages import counted
from strategy.parsing.histories import write_history

_LISTED = 14  # corrections of one round, in words; as many as bulls and cows has for four places


class Suspect(NamedTuple):
    """A round that would mend the history if it alone had another score."""

    round: int
    corrections: dict[AnyScore, int]  # each such score, with the candidates that it would leave


class Diagnosis(NamedTuple):
    """Everything that could explain a history that no secret fits."""

    rules: Rules
    history: History
    suspects: list[Suspect]
    readings: list[Reading]

    @property
    def suspect_rounds(self) -> list[int]:
        """The rounds, from 1, of which any single one could be the wrong one."""
        return [suspect.round for suspect in self.suspects]

    def __str__(self) -> str:
        lines = [f"No secret fits {write_history(self.history, self.rules)} in {self.rules}."]
        if not self.suspects:
            lines.append("No single score explains it: two or more are wrong, or the rules are.")
        else:
            lines.append("If one score is wrong:")
        for number, corrections in self.suspects:
            guess, score = self.history[number - 1]
            listed = [f"{new} (leaves {left:,})" for new, left in corrections.items()]
            if len(listed) > _LISTED:
                listed[_LISTED // 2 :] = [counted(len(listed) - _LISTED // 2, "other score")]
            right = " or ".join(listed)
            lines.append(
                f"  round {number}, {self.rules.spelt(guess)} {score}, should read {right}"
            )
        if self.readings:
            lines.append("Every score could be right:")
        for _, left, explanation in self.readings:
            lines.append(f"  {left:,} would fit if {explanation}")
        if self.rules.words:
            lines.append("The secret may also be a word that is not in the list.")
        return "\n".join(lines)


def diagnose(rules: Rules, history: History) -> Diagnosis:
    """Return what could be wrong with a history that no secret fits."""
    return Diagnosis(
        rules, history, list(_suspects(rules, history)), other_readings(rules, history)
    )


def _suspects(rules: Rules, history: History) -> Iterator[Suspect]:
    for number, (guess, score) in enumerate(history, 1):
        rest = [*history[: number - 1], *history[number:]]
        others = Counter(candidates_after(rules, rest).scores(guess))
        corrections = [(rules.scorer.score_of(n), left) for n, left in others.most_common()]
        if rules.scorer.names_places:  # A slip of one mark is the likeliest.
            corrections.sort(key=lambda new: sum(map(ne, new[0], str(score))))
        if corrections:
            yield Suspect(number, dict(corrections))
