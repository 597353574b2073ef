"""What is certified of a game: its shipped certificate, the verdict, and a tree that attains it."""

import os
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from strategy.command_lines import WordFiles, build_command
from strategy.errors import InputError
from strategy.files import StrPath, shipped_folder
from strategy.game.as_json import Json, with_rules
from strategy.game.rules import Rules
from strategy.proofs.certificate import Certificate, check_provable, read
from strategy.tables import catalog
from strategy.tables.loading import rules_or_file
from strategy.tables.stored import Claims, Recipe, StoredTable, agreed_rules
from strategy.tables.verify import verify

if TYPE_CHECKING:
    from strategy.proofs.checker import Progress

OBJECTIVES = ("worst-case", "average")  # those that a certificate can prove


class Certified(NamedTuple):
    """The verdict on a certificate. The bounds are what it states, and hold only if it is `ok`."""

    rules: Rules
    first_guess: str | None
    consistent: bool
    least_rounds: int | None
    least_total: int | None
    within: int | None
    problem: str | None
    attained_by: StoredTable | None  # a table whose replay meets every bound exactly
    claims: int | None  # how many were checked, if it is `ok`

    @property
    def ok(self) -> bool:
        return self.problem is None

    def as_json(self) -> Json:
        """Return what `check --json` prints."""
        fields: Json = {"ok": self.ok, **self._asdict()}
        fields["attained"] = fields.pop("attained_by") is not None
        fields["words_sha256"] = digest(self.rules.words)
        fields["guess_words_sha256"] = digest(self.rules.guess_words)
        return with_rules(fields, self.rules)


def digest(words: tuple[str, ...]) -> str | None:
    """Return the SHA-256 of a file with each word on a line, or None if there are no words."""
    return sha256("".join(f"{word}\n" for word in words).encode()).hexdigest() if words else None


def shipped_path(rules: Rules, objective: str = OBJECTIVES[0]) -> str:
    """Return where the certificate for rules of this shape is, if one is shipped."""
    name = catalog.game_key(rules) + f".{objective}" * (objective != OBJECTIVES[0])
    return os.path.join(shipped_folder(), "certificates", f"{name}.certificate")


def shipped(rules: Rules, objective: str | None = None, word_files: WordFiles = ()) -> Certificate:
    """Return the shipped certificate of a game, or raise with the command that writes one."""
    if objective not in (None, *OBJECTIVES):
        raise InputError(f"a certificate proves {' or '.join(OBJECTIVES)}, not {objective!r}")
    rules.check_limits()
    check_provable(rules)
    path = shipped_path(rules, objective or OBJECTIVES[0])
    if not os.path.exists(path):
        command = build_command(rules, "exact", objective, word_files)
        raise InputError(
            f"no {f'{objective} ' if objective else ''}certificate is shipped for {rules}; "
            f"write one, and give that file: {command} --certificate FILE"
        )
    return in_symbols_of(rules, read(path), path)


def find(game: Rules | StrPath, objective: str | None = None) -> Certificate:
    """Return the shipped certificate for a game's name or rules, or the one in a file."""
    if isinstance(game := rules_or_file(game, InputError), Rules):
        return shipped(game, objective)
    if objective is not None:
        raise InputError("give a file, or an objective that picks a shipped certificate")
    return read(game)


def in_symbols_of(named: Rules | None, certificate: Certificate, path: StrPath) -> Certificate:
    """Return the certificate for the named rules, which may only rename its symbols."""
    rules, opening = agreed_rules(certificate.rules, named, path), certificate.first_guess
    names = str.maketrans(certificate.rules.symbols, rules.symbols)
    return certificate._replace(rules=rules, first_guess=opening and opening.translate(names))


def witnesses(certificate: Certificate, table: StoredTable | None = None) -> list[StoredTable]:
    """Return the tables that may attain a certificate: the given one, or else all stored."""
    rules = certificate.rules
    if table is None:
        return list(catalog.shelf(rules).tables.values())
    if not isinstance(table, StoredTable):
        raise InputError(f"the table must be a Table, not {table!r}")
    if table.rules.shape != rules.shape:
        raise InputError(f"the table is for {table.rules}, but the certificate is for {rules}")
    return [table.renamed(rules)]


def judge(
    certificate: Certificate, tables: list[StoredTable], progress: "Progress | None" = None
) -> Certified:
    """Check a certificate, and look for a table that attains it."""
    from strategy.proofs.checker import first_flaw

    stated = certificate[:6]  # all but the proofs
    if problem := first_flaw(certificate, progress or (lambda *_: None)):
        return Certified(*stated, problem, attained_by=None, claims=None)
    witness = next((table for table in tables if _attains(table, certificate)), None)
    return Certified(*stated, None, witness, sum(len(each.claims) for each in certificate.proofs()))


def _attains(table: StoredTable, certificate: Certificate) -> bool:
    figures = table.claims.figures  # The replay confirms them.
    if certificate.least_rounds not in (None, figures.worst_case):
        return False
    if certificate.least_total not in (None, figures.total):
        return False
    conditions = Recipe(
        max_rounds=certificate.least_total and certificate.within,
        first_guess=certificate.first_guess,
        consistent=certificate.consistent,
    )
    return verify(table._replace(recipe=conditions, claims=Claims(figures))).ok
