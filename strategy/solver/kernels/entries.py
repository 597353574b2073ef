"""Opening a searcher for some rules. Through its imports, this is the whole program."""

from strategy.solver.backend.dialect import entry, kernel, record_view
from strategy.solver.backend.lanes import bit_count
from strategy.solver.backend.records import LANES, Bytes, Ints
from strategy.solver.kernels import constrained, grades  # noqa: F401
from strategy.solver.kernels.anagrams import set_up_anagrams
from strategy.solver.kernels.arena import new_bytes, new_ints, new_shorts, record_maker
from strategy.solver.kernels.bounds import endless_toll
from strategy.solver.kernels.codes import count_guesses, counted_score
from strategy.solver.kernels.constants import (
    ALL_SHORTCUTS,
    BULLS,
    BULLS_AND_COWS,
    FEW_SYMBOLS,
    MARKS,
    MATCHES,
    MEMO_BUCKET,
    STORED_SCORES,
)
from strategy.solver.kernels.counting import set_up_counter
from strategy.solver.kernels.growth import set_up_plan
from strategy.solver.kernels.layout import (
    Arena,
    Game,
    Memo,
    MemoEntries,
    MemoEntry,
    Rules,
    Search,
    Tactics,
)
from strategy.solver.kernels.memo import set_up_namer
from strategy.solver.kernels.panels import new_panel
from strategy.solver.kernels.ratings import set_up_ratings
from strategy.solver.kernels.scoring import set_up_scorer
from strategy.solver.kernels.splitting import set_up_splitter
from strategy.solver.kernels.survey import set_up_survey
from strategy.solver.kernels.symmetry import set_up_symmetries

_MOST_ORDERS = 5040
_new_game = record_maker(Game)
_DEEP_NODES = 128 << 20  # the most bytes to reserve for the nodes on the way to a leaf
_USUAL_DEPTH = 24  # rounds, beyond one for each symbol; only weak feedback makes deeper trees
_PLAYS = 8 << 20  # bytes, for the longest ranking
_arena_at, _ = record_view(Arena)
_BUCKET_BYTES = MEMO_BUCKET * record_view(MemoEntry)[1]
_new_search, _new_tactics = record_maker(Search), record_maker(Tactics)
_new_memo = record_maker(Memo)


@kernel
def _count_classes(feedback: int, length: int) -> int:
    if feedback == MARKS:
        classes = 1
        for _ in range(length):
            classes *= 3
        return classes
    if feedback == BULLS:
        return length + 1
    return length + 2 if feedback == MATCHES else (length + 1) * (length + 2) // 2


@kernel
def _impossible_scores(feedback: int, length: int) -> int:
    """Count the scores with one cow and all other places right: it has nowhere else to be."""
    if feedback == MARKS:
        return length
    return int(feedback == BULLS_AND_COWS or (length == 1 and feedback != BULLS))


@kernel
def _class_terms(game: Game, count: int) -> tuple[int, int]:
    """Return what so many matches add to a class, and what so many bulls take off it."""
    if game.feedback == BULLS:
        return game.length, count
    if game.feedback == MATCHES:
        return game.length + 1 - count, int(count == game.length)
    return game.classes - 1 - count * (count + 1) // 2, count


@kernel
def _number_classes(arena: Arena, game: Game) -> None:
    game.score_of = new_shorts(arena, game.classes)
    game.class_by_matches, game.class_by_bulls = new_bytes(arena, LANES), new_bytes(arena, LANES)
    if game.feedback == MARKS:
        for each in range(game.classes):
            game.score_of[each] = game.classes - 1 - each
        return
    for matches in range(game.length + 1):
        for at in range(matches, LANES, 16):
            game.class_by_matches[at], game.class_by_bulls[at] = _class_terms(game, matches)
        for bulls in range(matches + 1):
            score = counted_score(game.feedback, game.length, bulls, matches - bulls)
            game.score_of[game.class_by_matches[matches] - game.class_by_bulls[bulls]] = score


@kernel
def _list_orders(game: Game, place: int, used: int, moves: int) -> None:
    """List each order that starts as the row after the last does, and moves so many more places."""
    length = game.length
    if place == length:
        for at in range(game.order_count * length, (game.order_count + 1) * length):
            game.orders[at + length] = game.orders[at]
        game.order_count += 1
        return
    for source in range(length):
        taken, left = used | 1 << source, moves - (source != place)
        can_end = bit_count(taken >> place + 1) <= left < length - place
        if taken != used and can_end and game.order_count < _MOST_ORDERS:
            game.orders[game.order_count * length + place] = source
            _list_orders(game, place + 1, taken, left)


@kernel
def _game_of(arena: Arena, rules: Rules, digits: Bytes, secrets: int) -> Game:
    game, length = _new_game(arena), rules.length
    game.guesses, game.secrets, game.digits = count_guesses(rules), secrets, digits
    game.length, game.symbols, game.feedback = length, rules.symbols, rules.feedback
    game.symmetric, game.repeats = rules.words == 0, rules.repeats | rules.guess_repeats
    game.fixed = not (rules.leading_zero or rules.guess_leading_zero)
    game.is_weighted, game.hard_mode = rules.is_weighted, rules.hard_mode
    game.classes = _count_classes(rules.feedback, length)
    game.scores = game.classes - _impossible_scores(rules.feedback, length)
    _number_classes(arena, game)
    game.orders = new_bytes(arena, (_MOST_ORDERS + 1) * length)
    for moves in range(2, length + 1 if game.symmetric else 0):  # The fewest moves come first.
        _list_orders(game, game.fixed, game.fixed, moves)
    return game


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
    tables = (
        2 * traits * traits + 128 * (_count_classes(rules.feedback, length) + cells) + (1 << 19)
    )
    for_guesses = guesses * (3 * length + 32 * (cells <= 64) + 51) + 2 * _panel_bytes(rules)
    for_weights = (8 * guesses + (LANES + 8) * secrets) * rules.is_weighted
    return terms + tables + for_guesses + for_weights + secrets * (4 * length + rows + 88)


@entry
def working_bytes(rules: Rules, secrets: int) -> int:
    """Return about the most memory that it touches, but for its memo."""
    scores = min(STORED_SCORES, 2 * (count_guesses(rules) + LANES) * secrets)
    return table_bytes(rules, secrets) + 2 * scores


@entry
def reserved_bytes(rules: Rules, secrets: int) -> int:
    """Return ample memory. What only saves time takes room from its first half alone."""
    node = (
        (2 + rules.hard_mode) * _panel_bytes(rules)
        + 24 * count_guesses(rules)
        + 240 * secrets
        + 16 * LANES
    )
    is_weak = rules.feedback == BULLS or rules.feedback == MATCHES
    depth = secrets + 2 if is_weak else min(secrets + 2, _USUAL_DEPTH + rules.symbols)
    return 2 * (working_bytes(rules, secrets) + min(_DEEP_NODES, depth * node)) + _PLAYS


@entry
def open_search(
    rules: Rules,
    digits: Bytes,
    weights: Ints,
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
    s.arena, s.game, s.memo = arena, _game_of(arena, rules, digits, secrets), _new_memo(arena)
    s.game.weights = weights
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
