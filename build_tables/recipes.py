"""The shipped tables, as data. Each recipe gives the same bytes every time."""

from strategy.game.games import GAMES
from strategy.game.rules import DIGITS, Rules
from strategy.tables.stored import Recipe

EXACT, AVERAGE, MINIMAX = Recipe(), Recipe(objective="average"), Recipe("minimax")
LAST_ROUND = Recipe(objective="last-round")
EQUILIBRIUM = Recipe(objective="equilibrium")
WIDE_BEAM = Recipe("beam", "average", 7, width=32)


def _pegs(length: int, colours: int) -> Rules:
    return Rules.of(length, DIGITS if colours == 10 else DIGITS[1 : colours + 1], repeats=True)


STANDARD = [
    *(
        (rules, EXACT)
        for name, rules in GAMES.items()
        if name not in ("super-mastermind", "primel", "wordle")
    ),
    (GAMES["mastermind"], EQUILIBRIUM),
    (GAMES["bulls-and-cows"], MINIMAX),
    (GAMES["mastermind"], MINIMAX),
    (GAMES["mastermind"], AVERAGE),
]

RECORDS = [
    *((_pegs(4, colours), EXACT) for colours in (7, 8, 9, 10)),
    *((_pegs(*size), EXACT) for size in ((5, 5), (5, 6), (5, 7), (6, 4))),
    *((_pegs(*size), AVERAGE) for size in ((4, 8), (4, 10), (5, 5), (5, 7), (6, 4))),
    (GAMES["no-leading-zero"], EQUILIBRIUM),
    *((_pegs(4, colours), EQUILIBRIUM) for colours in (7, 8)),
    (GAMES["mastermind"], LAST_ROUND),
    (GAMES["bulls-and-cows"], LAST_ROUND),
    (Rules.of(4, DIGITS, guess_repeats=True), EXACT),
    (Rules.of(4, DIGITS, leading_zero=False, guess_leading_zero=True), EXACT),
    (GAMES["primel"], EXACT),
    (GAMES["primel"], AVERAGE),
    (GAMES["wordle"], Recipe("beam", "average", 6, "slate", width=16, prove_up_to=1000)),
    # In hard mode, no beam finds every secret in 6 rounds. Its costs need some last round.
    (
        GAMES["wordle"].in_hard_mode(),
        Recipe("beam", "wins", 12, "least", width=16, within=6, prove_up_to=150),
    ),
    # The best reply to the default table, which finds so many secrets in each round.
    (GAMES["bulls-and-cows"], Recipe(objective="race", opponent=(1, 7, 64, 683, 2449, 1762, 74))),
    (
        Rules.of(5, DIGITS),
        Recipe("beam", width=16, prove_up_to=450, prove_at_least=165_500, prove_worst_case=True),
    ),
    (Rules.of(6, DIGITS), Recipe("beam", width=4, prove_up_to=100)),
    (GAMES["super-mastermind"], WIDE_BEAM._replace(first_guess="11223", prove_up_to=400)),
    (
        GAMES["super-mastermind"],
        WIDE_BEAM._replace(first_guess="11234", prove_up_to=5196, prove_at_least=171_500),
    ),
]
