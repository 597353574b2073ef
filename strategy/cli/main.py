"""Picks the command, and imports only that one: a lookup must start fast."""

import gc
import sys

from strategy.cli.exits import DONE, guarded

# name: (module with `configure(parser)` and `run(args)`, summary)
COMMANDS = {
    "lookup": ("lookup", "the next best guess after a history"),
    "solve": ("solve", "play a secret out, round by round"),
    "score": ("score", "the score of a guess against a secret"),
    "assist": ("assist", "advise you in a game played elsewhere"),
    "play": ("play", "host a game for you"),
    "page": ("page", "open a page that advises and hosts games, for any phone too"),
    "review": ("review", "grade each guess of a played game"),
    "verify": ("verify", "replay every secret through a table or anyone's tree"),
    "check": ("check", "check the proof that no tree does better"),
    "tables": ("tables", "list and compare the tables at hand"),
    "export": ("export", "write a tree as text, a graph or a page to play from"),
    "import": ("importing", "check a tree and store it as a table"),
}


def main(argv: list[str] | None = None) -> int:
    """Run the `strategy` command and return its exit code."""
    if argv is not None:
        return guarded("strategy", _run, argv)
    # The process is ours and mostly imports, so a hunt for garbage, now or at exit, finds none.
    gc.set_threshold(100_000)
    code = guarded("strategy", _run, sys.argv[1:])
    gc.freeze()
    return code


def _run(argv: list[str]) -> int:
    if argv[:1] == ["help"]:
        argv = [*argv[1:], "--help"]
    at = next((at for at, word in enumerate(argv) if word in COMMANDS), None)
    if at is None or (at > 0 and not argv[0].startswith("-")):
        from strategy.cli import overview

        return overview.run(argv, {name: summary for name, (_, summary) in COMMANDS.items()})
    module, summary = COMMANDS[argv[at]]
    command = __import__(f"strategy.cli.commands.{module}", fromlist=["run"])
    words = argv[:at] + argv[at + 1 :]
    if module == "lookup" and not any(word.startswith("-") for word in words):
        return int(command.run(command.NoOptions(words)))
    from strategy.cli.arguments import Parser

    parser = Parser(f"strategy {argv[at]}", f"{summary[0].upper()}{summary[1:]}.")
    command.configure(parser)
    try:
        args = parser.read(words)
    except SystemExit:  # It has printed the help.
        return DONE
    code: int = command.run(args)
    return code
