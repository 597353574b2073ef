"""What a player should know beside the advice."""

from strategy.advice.adviser import Adviser
from strategy.advice.choices import Advice
from strategy.command_lines import WordFiles, build_command
from strategy.game.rules import HAS_BLANK, Rules
from strategy.game.scores import History
from strategy.messages import counted


def illegal_guesses(history: History, rules: Rules) -> list[str]:
    """Return a remark on each guess that the rules do not allow."""
    return [
        f"{rules.spelt(guess)} {fault}, so it is not a legal code; its score still counts"
        for guess, _ in history
        if (fault := rules.guess_fault(guess)) not in (None, HAS_BLANK)
    ]


def missing_table(advice: Advice, adviser: Adviser, word_files: WordFiles) -> list[str]:
    """Return how to build a table, if the game has none and the search fell short of a proof."""
    if adviser.tables or advice.optimal:
        return []
    command = build_command(adviser.rules, word_files=word_files)
    return [f"This game has no table; build one with: {command}"]


def cautions(advice: Advice, adviser: Adviser) -> list[str]:
    """Return what the advice cannot promise."""
    if advice.solved or advice.keeps_bound or advice.rounds_left:
        return unfinished_ranking(advice)
    return [*_lost_bound(advice, adviser), *unfinished_ranking(advice)]


def unfinished_ranking(advice: Advice) -> list[str]:
    if advice.ranking_proven or not advice.alternatives:
        return []
    return ["The time ran out before the ranking was proven, so other guesses may belong in it"]


def _lost_bound(advice: Advice, adviser: Adviser) -> list[str]:
    last = len(advice.history) + advice.worst_case
    if (safer := advice.safer) is not None:
        price = (safer.total - advice.total) / advice.candidates
        guess, other = map(advice.rules.spelt, (advice.guess, safer.guess))
        return [
            f"{guess} keeps to the average stated before, and may reach round {last}; "
            f"{other} makes sure of {adviser.bound} rounds, for {price:.3f} more on average"
        ]
    promise = counted(adviser.bound or 0, "round")
    if adviser.stakes(0).rounds != adviser.bound:
        return [f"off its tree, the table's objective may take the game to round {last}"]
    if not advice.optimal:
        return [f"no way to keep to {promise} was found: the game may reach round {last}"]
    return [f"{promise} can no longer be promised: the game may reach round {last}"]


def winning_chance(advice: Advice) -> str:
    """Return whether the guess could be the secret, and if not, why it is played."""
    if advice.could_win:
        return "yes, it is the secret" if advice.candidates == 1 else "yes, it is a candidate"
    if advice.worst_case == 2:
        left = advice.remaining()
        if all(len(advice.rules.scorer.split(candidate, left)) < len(left) for candidate in left):
            return (
                f"no, but it tells all {len(left)} apart, so the game ends in 2 rounds; "
                "guessing a candidate may take 3"
            )
    if advice.optimal:
        return "no, but it reveals so much that no candidate does better"
    return "no, it is played for what it reveals"
