"""What this process has searched, so that asking again costs nothing and gets the same answer.

The caches are those of `functools`, which are bounded and safe in threads and after a fork.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import inf
from typing import Any, TypeVar

from strategy.advice.adviser import Adviser

T = TypeVar("T")
GAMES, ANSWERS = 8, 4096  # the most that are kept; answers for each game
Answers = dict[float, Any]  # to one question, by the seconds that each had


@lru_cache(maxsize=GAMES)
def _game(key: Hashable) -> Callable[[Hashable], Answers]:
    return lru_cache(maxsize=ANSWERS)(lambda question: {})


def _answers(adviser: Adviser, question: Hashable) -> Answers:
    played_from = tuple((table.recipe, table.claims, hash(table.tree)) for table in adviser.tables)
    return _game((adviser.rules, played_from))((adviser.consistent, question))


def remembered(adviser: Adviser, question: Hashable, search: Callable[[], tuple[T, bool]]) -> T:
    """Return an answer that is final or had as much time, and else search for one.

    `search` also says whether its answer is final. Of two threads, the first to finish decides.
    """
    answers = _answers(adviser, question)
    known = answers.copy()
    if known and max(known) >= adviser.seconds:
        answer: T = known[max(known)]
        return answer
    answer, final = search()
    answer = answers.setdefault(inf if final else adviser.seconds, answer)
    for seconds in known:
        answers.pop(seconds, None)
    return answer


def forget() -> None:
    _game.cache_clear()
