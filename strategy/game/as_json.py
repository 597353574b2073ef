"""What the JSON forms of all results share. docs/scripting.md lists their keys."""

from typing import Any

from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.messages import exact

Json = dict[str, Any]


def count_json(key: str, count: int) -> Json:
    """Return an exact count under its key; for an estimate, null and a key of its own."""
    return {key: count} if exact(count) is not None else {key: None, f"{key}_estimate": count}


def history_json(history: History) -> list[Json]:
    return [{"guess": guess, "score": str(score)} for guess, score in history]


def rules_json(rules: Rules) -> Json:
    summary = {
        "game": rules.name,
        "secrets": rules.secrets,
        "guesses": rules.guesses,
        "words": bool(rules.words),
        "guess_words": bool(rules.guess_words),
        "colours": list(rules.colours),
        "weights": bool(rules.weights),
    }
    return rules._asdict() | summary


def with_rules(fields: Json, rules: Rules) -> Json:
    """Return a result's fields and its rules, with each word spelt as people write it."""
    spelt: Json = _with_words_spelt(fields, rules) if rules.words else fields
    return spelt | {"rules": rules_json(rules)}


def _with_words_spelt(value: Any, rules: Rules) -> Any:
    if isinstance(value, dict):
        return {rules.spelt(key): _with_words_spelt(item, rules) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_words_spelt(item, rules) for item in value]
    return rules.spelt(value) if isinstance(value, str) else value
