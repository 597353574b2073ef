"""From what a user asks for to its table or its adviser, alike for a command and for a call."""

from collections.abc import Iterable
from operator import length_hint

from strategy.advice.adviser import Adviser
from strategy.command_lines import WordFiles, build_command
from strategy.files import StrPath
from strategy.game.objectives import Equilibrium
from strategy.game.rules import Rules
from strategy.messages import Note
from strategy.tables import catalog
from strategy.tables.catalog import Sources
from strategy.tables.stored import RULES, StoredTable, agreed_rules


class Request:
    """A game as a user names it: rules, less some words, and perhaps a table to play them by.

    `note` hears every remark. `path` and `word_files` are how its messages name the inputs.
    """

    def __init__(
        self,
        rules: Rules,
        without: Iterable[str] | None,
        note: Note,
        given: StoredTable | None = None,
        path: StrPath = "the table",
        word_files: WordFiles = (),
    ) -> None:
        self.rules = self._with_all_words = rules
        self.note, self.given, self.path, self.word_files = note, given, path, word_files
        if without is not None and length_hint(without, 1):  # An array has no truth value.
            from strategy.parsing.word_lists import without_typed

            self.rules = without_typed(rules, without, note)

    def table(self, method: str | None = None, objective: str | None = None) -> StoredTable:
        """Return the given table, or else the best at hand that was built in this way."""
        return self._table_of(self.rules, method, objective)

    def rival(self) -> StoredTable:
        """Return the given table, which may still have the words that the request has dropped."""
        has_fewer = self.given and self.given.rules.shape == self.rules.shape
        return self._table_of(self.rules if has_fewer else self._with_all_words)

    def adviser(
        self,
        seconds: float,
        consistent: bool = False,
        threads: int | None = None,
        method: str | None = None,
        seed: int | None = None,
        shuffle: int | None = None,
        objective: str | None = None,
        follows_rules: bool = True,
    ) -> Adviser:
        """Return the adviser. It needs a table only if one is picked.

        Unless it `follows_rules`, a fixed rule as the `method` picks that rule's table.
        """
        is_picked = bool(self.given or method is not None or objective)
        rules = self._rules_to_start_from(method, objective)
        if follows_rules and (method in RULES or seed is not None):
            from strategy.advice.following import checked_rule, sources_of

            rule = checked_rule(method, seed, objective)
            table = self.given and self._table_of(rules)
            sources = sources_of(rule, rules, table, consistent, self.note)
        elif is_picked:
            sources = Sources.of(self._table_of(rules, method, objective))
        else:
            sources = catalog.shelf(rules, consistent, self.note).for_advice(consistent)
        rounds = self._with_all_words.round_limit
        adviser = Adviser(rules, sources, seconds, self.note, consistent, threads, rounds)
        if rules != self.rules:
            from strategy.advice.dropping import with_fewer_words

            adviser = with_fewer_words(adviser, self.rules)
        return adviser if shuffle is None else self._shuffled(adviser, shuffle, is_picked)

    def _rules_to_start_from(self, method: str | None, objective: str | None) -> Rules:
        """Return the rules with all their words, unless a table is picked that needs the fewer.

        Words can be dropped from a tree, but a mix is the best only for its own.
        """
        if self.rules == self._with_all_words or not (self.given or method or objective):
            return self._with_all_words
        table = self.given or catalog.shelf(self._with_all_words).best(method, objective)
        can_drop = table and not table.mix and table.rules.shape != self.rules.shape
        return self._with_all_words if can_drop else self.rules

    def _table_of(
        self, rules: Rules, method: str | None = None, objective: str | None = None
    ) -> StoredTable:
        from strategy.tables import loading

        if self.given is None:
            return loading.best_table(rules, method, objective, self.note, self.word_files)
        loading.check_built_by(self.given, self.path, method, objective)
        return self.given.renamed(agreed_rules(self.given.rules, rules, self.path))

    def _shuffled(self, plain: Adviser, seed: int, is_table_picked: bool) -> Adviser:
        from strategy.advice.shuffling import ShuffledAdviser

        adviser, rules = ShuffledAdviser(plain, seed, is_table_picked), self.rules
        if not (rules.has_renamings or (adviser.table and adviser.table.mix)):
            command = build_command(rules, None, Equilibrium.name, self.word_files)
            remedy = "" if rules.weights else f"; build a mix of trees with: {command}"
            self.note(f"No renaming keeps these rules, so every seed gives the same advice{remedy}")
        return adviser
