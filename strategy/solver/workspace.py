"""The records that Python hands to the kernels, and how much memory those need."""

import ctypes
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from strategy.game.rules import Rules
from strategy.solver.backend.loader import Kernels
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.backend.records import LANES, Record, item_bytes
from strategy.solver.codebook import Codebook
from strategy.solver.goals import FIT, TOTAL, Tolls
from strategy.solver.kernels import layout
from strategy.solver.kernels.constants import FEW_SYMBOLS, MARKED, MEMO_BUCKET, NEVER, STORED_SCORES
from strategy.solver.score_classes import score_classes

MIN_MEMO = MEMO_BUCKET * item_bytes(layout.MemoEntries, False)  # bytes: one bucket
_DEEP_NODES = 256 << 20  # the most bytes to reserve for the nodes on the way to a leaf


def _panel_bytes(rules: Rules) -> int:
    symbols = len(rules.symbols)
    return (rules.guesses + LANES) * (rules.length + symbols * (symbols <= FEW_SYMBOLS) + 4)


def table_bytes(rules: Rules) -> int:
    """Return about the memory that a searcher cannot do without."""
    classes, cells = score_classes(rules.scorer), rules.length * len(rules.symbols)
    traits, rows = (2**rules.length, 2 * LANES) if classes.scoring == MARKED else (rules.length, 0)
    terms = 4 * traits * cells + 160 * min(traits * cells, rules.secrets * rules.length)
    small_tables = 2 * traits**2 + 128 * (len(classes.numbers) + cells) + 2**18
    for_guesses = rules.guesses * (3 * rules.length + 32 * (cells <= 64) + 50)
    for_secrets = rules.secrets * (4 * rules.length + rows + 80)
    return terms + small_tables + for_guesses + for_secrets + 2 * _panel_bytes(rules)


def working_bytes(rules: Rules) -> int:
    """Return about the most memory that one searcher touches, but for its memo."""
    return table_bytes(rules) + 2 * min(STORED_SCORES, 2 * (rules.guesses + LANES) * rules.secrets)


def _arena_bytes(rules: Rules) -> int:
    """Return the memory to reserve. What only saves time takes room from its first half alone."""
    node = 2 * _panel_bytes(rules) + 24 * rules.guesses + 200 * rules.secrets + 16 * LANES
    return 2 * (working_bytes(rules) + min(_DEEP_NODES // 2, (rules.secrets + 2) * node))


def game_fields(book: Codebook) -> dict[str, int | bytearray]:
    """Return the content of the `Game` record."""
    rules, guessable, classes, orders = book.rules, book.guessable, book.classes, book.orders()
    return {
        "guesses": rules.guesses,
        "secrets": rules.secrets,
        "length": rules.length,
        "symbols": len(rules.symbols),
        "digits": book.digits(),
        "scoring": classes.scoring,
        "classes": len(classes.numbers),
        "scores": rules.scorer.score_count,
        "class_by_matches": _lane_table(classes.by_matches),
        "class_by_bulls": _lane_table(classes.by_bulls),
        "symmetric": not rules.words,
        "repeats": guessable.repeats,
        "fixed": not guessable.leading_zero,
        "order_count": len(orders) // rules.length,
        "orders": orders,
    }


class Workspace:
    """The `Search` record of one searcher. It keeps alive all that the record points to."""

    def __init__(self, kernels: Kernels, book: Codebook, memo: Any) -> None:
        self._kernels, self._held = kernels, list[Any]()
        self._tolls: dict[Tolls, list[Any]] = {}
        rules, described = book.rules, game_fields(book)
        arrays = {name: self._span(v) for name, v in described.items() if isinstance(v, bytearray)}
        game = self._new(layout.Game, **described | arrays)
        size = _arena_bytes(rules)
        self.arena = self._new(layout.Arena, memory=self._span(zeroed_pages(size)), size=size)
        self.tactics = self._new(layout.Tactics, free=self.toll(FIT, 0))
        buckets = self._new(layout.Memo, buckets=len(memo) // MIN_MEMO, entries=self._span(memo))
        records = {"game": game, "tactics": self.tactics, "memo": buckets, "arena": self.arena}
        addresses = {name: ctypes.addressof(record) for name, record in records.items()}
        self.search = self._new(layout.Search, **addresses)

    def toll(self, tolls: Tolls, played: int) -> int:
        """Return the address of the toll of the round after so many."""
        if tolls not in self._tolls:
            self._tolls[tolls] = self._chain(tolls)
        return ctypes.addressof(self._tolls[tolls][min(played, len(tolls) - 1)])

    def _chain(self, tolls: Tolls) -> list[Any]:
        """Return a record for each toll. Equal tails of tolls get equal keys."""
        last = self._new(layout.Toll, amount=tolls[-1], key=_key(tolls[-1], 0))
        last.later, last.is_total = ctypes.addressof(last), tolls[-1:] == TOTAL
        last.is_free = tolls[-1:] == FIT
        last.free_after, chain = 0 if last.amount else NEVER, [last]
        for amount in tolls[-2::-1]:
            later = toll = chain[-1]
            if later is not last or amount != last.amount:
                toll = self._new(layout.Toll, amount=amount, later=ctypes.addressof(later))
                toll.free_after = 0 if later.amount else min(NEVER, later.free_after + 1)
                toll.key = _key(amount, later.key)
            chain.append(toll)
        return chain[::-1]

    def _new(self, record: type[Record], **fields: Any) -> Any:
        self._held.append(self._kernels.layout(record)(**fields))
        return self._held[-1]

    def _span(self, buffer: Any) -> tuple[int, ...]:
        self._held.append(buffer)
        return self._kernels.span(buffer)


def _lane_table(entries: Sequence[int]) -> bytearray:
    return bytearray(entries).ljust(16, b"\0") * (LANES // 16)


def _key(amount: int, later_key: int) -> int:
    return int.from_bytes(sha256(f"{amount} {later_key}".encode()).digest()[:8], signed=True)
