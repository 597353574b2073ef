"""Splitting a position into the parts of a guess."""

from strategy.solver.backend.dialect import FAST, entry, kernel, null
from strategy.solver.backend.records import Bytes, Ints
from strategy.solver.kernels.arena import array_maker, new_ints, new_longs, new_shorts, record_maker
from strategy.solver.kernels.bounds import weight_of
from strategy.solver.kernels.constants import WIN
from strategy.solver.kernels.cores import may_have_cores, new_cores, tight_size
from strategy.solver.kernels.hard_mode import add_demands, legal_panel
from strategy.solver.kernels.layout import Cores, Node, Position, Positions, Search
from strategy.solver.kernels.scoring import score_each
from strategy.solver.kernels.scratch import Splitter

_new_splitter, _new_node = record_maker(Splitter), record_maker(Node)
_new_positions, _no_cores = array_maker(Positions), null(Cores)
_LOPSIDED_SYMBOLS = 12  # for each place; with more, most candidates give a guess the same score
_CLASS_BITS = 16
_LAST_CLASS = (1 << _CLASS_BITS) - 1


@kernel
def set_up_splitter(s: Search) -> None:
    arena, classes = s.arena, s.game.classes + 1  # and one that no score has
    s.splitter = splitter = _new_splitter(arena)
    splitter.classes, splitter.keys = new_shorts(arena, s.game.secrets), new_longs(arena, classes)
    splitter.sizes, splitter.ends = new_ints(arena, classes), new_ints(arena, classes)
    splitter.occurring, splitter.seen = new_ints(arena, classes), new_longs(arena, classes)


@kernel
def node_with(s: Search, position: Position, members: Ints) -> Node:
    """Return a node that keeps the codes of its parts in `members`."""
    node = _new_node(s.arena)
    node.position, node.panel = position, legal_panel(s, position)
    node.parts = _new_positions(s.arena, min(s.game.classes, position.size))
    node.members, node.cores = members, _no_cores()
    if may_have_cores(s, position):
        node.cores = new_cores(s, position, tight_size(s, position.rounds - 1))
    return node


@entry
def new_node(s: Search, position: Position) -> Node:
    """Return a node with room for the parts of the position."""
    return node_with(s, position, new_ints(s.arena, position.size))


@kernel
def _usual_class(s: Search, position: Position) -> int:
    """Return the class that most candidates are likely to have, or one that none has.

    Its counter is kept in a register: in memory, each step would wait for the one before.
    """
    is_lopsided = s.game.symbols > _LOPSIDED_SYMBOLS * s.game.length
    return s.splitter.classes[position.size >> 1] if is_lopsided else s.game.classes


@kernel
def _list_parts(s: Search, node: Node) -> None:
    """Count the node's parts, and give the splitter the key of each."""
    splitter = s.splitter
    classes, sizes, occurring, count = splitter.classes, splitter.sizes, splitter.occurring, 0
    if s.counter.has_few_classes:
        usual, usual_size = _usual_class(s, node.position), node.position.size
        for index in range(node.position.size):
            if classes[index] != usual:
                sizes[classes[index]] += 1
                usual_size -= 1
        sizes[usual] = usual_size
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


@kernel
def _move_members(s: Search, node: Node) -> None:
    """Copy each candidate to the end of its part."""
    classes, ends, members = s.splitter.classes, s.splitter.ends, node.members
    codes, usual = node.position.codes, _usual_class(s, node.position)
    usual_end = ends[usual]
    for index in range(node.position.size):
        score, code = classes[index], codes[index]
        if score == usual:
            members[usual_end] = code
            usual_end += 1
        else:
            end = ends[score]
            ends[score], members[end] = end + 1, code


@kernel
def split_by_classes(s: Search, node: Node, guess: Bytes) -> None:
    """Make a part for each class in the splitter but the win, in the order in which to search them.

    For the total, small parts raise the bound most cheaply. Otherwise it is large ones that fail.
    """
    position, splitter = node.position, s.splitter
    keys, ends = splitter.keys, splitter.ends
    members, small_first = node.members, position.toll.is_total
    _list_parts(s, node)
    node.hardest, ends[WIN], start, count = 0, 0, node.wins, node.part_count
    for index in range(count):
        key, rank = keys[index], 0
        for other in range(count):
            rank += keys[other] > key
        part = node.parts[count - 1 - rank if small_first else rank]
        part.size, its_class = key >> _CLASS_BITS, _LAST_CLASS - (key & _LAST_CLASS)
        part.score = s.game.score_of[its_class]
        part.codes, part.lower, part.exact, part.has_key = members + start, 0, 0, 0
        part.rounds, part.toll, part.panel = position.rounds - 1, position.toll.later, node.panel
        part.reach, part.branches = position.reach, position.branches
        part.weight, part.exact_places, part.held_places = part.size, 0, 0
        ends[its_class], start = start, start + part.size
    assert FAST or start == position.size, "the parts do not add up to the candidates"
    _move_members(s, node)
    for index in range(count if s.game.is_weighted or s.game.hard_mode else 0):
        part = node.parts[index]
        part.weight = weight_of(s, part.codes, part.size)
        if s.game.hard_mode and part.size > 1:
            add_demands(s, position, part, guess, part.score)


@entry
def split(s: Search, node: Node, guess: int) -> None:
    """Make the parts of a guess."""
    node.guess = guess
    score_each(s, guess, node.position.codes, node.position.size, s.splitter.classes)
    split_by_classes(s, node, s.game.digits + guess * s.game.length)
