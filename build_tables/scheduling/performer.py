"""What is sent to a worker: the rules, and the means to make an engine for them there."""

import os
import threading
from functools import lru_cache
from typing import Any

from build_tables.scheduling.units import Report, Unit, run_unit, search_version
from strategy.errors import SolverError
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine

_thread = threading.local()


@lru_cache(maxsize=1)
def _own_memo(build: str, size: int) -> Any:
    """Return the memo that the threads of this process share for one build."""
    return zeroed_pages(size)


class UnitPerformer:
    """Runs units on an engine that each thread makes on first use, and keeps for the build.

    Workers on this machine share one `memo`. Others keep a memo of `memo_bytes`.
    """

    def __init__(
        self,
        rules: Rules,
        memo_bytes: int,
        memo: Any = None,
    ) -> None:
        self._rules, self._memo_bytes = rules, memo_bytes
        self._memo = memo
        self._build, self._version = os.urandom(8).hex(), search_version()

    def __call__(self, unit: Unit) -> Report:
        if self._version != search_version():
            from socket import gethostname

            raise SolverError(
                f"the worker on {gethostname()} has other search code than this build, and "
                "is refused; install the same release on every machine"
            )
        if getattr(_thread, "build", None) != self._build:
            memo = self._memo.buffer if self._memo else _own_memo(self._build, self._memo_bytes)
            _thread.engine, _thread.build = Engine(self._rules, memo), self._build
        return run_unit(_thread.engine, unit)
