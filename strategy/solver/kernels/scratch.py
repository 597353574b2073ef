"""The working memory of each step of the search. Each record is made and written by one module."""

from strategy.solver.backend.records import Bytes, Ints, Longs, Record, Shorts, Span


class Term(Record):
    """What one place of a secret adds to a score."""

    place: int
    symbol: int
    trait: int
    kind: int  # all three as one number


class Terms(Span[Term]):
    item = Term


class Scorer(Record):
    """Of `scoring`, with the tables that each feedback's kernels keep."""

    planes: int  # bytes in a class, each in a row of its own
    trait_count: int
    traits: Shorts  # [code, place]: what else than its symbol the place's term depends on
    term_count: int
    terms: Terms  # [term_count]: those of the listed secrets
    term_slots: Ints  # [kind]: the number of that term from 1, or 0
    terms_of: Ints  # [secret, place]: where each listed secret's terms lie in `term_values`
    term_values: Bytes  # [term, plane, LANES]
    feature_rows: int  # that a panel keeps for a block: with many symbols, only those of places
    all_features: Bytes  # [length + symbols, LANES]: room to work out the others
    has_masks: int  # whether a word has a bit for each place and symbol
    guess_masks: Longs  # [code, 2]: bits that count the bulls, then the matches
    secret_masks: Longs
    copies_in_guess: Bytes  # [symbol]: how often the guess at hand has it
    places_in_guess: Shorts  # [symbol]: a bit for each place where the guess at hand has it
    mark_values: Shorts  # [places in the guess, places in the secret]: what one symbol scores
    mark_tables: Bytes  # [places in the secret, 2, LANES]: the same for `look_up`, with one plane


class Counter(Record):
    """Of `counting`: the candidates at hand, and their parts for one block of guesses."""

    has_few_classes: int
    byte_limit: int  # up to this many candidates, a guess's parts can be numbered in a byte
    size: int
    offsets: Ints  # [size]: where each candidate's row lies among a block's
    is_weighted: int  # whether the next two count
    weights: Ints  # [size + 1]: of the candidates, and then 0
    shares: Ints  # [size]: the same on one scale for all positions, and never 0
    tile_rows: int
    tile: Bytes  # [tile_rows, plane, LANES]: scores computed on demand
    rows: Bytes  # the block's scores
    lane_counts: Bytes  # [LANES]: room to read a vector lane by lane
    histogram: Ints  # [class]: zeros between calls
    small_sizes: Bytes  # [class, LANES]: with few classes, for up to BYTE_MAX candidates
    large_sizes: Ints  # [class, LANES]: and for more


class Survey(Record):
    """Of `survey`: what its first pass found, and how the second turns that into bounds."""

    merits: Bytes  # [guess of the panel]: its parts, the win counted twice; or its group's bound
    top_block: int  # has a guess with the top merit
    groups: int  # the blocks of the panel if it is by groups, and else 0
    by_matches: Bytes  # [block of samples, matches, LANES]: how many candidates have so many
    most_merits: Bytes  # [group]: its bound, or 0 once its merits are measured
    overflows: Bytes  # [group]: the least penalty of its guesses for the sizes of their parts
    top_merit: int
    least_merit: int  # with less, a guess splits nothing or cannot meet the round limit
    least_bound: int  # of any guess; each point of a guess's penalty adds `unit`
    unit: int
    counts_merit: int  # whether falling short of the top merit is a penalty
    counts_sizes: int  # whether the next two can rule a guess out
    roomy_part: int  # each candidate past this many in a part is a penalty
    largest_part: int  # that may be left
    floors: Longs  # [size + 1]
    spared: Longs  # [guess of the panel]: with weights, the tolls that its merit stands for
    most_spared: int
    overflow_tolls: Longs  # [count]: the least that so many candidates past `roomy_part` pay


class Splitter(Record):
    """Of `splitting`."""

    classes: Shorts  # [candidate]: of its score
    sizes: Ints  # [class]: zeros between calls
    occurring: Ints  # [part]: its class
    keys: Longs  # [part]: its size and its class, to sort by
    ends: Ints  # [class]: where its next member goes
    seen: Longs  # [candidate] of a small set: a bit for each class that it has got


class Namer(Record):
    """Of `keys`: how the candidates use each place and symbol, and the names that follow."""

    own_names: Bytes  # 0, 1, 2, ...: the renaming that changes nothing
    cell_uses: Longs  # [place, symbol]
    cell_hashes: Longs  # [place, symbol]
    place_hashes: Longs  # [place]
    symbol_hashes: Longs  # [symbol]
    sort_keys: Longs  # [place or symbol]
    place_names: Bytes  # [place]
    symbol_names: Bytes  # [symbol]


class Symmetries(Record):
    """Of `symmetry`."""

    set_low: int  # the fingerprint of the set whose symmetries are sought
    set_high: int
    is_absent: Bytes  # [symbol]
    first_alike: Bytes  # [symbol]
    next_alike: Bytes  # [symbol]
    merges: Bytes  # [symbol]: whether the first alike one can stand for it, however often
    is_taken: Bytes  # [name]
    place_names: Bytes  # [place]: of the renaming on trial
    symbol_names: Bytes  # [symbol]


class Anagrams(Record):
    """Of `anagrams`."""

    count: int  # of the groups, some of which may be empty
    group_of: Ints  # [code]
    sizes: Ints  # [group]: zeros between calls
