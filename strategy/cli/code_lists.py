"""Lists of candidates, of parts and of ranked guesses."""

from collections.abc import Sequence

from strategy.advice.choices import FEW, Advice
from strategy.cli.colour import DIM, bar, paint, paint_score
from strategy.cli.remarks import winning_chance
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore
from strategy.messages import counted

_WIDTH = 78


def show_lists(advice: Advice, with_candidates: bool) -> None:
    """Print the lists that go below the advice."""
    if advice.parts:
        print()
        show_parts(advice.guess, advice.parts, advice.rules)
    if with_candidates and not advice.solved:
        print("\nCandidates:")
        show_codes(advice.remaining(), advice.rules)
    if advice.alternatives:
        print("\nBest guesses, one of each kind:")
        show_ranking(advice)


def show_parts(guess: str, sizes: dict[AnyScore, int], rules: Rules) -> None:
    """Print how many candidates give the guess each score, with a bar."""
    most, candidates = max(sizes.values()), counted(sum(sizes.values()), "candidate")
    print(f"{rules.spelt(guess)} splits {candidates} into {counted(len(sizes), 'part')}:")
    for score, size in sizes.items():
        drawn = bar(size, most) + "  the win" * (score == rules.scorer.win)
        print(f"  {paint_score(score, rules.scorer)}  {size:{len(f'{most:,}')},}  {drawn}")


def chance(advice: Advice) -> str:
    """Return the chance to win in the rounds left or in the race; nothing if neither counts."""
    if advice.win_rate is not None:
        return f"{advice.win_rate:.2%} to win the race, with a draw as half"
    if advice.wins is None or advice.rounds_left is None:
        return ""
    found = f"{advice.wins:,} of {advice.candidates:,}"
    rounds = counted(advice.rounds_left, "round")
    return f"finds {found} within {rounds} ({100 * advice.wins // advice.candidates}%)"


def show_outlook(advice: Advice) -> None:
    """Print the short account that goes below a suggestion in a dialogue."""
    left = counted(advice.candidates, "candidate")
    if advice.candidates == 1:
        print("  It is the only candidate.")
        return
    if advice.candidates <= FEW:
        rules = advice.rules
        left += f" ({(', ' if rules.colours else ' ').join(map(rules.spelt, advice.remaining()))})"
    rounds = f"{advice.worst_case} rounds to go at worst, {advice.average:.2f} on average"
    print(f"  {left}; {rounds}{'' if advice.optimal else '; unproven'}")
    if advice.win_rate is not None or advice.worst_case > (advice.rounds_left or advice.worst_case):
        print(f"  Chance: {chance(advice)}.")
    if not advice.could_win:
        print(f"  Could it win? {winning_chance(advice).capitalize()}.")


def show_codes(codes: Sequence[str], rules: Rules) -> None:
    """Print codes side by side, or one a line if they are spelt in colours."""
    per_line = 1 if rules.colours else _WIDTH // (rules.length + 1)
    for start in range(0, len(codes), per_line):
        print("  " + " ".join(map(rules.spelt, codes[start : start + per_line])))


def code_width(rules: Rules) -> int:
    """Return the width of a column that holds any code, and the heading "guess"."""
    return max(5, *(len(rules.spelt(symbol * rules.length)) for symbol in rules.symbols))


def show_ranking(advice: Advice) -> None:
    """Print the alternatives, with what each costs."""
    width = code_width(advice.rules)
    print(paint(f"  {'guess':{width}}  average      total  worst case", DIM))
    for choice in advice.alternatives:
        remarks = {
            f"finds {choice.wins or 0:,}": choice.wins is not None,
            f"wins {choice.win_rate or 0:.2%}": choice.win_rate is not None,
            "could win": choice.could_win,
            "past the table's worst case": not choice.keeps_bound,
            "unproven": not choice.optimal,
        }
        line = (
            f"  {advice.rules.spelt(choice.guess):{width}}  "
            f"{choice.total / advice.candidates:7.3f}  "
            f"{choice.total:9,}  {choice.worst_case:10}  "
        )
        print((line + ", ".join(words for words, holds in remarks.items() if holds)).rstrip())
