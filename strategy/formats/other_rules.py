"""Telling which rules a tree was made for, when it fails under those that were named."""

from strategy.command_lines import rules_options
from strategy.errors import LimitError, RulesError
from strategy.formats import paths
from strategy.formats.draft import Draft
from strategy.game.feedback import FEEDBACKS
from strategy.game.rules import Rules

_WORTH_REREADING = 20_000  # secrets


def other_game(draft: Draft) -> str | None:
    """Return the options to pass, if the file's codes are exactly those of another game."""
    codes = set(draft.spellings)
    length = max(map(len, codes), default=0)
    if all(code.isdigit() for code in codes) and any("0" in code for code in codes):
        codes = {code.zfill(length) for code in codes}
    symbols = sorted(set("".join(codes)))
    repeats = any(len(set(code)) < length for code in codes)
    leading_zero = "0" not in symbols or any(code[0] == "0" for code in codes)
    try:
        rules = Rules.of(length, symbols, repeats, leading_zero, feedback=draft.rules.feedback)
        rules.check_limits()
    except (RulesError, LimitError):
        return None
    same_game = rules.classic.shape == draft.rules.classic.shape and all(draft.spellings.values())
    if same_game or len(codes) < 2 or rules.secrets != len(codes):
        return None
    return f"its codes are those of another game: try {rules_options(rules)}"


def other_play(text: str, draft: Draft) -> str | None:
    """Return the options to add, if the paths are sound with other feedback or wider guesses."""
    own = wider = draft.rules
    if not draft.problems or own.secrets > _WORTH_REREADING:
        return None
    options = ""
    if illegal := [code for code, legal in draft.spellings.items() if legal is None]:
        if own.words:
            return "if it guesses words that cannot be the secret, name them with --guess-words"
        wider = own._replace(
            guess_repeats=own.guess_repeats or any(len(set(c)) < len(c) for c in illegal),
            guess_leading_zero=own.guess_leading_zero or any(c[0] == "0" for c in illegal),
        ).checked()
        options += " --guess-repeats" * (wider.guess_repeats != own.guess_repeats)
        options += " --guess-leading-zero" * (wider.guess_leading_zero != own.guess_leading_zero)
    for feedback in dict.fromkeys([own.feedback, *FEEDBACKS]):
        rules = wider._replace(feedback=feedback)
        try:
            sound = rules != own and not paths.read(text, rules).problems
        except LimitError:
            continue
        if sound:
            options += f" --feedback {feedback}" * (feedback != own.feedback)
            return f"it is sound under other rules: add{options}"
    return None
