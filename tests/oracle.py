"""A slow solver with no pruning, no symmetry and no kernels. It judges the fast one."""

from functools import cache

from strategy.game.feedback import scorer_for

NO_WAY = float("inf")


def split(guess, candidates):
    """Return the parts that a guess makes in bulls and cows."""
    return scorer_for("bulls-and-cows", len(guess)).split(guess, candidates)


def possible_scores(length):
    return scorer_for("bulls-and-cows", length).possible_scores()


def keeps_to(guess, earlier, marks):
    """Whether hard mode allows a guess after an earlier one got these marks."""
    marked = [symbol for symbol, mark in zip(earlier, marks, strict=True) if mark != "."]
    kept = all(
        new == old for new, old, mark in zip(guess, earlier, marks, strict=True) if mark == "g"
    )
    return kept and all(guess.count(symbol) >= marked.count(symbol) for symbol in marked)


def least_price(rules, candidates, rounds, price, consistent=False, first_guess=None, history=()):
    """Return the least sum of weight times `price(round)`, or None if no tree fits.

    A price is a tuple, whose first entry matters most. The history counts in hard mode.
    """
    split, weights = rules.scorer.split, dict(zip(rules.codes(), rules.weights, strict=False))

    @cache
    def legal_after(legal, guess, marks):
        return frozenset(each for each in legal if keeps_to(each, guess, marks))

    @cache
    def ways(secrets, legal):
        return {way(guess, secrets, legal) for guess in (secrets if consistent else legal)}

    def way(guess, secrets, legal):
        parts = [
            (tuple(part), legal_after(legal, guess, score) if rules.hard_mode else legal)
            for score, part in split(guess, secrets).items()
            if part != [guess]
        ]
        return weights.get(guess, 1) if guess in secrets else 0, frozenset(parts)

    @cache
    def best(secrets, legal, number):
        splitting = [w for w in ways(secrets, legal) if all(part != secrets for part, _ in w[1])]
        costs = (cost(*each, number) for each in splitting)
        return min((each for each in costs if each is not None), default=None)

    def cost(won, parts, number):
        if number > rounds:
            return None
        prices = [tuple(won * each for each in price(number))]
        prices += [best(*part, number + 1) for part in parts]
        return None if None in prices else tuple(map(sum, zip(*prices, strict=True)))

    legal = frozenset(rules.guessable.codes())
    for guess, marks in history if rules.hard_mode else ():
        legal = legal_after(legal, guess, marks)
    if first_guess is None:
        return best(tuple(candidates), legal, 1)
    return cost(*way(first_guess, tuple(candidates), legal), 1)


def least_cost(rules, candidates, rounds, measure="total", consistent=False, first_guess=None):
    """Return the least total, or the fewest secrets in the last round; NO_WAY if none fits."""

    def price(number):
        return (number if measure == "total" else int(number == rounds),)

    least = least_price(rules, candidates, rounds, price, consistent, first_guess)
    return NO_WAY if least is None else least[0]


def most_wins(rules, candidates, within, rounds=NO_WAY, **conditions):
    """Return the most secrets that are found within some rounds, and then the least total."""
    missed, total = least_price(rules, candidates, rounds, lambda n: (n > within, n), **conditions)
    return len(candidates) - missed, total


def best_win_rate(rules, candidates, opponent, played=0, **conditions):
    """Return the best chance in a race against one who finds so many secrets in each round."""

    def price(number):
        ours = played + number
        halves = (n * ((theirs < ours) + (theirs <= ours)) for theirs, n in enumerate(opponent, 1))
        return (sum(halves),)

    [lost] = least_price(rules, candidates, NO_WAY, price, **conditions)
    return 1 - lost / (2 * sum(opponent) * len(candidates))


def greedy_paths(rules, rating, consistent=False):
    """Return the guesses for each secret: the lowest rating, then a candidate, then the lowest."""
    codes, paths, split = list(rules.guessable.codes()), {}, rules.scorer.split

    def grow(secrets, path):
        def key(guess):
            return rating(
                [len(part) for part in split(guess, secrets).values()]
            ), guess not in secrets

        guess = min(secrets if consistent else codes, key=key)
        for part in split(guess, secrets).values():
            if part == [guess]:
                paths[guess] = [*path, guess]
            else:
                grow(part, [*path, guess])

    grow(list(rules.codes()), [])
    return paths


def only_round(number):
    """The tolls whose cost is the secrets that reach one round."""
    return (0,) * (number - 1) + (1, 0)
