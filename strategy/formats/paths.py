"""`paths`: a line of CSV a secret, with the guesses that find it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from strategy.errors import LimitError
from strategy.formats.draft import Branch, Draft, check_depth, shown
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore
from strategy.parsing.text import delimited
from strategy.tables.stored import StoredTable
from strategy.tables.verify import located

MAX_LINE = 20_000
_SAMPLE = 500  # lines, from which the format is told
_SEPARATOR = r"[,;|\s]"
_QUOTES = "\"'“”„‘’"
_THOUSANDS = r"\d{1,3}(?:[.'’\xa0\u202f]\d{3})+"
_FORMULA_STARTS = "=+-@＝＋－＠"  # A spreadsheet runs such a cell, quoted or not.
_GUARD = f"(?:'(?=[{re.escape(_FORMULA_STARTS)}]))?"


class Line(NamedTuple):
    """The guesses of one game, as they are written."""

    line: int
    cells: list[str]


def write(table: StoredTable) -> str:
    """Return the line of each secret, lowest secret first."""
    tree, lines = table.tree, {}
    played: list[str] = []
    for at, rounds in enumerate(tree.rounds):
        guess = tree.guess_at(at)
        played[rounds - 1 :] = [_as_cell(guess)]
        if tree.wins[at]:
            lines[guess] = ",".join(played) + "\n"
    return "".join(lines[secret] for secret in table.rules.codes() if secret in lines)


def read(text: str, rules: Rules) -> Draft:
    """Return the tree that the lines spell out. It has no root if they are not lines of codes."""
    draft = Draft(rules)
    lines = text.splitlines()
    draft.check_size(len(lines) - lines.count(""), "lines")
    rows = _without_titles(list(_rows(lines, rules)), draft)
    if _holds_codes(rows, draft):
        merge(rows, draft)
    return draft


def merge(rows: list[Line], draft: Draft) -> None:
    """Make the draft's tree of the games on these lines, and report the secrets without one."""
    merger = _Merger(draft)
    for row in rows:
        merger.add(row)
    draft.problems += [
        f"secret {secret} is missing: no line ends in it"
        for secret in draft.rules.codes()
        if secret not in merger.line_of
    ]


def is_other_format(text: str, rules: Rules) -> bool:
    """Return whether a text is nested, or lists scores or states, and so is not faulty paths."""
    lines = [line[:MAX_LINE] for line in text[: 10 * MAX_LINE].splitlines()[:_SAMPLE]]
    rows = [row.cells for row in _rows(lines, rules)]
    if "[" not in rules.symbols and any(line.count("[") > 2 for line in lines):
        return True
    openings = Counter(row[0] for row in rows).most_common(1)
    scratch, scores = Draft(rules), set(map(str, rules.scorer.possible_scores()))

    def is_codes(row: list[str]) -> bool:
        strange = [cell for cell in row if scratch.code(cell) is None]
        return not strange or (len({*map(len, row)}) == 1 and scores.isdisjoint(strange))

    scattered = len(rows) > 3 and 2 * openings[0][1] < len(rows)
    return scattered or 2 * sum(map(is_codes, rows)) < len(rows)


def _rows(lines: list[str], rules: Rules) -> Iterator[Line]:
    splitter = _CellReader(rules)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise LimitError(f"line {number} is past the limit of {MAX_LINE:,} characters")
        comment = line.lstrip().startswith("#") and "#" not in rules.symbols
        if not comment and (cells := splitter.cells(line)):
            yield Line(number, cells)


def _without_titles(rows: list[Line], draft: Draft) -> list[Line]:
    """Drop the lines above the first game. Most lines start with the opening; a title does not."""
    openings = Counter(row.cells[0] for row in rows).most_common(1)
    for at, row in enumerate(rows):
        if row.cells[0] == openings[0][0] or not _is_title(row.cells, draft.rules):
            if at:
                lines = f"line {rows[0].line}" if at == 1 else f"the lines above line {row.line}"
                draft.notes.append(f"took {lines} for a title: {shown(' '.join(rows[0].cells))}")
            return rows[at:]
    return []


def _is_title(cells: list[str], rules: Rules) -> bool:
    columns = [str(number) for number in range(len(cells) + 1)]
    if len(cells) > 1 and cells in (columns[:-1], columns[1:]):
        return True
    scratch = Draft(rules)  # The words of a title are no codes of the tree.
    return 2 * sum(scratch.code(cell) is not None for cell in cells) <= len(cells)


def _holds_codes(rows: list[Line], draft: Draft) -> bool:
    """Return whether most cells have the length of a code, as even in a tree with mistakes."""
    cells = [cell for row in rows for cell in row.cells]
    sized = sum(draft.code(cell) is not None or len(cell) == draft.rules.length for cell in cells)
    return 2 * sized > len(cells)


class _Merger:
    """Merges lines into one tree, scoring each guess against the line's own secret."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.line_of: dict[str, int] = {}
        self.disputes: set[tuple[int, int, str]] = set()

    def add(self, row: Line) -> None:
        check_depth(len(row.cells), f"line {row.line}")
        codes = [self.draft.code(cell) for cell in row.cells]
        guesses = [code for code in codes if code is not None]
        secret = codes[-1]
        if secret and (first := self.line_of.setdefault(secret, row.line)) != row.line:
            self.report(row, f"secret {secret} is repeated; line {first} ends in it too")
        if len(guesses) < len(codes):
            self.report(row, self.draft.fault(row.cells[codes.index(None)]))
        elif fault := self.draft.rules.fault(guesses[-1]):
            self.report(row, f"the line ends in {secret}, which as a secret {fault}")
        elif secret in guesses[:-1]:
            won = guesses.index(guesses[-1]) + 1
            self.report(row, f"secret {secret} is found in round {won}, but the line goes on")
        else:
            self.merge(row, guesses)

    def merge(self, row: Line, guesses: list[str]) -> None:
        branch = self.draft.root = self.draft.root or Branch(guesses[0], {}, row.line)
        history: list[tuple[str, AnyScore]] = []
        for guess, following in zip(guesses, [*guesses[1:], None], strict=True):
            if guess != branch.guess:
                self.dispute(row, history, guess, branch)
                return
            if following is not None:
                score = self.draft.rules.scorer.score(guess, guesses[-1])
                history.append((guess, score))
                branch = branch.next.setdefault(score, Branch(following, {}, row.line))

    def dispute(
        self, row: Line, history: list[tuple[str, AnyScore]], guess: str, branch: Branch
    ) -> None:
        """Report two guesses after one history, once however many lines take either side."""
        if (dispute := (branch.line, len(history), guess)) not in self.disputes:
            self.disputes.add(dispute)
            kind = "guesses" if history else "openings"
            both = f"two different {kind}, {guess} here and {branch.guess} on line {branch.line}"
            self.report(row, located(history, f"there are {both}"))

    def report(self, row: Line, problem: str) -> None:
        self.draft.problems.append(f"line {row.line}: {problem}")


def _as_cell(code: str) -> str:
    """Return a code as a cell of CSV. An apostrophe keeps it from being taken for a formula."""
    cell = "'" + code if code[0] in _FORMULA_STARTS else code
    needs_quotes = '"' in cell or "," in cell or ";" in cell
    return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell


class _CellReader:
    """Splits lines however they were saved. Commas and quotes may be among the symbols."""

    def __init__(self, rules: Rules) -> None:
        code = f"[{re.escape(rules.symbols)}]{{{rules.length}}}"
        self._plain = re.compile(f"{code}(?:,{code})*")
        self._cell = re.compile(
            f'(?:{_GUARD}({code})|=?"((?:[^"]|"")*+)"|({_THOUSANDS}|[^,;|\\s]+))(?:{_SEPARATOR}|$)'
        )
        self._guarded = re.compile(f"{_GUARD}({code})")
        self._number = re.compile(r"\d{1,3}(?:[,\s]\d{3})+(?:[.,]00?)?|\d+,00?")
        self._wrapping = "".join(sign for sign in _QUOTES + "[]" if sign not in rules.symbols)
        self._length = rules.length

    def cells(self, line: str) -> list[str]:
        """Return the cells that are not empty, without their quotes."""
        if '"' in line or "'" in line:  # as `write` has it
            written = list(map(self._guarded.fullmatch, delimited(line, ",")))
            if all(written):
                return [cell[1] for cell in written if cell]
        if self._plain.fullmatch(line):
            return [line[at : at + self._length] for at in range(0, len(line), self._length + 1)]
        found: list[str] = []
        for code, quoted, bare in self._cell.findall(line):
            quoted = quoted.replace('""', '"')
            if guarded := self._guarded.fullmatch(quoted):
                found.append(guarded[1])
            elif self._number.fullmatch(quoted):
                found.append(quoted)
            elif quoted:  # A spreadsheet may have taken the whole line for one cell.
                found += [cell.strip(self._wrapping) for cell in re.split(_SEPARATOR, quoted)]
            else:
                found.append(code or bare.strip(self._wrapping))
        return [cell for cell in found if cell]
