"""The options and commands that messages suggest, written so that a shell runs them as printed."""

from strategy.game.objectives import OBJECTIVES, Equilibrium
from strategy.game.rules import GAME_NAMES, Rules, games_like
from strategy.messages import quote

# The options that gave a game its words, each with its value. The rules do not tell those.
WordFiles = tuple[tuple[str, str], ...]
_SOURCES = ("--game", "--words", "--list", "--dictionary")  # of the secrets
_FILES = {"--words": "FILE", "--guess-words": "GUESS_FILE", "--weights": "WEIGHTS_FILE"}
_SOON_EXACT = {"bulls": 100, "matches": 100}  # secrets; where scores say little, search is slow
_OWN_STREAMS = ("/dev/fd/", "/dev/stdin", "/proc/")  # No later command can open these.


def rules_options(rules: Rules, word_files: WordFiles = ()) -> str:
    """Return the options that name the rules."""
    from strategy.game.symbols import without_ranges

    given = {
        option: _FILES.get(option, value) if value.startswith(_OWN_STREAMS) else value
        for option, value in word_files
    }
    is_own = "--game" in given and given["--game"].lower() not in GAME_NAMES  # the user's game
    shipped = {} if is_own else games_like(rules)
    named = (each for each in shipped.items() if _same_secrets(each[1], rules))
    name, game = next(named, (None, rules.classic))
    source = next((option for option in _SOURCES if option in given), "--words")
    needs_source = rules.words or (is_own and rules.weights and "--weights" not in given)
    if name:
        text = f"--game {name}"
    elif needs_source:
        text = f"{_option(source, given.get(source, 'FILE'))} --length {rules.length}"
    else:
        text = f"--length {rules.length} {_option('--symbols', without_ranges(rules.symbols))}"
        text += " --repeats" * rules.repeats + " --no-leading-zero" * (not rules.leading_zero)
    text += f" --feedback {rules.feedback}" * (is_own or rules.feedback != game.feedback)
    text += " --guess-repeats" * rules.guess_repeats
    text += " --guess-leading-zero" * rules.guess_leading_zero
    lacks = {
        "--guess-words": rules.guess_words != game.guess_words,
        "--weights": rules.weights != game.weights,
        "--without": False,
    }
    brings_its_own = needs_source and source in ("--game", "--dictionary")
    for option, is_lacking in lacks.items():
        if option in given or (is_lacking and not brings_its_own):
            text += f" {_option(option, given.get(option) or _FILES[option])}"
    return text + " --hard-mode" * rules.hard_mode


def build_command(
    rules: Rules,
    method: str | None = None,
    objective: str | None = None,
    word_files: WordFiles = (),
) -> str:
    """Return a command that builds a table for the rules, by default one that ends soon."""
    words = [rules_options(rules, word_files)]
    plain = not rules.words and rules.shape == rules.classic.shape
    soon_exact = 5_040 if plain else _SOON_EXACT.get(rules.feedback, 500)
    if objective == Equilibrium.name:  # It starts with beams by itself.
        words += ["--time-limit", "300"]
    elif method is None and rules.secrets > soon_exact:
        method = "beam" if objective or rules.secrets <= 50_000 else "entropy"
    if method not in (None, "exact"):
        words += ["--method", str(method)]
    if objective is not None:
        words += ["--objective", objective]
        words += ["--within", "ROUNDS"] * (OBJECTIVES[objective].parameter == "within")
    return " ".join(["build-tables", *words])


def _same_secrets(one: Rules, other: Rules) -> bool:
    return one.words == other.words if one.words else one.classic == other.classic


def _option(name: str, value: str) -> str:
    return f"{name}{'=' if value.startswith('-') else ' '}{quote(value)}"
