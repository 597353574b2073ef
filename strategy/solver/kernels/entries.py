"""The whole program: opening a searcher, and through the imports every other entry."""

from strategy.solver.backend.dialect import entry, kernel, record_view
from strategy.solver.backend.records import LANES, Bytes
from strategy.solver.kernels import grades  # noqa: F401
from strategy.solver.kernels.anagrams import set_up_anagrams
from strategy.solver.kernels.arena import new_ints, record_maker
from strategy.solver.kernels.codes import count_guesses
from strategy.solver.kernels.constants import (
    ALL_SHORTCUTS,
    BULLS,
    FEW_SYMBOLS,
    MARKS,
    MATCHES,
    MEMO_BUCKET,
    STORED_SCORES,
)
from strategy.solver.kernels.counting import set_up_counter
from strategy.solver.kernels.games import count_classes, new_game
from strategy.solver.kernels.growth import set_up_plan
from strategy.solver.kernels.keys import set_up_namer
from strategy.solver.kernels.layout import (
    Arena,
    Memo,
    MemoEntries,
    MemoEntry,
    Rules,
    Search,
    Tactics,
)
from strategy.solver.kernels.panels import new_panel
from strategy.solver.kernels.ratings import set_up_ratings
from strategy.solver.kernels.scoring import set_up_scorer
from strategy.solver.kernels.splitting import set_up_splitter
from strategy.solver.kernels.survey import set_up_survey
from strategy.solver.kernels.symmetry import set_up_symmetries
from strategy.solver.kernels.tolls import endless_toll

_DEEP_NODES = 128 << 20  # the most bytes to reserve for the nodes on the way to a leaf
_USUAL_DEPTH = 24  # rounds, beyond one for each symbol; only weak feedback makes deeper trees
_PLAYS = 8 << 20  # bytes, for the longest ranking
_arena_at, _ = record_view(Arena)
_BUCKET_BYTES = MEMO_BUCKET * record_view(MemoEntry)[1]
_new_search, _new_tactics = record_maker(Search), record_maker(Tactics)
_new_memo = record_maker(Memo)


@kernel
def _panel_bytes(rules: Rules) -> int:
    rows = rules.length + rules.symbols * (rules.symbols <= FEW_SYMBOLS)
    return (count_guesses(rules) + LANES) * (rows + 4)


@entry
def table_bytes(rules: Rules, secrets: int) -> int:
    """Return about the memory that a search of so many secrets cannot do without."""
    length, guesses, cells = rules.length, count_guesses(rules), rules.length * rules.symbols
    traits, rows = (1 << length, 2 * LANES) if rules.feedback == MARKS else (length, 0)
    terms = 4 * traits * cells + 160 * min(traits * cells, secrets * length)
    tables = 2 * traits * traits + 128 * (count_classes(rules.feedback, length) + cells) + (1 << 19)
    for_guesses = guesses * (3 * length + 32 * (cells <= 64) + 50) + 2 * _panel_bytes(rules)
    return terms + tables + for_guesses + secrets * (4 * length + rows + 80)


@entry
def working_bytes(rules: Rules, secrets: int) -> int:
    """Return about the most memory that it touches, but for its memo."""
    scores = min(STORED_SCORES, 2 * (count_guesses(rules) + LANES) * secrets)
    return table_bytes(rules, secrets) + 2 * scores


@entry
def reserved_bytes(rules: Rules, secrets: int) -> int:
    """Return ample memory. What only saves time takes room from its first half alone."""
    node = 2 * _panel_bytes(rules) + 24 * count_guesses(rules) + 200 * secrets + 16 * LANES
    is_weak = rules.feedback == BULLS or rules.feedback == MATCHES
    depth = secrets + 2 if is_weak else min(secrets + 2, _USUAL_DEPTH + rules.symbols)
    return 2 * (working_bytes(rules, secrets) + min(_DEEP_NODES, depth * node)) + _PLAYS


@entry
def open_search(
    rules: Rules,
    digits: Bytes,
    secrets: int,
    memory: Bytes,
    memory_bytes: int,
    memo: MemoEntries,
    memo_bytes: int,
) -> Search:
    """Return a searcher for positions of up to so many secrets.

    Its memory and its memo are zeros, from a cache line on. Searchers may share a game's memo.
    """
    arena = _arena_at(memory)
    arena.memory, arena.size, arena.top = memory, memory_bytes, LANES
    s = _new_search(arena)
    s.arena, s.game, s.memo = arena, new_game(arena, rules, digits, secrets), _new_memo(arena)
    s.memo.entries, s.memo.buckets = memo, memo_bytes // _BUCKET_BYTES
    s.tactics = tactics = _new_tactics(arena)
    tactics.free, tactics.total = endless_toll(s, 0), endless_toll(s, 1)
    tactics.shortcuts, tactics.ranking = ALL_SHORTCUTS, -1
    set_up_scorer(s)
    set_up_counter(s)
    set_up_survey(s)
    set_up_splitter(s)
    set_up_namer(s)
    set_up_symmetries(s)
    set_up_anagrams(s)
    set_up_ratings(s)
    set_up_plan(s)
    guesses = new_ints(arena, s.game.guesses)
    for code in range(s.game.guesses):
        guesses[code] = code
    s.panel = new_panel(s, guesses, s.game.guesses, 0)
    s.base = arena.top
    return s


@entry
def set_stop(s: Search, stop: int) -> None:
    """Make the kernels return soon, from another thread; or let them work again."""
    s.stop = stop
