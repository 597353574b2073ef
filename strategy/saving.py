"""What may be written over. Every table, certificate, game and export is saved through a `Target`.

An input is never written over. Without `replace`, a table or a certificate overwrites only one for
the same game, objective and conditions that is no better, a game overwrites nothing, and an
export only a file that is none of these. A site overwrites only an earlier one of ours.
"""

import os
from collections.abc import Iterable, Sequence
from typing import ClassVar

from strategy import files
from strategy.errors import InputError, StrategyError, TableError
from strategy.game.rules import Rules
from strategy.messages import Note, printable
from strategy.proofs import certificate
from strategy.proofs.certificate import Certificate
from strategy.tables import own_games, storage
from strategy.tables.comparing import is_better, question, with_proofs_of
from strategy.tables.stored import IMPORTED, Recipe, StoredTable
from strategy.tables.verify import verify

_TABLE, _CERTIFICATE, _GAME, _OTHER = "a table", "a certificate", "a game", "a file of another kind"


class Target:
    """Where an export goes. Making one raises at once if it cannot or may not be written."""

    kind: ClassVar[str] = _OTHER
    role: ClassVar[str] = "output"
    error: ClassVar[type[StrategyError]] = InputError

    def __init__(
        self, path: files.StrPath, replace: bool, inputs: Iterable[files.StrPath] = ()
    ) -> None:
        name = os.fspath(path) if isinstance(path, os.PathLike) else path
        if not isinstance(name, str) or not name or "\0" in name:
            raise InputError(f"the {self.role} must be the path of a file, not {path!r}")
        self.path, self.replace = name, replace
        for source in inputs:
            if files.overwrites(path, source):
                raise InputError(f"{path} would overwrite the input {source}; name another file")
        with files.attempting("write", path, self.error):
            files.check_writable(path)
            if self.kind != _OTHER and files.is_terminal(path):
                raise InputError(f"{self.kind} is binary; send it to a file or a pipe")
            if not replace and (held := self._held_kind()) not in (None, self.kind):
                self._refuse(f"is {held}")

    def write_text(self, text: str) -> int:
        """Write an export, and return its size in bytes."""
        content = (printable(text) if files.is_terminal(self.path) else text).encode()
        self.write(content)
        return len(content)

    def write(self, content: bytes) -> None:
        with files.attempting("write", self.path, self.error):
            files.write_atomically(self.path, content)

    def _held_kind(self) -> str | None:
        """Return what kind of file is there, or None if there is nothing to lose."""
        if files.is_stream(self.path) or not os.path.exists(self.path):
            return None
        with files.attempting("read", self.path, self.error), open(self.path, "rb") as file:
            start = file.read(64)
        if storage.is_table(start):
            return _TABLE
        if certificate.is_certificate(start):
            return _CERTIFICATE
        if own_games.is_game(start):
            return _GAME
        return _OTHER if start else None

    def _refuse(self, reason: str) -> None:
        """Raise, unless the user has allowed the loss."""
        if not self.replace:
            raise InputError(f"{self.path} {reason}; name another file, or add --replace")


class TableTarget(Target):
    """Where a table goes."""

    kind, error = _TABLE, TableError

    def check(self, rules: Rules, recipe: Recipe) -> None:
        """Raise if it is known already that the recipe's table may not be stored here."""
        old = self._earlier_answer(rules, recipe)
        if old is None or recipe.method in ("exact", old.recipe.method):
            return  # The same build again, or one that can prove as much.
        if old.claims.optimal and verify(old).ok:
            self._refuse(f"holds a better table ({_outline(old)})")

    def store(self, new: StoredTable, notify: Note) -> tuple[StoredTable, bool]:
        """Store the better of the new table and the file's, with what both have proven.

        Return that table, and whether its tree is the one that the file had before.
        """
        old = self._earlier_answer(new.rules, new.recipe)
        if old is not None and is_better(old.renamed(new.rules), new):
            if not self.replace and verify(old).ok:
                return self._keep(old, new, notify), True
        elif old is not None:
            joined = with_proofs_of(new, old.renamed(new.rules))
            if joined != new and verify(old).ok:
                new = joined
        storage.write(new, self.path)
        return new, False

    def _keep(self, old: StoredTable, new: StoredTable, notify: Note) -> StoredTable:
        """Add a worse table's proofs to the file's, and return that in the new one's symbols."""
        if new.recipe.method == IMPORTED:  # There was no search, so a refusal loses nothing.
            self._refuse(f"holds a better table ({_outline(old)})")
        kept = with_proofs_of(old, new.renamed(old.rules))
        if kept != old:
            storage.write(kept, self.path)
        notify(
            f"The table in {self.path} ({_outline(kept)}) beats this build's ({_outline(new)}), "
            "and stays. To store this build's, run it again with --replace, or -o and another file."
        )
        return kept.renamed(new.rules)

    def _earlier_answer(self, rules: Rules, recipe: Recipe) -> StoredTable | None:
        """Return the file's table if it answers the same question. Refuse to lose another."""
        try:
            if self._held_kind() is None:
                return None
            old = storage.read(self.path)
        except storage.DamagedTable:
            return None
        except TableError:
            self._refuse("holds no table that this release can read")
            return None
        if recipe.opponent is None:  # A race's opponent is not built yet; `store` compares it.
            recipe = recipe._replace(opponent=old.recipe.opponent)
        if old.rules.shape != rules.shape:
            is_alike = str(old.rules) == str(rules)
            other = "other words or weights" if is_alike else f"another game, {old.rules}"
            self._refuse(f"holds a table for {other}")
        elif question(old.renamed(rules).recipe) != question(recipe):
            self._refuse(f"holds a table for another objective or conditions ({_outline(old)})")
        else:
            return old
        return None


class CertificateTarget(Target):
    """Where a certificate goes."""

    kind, role = _CERTIFICATE, "certificate"

    def check(self, rules: Rules, recipe: Recipe) -> Certificate | None:
        """Return the file's certificate if it answers the same question. Refuse to lose another."""
        if self.replace or self._held_kind() is None:
            return None
        try:
            old = certificate.read(self.path)
        except StrategyError:
            self._refuse("holds no certificate that this release can read")
            return None
        if old.rules.shape != rules.shape:
            self._refuse(f"holds a certificate for another game, {old.rules}")
        if not _could_come_from(old, rules, recipe):
            self._refuse("holds a certificate for another objective or conditions")
        return old

    def holds_more(self, statement: Certificate, recipe: Recipe) -> bool:
        """Return whether the file's certificate proves more than the statement, and is to stay."""
        old = self.check(statement.rules, recipe)
        return old is not None and _strength(old) > _strength(statement)


def add_game(name: str, rules: Rules, replace: bool, inputs: Iterable[files.StrPath] = ()) -> None:
    """Keep the rules under a name of the user's."""
    path, content = own_games.path_for(name), own_games.encode(rules.checked())
    rules.check_playable()
    if os.path.lexists(path) and not replace:
        raise InputError(f"you have a game {name} already; choose another name, or add --replace")
    with files.attempting("make the folder", own_games.folder()):
        os.makedirs(own_games.folder(), exist_ok=True)
    Target(path, True, inputs).write(content)


def write_site(
    folder: str, site: dict[str, bytes], mark: str, replace: bool, inputs: Sequence[files.StrPath]
) -> None:
    """Write the files in order, or refuse before the first. Only our site has the file `mark`."""
    with files.attempting("make the folder", folder):
        os.makedirs(folder, exist_ok=True)
    targets = [Target(os.path.join(folder, name), replace, inputs) for name in site]
    is_ours = os.path.exists(os.path.join(folder, mark))
    for target in targets:
        if not (is_ours or replace) and os.path.lexists(target.path):
            raise InputError(
                f"{target.path} is another site's; name another folder, or add --replace"
            )
    for target, content in zip(targets, site.values(), strict=True):
        target.write(content)


def _could_come_from(old: Certificate, rules: Rules, recipe: Recipe) -> bool:
    """Return whether a build of the recipe, finished or cut short, may state the same."""
    names = str.maketrans(old.rules.symbols, rules.symbols)
    opening = old.first_guess and old.first_guess.translate(names)
    if (opening, old.consistent) != (recipe.first_guess, recipe.consistent):
        return False
    if old.least_total is None:  # No tree fits in the round limit.
        return recipe.max_rounds is not None and old.least_rounds == recipe.max_rounds + 1
    if old.least_rounds is not None:
        fits = recipe.max_rounds is None or old.least_rounds <= recipe.max_rounds
        return recipe.pursued.shortest_first and fits
    # A total alone is what `average` states. Any build that is cut short at its start states one
    # too, but from counting, which takes a single claim.
    same_objective = not recipe.pursued.shortest_first or len(old.total_proof) <= 1
    return same_objective and old.within == recipe.max_rounds


def _strength(statement: Certificate) -> tuple[int, int]:
    return statement.least_rounds or 0, statement.least_total or 0


def _outline(table: StoredTable) -> str:
    return f"{table.recipe.label}, {table.costs}, {table.proof}"
