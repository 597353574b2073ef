"""One error class for each kind of mistake."""

from typing import Any


class StrategyError(Exception):
    """The base of every error that this package raises on purpose."""


class RulesError(StrategyError):
    """The rules describe no playable game."""


class InputError(StrategyError):
    """A code, score, history, option or file cannot be read."""


class TableError(StrategyError):
    """A table is missing, damaged, foreign or too new, or cannot be written."""


class LimitError(StrategyError):
    """The job is past a stated limit."""


class SolverError(StrategyError):
    """The search could not run: its kernels did not load, or its workers failed."""


class NegativeAnswer(StrategyError):
    """The question was sound, and the answer is no."""


class NoStrategyFound(NegativeAnswer):
    """A build found no tree within its round limit. If that is `proven`, none exists."""

    def __init__(self, message: str, proven: bool = False) -> None:
        super().__init__(message)
        self.proven = proven


class NoSecretFits(NegativeAnswer):
    """The scores of a history contradict each other. Its `diagnosis` says what could be wrong."""

    def __init__(self, diagnosis: Any) -> None:
        super().__init__(diagnosis)
        self.diagnosis = diagnosis
        self.suspect_rounds = diagnosis.suspect_rounds


def whole_number(name: str, value: Any, least: int | None = None) -> int:
    """Return a caller's value as an int, or raise an InputError that names it."""
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    if not is_whole or (least is not None and value < least):
        bound = f" from {least}" * (least is not None)
        raise InputError(f"{name} must be a whole number{bound}, not {value!r}")
    return int(value)
