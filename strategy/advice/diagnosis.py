"""What could have gone wrong when no secret fits a history: a score, the notation or the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import ne
from typing import Any, NamedTuple

from strategy.command_lines import rules_options
from strategy.game.as_json import Json, history_json, with_rules
from strategy.game.candidates import candidates_after
from strategy.game.feedback import FEEDBACKS, BullsAndCows, EachPlaceAlone, Feedback, Marks
from strategy.game.rules import DIGITS, MAX_SECRETS, Rules
from strategy.game.scores import AnyScore, History, PartialScore, Score
from strategy.messages import counted
from strategy.parsing.histories import write_history

_LISTED = 14  # the most corrections that are printed for a round: every score of four places
# A reading to try: its kind, the rules and history that were meant, and its explanation.
Theory = tuple[str, Rules, History, str]


class Suspect(NamedTuple):
    """A round that would mend the history if it alone had another score."""

    round: int
    corrections: dict[AnyScore, int]  # each such score, with the candidates that it would leave


class Reading(NamedTuple):
    """Another way to take the rules or the scores, under which some secret fits."""

    kind: str
    candidates: int
    explanation: str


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

    def as_json(self, notes: Sequence[str] = ()) -> Json:
        """Return what `--json` prints when no secret fits."""
        corrections = [
            {"round": suspect.round, "score": str(score), "candidates": left}
            for suspect in self.suspects
            for score, left in suspect.corrections.items()
        ]
        fields = {
            "guess": None,
            "candidates": 0,
            "solved": False,
            "suspect_rounds": self.suspect_rounds,
            "corrections": corrections,
            "other_readings": [reading._asdict() for reading in self.readings],
            "history": history_json(self.history),
            "notes": list(notes),
        }
        return with_rules(fields, self.rules)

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
    return Diagnosis(rules, history, list(_suspects(rules, history)), _readings(rules, history))


def _suspects(rules: Rules, history: History) -> Iterator[Suspect]:
    for number, (guess, score) in enumerate(history, 1):
        rest = [*history[: number - 1], *history[number:]]
        others = Counter(candidates_after(rules, rest).scores(guess))
        corrections = [(rules.scorer.score_of(n), left) for n, left in others.most_common()]
        if rules.scorer.names_places:  # The fewer marks change, the likelier the mistake.
            corrections.sort(key=lambda new: sum(map(ne, new[0], str(score))))
        if corrections:
            yield Suspect(number, dict(corrections))


def _readings(rules: Rules, history: History) -> list[Reading]:
    """Return the first theory of each kind under which some secret fits."""
    if any(isinstance(score, PartialScore) for _, score in history):
        sources = [_other_rules]
    elif rules.scorer.names_places:  # Nobody types counts as marks.
        sources = [_other_marks, _other_rules]
    else:
        sources = [_other_scores, _other_feedbacks, _other_rules]
    readings: dict[str, Reading] = {}
    for theories in sources:
        for kind, meant_rules, meant_history, explanation in theories(rules, history):
            if kind not in readings and (left := candidates_after(meant_rules, meant_history)):
                readings[kind] = Reading(kind, len(left), explanation)
    return list(readings.values())


def _other_marks(rules: Rules, history: History) -> Iterator[Theory]:
    swap = str.maketrans("gy", "yg")
    swapped = [(guess, str(marks).translate(swap)) for guess, marks in history]
    how = "green and yellow are swapped, as in a game that writes green as 1"
    yield "swapped", rules, swapped, f"{how}: {write_history(swapped, rules)}"


def _other_scores(rules: Rules, history: History) -> Iterator[Theory]:
    scored = [(guess, score) for guess, score in history if isinstance(score, Score)]
    if not scored:
        return
    swapped = [(guess, Score(cows, bulls)) for guess, (bulls, cows) in scored]
    yield "swapped", rules, swapped, f"bulls and cows are swapped: {write_history(swapped, rules)}"
    if all(matches >= exact for _, (matches, exact) in scored):
        net = [(guess, Score(exact, matches - exact)) for guess, (matches, exact) in scored]
        how = "the game gives all matches first and exact ones second"
        yield "matches-first", rules, net, f"{how}: {write_history(net, rules)}"


def _other_feedbacks(rules: Rules, history: History) -> Iterator[Theory]:
    guesses = [guess for guess, _ in history]
    repeating = any(len(set(guess)) < len(guess) for guess in guesses)
    for feedback, kind in FEEDBACKS.items():
        other = rules._replace(feedback=feedback)
        no_different = kind is EachPlaceAlone and not repeating  # from bulls and cows
        if feedback == rules.feedback or no_different or rules.length > kind.max_length:
            continue
        for scores in _retold([score for _, score in history], rules.scorer, other.scorer):
            retold = list(zip(guesses, scores, strict=True))
            how = f"the game {kind.summary}: use --feedback {feedback}"
            if write_history(retold) != write_history(history):
                how += f" with {write_history(retold, rules)}"
            yield feedback, other, retold, how


def _retold(
    scores: list[Any], typed_as: Feedback[Any], meant_as: Feedback[Any]
) -> Iterator[Sequence[AnyScore]]:
    """Return what these scores could stand for, if the game has the feedback `meant_as`."""
    if isinstance(meant_as, BullsAndCows):
        if isinstance(typed_as, BullsAndCows):
            yield scores
    elif not isinstance(meant_as, Marks):
        counts = [meant_as.win if score == typed_as.win else score for score in scores]
        pairs = [score for score in counts if isinstance(score, Score)]
        if all(pair.bulls == 0 for pair in pairs) or all(pair.cows == 0 for pair in pairs):
            counts = [sum(score) if isinstance(score, Score) else score for score in counts]
            yield counts
            # What was typed as a win may be the full count of an anagram.
            yield [meant_as.length if score == meant_as.win else score for score in counts]


def _other_rules(rules: Rules, history: History) -> Iterator[Theory]:
    if rules.words:
        yield "guess-words", rules.guessable, history, "the secret may be one of the --guess-words"
        return
    looser = {
        "leading-zero": (rules._replace(leading_zero=True), "start with 0"),
        "repeats": (rules._replace(repeats=True), "repeat a symbol"),
    }
    if rules.symbols == DIGITS[1:]:
        looser["zero"] = rules._replace(symbols=DIGITS), "hold a 0"
    for kind, (loosened, freedom) in looser.items():
        other = loosened.unweighted.checked()
        if other != rules.unweighted and other.guesses <= MAX_SECRETS:
            yield kind, other, history, f"the secret may {freedom}: use {rules_options(other)}"
