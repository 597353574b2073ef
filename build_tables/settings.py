"""How to run a build, as against what to build."""

from collections.abc import Callable
from typing import NamedTuple


class Settings(NamedTuple):
    """How to run a build. Only the time limit can change the table that it finds."""

    jobs: int | None = 1  # None for as many as the machine can run
    time_limit: float | None = None  # seconds
    memory: int | None = None  # the most bytes for the memo
    scheduler: str | None = None  # the address of a Dask scheduler
    fresh: bool = False  # whether to discard a checkpoint
    notify: Callable[[str], None] = lambda _: None
    replace: bool = False  # whether to write over what would be refused or kept
