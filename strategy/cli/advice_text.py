"""Advice in words: the guess, its lists of candidates, parts and rivals, and the cautions."""

from strategy.advice.adviser import Adviser
from strategy.advice.choices import CUT_SHORT, FEW, Advice
from strategy.cli.colour import BOLD, DIM, bar, paint, paint_score
from strategy.cli.console import NO, print_json
from strategy.command_lines import WordFiles, build_command
from strategy.errors import NoSecretFits
from strategy.game.doubt import DoubtedScore, wrong_scores_in
from strategy.game.rules import HAS_BLANK, Rules
from strategy.game.scores import AnyScore, History
from strategy.messages import Estimate, counted, exact
from strategy.parsing.histories import write_history

_WIDTH = 78
OUTSIDE_LIST = (
    "No listed secret fits, so the candidates are the other legal words; unless a score is wrong"
)


def show_advice(advice: Advice, adviser: Adviser, listed: bool) -> None:
    """Print the guess, and a line for each thing that is known of it."""
    guess = paint(advice.rules.spelt(advice.guess), BOLD)
    facts = {"Rules": str(advice.rules), "History": write_history(advice.history, advice.rules)}
    facts["Doubt"] = doubt_in(advice.history)
    if advice.solved:
        print(f"Solved: the secret is {guess}")
    else:
        print(f"Guess {guess}")
        facts["Candidates"] = "undecided" if advice.undecided else f"{advice.candidates_estimate:,}"
        facts["Could win"] = _could_win(advice)
        facts["Chance"] = _chance(advice)
        if advice.total is not None:
            facts["Rounds left"] = (
                f"{advice.worst_case} at worst, {advice.average:.3f} on average "
                f"(total {advice.total:,}), this guess included"
            )
        if advice.weighted_total is not None:
            facts["By weight"] = (
                f"{advice.weighted_average:.3f} on average (total {advice.weighted_total:,})"
            )
        facts["Proof"] = _proof(advice, adviser)
    for label, fact in facts.items():
        if fact:
            print(f"  {label:<12} {fact}")
    if advice.parts:
        print()
        show_parts(advice.guess, advice.parts, advice.part_chances, advice.rules)
    if listed and not advice.solved:
        print(f"\nCandidates:\n{candidates_text(adviser, advice.history)}")
    if advice.alternatives:
        print(f"\nBest guesses{', one of each kind' * advice.rules.is_listed}:")
        show_ranking(advice)


def doubt_in(history: History) -> str:
    """Return which scores may be wrong; nothing if all are sure."""
    rounds = [
        str(at) for at, (_, score) in enumerate(history, 1) if isinstance(score, DoubtedScore)
    ]
    among = "" if len(rounds) == len(history) else f", in round {' or '.join(rounds)}"
    wrong = wrong_scores_in(history)
    return f"up to {counted(wrong, 'score')} may be wrong{among}" if wrong else ""


def _proof(advice: Advice, adviser: Adviser) -> str:
    """Return what is proven of this position. A table's own claims are about the opening."""
    if advice.optimal:
        among = " if only candidates are guessed" * advice.consistent
        how = {"table": "from the table", "rule": "by the rule"}.get(advice.source, "by search")
        return f"proven optimal{among}, {how}"
    if advice.source == "table":
        stakes = adviser.stakes(len(advice.history), advice.rounds_left)
        stored = adviser.stored(advice.history, stakes)
        table = next(each.table for each in stored if each.play.guess == advice.guess)
        if table.mix:  # Its claims are about all its trees together, in any position.
            return f"from a tree of the mix, which is {table.proof}"
        whole = not advice.history and advice.rounds_left == table.stakes(0).objective.within
        proof = table.proof if whole else "unproven for this position"
        return f"from the {table.recipe.method} table, {proof}"
    if adviser.rule:
        return f"by the rule {adviser.rule.method}, unproven"
    if advice.source == "sample":
        return "unproven: the best of a sample of guesses; --time-limit allows a larger one"
    return f"unproven: the best found in {adviser.seconds:g} s; --time-limit allows more"


def show_parts(
    guess: str, sizes: dict[AnyScore, int], chances: dict[AnyScore, float] | None, rules: Rules
) -> None:
    """Print how many candidates give the guess each score, with a bar for its chance."""
    if not sizes:
        print("No candidate was found in the time allowed.")
        return
    most, count = max(sizes.values()), sum(sizes.values())
    candidates = counted(count if exact(most) else Estimate(count), "candidate")
    print(f"{rules.spelt(guess)} splits {candidates} into {counted(len(sizes), 'part')}:")
    for score, size in sizes.items():
        drawn = bar(size, most)
        if chances:
            drawn = f"{_percent(chances[score]):>6}  {bar(chances[score], max(chances.values()))}"
        drawn += "  the win" * (score == rules.scorer.win)
        print(f"  {paint_score(score, rules.scorer)}  {f'{size:,}':>{len(f'{most:,}')}}  {drawn}")


def _percent(chance: float) -> str:
    """Return a chance that reads as none or as sure only if it is."""
    if 0 < chance < 1 and not 0.001 <= chance <= 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}"


def _chance(advice: Advice) -> str:
    """Return the chance to win in the rounds left or in the race; nothing if neither counts."""
    if advice.win_rate is not None:
        return f"{advice.win_rate:.2%} to win the race, with a draw as half"
    if advice.wins is None or advice.rounds_left is None:
        return ""
    found = f"{advice.wins:,} of {advice.candidates:,}"
    rounds = counted(advice.rounds_left, "round")
    if advice.rules.weights:
        return f"finds {found} within {rounds} ({_percent(advice.win_chance or 0)} by weight)"
    return f"finds {found} within {rounds} ({100 * advice.wins // advice.candidates_estimate}%)"


def show_outlook(advice: Advice) -> None:
    """Print the short account that goes below a suggestion in a dialogue."""
    left = counted(advice.candidates_estimate, "candidate")
    if advice.candidates == 1:
        print(f"  It is {_only_listed(advice) or 'the only candidate'}.")
        return
    if advice.has_few:
        rules = advice.rules
        listed = [
            rules.spelt(code) + f" {_percent(chance)}" * bool(rules.weights)
            for code, chance in advice.chances().items()
        ]
        left += f" ({(', ' if rules.colours or rules.weights else ' ').join(listed)})"
    average = advice.weighted_average or advice.average
    if advice.undecided:
        left = "Undecided whether any secret fits"
    if worst_case := advice.worst_case or 0:
        left += f"; {worst_case} rounds to go at worst, {average:.2f} on average"
    print(f"  {left}{'' if advice.optimal else '; unproven'}")
    if advice.win_rate is not None or worst_case > (advice.rounds_left or worst_case):
        print(f"  Chance: {_chance(advice)}.")
    if not advice.could_win:
        print(f"  Could it win? {_could_win(advice).capitalize()}.")


def candidates_text(adviser: Adviser, history: History) -> str:
    """Return the candidates side by side, or one a line if they are spelt in colours.

    With weights, each has its chance.
    """
    from strategy.game.candidates import candidates_of, chances

    rules = adviser.rules
    codes = candidates_of(rules, history, adviser.seconds)
    cells = list(map(rules.spelt, codes))
    if rules.weight_unit:
        percents = map(_percent, chances(codes).values())
        cells = [f"{cell} {percent:>6}  " for cell, percent in zip(cells, percents, strict=True)]
    per_line = 1 if rules.colours else max(1, _WIDTH // (len(cells[0]) + 1))
    rows = (cells[start : start + per_line] for start in range(0, len(cells), per_line))
    return "\n".join("  " + " ".join(row).rstrip() for row in rows)


def code_width(rules: Rules) -> int:
    """Return the width of a column that holds any code, and the heading "guess"."""
    return max(5, *(len(rules.spelt(symbol * rules.length)) for symbol in rules.symbols))


def show_ranking(advice: Advice) -> None:
    """Print the alternatives, with what each costs."""
    width = code_width(advice.rules)
    weighted = "by weight  " * (advice.weighted_total is not None)
    print(paint(f"  {'guess':{width}}  {weighted}average      total  worst case", DIM))
    for choice in advice.alternatives:
        remarks = {
            f"finds {choice.wins or 0:,}": choice.wins is not None,
            f"{_percent(choice.win_chance or 0)} in time": weighted and choice.wins is not None,
            f"wins {choice.win_rate or 0:.2%}": choice.win_rate is not None,
            "could win": choice.could_win,
            "past the table's worst case": not choice.keeps_bound,
            "unproven": not choice.optimal,
        }
        costs = f"{'?':>7}  {'?':>9}  {'?':>10}  "
        if (average := advice.average_of(choice.total)) is not None:
            costs = f"{average:7.3f}  {choice.total:9,}  {choice.worst_case:10}  "
        line = (
            f"  {advice.rules.spelt(choice.guess):{width}}  "
            + f"{choice.weighted_average or 0:9.3f}  " * bool(weighted)
            + costs
        )
        print((line + ", ".join(words for words, holds in remarks.items() if holds)).rstrip())


def report_no_fit(answer: NoSecretFits, as_json: bool, notes: list[str]) -> int:
    """Print what could be wrong with the history, and return the exit code."""
    if as_json:
        print_json(answer.diagnosis.as_json(notes))
    else:
        print(answer)
        if wrong := answer.diagnosis.least_wrong_scores:
            print(f"To play on without a correction: --wrong-scores {wrong}")
    return NO


def illegal_guesses(history: History, rules: Rules) -> list[str]:
    """Return a remark on each guess that the rules do not allow. Doubted marks forbid none."""
    sure = [] if wrong_scores_in(history) else history
    return [
        f"{rules.spelt(guess)} {fault}, so it is not a legal code; its score still counts"
        for at, (guess, _) in enumerate(history)
        if (fault := rules.guess_fault(guess, sure[:at])) not in (None, HAS_BLANK)
    ]


def unshuffled_mix(adviser: Adviser) -> list[str]:
    if adviser.shuffle is None and adviser.table and adviser.table.mix:
        return ["This is one tree of the mix, as it is stored; --shuffle SEED plays the mix."]
    return []


def missing_table(advice: Advice, adviser: Adviser, word_files: WordFiles) -> list[str]:
    """Return how to build a table, if the game has none and the search fell short of a proof."""
    if adviser.tables or adviser.rule or advice.optimal or not adviser.rules.is_listed:
        return []
    command = build_command(adviser.rules, word_files=word_files)
    return [f"This game has no table; build one with: {command}"]


def cautions(advice: Advice, adviser: Adviser) -> list[str]:
    """Return what the advice cannot promise."""
    if advice.undecided:
        return ["Undecided whether any secret fits: the time ran out; --time-limit allows more"]
    remarks = [OUTSIDE_LIST] * (advice.outside_list and not advice.solved)
    if advice.cut_short:
        remarks.append(CUT_SHORT[advice.cut_short])
    elif not (advice.solved or advice.keeps_bound or advice.rounds_left):
        remarks += _lost_bound(advice, adviser)
    return remarks + unfinished_ranking(advice)


def unfinished_ranking(advice: Advice) -> list[str]:
    if advice.ranking_proven or not advice.alternatives:
        return []
    if not advice.rules.is_listed:
        return ["Only a sample of the guesses was ranked, so others may belong in the ranking"]
    return ["The time ran out before the ranking was proven, so other guesses may belong in it"]


def _lost_bound(advice: Advice, adviser: Adviser) -> list[str]:
    last = len(advice.history) + (advice.worst_case or 0)
    if (safer := advice.safer) is not None:
        price = ((safer.total or 0) - (advice.total or 0)) / advice.candidates_estimate
        if safer.weighted_average and advice.weighted_average:
            price = safer.weighted_average - advice.weighted_average
        guess, other = map(advice.rules.spelt, (advice.guess, safer.guess))
        return [
            f"{guess} keeps to the average stated before, and may reach round {last}; "
            f"{other} makes sure of {adviser.bound} rounds, for {price:.3f} more on average"
        ]
    if adviser.rule:
        return [f"the rule may take the game to round {last}"]
    promise = counted(adviser.bound or 0, "round")
    if adviser.stakes(0).rounds != adviser.bound:
        return [f"off its tree, the table's objective may take the game to round {last}"]
    if not advice.optimal:
        return [f"no way to keep to {promise} was found: the game may reach round {last}"]
    return [f"{promise} can no longer be promised: the game may reach round {last}"]


def _only_listed(advice: Advice) -> str:
    """Return what the last candidate is, if the secret may be some other legal word."""
    if not (others := advice.unlisted()):
        return ""
    shown = " ".join(map(advice.rules.spelt, others[:FEW])) + " ..." * (len(others) > FEW)
    return f"the only listed word that fits; outside the list: {shown}"


def _could_win(advice: Advice) -> str:
    """Return whether the guess could be the secret, and if not, why it is played."""
    if advice.candidates == 1:
        return f"yes, it is {_only_listed(advice) or 'the secret'}"
    if advice.could_win:
        return "yes, it is a candidate"
    if advice.undecided:
        return "no, but it comes nearest to fitting"
    if advice.worst_case == 2 and advice.source != "sample":
        left = advice.remaining()
        if all(len(advice.rules.scorer.split(candidate, left)) < len(left) for candidate in left):
            return (
                f"no, but it tells all {len(left)} apart, so the game ends in 2 rounds; "
                "guessing a candidate may take 3"
            )
    if advice.optimal:
        return "no, but it reveals so much that no candidate does better"
    return "no, it is played for what it reveals"
