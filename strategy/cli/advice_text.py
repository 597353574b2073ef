"""Advice in words, as `lookup` and the interactive commands print it."""

from strategy.advice.adviser import Adviser
from strategy.advice.choices import Advice
from strategy.cli.colour import BOLD, paint
from strategy.cli.remarks import winning_chance
from strategy.parsing.histories import write_history


def show_advice(advice: Advice, adviser: Adviser, listed: bool) -> None:
    """Print the guess, and a line for each thing that is known of it."""
    guess = paint(advice.rules.spelt(advice.guess), BOLD)
    facts = {"Rules": str(advice.rules), "History": write_history(advice.history, advice.rules)}
    if advice.solved:
        print(f"Solved: the secret is {guess}")
    else:
        print(f"Guess {guess}")
        facts["Candidates"] = f"{advice.candidates:,}"
        facts["Could win"] = winning_chance(advice)
        if advice.rounds_left or advice.win_rate is not None:
            from strategy.cli.code_lists import chance

            facts["Chance"] = chance(advice)
        facts["Rounds left"] = (
            f"{advice.worst_case} at worst, {advice.average:.3f} on average "
            f"(total {advice.total:,}), this guess included"
        )
        facts["Proof"] = _proof(advice, adviser)
    for label, fact in facts.items():
        if fact:
            print(f"  {label:<12} {fact}")
    if listed or advice.alternatives or advice.parts:
        from strategy.cli.code_lists import show_lists

        show_lists(advice, listed)


def _proof(advice: Advice, adviser: Adviser) -> str:
    """Return what is proven of this position. A table's own claims are about the opening."""
    if advice.optimal:
        among = " if only candidates are guessed" * advice.consistent
        how = "from the table" if advice.source == "table" else "by search"
        return f"proven optimal{among}, {how}"
    if advice.source == "table":
        stakes = adviser.stakes(len(advice.history), advice.rounds_left)
        stored = adviser.stored(advice.history, stakes)
        table = next(each.table for each in stored if each.play.guess == advice.guess)
        whole = not advice.history and advice.rounds_left == table.stakes(0).objective.within
        proof = table.proof if whole else "unproven for this position"
        return f"from the {table.recipe.method} table, {proof}"
    return f"unproven: the best found in {adviser.seconds:g} s; --time-limit allows more"
