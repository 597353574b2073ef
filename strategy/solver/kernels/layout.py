"""The records of a search. Codes are numbered as guesses, in the rules' order, as are symbols.

A score is its number in a table. The search counts scores by class: their rank from the win down.
"""

from typing import Self

from strategy.solver.backend.records import Atomic, Bytes, Ints, Longs, Record, Shorts, Signal, Span
from strategy.solver.kernels.scratch import (
    Anagrams,
    Counter,
    Namer,
    Scorer,
    Splitter,
    Survey,
    Symmetries,
)


class Rules(Record):
    """A game as a host states it. This is the only record that a page fills in: ints, in order."""

    length: int
    symbols: int
    feedback: int
    words: int  # how many may be guessed, in a word list; and else 0
    repeats: int
    leading_zero: int
    guess_repeats: int
    guess_leading_zero: int
    hard_mode: int
    is_weighted: int


class Game(Record):
    """The rules, as tables."""

    guesses: int
    secrets: int  # the most that a position has
    length: int
    symbols: int
    digits: Bytes  # [code, place]
    is_weighted: int  # If not, every secret weighs 1.
    weights: Ints  # [code]
    hard_mode: int
    feedback: int
    classes: int
    scores: int  # how many of the classes can occur
    score_of: Shorts  # [class]
    class_by_matches: Bytes  # [LANES]: 16 entries, four times. A count's class is this entry,
    class_by_bulls: Bytes  # less this one
    symmetric: int  # whether renamings keep the guesses legal; not in a word list
    repeats: int  # whether a guess may
    fixed: int  # places and symbols below this number keep their names: 1 without a leading zero
    order_count: int
    orders: Bytes  # [order, place]: the reorderings of places to try


class Toll(Record):
    """What a unit of weight pays for a round that starts with it unfound.

    A cost is all that is paid. The total has a toll of 1 in every round, the last round's count in
    that round alone, and the question whether a tree fits in none. No toll is negative: to be found
    later is never cheaper.
    """

    amount: int
    later: Self  # that of the next round; the last toll is its own
    free_after: int  # how many rounds after this one have no toll
    is_total: int  # whether this and all later rounds have the toll 1
    is_free: int  # or the toll 0, so that only the round limit counts
    key: int  # a hash of this toll and all later ones


class Panel(Record):
    """A list of guesses laid out for vector work, perhaps with their scores stored."""

    count: int
    guesses: Ints  # [count], ascending
    features: Bytes  # [block, feature_rows, LANES]: each place's symbol; each symbol's use
    absent: int  # how many symbols were known to be absent when the list was made
    demands_key: int  # in hard mode, of the demands that all these guesses meet; or 0
    rows: int  # how many candidates have their scores stored
    row_of: Ints  # [code]
    scores: Bytes  # [block, row, plane, LANES]
    grouped: Self  # none, or the same guesses with one group of anagrams to a block, padded
    samples: Self  # a guess from each of those blocks
    group_panels: Self  # none, or a chain of shorter panels, each for one group of anagrams
    group: int  # which, if this is one of them


class Position(Record):
    """A set of candidates with its rounds left, and what is known of its cost."""

    size: int
    codes: Ints  # [size], the heaviest first, and then ascending
    weight: int  # of them all
    exact_places: int  # in hard mode, a bit for each place of the first that a guess must keep,
    held_places: int  # and for each whose symbol it must hold
    rounds: int
    toll: Toll  # of its first round
    panel: Panel  # holds a guess for every way to split the candidates
    reach: int  # no guess splits them into more parts than this, the win included
    branches: int  # nor into more than this, the win apart
    score: int  # that led here
    lower: int  # the cost is at least this
    exact: int  # and if this is set, no more
    has_key: int  # and so the memo was asked
    key_low: int
    key_high: int
    target: int  # the budget for its next search


class Positions(Span[Position]):
    item = Position


class Cores(Record):
    """Subsets that may well not fit in their rounds."""

    least_size: int
    count: int
    subsets: Positions  # [count]
    order: Ints  # [count]: their numbers, the largest first
    taken: int  # how many of that order
    filled: int
    members: Ints  # [filled]: their codes


class Option(Record):
    """A guess that waits to be tried."""

    rank: int  # its rating, and below that its code in CODE_BITS
    bound: int  # its counting bound


class Options(Span[Option]):
    item = Option


class Backlog(Record):
    """Guesses that join a node's queue one merit at a time, as most are never needed."""

    panel: Panel
    merits: Bytes  # [guess of the panel]
    merit: int  # the highest that is left
    least_merit: int
    bound: int  # of the guesses with `merit`
    unit: int  # what each merit less adds to it


class Node(Record):
    """A position being searched: the guesses still to try, and the parts of the current one."""

    position: Position
    panel: Panel
    budget: int  # only a guess that costs less is of interest
    floors: Longs  # [size + 1]: the least cost of a part of each size, if each weighs 1
    waiting: int
    queue: Options  # [waiting]: a heap, by rank
    backlog: Backlog  # none, if all guesses are in the queue
    refine_at: int  # the value of `Search.work` at which a better panel pays
    guess: int
    wins: int
    cost: int  # a lower bound for `guess`, and its cost once every part is exact
    part_count: int
    parts: Positions  # [part_count]
    members: Ints  # [size]: the codes of the parts
    hardest: int  # the part to search first
    turn: int  # the next part to search
    cores: Cores  # of the parts; none unless only the round limit counts


class Tactics(Record):
    """Which guesses are tried, and in what order."""

    consistent: int
    width: int  # of the beam; 0 for a complete search
    ranking: int
    spare_rounds: int  # by how many an earlier search of the same position had more, or 0
    shortcuts: int
    free: Toll  # the toll under which only the round limit counts
    total: Toll  # and the one whose cost is the total


class Ratings(Record):
    """What a part of each size adds to a guess's rating. The lowest rating is the best."""

    count: int
    logs: Longs  # [count]
    by_ranking: Longs  # [count]
    by_merit: Longs  # [count]: 2m - 1, which puts the guess with the most parts first


class MemoEntry(Record):
    """Processes share these without locks: one that a race or a kill has torn matches no key."""

    sealed_low: Atomic  # each half of the key, XOR the facts
    sealed_high: Atomic
    facts: Atomic


class MemoEntries(Span[MemoEntry]):
    item = MemoEntry


class Memo(Record):
    buckets: int
    entries: MemoEntries  # [bucket, MEMO_BUCKET]


class Arena(Record):
    """The memory from which everything else is taken. It is a stack: to free, set `top` back."""

    memory: Bytes
    size: int
    top: int


class Plan(Record):
    """The tree that is being written."""

    size: int
    words: Ints  # [size, PLAN_WORDS]


class Play(Record):
    """The first guess of a whole tree, and what that tree achieves."""

    guess: int
    is_proven: int  # No tree does better; in a ranking, none with this first guess.
    worst_case: int
    found: Ints  # [worst_case]: the secrets that are found in each round
    weights: Ints  # [worst_case]: their weight
    total: int  # weighted
    cost: int
    partition_key: int  # a hash of the guess's parts,
    sizes_key: int  # and one of their scores and sizes alone
    next: Self  # in the ranking


class Task(Record):
    """Some candidates that climb the ladder, and their best play so far."""

    position: Position  # Its rounds are lifted once it is proven that no tree keeps to them.
    opening: int  # a guess that the tree must start with, or NO_GUESS
    best: Play
    next: Self  # of those that climb together


class Climb(Record):
    """Tasks that take each rung of the ladder together."""

    tasks: Task
    rungs: int  # that all have finished
    totals: Longs  # [rungs]: the sum of their totals after each


class Opening(Record):
    """A first guess of a sweep."""

    lower: Atomic  # a bound on its cost
    claimed_for: Atomic  # the rounds of the last sweep in which a searcher took it


class Openings(Span[Opening]):
    item = Opening


class Sweep(Record):
    """What the searchers of one proof tell each other."""

    position: Position
    consistent: int
    rounds: int
    lower: int  # No guess costs less.
    budget: Atomic  # It falls to the cost of each tree that is found.
    openings: Openings  # [code]


class Question(Record):
    """What a host has asked of one position, and the answer so far."""

    task: Task  # the position itself
    rounds: int  # as they were asked for
    consistent: int
    top: int  # how many guesses to rank
    miss: int  # what a unit of weight pays for not being found within the rounds that count
    misses_alone: Toll  # the tolls of nothing else
    fewest_misses: int  # as proven; NEVER if a miss costs more than any total, so none is needed
    known: Play  # the best that a table has, or none
    ranking: Play  # no play itself: all that were found follow it, best first
    is_ranked: int  # whether the ranking is proven
    best: Climb  # of `task`
    others: Climb  # the likeliest other openings; or the parts of a guess that is graded
    sweep: Sweep  # none, unless the next step is a proof that other searchers can help with
    graded: Node  # split by that guess, or none
    graded_key: int  # the hash of its parts' scores and sizes


class Search(Record):
    """One searcher."""

    game: Game
    tactics: Tactics
    memo: Memo
    arena: Arena
    stop: Signal  # whether the kernels must return
    work: int  # guess and candidate pairs looked at
    panel: Panel  # of all guesses
    base: int  # the arena's top when the searcher was set up
    question: Question
    ratings: Ratings
    plan: Plan
    scorer: Scorer
    counter: Counter
    survey: Survey
    splitter: Splitter
    namer: Namer
    symmetries: Symmetries
    anagrams: Anagrams


class Constraints(Record):
    """What is known of a secret that is not looked for in a list."""

    length: int
    symbols: int
    copies: int  # the most of one symbol
    width: int  # bytes in a term: one for each constraint, in whole vectors
    by_place: Bytes  # [place, symbol, constraint]
    by_copy: Bytes  # [symbol, copy, constraint]
    bounds: Bytes  # [least or most, constraint]


class Listing(Record):
    """A depth-first search for the codes that keep to some constraints."""

    after_symbol: Bytes  # [symbol, copies left]: bounds outside which the rest cannot mend a sum
    after_place: Bytes  # [place]: likewise
    stock: Bytes  # [symbol]: the copies that may still be placed
    codes: Bytes  # [room + 1, place]
    room: int
    found: int
    steps: int  # that are left
    stop: Signal
