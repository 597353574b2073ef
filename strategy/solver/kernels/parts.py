"""Bounding the parts of a guess by ever dearer means, and choosing the one to search next."""

from strategy.solver.backend.dialect import kernel, null
from strategy.solver.kernels import shares
from strategy.solver.kernels.bounds import apply_formulas, floor_of_part, own_cost
from strategy.solver.kernels.capacity import may_overflow, overflows
from strategy.solver.kernels.constants import COUNTING, INFINITE, PROBES, SHARES
from strategy.solver.kernels.cores import add_cores, can_sift, has_refuted, next_core
from strategy.solver.kernels.hard_mode import legal_panel
from strategy.solver.kernels.layout import Node, Position, Search
from strategy.solver.kernels.memo import recall, remember, set_key
from strategy.solver.kernels.ratings import likely_total
from strategy.solver.kernels.survey import probe

_no_position = null(Position)
_part_target = kernel(shares.part_target)
_DEAR_ROUNDS = 5  # With so many left, a search is dear beside asking the memo about every part.


@kernel
def recall_or_probe(s: Search, position: Position) -> None:
    """Ask the memo about a position, and if it knows nothing, probe."""
    set_key(s, position)
    probes = s.tactics.shortcuts & PROBES and s.tactics.shortcuts & COUNTING
    if recall(s, position) or not probes or can_sift(s, position):
        return
    is_large = may_overflow(s, position)
    if not is_large and position.size > s.counter.byte_limit:
        return
    top, inherited = s.arena.top, position.panel
    position.panel = legal_panel(s, position)
    if not is_large:
        probe(s, position)
    elif overflows(s, position):
        position.lower = INFINITE
    s.arena.top, position.panel = top, inherited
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
        part.lower, part.exact = floor_of_part(s, node.floors, part), part.size == 1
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
    """Return a measure of how far a search is likely to raise the part's bound."""
    if part.exact:
        return 0
    if not part.toll.is_total:
        return part.size
    lower = part.lower * part.size // max(1, part.weight) if s.game.is_weighted else part.lower
    return max(likely_total(s, part.size) - lower, 0) + part.size // 8 + 1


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
    promise = promises = _promise(s, part)
    node.turn += 1
    for index in range(node.turn, node.part_count if s.tactics.shortcuts & SHARES else 0):
        promises += _promise(s, node.parts[index])
    part.target = _part_target(part.lower, node.budget, node.budget - node.cost, promise, promises)
    return part
