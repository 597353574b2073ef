"""Other ways to take the scores or the rules, under which a history is right as it stands."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from strategy.command_lines import rules_options
from strategy.game.candidates import candidates_after
from strategy.game.feedback import FEEDBACKS, BullsAndCows, EachPlaceAlone, Feedback, Marks
from strategy.game.rules import DIGITS, MAX_SECRETS, Rules
from strategy.game.scores import AnyScore, History, PartialScore, Score
from strategy.parsing.histories import write_history


class Reading(NamedTuple):
    """Another way to take the rules or the scores, under which some secret fits."""

    kind: str
    candidates: int
    explanation: str


def other_readings(rules: Rules, history: History) -> list[Reading]:
    """Return each reading under which some secret fits."""
    partial = any(isinstance(score, PartialScore) for _, score in history)
    if partial:
        kinds = [_other_rules]
    elif rules.scorer.names_places:  # Nobody types counts as marks.
        kinds = [_other_marks, _other_rules]
    else:
        kinds = [_other_scores, _other_feedbacks, _other_rules]
    return [reading for readings in kinds for reading in readings(rules, history)]


def _other_marks(rules: Rules, history: History) -> Iterator[Reading]:
    """Games that write marks as digits differ in which of 1 and 2 is green."""
    swap = str.maketrans("gy", "yg")
    swapped = [(guess, str(marks).translate(swap)) for guess, marks in history]
    if found := len(candidates_after(rules, swapped)):
        how = "green and yellow are swapped, as in a game that writes green as 1"
        yield Reading("swapped", found, f"{how}: {write_history(swapped, rules)}")


def _other_scores(rules: Rules, history: History) -> Iterator[Reading]:
    scored = [(guess, score) for guess, score in history if isinstance(score, Score)]
    if not scored:
        return
    swapped = [(guess, Score(cows, bulls)) for guess, (bulls, cows) in scored]
    if found := len(candidates_after(rules, swapped)):
        yield Reading(
            "swapped", found, f"bulls and cows are swapped: {write_history(swapped, rules)}"
        )
    if all(matches >= exact for _, (matches, exact) in scored):
        net = [(guess, Score(exact, matches - exact)) for guess, (matches, exact) in scored]
        if found := len(candidates_after(rules, net)):
            how = "the game gives all matches first and exact ones second"
            yield Reading("matches-first", found, f"{how}: {write_history(net, rules)}")


def _other_feedbacks(rules: Rules, history: History) -> Iterator[Reading]:
    guesses = [guess for guess, _ in history]
    repeating = any(len(set(guess)) < len(guess) for guess in guesses)
    for feedback, kind in FEEDBACKS.items():
        other = rules._replace(feedback=feedback)
        no_different = kind is EachPlaceAlone and not repeating  # from bulls and cows
        if feedback == rules.feedback or no_different or rules.length > kind.max_length:
            continue
        for scores in _retold([score for _, score in history], rules.scorer, other.scorer):
            retold = list(zip(guesses, scores, strict=True))
            if found := len(candidates_after(other, retold)):
                how = f"the game {kind.summary}: use --feedback {feedback}"
                if write_history(retold) != write_history(history):
                    how += f" with {write_history(retold, rules)}"
                yield Reading(feedback, found, how)
                break


def _retold(
    scores: list[Any], typed_as: Feedback[Any], meant_as: Feedback[Any]
) -> Iterator[Sequence[AnyScore]]:
    """Return each list of scores of one feedback that a player could have typed as these."""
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


def _other_rules(rules: Rules, history: History) -> Iterator[Reading]:
    if rules.words:
        if found := len(candidates_after(rules.guessable, history)):
            yield Reading("guess-words", found, "the secret may be one of the --guess-words")
        return
    looser = {
        "leading-zero": (rules._replace(leading_zero=True), "start with 0"),
        "repeats": (rules._replace(repeats=True), "repeat a symbol"),
    }
    if rules.symbols == DIGITS[1:]:
        looser["zero"] = rules._replace(symbols=DIGITS), "hold a 0"
    for kind, (loosened, freedom) in looser.items():
        other = loosened.checked()
        worth_trying = other != rules and other.guesses <= MAX_SECRETS
        if worth_trying and (found := len(candidates_after(other, history))):
            yield Reading(kind, found, f"the secret may {freedom}: use {rules_options(other)}")
