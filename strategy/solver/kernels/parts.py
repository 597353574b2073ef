"""Splitting a position by a guess, and bounding the parts by ever dearer means."""

from strategy.solver.backend.dialect import FAST, entry, kernel, null
from strategy.solver.kernels import shares
from strategy.solver.kernels.arena import array_maker, new_ints, new_longs, new_shorts, record_maker
from strategy.solver.kernels.bounds import apply_formulas, own_cost
from strategy.solver.kernels.constants import COUNTING, INFINITE, PROBES, SHARES, WIN
from strategy.solver.kernels.cores import (
    add_cores,
    has_refuted,
    may_have_cores,
    new_cores,
    next_core,
    tight_size,
)
from strategy.solver.kernels.keys import set_key
from strategy.solver.kernels.layout import Cores, Node, Position, Positions, Search
from strategy.solver.kernels.memo import recall, remember
from strategy.solver.kernels.overflow import may_overflow, overflows
from strategy.solver.kernels.probes import probe
from strategy.solver.kernels.ratings import likely_total
from strategy.solver.kernels.scoring import score_each
from strategy.solver.kernels.scratch import Splitter
from strategy.solver.kernels.sieve import can_sift

_new_splitter, _new_node = record_maker(Splitter), record_maker(Node)
_new_positions, _no_position = array_maker(Positions), null(Position)
_no_cores = null(Cores)
_part_target = kernel(shares.part_target)
_DEAR_ROUNDS = 5  # With so many left, a search is dear beside asking the memo about every part.
_CLASS_BITS = 16
_LAST_CLASS = (1 << _CLASS_BITS) - 1


@kernel
def set_up_splitter(s: Search) -> None:
    arena, classes = s.arena, s.game.classes
    s.splitter = splitter = _new_splitter(arena)
    splitter.classes, splitter.sizes = new_shorts(arena, s.game.secrets), new_ints(arena, classes)
    splitter.occurring, splitter.keys = new_ints(arena, classes + 1), new_longs(arena, classes + 1)
    splitter.ends = new_ints(arena, classes)


@entry
def new_node(s: Search, position: Position) -> Node:
    """Return a node with room for the parts of the position."""
    node = _new_node(s.arena)
    node.position, node.panel = position, position.panel
    node.parts = _new_positions(s.arena, min(s.game.classes, position.size))
    node.members, node.cores = new_ints(s.arena, position.size), _no_cores()
    if may_have_cores(s, position):
        node.cores = new_cores(s, position, tight_size(s, position.rounds - 1))
    return node


@entry
def classify(s: Search, position: Position, guess: int) -> None:
    """Write the class of each candidate's score to the splitter."""
    score_each(s, guess, position.codes, position.size, s.splitter.classes)


@entry
def keep_part(s: Search, position: Position, guess: int, score: int) -> None:
    """Drop the candidates that do not give the guess this class of score."""
    classify(s, position, guess)
    codes, classes, kept = position.codes, s.splitter.classes, 0
    for index in range(position.size):
        codes[kept], kept = codes[index], kept + (classes[index] == score)
    position.size = kept


@kernel
def _list_parts(s: Search, node: Node) -> None:
    """Count the node's parts, and give the splitter the key of each."""
    splitter = s.splitter
    classes, sizes, occurring, count = splitter.classes, splitter.sizes, splitter.occurring, 0
    if s.counter.has_few_classes:
        for index in range(node.position.size):
            sizes[classes[index]] += 1
        for score in range(s.game.classes):
            occurring[count], count = score, count + (sizes[score] > 0)
    else:
        for index in range(node.position.size):
            score = classes[index]
            if not sizes[score]:
                occurring[count], count = score, count + 1
            sizes[score] += 1
    node.wins, parts = sizes[WIN], 0
    assert FAST or node.wins <= 1, "two secrets win"
    for index in range(count):
        score = occurring[index]
        splitter.keys[parts], sizes[score] = sizes[score] << _CLASS_BITS | _LAST_CLASS - score, 0
        parts += score != WIN
    node.part_count = parts


@entry
def split(s: Search, node: Node, guess: int) -> None:
    """Make the parts of a guess, other than the win, in the order in which to search them.

    For the total, small parts raise the bound most cheaply. Otherwise it is large ones that fail.
    """
    position, splitter = node.position, s.splitter
    classes, keys, ends = splitter.classes, splitter.keys, splitter.ends
    codes, members, small_first = position.codes, node.members, position.toll.is_total
    classify(s, position, guess)
    _list_parts(s, node)
    node.guess, node.hardest, ends[WIN], start, count = guess, 0, 0, node.wins, node.part_count
    for index in range(count):
        key, rank = keys[index], 0
        for other in range(count):
            rank += keys[other] > key
        part = node.parts[count - 1 - rank if small_first else rank]
        part.size, part.score = key >> _CLASS_BITS, _LAST_CLASS - (key & _LAST_CLASS)
        part.codes, part.lower, part.exact, part.has_key = members + start, 0, 0, 0
        part.rounds, part.toll, part.panel = position.rounds - 1, position.toll.later, node.panel
        part.reach, part.branches = position.reach, position.branches
        ends[part.score], start = start, start + part.size
    assert FAST or start == position.size, "the parts do not add up to the candidates"
    for index in range(position.size):
        score, code = classes[index], codes[index]
        end = ends[score]
        ends[score], members[end] = end + 1, code


@kernel
def recall_or_probe(s: Search, position: Position) -> None:
    """Ask the memo about a position, and if it knows nothing, probe."""
    set_key(s, position)
    probes = s.tactics.shortcuts & PROBES and s.tactics.shortcuts & COUNTING
    if recall(s, position) or not probes or can_sift(s, position):
        return
    if may_overflow(s, position):
        position.lower = INFINITE if overflows(s, position) else position.lower
    elif position.size <= s.counter.byte_limit:
        probe(s, position)
    else:
        return
    remember(s, position)


@kernel
def _list_cores(s: Search, node: Node) -> None:
    """List the cores of all parts, and find the part that is likeliest not to fit."""
    cores, most = node.cores, 0
    cores.count = cores.filled = cores.taken = 0
    for index in range(node.part_count):
        part = node.parts[index]
        hardness = add_cores(s, cores, part) if part.size >= cores.least_size else 0
        if hardness > most:
            node.hardest, most = index, hardness


@kernel
def bound_parts(s: Search, node: Node) -> None:
    """Bound the parts by floors, by formulas and by probes, until the guess is over budget.

    Where only the round limit counts, probes cannot add up: the hardest part is searched at once.
    """
    if node.cores:
        _list_cores(s, node)
    node.cost, node.turn = own_cost(node.position), node.hardest
    is_free = node.position.toll.is_free
    for index in range(node.part_count):
        part = node.parts[index]
        part.lower, part.exact = node.floors[part.size], part.size == 1
        node.cost += part.lower
    for sweep in range(1 if is_free and node.position.rounds < _DEAR_ROUNDS else 2):
        for index in range(node.part_count):
            if node.cost >= node.budget:
                return
            part = node.parts[index]
            if not part.exact:
                node.cost -= part.lower
                if sweep == 0:
                    apply_formulas(s, part)
                elif is_free:
                    set_key(s, part)
                    recall(s, part)
                else:
                    recall_or_probe(s, part)
                node.cost += part.lower


@kernel
def _promise(s: Search, part: Position) -> int:
    """Return a weight for how far a search is likely to raise the part's bound."""
    if part.exact:
        return 0
    if not part.toll.is_total:
        return part.size
    return max(likely_total(s, part.size) - part.lower, 0) + part.size // 8 + 1


@kernel
def next_part(s: Search, node: Node) -> Position:
    """Return the part to search next, with its target set; or none, if the guess is decided.

    Each part in turn is asked for its share of what is missing to the budget, so every pass either
    refutes the guess or makes a part exact.
    """
    node.cost, open_parts = own_cost(node.position), 0
    for index in range(node.part_count):
        node.cost += node.parts[index].lower
        open_parts += 1 - node.parts[index].exact
    if node.cores and has_refuted(node.cores):
        node.cost = INFINITE
    if node.cost >= node.budget or not open_parts or s.stop:
        return _no_position()
    if node.cores and node.cores.taken < node.cores.count:
        return next_core(s, node.cores)
    while node.turn == node.part_count or node.parts[node.turn].exact:
        node.turn = node.turn + 1 if node.turn < node.part_count else 0
    part = node.parts[node.turn]
    weight = weights = _promise(s, part)
    node.turn += 1
    for index in range(node.turn, node.part_count if s.tactics.shortcuts & SHARES else 0):
        weights += _promise(s, node.parts[index])
    part.target = _part_target(part.lower, node.budget, node.budget - node.cost, weight, weights)
    return part
