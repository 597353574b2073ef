"""The objects that `--json` prints. docs/playing.md lists their keys."""

import json
from typing import TYPE_CHECKING, Any

from strategy.advice.choices import Advice, Choice
from strategy.game.rules import Rules
from strategy.game.scores import History

if TYPE_CHECKING:
    from strategy.advice.diagnosis import Diagnosis
    from strategy.advice.grading import Grade
    from strategy.advice.playout import Round


def print_advice(advice: Advice, bound: int | None, listed: bool, notes: list[str]) -> None:
    def costs(choice: Choice) -> dict[str, object]:
        return choice._asdict() | {"average": choice.total / advice.candidates}

    fields = advice._asdict() | {
        "history": _history(advice.history),
        "alternatives": [costs(choice) for choice in advice.alternatives],
        "safer": advice.safer and costs(advice.safer),
        "average": advice.average,
        "parts": advice.parts and {str(score): size for score, size in advice.parts.items()},
        "bound": bound,
        "remaining": advice.remaining() if listed else None,
        "notes": notes,
    }
    print_object(fields, advice.rules)


def print_diagnosis(diagnosis: "Diagnosis", notes: list[str]) -> None:
    corrections = [
        {"round": suspect.round, "score": str(score), "candidates": left}
        for suspect in diagnosis.suspects
        for score, left in suspect.corrections.items()
    ]
    fields: dict[str, object] = {
        "guess": None,
        "candidates": 0,
        "solved": False,
        "suspect_rounds": diagnosis.suspect_rounds,
        "corrections": corrections,
        "other_readings": [reading._asdict() for reading in diagnosis.readings],
        "history": _history(diagnosis.history),
        "notes": notes,
    }
    print_object(fields, diagnosis.rules)


def print_game(rounds: "list[Round]", rules: Rules) -> None:
    played = [each._asdict() | {"score": str(each.score)} for each in rounds]
    print_object({"secret": rounds[-1].guess, "rounds": played}, rules)


def print_review(grades: "list[Grade]", solved: bool, rules: Rules, notes: list[str]) -> None:
    rounds = [
        {
            "guess": grade.played.guess,
            "score": str(grade.score),
            "candidates_before": grade.before,
            "candidates_after": grade.after,
            "best_guess": grade.best.guess,
            "rounds_lost": grade.rounds_lost,
            "proven": grade.proven,
            "compared": grade.lost is not None,
            "played": grade.played._asdict(),
            "best": grade.best._asdict(),
        }
        for grade in grades
    ]
    lost = sum(grade.rounds_lost for grade in grades)
    print_object({"rounds": rounds, "rounds_lost": lost, "solved": solved, "notes": notes}, rules)


def _history(history: History) -> list[dict[str, str]]:
    return [{"guess": guess, "score": str(score)} for guess, score in history]


def print_object(fields: dict[str, object], rules: Rules) -> None:
    summary = {
        "game": rules.name,
        "secrets": rules.secrets,
        "guesses": rules.guesses,
        "words": bool(rules.words),
        "guess_words": bool(rules.guess_words),
        "weights": bool(rules.weights),
    }
    spelt = _with_words_spelt(fields, rules) if rules.words else fields
    print(json.dumps(spelt | {"rules": rules._asdict() | summary}))


def _with_words_spelt(value: Any, rules: Rules) -> Any:
    if isinstance(value, dict):
        return {key: _with_words_spelt(item, rules) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_words_spelt(item, rules) for item in value]
    return rules.spelt(value) if isinstance(value, str) else value
