"""Choosing each guess by the sizes of its parts alone.

The best rating wins, then the likeliest candidate, then the lowest code. Scores are computed block
by block and never stored.
"""

from strategy.solver.backend.dialect import entry, kernel
from strategy.solver.backend.lanes import (
    at_most,
    larger,
    load,
    lowest_bit,
    splat,
    without_lowest_bit,
)
from strategy.solver.backend.records import LANES, Ints, Longs
from strategy.solver.kernels.anagrams import count_matches, with_groups
from strategy.solver.kernels.arena import new_ints, new_longs
from strategy.solver.kernels.capacity import block_overflows
from strategy.solver.kernels.constants import (
    BY_CODE,
    BY_LARGEST_PART,
    BYTE_MAX,
    MATCHES,
    NEVER,
    NO_GUESS,
    WIN,
)
from strategy.solver.kernels.counting import (
    GROUP,
    block_rows,
    count_parts,
    count_within,
    size_up_block,
    size_up_rows,
    sum_ratings,
    take_candidates,
)
from strategy.solver.kernels.growth import write_node
from strategy.solver.kernels.layout import Node, Panel, Position, Search
from strategy.solver.kernels.panels import block_count, new_panel, real_lanes
from strategy.solver.kernels.splitting import new_node, node_with, split
from strategy.solver.kernels.symmetry import distinct_panel, narrowed

_NARROW_FROM = 24  # candidates; for fewer, a shorter panel costs more than it saves
_SYMMETRY_FROM, _GROUPS_BELOW = 200, 4000
_GOLDEN_SECTION = 2654435769  # of 2**32


@kernel
def _even_rating(s: Search, size: int, parts: int) -> int:
    """Return the rating of an even split. Ratings are convex, so no split into as few beats it."""
    each, larger_parts, ratings = size // parts, size % parts, s.ratings.by_ranking
    if s.tactics.ranking == BY_LARGEST_PART:
        return each + (larger_parts > 0)
    return (parts - larger_parts) * ratings[each] + larger_parts * ratings[each + 1]


@kernel
def _contenders(s: Search, panel: Panel, block: int, best: int, needed: int, crowded: int) -> int:
    """Return a bit for each guess of the block that may beat the best, ready to be weighed.

    The largest parts are likely to be in the classes below `crowded`, unless that is 0.
    """
    size, lanes, by_largest = s.counter.size, -1, s.tactics.ranking == BY_LARGEST_PART
    if size > BYTE_MAX and by_largest and s.counter.has_few_classes:
        room, first = min(size, best - 1), max(0, crowded - GROUP)
        if crowded and not count_within(s, panel, block, room, first, crowded):
            return 0
        return lanes if count_within(s, panel, block, room, 0, s.game.classes) else 0
    if size > s.counter.byte_limit or s.counter.is_weighted:
        size_up_block(s, panel, block)
        return lanes
    by_parts = not by_largest or 3 * needed > size  # Few guesses make that many parts.
    by_room = not by_parts and s.counter.has_few_classes and best <= size
    if by_room and block_overflows(s, panel, block, best - 1):
        return 0
    rows = block_rows(s, panel, block, 0, size)
    if by_parts:
        lanes = at_most(splat(needed), count_parts(s, rows)[0])
    if lanes:
        size_up_rows(s, rows)
    if lanes and by_largest and s.counter.has_few_classes:
        largest, sizes = splat(0), s.counter.small_sizes
        for score in range(s.game.classes):
            largest = larger(largest, load(sizes + score * LANES))
        lanes &= at_most(largest, splat(min(BYTE_MAX, best - 1)))
    return lanes


@kernel
def _parts_needed(s: Search, best: int) -> int:
    """Return the fewest parts with which a guess may beat the best; 0 if no number will do."""
    for parts in range(1, min(s.counter.size, s.game.scores) + 1):
        if s.counter.is_weighted or _even_rating(s, s.counter.size, parts) < best:
            return parts
    return 0


@kernel
def _even_ratings_by_matches(s: Search) -> Longs:
    """Return, for each number of candidates that have so many matches, their best rating."""
    kinds = s.game.length + 1
    ratings = new_longs(s.arena, (s.counter.size + 1) * kinds)
    for size in range(s.counter.size + 1):
        for matches in range(kinds):
            ratings[size * kinds + matches] = size and _even_rating(s, size, min(size, matches + 1))
    return ratings


@kernel
def _rating_of_group(s: Search, counts: Ints, even_ratings: Longs) -> tuple[int, int]:
    """Return a rating that no anagram beats, and where its worst classes end, by its matches."""
    kinds, total, worst = s.game.length + 1, 0, 0
    for matches in range(kinds):
        rating = even_ratings[counts[matches * LANES] * kinds + matches]
        total, worst = total + rating, max(worst, rating << 4 | matches)
    rating = worst >> 4 if s.tactics.ranking == BY_LARGEST_PART else total
    return rating, s.game.class_by_matches[worst & 15] + 1


@kernel
def _improve(s: Search, node: Node, source: Panel, best: int) -> int:
    """Give the node the first best guess of the panel, if that beats `best`. Return the rating.

    Where the guesses are laid out by group, most groups are ruled out whole, and a lower code
    that comes later still wins a tie.
    """
    top, position, panel = s.arena.top, node.position, source
    is_grouped = position.size < _GROUPS_BELOW if source.grouped else False
    if is_grouped:
        panel = source.grouped
    elif position.size >= _SYMMETRY_FROM:
        panel = distinct_panel(s, position, source)
    take_candidates(s, panel, position)
    counts = new_ints(s.arena, (s.game.length + 1) * LANES)
    even_ratings = _even_ratings_by_matches(s) if is_grouped else s.ratings.by_ranking
    leader, to_beat, to_tie = NO_GUESS, _parts_needed(s, best), 0
    for block in range(block_count(panel)):
        if s.stop or not (to_beat or to_tie * is_grouped):
            break
        may_tie = panel.guesses[block * LANES] < leader
        bar, needed, crowded = best + may_tie, to_tie if may_tie else to_beat, 0
        if is_grouped:
            if block % LANES == 0:
                count_matches(s, source.samples, block // LANES, counts)
            least, crowded = _rating_of_group(s, counts + block % LANES, even_ratings)
            if least >= bar or not needed:
                continue
        lanes = real_lanes(panel, block) & _contenders(s, panel, block, bar, needed, crowded)
        while lanes:
            lane, lanes = lowest_bit(lanes), without_lowest_bit(lanes)
            rating, largest = sum_ratings(s, lane, s.ratings.by_ranking, WIN)
            rating = largest if s.tactics.ranking == BY_LARGEST_PART else rating
            guess = panel.guesses[block * LANES + lane]
            if rating < best + (guess < leader):
                node.guess, best = guess, rating
                leader = guess if is_grouped else NO_GUESS  # Otherwise the first wins a tie.
                to_beat, to_tie = _parts_needed(s, best), _parts_needed(s, best + 1)
    s.arena.top = top
    return best


@kernel
def _choose(s: Search, node: Node) -> None:
    position = node.position
    node.guess = position.codes[0]
    if position.size > 2 and s.tactics.ranking != BY_CODE:
        # If stopped, take a typical candidate: the lowest repeats symbols, and makes deep trees.
        node.guess = position.codes[position.size * _GOLDEN_SECTION >> 32]
        if s.stop:
            return
        top = s.arena.top
        best = _improve(s, node, new_panel(s, position.codes, position.size, 0), NEVER)
        s.arena.top = top
        if not (s.tactics.consistent or s.stop):
            if position.size >= _NARROW_FROM:
                node.panel = with_groups(s, narrowed(s, position, node.panel))
            _improve(s, node, node.panel, best)


@entry
def choose_greedily(s: Search, position: Position) -> Node:
    """Return a node with the best guess. Once stopped, that is the best seen so far."""
    node = new_node(s, position)
    _choose(s, node)
    return node


@kernel
def _is_chain(s: Search, position: Position) -> bool:
    """Return whether the candidates can only be guessed one by one, as anagrams under `matches`."""
    return position.size == 1 or (s.game.feedback == MATCHES and position.score == s.game.length)


@kernel
def _grow(s: Search, position: Position, depth: int, members: Ints, spare: Ints) -> None:
    """The parts go to `members`, theirs to `spare`, and so on in turn: depth costs no memory."""
    if _is_chain(s, position):
        for index in range(position.size):
            write_node(s, position, position.codes[index], 1, depth + index)
        return
    top = s.arena.top
    node = node_with(s, position, members)
    _choose(s, node)
    split(s, node, node.guess)
    write_node(s, position, node.guess, node.wins, depth)
    for index in range(node.part_count):
        part = node.parts[index]
        _grow(s, part, depth + 1, spare, part.codes)
    s.arena.top = top


@entry
def grow_greedily(s: Search, position: Position, opening: int, depth: int) -> None:
    """Append the greedy tree to the plan, from an opening or NO_GUESS. It is whole if stopped."""
    top = s.arena.top
    members, spare = new_ints(s.arena, position.size), new_ints(s.arena, position.size)
    if opening == NO_GUESS:
        _grow(s, position, depth, members, spare)
    else:
        node = node_with(s, position, members)
        split(s, node, opening)
        write_node(s, position, opening, node.wins, depth)
        for index in range(node.part_count):
            _grow(s, node.parts[index], depth + 1, spare, node.parts[index].codes)
    s.arena.top = top
