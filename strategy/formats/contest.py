"""`contest`: the grammar of Code Golf's "Mastermind Strategy", as in {AB:{02:BA,10:AA}}."""

import re
from string import ascii_uppercase
from typing import Any

from strategy.errors import InputError, LimitError
from strategy.formats.draft import Draft, Nested, UnknownFormat, check_depth, shown
from strategy.game.rules import Rules
from strategy.game.scores import Score
from strategy.tables.stored import StoredTable
from strategy.tables.tree import Subtree

MAX_LENGTH = 9
_TOKEN = re.compile(r"""[\s"']*+([{}:,]|[^{}:,\s"']+|\Z)""")
_CODE = "[^{}:,]+"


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
        children: dict[Any, Subtree] = node.children()
        branches = ",".join(f"{it.bulls}{it.cows}:{written(children[it])}" for it in children)
        return "{" + guess + ":{" + branches + "}}" if branches else guess

    return written(table.tree.root) + "\n"


def read(text: str, rules: Rules) -> Draft:
    """Return the tree in the text, in the symbols of the rules."""
    draft = _LetteredDraft(rules)
    draft.check_size(text.count(":") - text.count("}") // 2, "nodes")
    parser = _Parser(text)
    root = parser.node(1)
    parser.take("", "the end of the file")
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
    """Recursive descent. Spaces and quotes between tokens do not count."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, _TOKEN.finditer(text)

    def node(self, rounds: int) -> Nested:
        check_depth(rounds, "the nesting")
        if (token := self.take(_CODE + "|{", "a code or {")) != "{":
            return Nested(token, [])
        node = Nested(self.take(_CODE, "a code"), [])
        self.take(":", "a colon")
        self.take("{", "{")
        while (token := self.take("[0-9]{2}|}", "a score of two digits")) != "}":
            self.take(":", "a colon")
            node.next.append((Score(*map(int, token)), self.node(rounds + 1)))
            if self.take(",|}", "a comma or }") == "}":
                break
        self.take("}", "}")
        return node

    def take(self, pattern: str, wanted: str) -> str:
        """Return the next token, or raise if it does not match."""
        found = next(self.tokens)
        token, at = found[1], found.start(1)
        if re.fullmatch(pattern, token):
            return token
        line, column = self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at)
        started = self.text.count(":", 0, at) > 1 or not token  # past its first branch
        what = shown(token) if token else "the end of the file"
        kind = InputError if started else UnknownFormat
        raise kind(f"line {line}, column {column}: expected {wanted}, but found {what}")
