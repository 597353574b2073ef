"""What each part of a guess is asked for."""

from build_tables.scheduling.subproblems import Subproblem, targets
from strategy.solver.kernels.constants import INFINITE


def parts_of(*sizes):
    return [Subproblem(((0, score),), size, size, 3 * size) for score, size in enumerate(sizes)]


def asked(parts, budget, bound_only=False):
    lower = sum(part.lower for part in parts)
    return {part.size: target for part, target in targets(parts, lower, budget, bound_only)}


def solve(part, cost):
    part.lower, part.exact, part.plan = cost, True, b"plan"


def test_large_parts_wait_for_small_ones_and_the_largest_gets_the_rest():
    parts = small, middle, _ = parts_of(10, 90, 100)
    assert asked(parts, 600 + 60) == {10: 30 + 20}
    solve(small, 34)
    assert asked(parts, 600 + 60) == {90: 270 + 28}
    solve(middle, 290)
    assert asked(parts, 600 + 60) == {100: 300 + 36}


def test_a_part_under_way_is_counted_on_for_its_share_by_size_alone():
    # The weights are 512, 1,000 and 1,728, so the first is expected to give 51 of the 324.
    assert asked(parts_of(64, 100, 144), 924 + 324) == {64: 192 + 108, 100: 300 + 137}


def test_what_a_part_could_not_give_is_shared_out_again():
    parts = first, second = parts_of(90, 100)
    assert asked(parts, 570 + 40) == {90: 290}
    first.lower = 290
    assert asked(parts, 570 + 40) == {100: 320}
    solve(second, 315)
    assert asked(parts, 570 + 40) == {90: 295}


def test_a_mere_bound_is_asked_of_all_parts_at_once_and_mostly_of_the_large():
    assert asked(parts_of(25, 100), 375 + 90, bound_only=True) == {25: 75 + 10, 100: 300 + 80}


def test_with_no_budget_every_part_is_solved_at_once():
    assert asked(parts_of(10, 100), INFINITE) == {10: INFINITE, 100: INFINITE}


def test_a_known_tree_under_the_budget_gives_each_part_its_cost():
    def known(budget):
        parts = parts_of(10, 100)
        parts[0].known_cost, parts[1].known_cost = 35, 340
        return asked(parts, budget)

    assert known(376) == {10: 36, 100: 341}
    assert known(375) == {10: 53}


def test_a_tighter_budget_lowers_the_open_targets_alike():
    parts = parts_of(100, 100)
    for budget, target in ((600 + 40, 320), (600 + 30, 315)):
        assert [asked for _, asked in targets(parts, 600, budget, False)] == [target] * 2
