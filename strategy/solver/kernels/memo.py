"""Costs and lower bounds that were already proven, under 128-bit keys that renamed sets share.

Renaming places and symbols maps legal guesses to legal guesses and keeps every part, so it keeps
the cost, if the weights and the demands of hard mode go along. Any renaming is therefore safe to
hash under. Sorting places and symbols by hashes that do not depend on their names only makes it
likely that two such sets choose the same one.
"""

from collections.abc import Callable

from strategy.solver.backend.dialect import FAST, kernel
from strategy.solver.backend.lanes import shifted_down, wrapping_product, wrapping_sum
from strategy.solver.backend.records import Bytes, Longs
from strategy.solver.kernels.arena import new_bytes, new_longs, record_maker
from strategy.solver.kernels.constants import INFINITE, MEMO, MEMO_BUCKET, SHARED_KEYS, SMALL
from strategy.solver.kernels.layout import MemoEntries, MemoEntry, Position, Search
from strategy.solver.kernels.scratch import Namer

# Odd multipliers that mix well: those of SplitMix64 and of MurmurHash3, as signed words.
_A, _B, _C, _D = (
    word - (1 << 64)
    for word in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53)
)
_new_namer = record_maker(Namer)


@kernel
def set_up_namer(s: Search) -> None:
    arena, length, symbols = s.arena, s.game.length, s.game.symbols
    s.namer = namer = _new_namer(arena)
    namer.cell_uses = new_longs(arena, length * symbols)
    namer.cell_hashes = new_longs(arena, length * symbols)
    namer.place_hashes, namer.symbol_hashes = new_longs(arena, length), new_longs(arena, symbols)
    namer.place_names, namer.symbol_names = new_bytes(arena, length), new_bytes(arena, symbols)
    most = max(length, symbols)
    namer.sort_keys, namer.own_names = new_longs(arena, most), new_bytes(arena, most)
    for name in range(most):
        namer.own_names[name] = name


@kernel
def _mix(word: int, first: int, second: int) -> int:
    word = wrapping_product(wrapping_sum(word, second), first)
    word = wrapping_product(word ^ shifted_down(word, 32), second)
    word = wrapping_product(word ^ shifted_down(word, 29), first)
    return word ^ shifted_down(word, 32)


@kernel
def hashed(word: int) -> int:
    return _mix(word, _A, _B)


@kernel
def _small_hash(word: int) -> int:
    """Return 24 bits that depend on the word, few enough to add up without overflow."""
    word = wrapping_product(word, _A)
    return shifted_down(wrapping_product(word ^ shifted_down(word, 32), _B), 40)


@kernel
def is_weighted(s: Search, position: Position) -> bool:
    """Return whether weights count. They do not where only the round limit does."""
    return s.game.is_weighted != 0 and not position.toll.is_free


@kernel
def demands_key(s: Search, position: Position, places: Bytes, symbols: Bytes) -> tuple[int, int]:
    """Hash the demands of hard mode, under new names. Its words are negative, as no code's."""
    code, low, high = s.game.digits + position.codes[0] * s.game.length, 0, 0
    for place in range(s.game.length if position.held_places else 0):
        for is_exact in range(2):
            if (position.exact_places if is_exact else position.held_places) >> place & 1:
                word = ~(symbols[code[place]] << 8 | is_exact * (places[place] + 1))
                low = wrapping_sum(low, _mix(word, _A, _B))
                high = wrapping_sum(high, _mix(word, _C, _D))
    return low, high


@kernel
def fingerprint(s: Search, position: Position, places: Bytes, symbols: Bytes) -> tuple[int, int]:
    """Return the hash of the set, with its weights and demands, under new names."""
    game, length = s.game, s.game.length
    bits = min(8, 64 // length)  # enough for the symbols of any game within the limits
    low, high = demands_key(s, position, places, symbols)
    has_weights = is_weighted(s, position)
    for index in range(position.size):
        packed = position.codes[index]
        if game.symmetric:
            digits, packed = game.digits + packed * length, 0
            for place in range(length):
                packed |= symbols[digits[place]] << (places[place] * bits & 63)
        first, second = _mix(packed, _A, _B), _mix(packed, _C, _D)
        if has_weights:
            weight = game.weights[position.codes[index]]
            first, second = _mix(first ^ weight, _A, _B), _mix(second ^ weight, _C, _D)
        low, high = wrapping_sum(low, first), wrapping_sum(high, second)
    return low, high


@kernel
def hash_cells(s: Search, position: Position) -> None:
    """Hash each (place, symbol) cell and each place by how the candidates use it. 0 is unused."""
    length, symbols = s.game.length, s.game.symbols
    uses, cells = s.namer.cell_uses, s.namer.cell_hashes
    for cell in range(length * symbols):
        uses[cell] = cells[cell] = 0
    for index in range(position.size):
        digits = s.game.digits + position.codes[index] * length
        for place in range(length):
            uses[place * symbols + digits[place]] += 1
    for index in range(position.size):
        digits = s.game.digits + position.codes[index] * length
        company = s.game.weights[position.codes[index]] if is_weighted(s, position) else 0
        for place in range(length):
            used = uses[place * symbols + digits[place]]
            company += used * used
        summed = _small_hash(company) + 1
        for place in range(length):
            cells[place * symbols + digits[place]] += summed
    for place in range(length):
        summed = 0
        for symbol in range(symbols):
            summed += _small_hash(cells[place * symbols + symbol])
        s.namer.place_hashes[place] = summed


@kernel
def _name_by_rank(s: Search, hashes: Longs, count: int, names: Bytes) -> None:
    """Name each item by the rank of its hash. The fixed ones keep their names."""
    keys, fixed = s.namer.sort_keys, s.game.fixed
    for item in range(count):
        keys[item] = item if item < fixed else (hashes[item] + 1) << 8 | item
    for item in range(count):
        rank = 0
        for other in range(count):
            rank += keys[other] < keys[item]
        names[item] = rank


@kernel
def _choose_names(s: Search, position: Position) -> None:
    game = s.game
    hash_cells(s, position)
    _name_by_rank(s, s.namer.place_hashes, game.length, s.namer.place_names)
    for symbol in range(game.symbols):
        summed = 0
        for place in range(game.length):
            cell = s.namer.cell_hashes[place * game.symbols + symbol]
            summed += _small_hash(16 * cell + s.namer.place_names[place])
        s.namer.symbol_hashes[symbol] = summed
    _name_by_rank(s, s.namer.symbol_hashes, game.symbols, s.namer.symbol_names)


@kernel
def in_beam(s: Search, position: Position) -> bool:
    """Return whether only the best few guesses are tried here, so that nothing is proven."""
    return s.tactics.width > 0 and position.size > SMALL + s.tactics.width


@kernel
def _terms_key(s: Search, position: Position, rounds: int) -> tuple[int, int]:
    """No tree takes more rounds than it has candidates, so all greater limits are one."""
    width, rounds = s.tactics.width if in_beam(s, position) else 0, min(rounds, position.size)
    terms = ((width << 24 | rounds) << 1 | s.tactics.consistent) ^ position.toll.key
    return _mix(terms, _B, _C), _mix(terms, _D, _A)


@kernel
def set_key(s: Search, position: Position) -> None:
    """Key the position by its candidates and by everything else that its cost depends on.

    A beam's values get keys of their own, and share none: its ties are broken by name.
    """
    if s.game.symmetric and s.tactics.shortcuts & SHARED_KEYS and not in_beam(s, position):
        _choose_names(s, position)
        low, high = fingerprint(s, position, s.namer.place_names, s.namer.symbol_names)
    else:
        low, high = fingerprint(s, position, s.namer.own_names, s.namer.own_names)
    terms_low, terms_high = _terms_key(s, position, position.rounds)
    position.has_key, position.key_low, position.key_high = 1, low ^ terms_low, high ^ terms_high


def _packed_field(at: int, bits: int) -> tuple[Callable[[int], int], Callable[[int], int]]:
    """Return the kernels that read a field from an entry's facts, and that pack one, capped."""
    most = (1 << bits) - 1

    def read(facts: int) -> int:
        return facts >> at & most

    def pack(value: int) -> int:
        return min(value, most) << at

    return kernel(read), kernel(pack)


_lower_in, _as_lower = _packed_field(0, 40)
_exact_in, _as_exact = _packed_field(40, 1)
_reach_in, _as_reach = _packed_field(41, 9)
_reach_wins_in, _as_reach_wins = _packed_field(50, 1)  # Only a guess that can win has that reach.
_size_in, _as_size = _packed_field(51, 12)
_UNKNOWN_REACH = 2**9 - 1


@kernel
def _bucket(s: Search, key_low: int) -> MemoEntries:
    return s.memo.entries + (shifted_down(key_low, 33) * s.memo.buckets >> 31) * MEMO_BUCKET


@kernel
def _holds(entry: MemoEntry, facts: int, key_low: int, key_high: int) -> bool:
    return entry.sealed_low ^ facts == key_low and entry.sealed_high ^ facts == key_high


@kernel
def _learn(s: Search, position: Position, key_low: int, key_high: int) -> int:
    """Give the position the bound and the reach that are kept under a key. Return them, or 0."""
    bucket = _bucket(s, key_low)
    for at in range(MEMO_BUCKET):
        facts = bucket[at].facts
        if _holds(bucket[at], facts, key_low, key_high):
            assert FAST or _as_size(_size_in(facts)) == _as_size(position.size), (
                "two sets share a key"
            )
            position.lower = max(position.lower, _lower_in(facts))
            if _reach_in(facts) != _UNKNOWN_REACH:
                position.reach = min(position.reach, _reach_in(facts))
                position.branches = min(position.branches, _reach_in(facts) - _reach_wins_in(facts))
            return facts
    return 0


@kernel
def recall(s: Search, position: Position) -> bool:
    """Add what the memo knows to the position, and return whether it knew anything.

    What it knows of the same set with more rounds is a lower bound too.
    """
    facts = _learn(s, position, position.key_low, position.key_high)
    assert FAST or not _exact_in(facts) or _lower_in(facts) == position.lower, (
        "a bound is above a cost"
    )
    position.exact |= _exact_in(facts)
    if facts or not s.tactics.spare_rounds:
        return facts != 0
    own_low, own_high = _terms_key(s, position, position.rounds)
    low, high = _terms_key(s, position, position.rounds + s.tactics.spare_rounds)
    low, high = position.key_low ^ own_low ^ low, position.key_high ^ own_high ^ high
    return _learn(s, position, low, high) != 0


@kernel
def remember(s: Search, position: Position) -> None:
    """Store what is known of the position. A full bucket forgets its smallest set."""
    assert FAST or position.has_key, "a position is stored without its key"
    if not s.tactics.shortcuts & MEMO:
        return
    bucket = _bucket(s, position.key_low)
    victim = bucket[0]
    for at in range(MEMO_BUCKET):
        if _holds(bucket[at], bucket[at].facts, position.key_low, position.key_high):
            victim = bucket[at]
            break
        if _size_in(bucket[at].facts) < _size_in(victim.facts):
            victim = bucket[at]
    facts = _as_lower(min(position.lower, INFINITE)) | _as_exact(position.exact)
    facts |= _as_reach(position.reach) | _as_reach_wins(position.branches < position.reach)
    facts |= _as_size(position.size)
    victim.sealed_low, victim.sealed_high = position.key_low ^ facts, position.key_high ^ facts
    victim.facts = facts
