"""The guesses worth trying at a position, in the one order that every search follows.

That order is by rating, an estimate of the cost from the sizes of the parts, and then by code. It
depends on the position alone, so the same tree is found whatever the memo holds.
"""

from strategy.solver.backend.dialect import FAST, entry, kernel, null
from strategy.solver.backend.lanes import (
    at_most,
    bit_count,
    load,
    lowest_bit,
    splat,
    store,
    without_lowest_bit,
)
from strategy.solver.backend.records import LANES
from strategy.solver.kernels.anagrams import with_groups
from strategy.solver.kernels.arena import array_maker, new_bytes, new_ints, new_longs, record_maker
from strategy.solver.kernels.bounds import fill_floors, own_cost
from strategy.solver.kernels.capacity import is_crowded, largest_part_that_fits
from strategy.solver.kernels.constants import (
    BYTE_MAX,
    CODE_BITS,
    CODE_MASK,
    COUNTING,
    INFINITE,
    NEVER,
    NO_GUESS,
    WIN,
)
from strategy.solver.kernels.cores import sifted, with_group_panels
from strategy.solver.kernels.counting import (
    most_parts,
    size_up_block,
    sum_floors,
    sum_ratings,
    take_candidates,
)
from strategy.solver.kernels.layout import Backlog, Node, Option, Options, Panel, Position, Search
from strategy.solver.kernels.memo import in_beam, is_weighted
from strategy.solver.kernels.panels import block_count, real_lanes, with_scores
from strategy.solver.kernels.survey import allowed_penalty, as_surveyed, promising_lanes, survey
from strategy.solver.kernels.symmetry import distinct_panel, drop_symmetric, narrowed

_SMALL_BEAM = 8  # times as wide: near the leaves a guess is cheap to try, and gains most
_RATED_FOR_BEAM = 8  # guesses for each one that is tried, where not all are rated
_REFINE_COST = 1500  # about the work, for each guess of the panel, that `refine` takes
_STORING_COST = 6  # and for each score, where it has no symmetry to look for
_new_options, _new_backlog, _no_backlog = array_maker(Options), record_maker(Backlog), null(Backlog)


@kernel
def _copy(source: Option, option: Option) -> None:
    option.rank, option.bound = source.rank, source.bound


@kernel
def _sift_down(heap: Options, count: int, at: int) -> None:
    rank, bound, child = heap[at].rank, heap[at].bound, 2 * at + 1
    while child < count:
        child += child + 1 < count and heap[child + 1].rank < heap[child].rank
        if rank <= heap[child].rank:
            break
        _copy(heap[child], heap[at])
        at, child = child, 2 * child + 1
    heap[at].rank, heap[at].bound = rank, bound


@kernel
def _heapify(node: Node) -> None:
    for at in range(node.waiting // 2 - 1, -1, -1):
        _sift_down(node.queue, node.waiting, at)


@kernel
def _rates_by_merit(s: Search, position: Position) -> bool:
    """Return whether the number of parts is the rating: their sizes are dear, and add little."""
    is_dear = not s.counter.has_few_classes and position.size <= s.counter.byte_limit
    return is_dear and not is_weighted(s, position)


@kernel
def _bound(s: Search, node: Node, lane: int) -> int:
    return min(INFINITE, own_cost(node.position) + sum_floors(s, lane, node.floors)[0])


@kernel
def _append(node: Node, guess: int, rating: int, bound: int) -> None:
    option = node.queue[node.waiting]
    option.rank, option.bound = rating << CODE_BITS | guess, bound
    node.waiting += 1


@kernel
def _enqueue(s: Search, node: Node, guess: int, lane: int) -> None:
    """Queue the guess in a lane of the block at hand, if its bound is under budget."""
    bound = _bound(s, node, lane)
    if bound < node.budget:
        ratings = s.ratings.by_merit if _rates_by_merit(s, node.position) else s.ratings.by_ranking
        _append(node, guess, sum_ratings(s, lane, ratings, WIN + 1)[0], bound)


@kernel
def _enqueue_in_beam(s: Search, node: Node, guess: int, lane: int) -> None:
    """Keep the queue the first guess of each of the best ratings; the others mostly mirror it.

    The budget has no say here, or the beam's result would depend on who asks for it.
    """
    is_cheap = node.position.size <= BYTE_MAX and s.counter.has_few_classes
    width = s.tactics.width * (_SMALL_BEAM if is_cheap else 1)
    rating = sum_ratings(s, lane, s.ratings.by_ranking, WIN + 1)[0]
    queue, at = node.queue, node.waiting
    while at and queue[at - 1].rank >> CODE_BITS > rating:
        at -= 1
    if at == width or (at and queue[at - 1].rank >> CODE_BITS == rating):
        return
    node.waiting = min(node.waiting + 1, width)
    for later in range(node.waiting - 1, at, -1):
        _copy(queue[later - 1], queue[later])
    queue[at].rank, queue[at].bound = rating << CODE_BITS | guess, _bound(s, node, lane)


@kernel
def _fill_floors_of_splits(s: Search, node: Node) -> None:
    fill_floors(s, node.position, node.floors)
    node.floors[node.position.size] = INFINITE  # A guess that splits nothing is never needed.


@kernel
def _backlog_of_survey(s: Search, panel: Panel) -> Backlog:
    survey, backlog, size = s.survey, _new_backlog(s.arena), block_count(panel) * LANES
    backlog.panel, backlog.merits = panel, new_bytes(s.arena, size)
    for at in range(0, size, LANES):
        store(backlog.merits + at, load(survey.merits + at))
    backlog.merit, backlog.least_merit = survey.top_merit, survey.least_merit
    backlog.bound, backlog.unit = survey.least_bound, survey.unit
    return backlog


@kernel
def _enqueue_next_merit(node: Node) -> bool:
    """Queue the backlog's best guesses, if they may be under budget. The queue stays sorted."""
    backlog = node.backlog
    if not backlog or backlog.merit < backlog.least_merit or backlog.bound >= node.budget:
        return False
    panel, merit = backlog.panel, splat(backlog.merit)
    rating = 2 * node.position.size - backlog.merit
    for block in range(block_count(panel)):
        merits = load(backlog.merits + block * LANES)
        lanes = at_most(merits ^ merit, splat(0)) & real_lanes(panel, block)
        while lanes:
            lane, lanes = lowest_bit(lanes), without_lowest_bit(lanes)
            _append(node, panel.guesses[block * LANES + lane], rating, backlog.bound)
    backlog.merit, backlog.bound = backlog.merit - 1, backlog.bound + backlog.unit
    return True


@kernel
def _list_by_survey(s: Search, node: Node) -> None:
    survey(s, node.position, node.panel, False)
    panel = as_surveyed(node.panel)
    _fill_floors_of_splits(s, node)
    if not s.stop and _rates_by_merit(s, node.position) and not s.survey.counts_sizes:
        node.backlog = _backlog_of_survey(s, panel)
        return
    allowed = allowed_penalty(s, node.budget)
    for block in range(block_count(panel)):
        if s.stop:
            return
        guesses, lanes = panel.guesses + block * LANES, promising_lanes(s, panel, block, allowed)
        while lanes:
            lane, lanes = lowest_bit(lanes), without_lowest_bit(lanes)
            if lane == 0 or guesses[lane] != guesses[0]:  # Copies of the first pad a group's block.
                _enqueue(s, node, guesses[lane], lane)


@kernel
def _tally(s: Search, node: Node, panel: Panel) -> tuple[int, int]:
    """Queue from the sizes of every guess's parts. Return the most parts, as `most_parts` does."""
    beam, reach, branches = in_beam(s, node.position), 0, 0
    take_candidates(s, panel, node.position)
    for block in range(block_count(panel)):
        if s.stop:
            return NEVER, NEVER
        size_up_block(s, panel, block)
        parts, others = most_parts(s)
        reach, branches = max(reach, parts), max(branches, others)
        for lane in range(min(LANES, panel.count - block * LANES)):
            if beam:
                _enqueue_in_beam(s, node, panel.guesses[block * LANES + lane], lane)
            else:
                _enqueue(s, node, panel.guesses[block * LANES + lane], lane)
    return reach, branches


@kernel
def _list_by_tally(s: Search, node: Node) -> None:
    position, panel, beam = node.position, node.panel, in_beam(s, node.position)
    if position.size > BYTE_MAX or not beam:
        panel = distinct_panel(s, position, panel)
    _fill_floors_of_splits(s, node)
    if not beam and is_crowded(s, position):
        for size in range(largest_part_that_fits(s, position, panel) + 1, position.size):
            node.floors[size] = INFINITE
    reach, branches = _tally(s, node, panel)
    position.reach = min(position.reach, max(reach, 2))  # as `capacity_of` needs, even for one
    position.branches = min(position.branches, branches)


@kernel
def _list_beam_by_merit(s: Search, node: Node) -> None:
    """Fill a beam from the guesses with the most parts alone, where each rating is dear."""
    panel, merits, count = node.panel, s.survey.merits, 0
    if node.position.size > BYTE_MAX:
        panel = distinct_panel(s, node.position, panel)
    survey(s, node.position, panel, False)
    _fill_floors_of_splits(s, node)
    least = s.survey.top_merit + 1
    while count < _RATED_FOR_BEAM * s.tactics.width and least > 2 and not s.stop:
        least, count = least - 1, 0
        for block in range(block_count(panel)):
            count += bit_count(at_most(splat(least), load(merits + block * LANES)))
    for block in range(block_count(panel)):
        if s.stop:
            return
        lanes = at_most(splat(least), load(merits + block * LANES)) & real_lanes(panel, block)
        if lanes:
            size_up_block(s, panel, block)
        while lanes:
            lane, lanes = lowest_bit(lanes), without_lowest_bit(lanes)
            _enqueue_in_beam(s, node, panel.guesses[block * LANES + lane], lane)


@kernel
def _is_surveyed(s: Search, node: Node) -> bool:
    fits = 1 < node.position.size <= s.counter.byte_limit and not in_beam(s, node.position)
    return fits and s.tactics.shortcuts & COUNTING != 0


@kernel
def _list_under_budget(s: Search, node: Node) -> None:
    position = node.position
    left = sifted(s, position, node.panel)
    if left.count < node.panel.count:  # They tell nothing of the reach of the others.
        _fill_floors_of_splits(s, node)
        _tally(s, node, distinct_panel(s, position, left))
    elif _is_surveyed(s, node):
        _list_by_survey(s, node)
    elif in_beam(s, position) and _rates_by_merit(s, position):
        _list_beam_by_merit(s, node)
    else:
        _list_by_tally(s, node)


@kernel
def queue_guesses(s: Search, node: Node) -> None:
    """Queue the guesses whose counting bound is under the node's budget.

    With a budget of 0 the node is for guesses that the caller picks, which need not split.
    """
    node.floors, node.waiting = new_longs(s.arena, node.position.size + 1), 0
    cost = _REFINE_COST if s.game.symmetric else _STORING_COST * node.position.size
    node.backlog, node.refine_at = _no_backlog(), s.work + cost * node.panel.count
    top = s.arena.top
    node.queue = _new_options(s.arena, node.panel.count)
    if node.budget > 0:
        _list_under_budget(s, node)
    else:
        fill_floors(s, node.position, node.floors)
    if not node.backlog:
        s.arena.top = top
        node.queue = _new_options(s.arena, node.waiting)  # the same place, without the unused rest
    _heapify(node)


@entry
def list_distinct(s: Search, node: Node) -> None:
    """Queue any backlog, and drop guesses that mirror a lower one. A tally lists none of them."""
    while _enqueue_next_merit(node):
        pass
    if not (s.game.symmetric and _is_surveyed(s, node)):
        return
    top, count, queue = s.arena.top, node.waiting, node.queue
    guesses = new_ints(s.arena, count)
    for index in range(count):
        guesses[index] = queue[index].rank & CODE_MASK
    kept, node.waiting = drop_symmetric(s, node.position, guesses, count), 0
    for index in range(count):
        if node.waiting < kept and queue[index].rank & CODE_MASK == guesses[node.waiting]:
            _copy(queue[index], queue[node.waiting])
            node.waiting += 1
    assert FAST or node.waiting == kept, "symmetry has reordered the guesses"
    _heapify(node)
    s.arena.top = top


@kernel
def refine(s: Search, node: Node) -> None:
    """Invest in a node once it has cost as much as the investment: most nodes never do."""
    if s.work < node.refine_at:
        return
    node.refine_at = NEVER
    if s.game.symmetric:
        list_distinct(s, node)
    panel = node.panel if s.tactics.consistent else narrowed(s, node.position, node.panel)
    panel = with_group_panels(s, with_groups(s, panel), node.position)
    is_inherited = s.tactics.consistent or not s.game.hard_mode  # Else each part makes its own.
    is_too_wide = panel.rows == 0 or panel.rows > 3 * node.position.size
    if is_inherited and is_too_wide and not panel.grouped:  # Groups spare most of the scores.
        panel = with_scores(s, panel, node.position)
    node.panel = panel


@kernel
def next_guess(node: Node) -> int:
    """Return the next guess whose bound is under the budget, or NO_GUESS."""
    while node.waiting or _enqueue_next_merit(node):
        if not node.waiting:
            continue
        guess, bound = node.queue[0].rank & CODE_MASK, node.queue[0].bound
        node.waiting -= 1
        _copy(node.queue[node.waiting], node.queue[0])
        _sift_down(node.queue, node.waiting, 0)
        if bound < node.budget:
            return guess
    return NO_GUESS
