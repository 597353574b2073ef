"""`contest`: the grammar of Code Golf's "Mastermind Strategy", as in {AB:{02:BA,10:AA}}."""

import re
from string import ascii_uppercase

from strategy.errors import InputError, LimitError
from strategy.formats.draft import Draft, Nested, UnknownFormat, check_depth, shown
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, Score
from strategy.tables.stored import StoredTable
from strategy.tables.tree import Subtree

MAX_LENGTH = 9
_TOKEN = re.compile(r"""[\s"']*+([{}:,]|[^{}:,\s"']+|\Z)""")
_CODE = re.compile(r"[^{}:,]+")
_SCORE = re.compile("[0-9]{2}")


def letters(rules: Rules) -> str:
    """Return the letters that stand for the symbols."""
    if rules.unweighted != rules.classic:
        raise InputError(
            "the contest format holds only bulls and cows, with no guesses but the secrets, "
            f"and this game is {rules}; use paths or json"
        )
    if len(rules.symbols) > len(ascii_uppercase) or rules.length > MAX_LENGTH:
        raise LimitError(
            f"the contest format holds at most {len(ascii_uppercase)} symbols and {MAX_LENGTH} "
            f"places, and this game has {len(rules.symbols)} and {rules.length}; use paths or json"
        )
    return ascii_uppercase[: len(rules.symbols)]


def write(table: StoredTable) -> str:
    """Return the tree on one line."""
    names = str.maketrans(table.rules.symbols, letters(table.rules))

    def written(node: Subtree) -> str:
        guess = node.guess.translate(names)
        branches = ",".join(
            f"{_two_digits(score)}:{written(child)}" for score, child in node.children().items()
        )
        return "{" + guess + ":{" + branches + "}}" if branches else guess

    return written(table.tree.root) + "\n"


def _two_digits(score: AnyScore) -> str:
    assert isinstance(score, Score)
    return f"{score.bulls}{score.cows}"


def read(text: str, rules: Rules) -> Draft:
    """Return the tree in the text, in the symbols of the rules."""
    draft = _LetteredDraft(rules)
    draft.check_size(text.count(":") - text.count("}") // 2, "nodes")
    parser = _Parser(text)
    root = parser.node(1)
    parser.expect("", "the end of the file")
    draft.root = draft.sound_part(root)
    return draft


class _LetteredDraft(Draft):
    """A draft whose codes are spelled in letters, whatever the game's symbols."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.letters = letters(rules)
        self.names = str.maketrans(self.letters, rules.symbols)
        if self.letters != rules.symbols:
            self.hint = f"the letters {self.letters} stand for {rules.symbols}"

    def fault(self, text: str) -> str:
        if stray := text.upper().strip(self.letters):
            reason = f"has {stray[0]!r}, which is not one of {self.letters}"
        else:
            reason = str(self.rules.fault(text.upper().translate(self.names)))
        return f"the code {shown(text)} {reason}"

    def _read(self, text: str) -> str | None:
        code = text.upper().translate(self.names)
        return None if text.upper().strip(self.letters) or self.rules.fault(code) else code


class _Parser:
    """Recursive descent, one token ahead. Spaces and quotes between tokens do not count."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _TOKEN.finditer(text)
        self.ahead = next(self.tokens)

    def node(self, rounds: int) -> Nested:
        check_depth(rounds, "the nesting")
        if not self.skip("{"):
            return Nested(self.take(_CODE, "a code or {"), [])
        node = Nested(self.take(_CODE, "a code"), [])
        self.expect(":", "a colon")
        self.expect("{", "{")
        while not self.skip("}"):
            score = Score(*map(int, self.take(_SCORE, "a score of two digits")))
            self.expect(":", "a colon")
            node.next.append((score, self.node(rounds + 1)))
            if self.ahead[1] != "}":
                self.expect(",", "a comma or }")
        self.expect("}", "}")
        return node

    def skip(self, token: str) -> bool:
        found = self.ahead[1] == token
        if found:
            self.ahead = next(self.tokens, self.ahead)
        return found

    def expect(self, token: str, wanted: str) -> None:
        if not self.skip(token):
            raise self.error(wanted)

    def take(self, pattern: re.Pattern[str], wanted: str) -> str:
        token = self.ahead[1]
        if not pattern.fullmatch(token):
            raise self.error(wanted)
        self.skip(token)
        return token

    def error(self, wanted: str) -> InputError:
        at = self.ahead.start(1)
        line, column = self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at)
        found = shown(self.ahead[1]) if self.ahead[1] else "the end of the file"
        started = self.text.count(":", 0, at) > 1 or not self.ahead[1]  # past its first branch
        kind = InputError if started else UnknownFormat
        return kind(f"line {line}, column {column}: expected {wanted}, but found {found}")
