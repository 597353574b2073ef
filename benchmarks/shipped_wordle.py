"""Follows `--game wordle` for each word of another list, in both modes. It keeps none of them."""

import argparse
from pathlib import Path
from time import monotonic

import strategy
from benchmarks.measure import heading, row


def follow(answers: list[str], allowed: set[str], hard_mode: bool) -> None:
    table = strategy.load("wordle", hard_mode=hard_mode)
    listed = [answer for answer in answers if not table.rules.fault(answer)]
    games = [[each.guess for each in table.solve(answer)] for answer in listed]
    row(
        "hard" if hard_mode else "normal",
        f"{len(games) / len(answers):.2%}",
        f"{sum(map(len, games)) / len(games):.3f}",
        f"{sum(len(game) <= 6 for game in games) / len(games):.2%}",
        f"{sum(not allowed.issuperset(game) for game in games) / len(games):.2%}",
    )


def leave_the_table(opening: str, hard_mode: bool) -> None:
    rules = strategy.load("wordle", hard_mode=hard_mode).rules
    scores = strategy.split(opening, [], rules).keys() - {rules.scorer.win}
    proven, longest = 0, 0.0
    for score in scores:
        start = monotonic()
        proven += strategy.lookup([(opening, score)], rules).optimal
        longest = max(longest, monotonic() - start)
    row("hard" if hard_mode else "normal", str(len(scores)), str(proven), f"{longest:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, help="the words to find")
    parser.add_argument("allowed", type=Path, help="the words that their game takes as guesses")
    parser.add_argument("--after", metavar="WORD", help="also advise after each score of this word")
    args = parser.parse_args()
    answers, allowed = (strategy.read_words(path, 5).words for path in (args.answers, args.allowed))
    heading("Mode", "In the list", "Average", "Within 6", "Meet a refused word")
    for hard_mode in (False, True):
        follow(list(answers), set(allowed), hard_mode)
    if args.after:
        heading("Mode", f"Scores of {args.after}", "Proven", "Longest wait")
        for hard_mode in (False, True):
            leave_the_table(args.after, hard_mode)


if __name__ == "__main__":
    main()
