"""`json`: the rules, and the tree as nested objects. Its version is that of the table file."""

import json
import re
from functools import cache
from math import inf
from typing import Any

from strategy.errors import InputError, LimitError
from strategy.formats.draft import Draft, Nested, UnknownFormat, check_depth, shown
from strategy.game.feedback import Feedback
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History, Score
from strategy.tables.schema import NEWEST_VERSION, rules_fields, version_for
from strategy.tables.stored import StoredTable
from strategy.tables.tree import MAX_ROUNDS, Subtree
from strategy.tables.verify import located

FORMAT = "strategy-tree"
_FLAGS = ("repeats", "leading_zero", "guess_repeats", "guess_leading_zero")
_WHOLE = re.compile("[0-9]{1,16}")
_UNIT = re.compile(r"[0-9]{1,16}(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_SCORE = re.compile(r"\s*([0-9]{1,2})A([0-9]{1,2})B\s*", re.IGNORECASE)


class _Object(list[tuple[str, Any]]):
    """A JSON object as pairs: a dict would hide a key that is given twice."""


def write(table: StoredTable) -> str:
    """Return the document, with a node a line."""
    return (
        f'{{"format": "{FORMAT}", "version": {version_for(table.rules)},\n'
        f' "rules": {json.dumps(rules_fields(table.rules), ensure_ascii=False)},\n'
        f' "tree": {_written(table.tree.root)}}}\n'
    )


def _written(node: Subtree) -> str:
    guess = json.dumps(node.guess, ensure_ascii=False)
    branches = ",".join(
        [
            f'\n{" " * child.round}"{score}": {_written(child)}'
            for score, child in node.children().items()
        ]
    )
    return f'{{"guess": {guess}, "next": {{{branches}}}}}' if branches else f'{{"guess": {guess}}}'


def read(text: str, rules: Rules) -> Draft:
    """Return the tree in a document or a bare node. The document's own rules come first."""
    document = _parsed(text)
    fields = _fields(document, "the document")
    version = str(fields.get("version", 1))
    if fields.get("format") == FORMAT and version not in map(str, range(1, NEWEST_VERSION + 1)):
        raise InputError(
            f"it has format version {shown(version)}, and this release reads up to "
            f"{NEWEST_VERSION}; upgrade to open it"
        )
    if "tree" not in fields and "guess" not in fields:
        raise UnknownFormat('it is JSON, but has neither the key "tree" nor the key "guess"')
    draft = Draft(rules if fields.get("rules") is None else _rules(fields["rules"]))
    draft.check_size(text.count(":") // 3, "nodes")
    draft.root = draft.sound_part(_node(fields.get("tree", document), (), draft))
    return draft


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_Object, parse_int=_digits, parse_float=_digits)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] in ",{]":
            raise UnknownFormat("it is a series of JSON objects") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{where}: the JSON is cut short or damaged ({error.msg})") from None
    except RecursionError:
        raise LimitError(f"the nesting goes past the limit of {MAX_ROUNDS} rounds") from None


def _digits(number: str) -> str:
    """Keep a number as text: a code may have been written as one."""
    return number.removesuffix(".0")


def _fields(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, _Object):
        raise InputError(f"{what} must be an object")
    fields = dict(value)
    if len(fields) < len(value):
        raise InputError(f"{what} has one key twice")
    return fields


def _rules(value: Any) -> Rules:
    fields = Rules._field_defaults | _fields(value, '"rules"')
    rules = _unweighted(fields)._replace(hard_mode=fields["hard_mode"] is True).checked()
    rules.check_limits()
    weights, unit = fields["weights"], str(fields["weight_unit"])
    if not weights and unit == "0":
        return rules
    is_whole = isinstance(weights, list | tuple) and all(map(_WHOLE.fullmatch, map(str, weights)))
    if not (is_whole and _UNIT.fullmatch(unit) and float(unit) < inf):
        raise InputError('"weights" must be whole numbers from 0, and "weight_unit" a number')
    if rules.words and weights and len(weights) == len(fields["words"]):  # They go by its order.
        weights = [weight for _, weight in sorted(zip(fields["words"], weights, strict=True))]
    size = (int(unit) if unit.isdecimal() else float(unit)) or 1
    return rules.with_weights([*map(int, weights)] or [1] * rules.secrets, size)


def _unweighted(fields: dict[str, Any]) -> Rules:
    flags = {key: fields[key] for key in _FLAGS}
    match fields:
        case {"words": [_, *_] as words, "feedback": str(feedback), "guess_words": [*more]}:
            if all(isinstance(word, str) for word in words + more):
                return Rules.of_words(words, feedback=feedback, guess_words=more)
        case {"length": str(length), "symbols": str(symbols), "feedback": str(), "guess_words": []}:
            if re.fullmatch("[0-9]{1,3}", length) and set(map(type, flags.values())) == {bool}:
                return Rules.of(int(length), list(symbols), feedback=fields["feedback"], **flags)
    raise InputError(
        '"rules" needs "words" (strings), or "length" (a whole number) and "symbols" (a string); '
        '"feedback" is a name, "guess_words" (strings) goes with "words", '
        "and the other keys are true or false"
    )


def _node(value: Any, history: History, draft: Draft) -> Nested:
    check_depth(len(history) + 1, "the nesting")
    if isinstance(value, str):
        return Nested(value, [])
    pairs = value if isinstance(value, _Object) else []
    guesses = [item for key, item in pairs if key == "guess"]
    if not guesses or not all(isinstance(guess, str) for guess in guesses):
        raise UnknownFormat(located(history, 'a node must be a code, or an object with a "guess"'))
    if len(set(guesses)) > 1:
        both = " and ".join(map(shown, guesses[:2]))
        draft.problems.append(located(history, f"there are two different guesses, {both}"))
    others = [key for key, item in pairs if isinstance(item, list) and key != "rules"]
    if not history and others and "next" not in dict(pairs):
        raise UnknownFormat(f'it is JSON, but has {shown(others[0])} in place of "next"')
    node = Nested(guesses[0], [])
    for branches in (item for key, item in pairs if key == "next" and item is not None):
        if not isinstance(branches, _Object):
            raise UnknownFormat(located(history, '"next" must be an object'))
        for key, child in branches:
            score = _score(key, history, draft.rules.scorer)
            node.next.append((score, _node(child, (*history, (shown(node.text), score)), draft)))
    return node


def _score(key: str, history: History, scorer: Feedback[Any]) -> AnyScore:
    """Return the score that a key spells. Impossible bulls and cows are left to the replay."""
    if (score := _spellings(scorer).get(key.strip().lower())) is not None:
        return score
    if isinstance(scorer.win, Score) and (counts := _SCORE.fullmatch(key)):
        return Score(int(counts[1]), int(counts[2]))
    problem = f"{shown(key)} is not a score written as {scorer.example}, for {scorer.name} feedback"
    raise (InputError if history else UnknownFormat)(located(history, problem))


@cache
def _spellings(scorer: Feedback[Any]) -> dict[str, AnyScore]:
    return {str(score).lower(): score for score in scorer.possible_scores()}
