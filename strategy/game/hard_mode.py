"""Hard mode, stated plainly. `verify` judges the kernels' own reading of it by this one."""

from strategy.game.scores import History


def breach(guess: str, history: History) -> str | None:
    """Return why hard mode forbids a guess, worded to follow it in a sentence, or None.

    A guess keeps each `g` in its place, and holds each symbol at least as often as any one earlier
    guess had it marked `g` or `y`. It may repeat what is known to be wrong.
    """
    for earlier, score in history:
        marked = ""
        for place, (symbol, mark) in enumerate(zip(earlier, str(score), strict=True)):
            if mark == "g" and guess[place] != symbol:
                return f"breaks hard mode: place {place + 1} must be {symbol}"
            if mark in "gy":
                marked += symbol
        for symbol in marked:
            if guess.count(symbol) < (copies := marked.count(symbol)):
                times = {1: "", 2: " twice"}.get(copies, f" {copies} times")
                return f"breaks hard mode: it must hold {symbol}{times}"
    return None
