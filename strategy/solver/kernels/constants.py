"""The numbers that Python and the kernels agree on."""

INFINITE = 1 << 39  # the cost of a position that cannot be solved in the rounds left
UNLIMITED = 1 << 23  # rounds: more than any game has secrets
NEVER = 1 << 62  # more than any count
BYTE_MAX = 255  # the most candidates whose parts can be counted in bytes
WIN = 0  # the class of the winning score
SMALL = 16  # up to this size, a tree is also the shallowest of those with the least total
STORED_SCORES = 72 << 20  # the most bytes of scores that a panel stores
CODE_BITS = 22  # enough for the number of any code
CODE_MASK = (1 << CODE_BITS) - 1
MEMO_BUCKET = 4  # entries
PLAN_WORDS = 5  # a node of a plan: guess, round, score, wins, and the weight that it wins
FEW_CLASSES = 64  # Up to this many, the parts of a block of guesses are counted side by side.
FEW_SYMBOLS = 32  # Up to this many, a panel keeps a row for each symbol.
NO_GUESS = -1
WANTS_HELP = 2  # what a step returns, in place of 1, if `help_sweep` can speed up the next
NOT_COMPARED = -1  # the rounds that a guess gives away, if there was no time to tell
ODDS_BITS = 24  # the binary places of the chance that a walk takes a move
PLAY_HEAD = 3  # the words before a play's secrets and weights by round: guess, proven, worst case

# The feedbacks, in the order of `game.feedback.FEEDBACKS`.
BULLS_AND_COWS, EACH_PLACE_ALONE, BULLS, MATCHES, MARKS = range(5)

# What a guess is rated by: as the search does, or as a greedy method does.
BY_LIKELY_TOTAL, BY_LARGEST_PART, BY_SQUARES, BY_ENTROPY, BY_PARTS, BY_CODE = range(6)

# The shortcuts. None changes a result, and the tests switch each of them off to show it.
SYMMETRY, SHARED_KEYS, MEMO, FORMULAS, COUNTING, PROBES, SHARES, NARROWING, CORES, ANAGRAMS = (
    1 << bit for bit in range(10)
)
ALL_SHORTCUTS = 1023
