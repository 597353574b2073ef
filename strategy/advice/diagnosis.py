"""What could have gone wrong when no secret fits a history: a score, the notation or the rules."""

from collections.abc import Iterator, Sequence
from math import inf
from operator import ne
from time import monotonic
from typing import Any, NamedTuple

from strategy.command_lines import rules_options
from strategy.game.as_json import Json, count_json, history_json, with_rules
from strategy.game.candidates import Candidates, candidates_of, least_wrong_scores
from strategy.game.doubt import wrong_scores_in
from strategy.game.feedback import FEEDBACKS, BullsAndCows, EachPlaceAlone, Feedback, Marks
from strategy.game.rules import DIGITS, Rules
from strategy.game.scores import AnyScore, History, PartialScore, Score
from strategy.messages import counted
from strategy.parsing.histories import write_history

_LISTED = 14  # the most corrections that are printed for a round: every score of four places
_LEAST_SECONDS = 0.5  # for all the questions of a diagnosis, in a game that is not listed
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
    undecided_rounds: list[int]  # The time ran out before it was known whether they are suspects.

    @property
    def suspect_rounds(self) -> list[int]:
        """The rounds, from 1, of which any single one could be the wrong one."""
        return [suspect.round for suspect in self.suspects]

    @property
    def least_wrong_scores(self) -> int | None:
        """The least `wrong_scores` with which some secret fits, if the game is listed."""
        if not self.rules.is_listed:
            return None
        is_one = self.suspects and not wrong_scores_in(self.history)
        return 1 if is_one else least_wrong_scores(self.rules, self.history)

    def as_json(self, notes: Sequence[str] = ()) -> Json:
        """Return what `--json` prints when no secret fits."""
        corrections = [
            {"round": suspect.round, "score": str(score), **count_json("candidates", left)}
            for suspect in self.suspects
            for score, left in suspect.corrections.items()
        ]
        fields = {
            "guess": None,
            "candidates": 0,
            "candidates_estimate": 0,
            "solved": False,
            "suspect_rounds": self.suspect_rounds,
            "undecided_rounds": self.undecided_rounds,
            "corrections": corrections,
            "least_wrong_scores": self.least_wrong_scores,
            "other_readings": [
                each._asdict() | count_json("candidates", each.candidates) for each in self.readings
            ],
            "history": history_json(self.history),
            "notes": list(notes),
        }
        return with_rules(fields, self.rules)

    def __str__(self) -> str:
        lines = [f"No secret fits {write_history(self.history, self.rules)} in {self.rules}."]
        if wrong := wrong_scores_in(self.history):
            lines.append(f"That allows for {counted(wrong, 'wrong score')}.")
        if self.suspects:
            lines.append(f"If one {'more ' * bool(wrong)}score is wrong:")
        elif not self.undecided_rounds:
            lines.append("No single score explains it: two or more are wrong, or the rules are.")
        for number, corrections in self.suspects:
            guess, score = self.history[number - 1]
            listed = [f"{new} (leaves {left:,})" for new, left in corrections.items()]
            if len(listed) > _LISTED:
                listed[_LISTED // 2 :] = [counted(len(listed) - _LISTED // 2, "other score")]
            right = " or ".join(listed)
            lines.append(
                f"  round {number}, {self.rules.spelt(guess)} {score}, should read {right}"
            )
        if self.undecided_rounds:
            rounds = ", ".join(map(str, self.undecided_rounds))
            lines.append(f"Undecided in the time allowed, and perhaps the wrong round: {rounds}.")
        if self.readings:
            lines.append("Every score could be right:")
        for _, left, explanation in self.readings:
            lines.append(f"  {left:,} would fit if {explanation}")
        if self.rules.words:
            lines.append("The secret may also be a word that is not in the list.")
        return "\n".join(lines)


def diagnose(rules: Rules, history: History, seconds: float = inf) -> Diagnosis:
    """Return what could be wrong with a history that no secret fits."""
    theories, rounds = _theories(rules, history), range(1, len(history) + 1)
    rests = [(rules, [*history[: number - 1], *history[number:]]) for number in rounds]
    suspects, readings, undecided = {}, {}, {*rounds}
    for at, candidates in _decided([*rests, *(each[1:3] for each in theories)], seconds):
        undecided.discard(at + 1)
        if candidates and at < len(rests):
            suspects[at] = Suspect(at + 1, _corrections(candidates, *history[at], rules))
        elif candidates:
            kind, _, _, explanation = theories[at - len(rests)]
            readings[at] = Reading(kind, candidates.count, explanation)
    by_kind: dict[str, Reading] = {}
    for at in sorted(readings):
        by_kind.setdefault(readings[at].kind, readings[at])
    found = [suspects[at] for at in sorted(suspects)], list(by_kind.values())
    return Diagnosis(rules, history, *found, sorted(undecided))


def _decided(
    positions: Sequence[tuple[Rules, History]], seconds: float
) -> Iterator[tuple[int, Candidates]]:
    """Return the index and candidates of each position, unless it stays undecided.

    Each gets a short turn, and those that need more share what is then left.
    """
    seconds, waiting = max(seconds, _LEAST_SECONDS), dict(enumerate(positions))
    deadline = monotonic() + seconds
    for longest in (seconds / len(positions) / 4, seconds, seconds):
        for done, (at, (rules, history)) in enumerate(turn := list(waiting.items())):
            left = deadline - monotonic()
            if left > 0 or rules.is_listed:
                candidates = candidates_of(rules, history, min(longest, left / (len(turn) - done)))
                if not candidates.is_undecided:
                    del waiting[at]
                    yield at, candidates


def _corrections(
    candidates: Candidates, guess: str, score: AnyScore, rules: Rules
) -> dict[AnyScore, int]:
    """Return the scores that the candidates give the guess, the likeliest to be meant first."""
    corrections = sorted(candidates.tally(guess).items(), key=lambda new: -new[1])
    if rules.scorer.names_places:  # The fewer marks change, the likelier the mistake.
        corrections.sort(key=lambda new: sum(map(ne, str(new[0]), str(score))))
    return dict(corrections)


def _theories(rules: Rules, history: History) -> list[Theory]:
    if any(isinstance(score, PartialScore) for _, score in history):
        sources = [_other_rules]
    elif rules.scorer.names_places:  # Nobody types counts as marks.
        sources = [_other_marks, _other_rules]
    else:
        sources = [_other_scores, _other_feedbacks, _other_rules]
    return [theory for theories in sources for theory in theories(rules, history)]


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
        if feedback == rules.feedback or no_different:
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
        return
    looser = {
        "leading-zero": (rules._replace(leading_zero=True), "start with 0"),
        "repeats": (rules._replace(repeats=True), "repeat a symbol"),
    }
    if rules.symbols == DIGITS[1:]:
        looser["zero"] = rules._replace(symbols=DIGITS), "hold a 0"
    for kind, (loosened, freedom) in looser.items():
        other = loosened.unweighted.checked()
        if other != rules.unweighted:
            yield kind, other, history, f"the secret may {freedom}: use {rules_options(other)}"
