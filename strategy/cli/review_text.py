"""The grades of a played game, as `review` and `play` print them."""

from strategy.advice.adviser import Adviser
from strategy.advice.grading import Grade, Review, grades
from strategy.cli.advice_text import code_width
from strategy.cli.colour import DIM, GREEN, RED, YELLOW, paint, paint_score
from strategy.game.hard_mode import breach
from strategy.game.rules import MAX_SECRETS
from strategy.game.scores import History, PartialScore
from strategy.messages import Estimate, counted, exact

_COSTLY = 0.25  # rounds given away, from which a guess is shown in red


def show_review(adviser: Adviser, history: History) -> None:
    """Print a line for each round as it is graded, and then the sum."""
    scorer, spelt, graded = adviser.rules.scorer, adviser.rules.spelt, Review(adviser.rules, [])
    width, score_width = code_width(adviser.rules), max(5, len(str(scorer.win)))
    half = 7 if adviser.rules.is_listed else 21  # of the column of candidates
    room = 8 if adviser.rules.is_listed else half  # for the expected ones
    for number, grade in enumerate(grades(adviser, history), 1):
        if number == 1:
            heads = (
                f"round  {'guess':{width}}  {'score':{score_width}}  {'candidates':^{2 * half + 4}}"
            )
            print(paint(f"{heads}  {'expected':>{room}}  {'best':{width}}  gave away", DIM))
        best = "?" if grade.lost is None else spelt(grade.best.guess)
        is_estimate = exact(grade.before) is None or grade.before > MAX_SECRETS
        expected = f"{Estimate(grade.expected)}" if is_estimate else f"{grade.expected:,.1f}"
        print(
            f"{number:5}  {spelt(grade.played.guess):{width}}  "
            f"{paint_score(grade.score, scorer, score_width)}  "
            f"{f'{grade.before:,}':>{half}} -> {f'{grade.after:,}':{half}}  "
            f"{expected:>{room}}  {best:{width}}  "
            f"{_verdict(grade, adviser, history[: number - 1])}",
            flush=True,
        )
        graded.append(grade)
    lost = graded.rounds_lost
    ending = "Solved in" if graded.solved else "Not solved after"
    judgement = f"{lost:.3f} rounds were given away" if lost else "nothing was given away"
    if not all(grade.proven for grade in graded):
        judgement += ", as far as the time allowed to tell"
    print(f"{ending} {counted(len(graded), 'round')}; {judgement}.")
    if (opening := graded[0]).lost is None or opening.best.total is None:
        return
    yardstick = "Best play" if opening.best.optimal else "The best play found"
    average = opening.best.weighted_average or opening.best.total / opening.before
    by_weight = ", by weight" * bool(adviser.rules.weights)
    print(f"{yardstick} takes {average:.3f} rounds on average{by_weight}.")


def _verdict(grade: Grade, adviser: Adviser, before: History) -> str:
    lost, played, best = grade.rounds_lost, grade.played, grade.best
    riskier = grade.proven and (played.worst_case or 0) > (best.worst_case or 0)
    loses_bound = played.optimal and best.keeps_bound and not played.keeps_bound
    if grade.lost is None:
        return f"{'?':>9}  no time to compare"
    told = not isinstance(grade.score, PartialScore)
    remarks = {
        "best": played.guess == best.guess and not lost,
        "learns nothing": told and exact(grade.before) == grade.after and not played.could_win,
        "breaks hard mode": adviser.rules.hard_mode and breach(played.guess, before),
        "not a candidate": adviser.consistent and not played.could_win,
        f"risks over {counted(adviser.bound or 0, 'round')}": loses_bound,
        "longer worst case": riskier and not loses_bound and not lost,
        "unproven": not grade.proven,
    }
    figure = paint(f"{lost:9.3f}", RED if lost >= _COSTLY else YELLOW if lost else GREEN)
    return f"{figure}  {', '.join(words for words, holds in remarks.items() if holds)}".rstrip()
