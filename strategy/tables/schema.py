"""The keys of a table file, written out. docs/table-format.md says what each means.

A table is stored in the newest version, and read in any. Readers ignore keys that they do not
know, so a key that changes how the tree is played or judged needs a new version.
"""

from math import inf
from typing import Any

from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import OBJECTIVES, Equilibrium, Figures
from strategy.game.rules import Rules
from strategy.tables.stored import Claims, Recipe, StoredTable
from strategy.tables.tree import MAX_ROUNDS, Tree

NEWEST_VERSION = 3
_NIL = type(None)
Keys = dict[str, tuple[type, ...]]  # each key, in the order of the file, with the types it may have

_RULES_1: Keys = {
    "length": (int,),
    "symbols": (str,),
    "repeats": (bool,),
    "leading_zero": (bool,),
    "words": (tuple,),
}
_RULES_2: Keys = {
    **_RULES_1,
    "feedback": (str,),
    "guess_repeats": (bool,),
    "guess_leading_zero": (bool,),
    "guess_words": (tuple,),
}
_RULES_3: Keys = {
    **_RULES_2,
    "hard_mode": (bool,),
    "weights": (tuple,),
    "weight_unit": (int, float),
}
_RULES = {1: _RULES_1, 2: _RULES_2, 3: _RULES_3}
_RECIPE: Keys = {
    "method": (str,),
    "objective": (str,),
    "max_rounds": (int, _NIL),
    "first_guess": (str, _NIL),
    "consistent": (bool,),
    "width": (int, _NIL),
}
# From version 2, a recipe also has the one key that completes its objective, if there is one.
_PARAMETERS: Keys = {"within": (int,), "opponent": (tuple,)}
_FIGURES: Keys = {"by_round": (tuple,)}
_WEIGHTED_FIGURES: Keys = {**_FIGURES, "weighted": (tuple,)}
_PROOFS: Keys = {
    "optimal": (bool,),
    "least_worst_case": (bool,),
    "lower_bound": (int, _NIL),
    "cut_short": (bool,),
}
_TREE: Keys = {"guesses": (str,), "rounds": (bytes,), "scores": (bytes,), "wins": (bytes,)}
_MIX: Keys = dict.fromkeys(("shares", "weights", "value_low", "value_high"), (tuple,))
# In any version, these keys are there only if they hold something.
_OPTIONAL: dict[str, Keys] = {
    "recipe": {"prove_up_to": (int,), "prove_at_least": (int,), "prove_worst_case": (bool,)},
    "tree": {"proven": (bytes,)},
}


class UnknownName(ValueError):
    """A sound file names an objective, a feedback or a version that only a later release knows."""


def version_for(rules: Rules) -> int:
    """Return the lowest format version that holds the rules, for certificates and JSON trees."""
    game = rules._replace(colours=())
    return next(number for number, keys in _RULES.items() if game == Rules(**_values(game, keys)))


def rules_fields(rules: Rules) -> dict[str, Any]:
    return _values(rules, _RULES[version_for(rules)])


def table_fields(table: StoredTable) -> dict[str, Any]:
    """Return the keys of the file from `version` up to the checksum."""
    figures = _values(table.claims.figures, _figures_of(table.rules))
    fields: dict[str, Any] = {
        "version": NEWEST_VERSION,
        "rules": _values(table.rules, _RULES[NEWEST_VERSION]),
        "recipe": _values(table.recipe, _RECIPE | _parameter_of(table.recipe)),
        "claims": figures | _values(table.claims, _PROOFS),
        "tree": _values(table.tree, _TREE),
    }
    for name, keys in _OPTIONAL.items():
        values = _values(getattr(table, name), keys)
        fields[name] |= {key: value for key, value in values.items() if value}
    if table.mix:
        more_trees = [_values(tree, _TREE) for tree in table.mix.trees[1:]]
        fields["mix"] = _values(table.mix, _MIX) | {"more_trees": more_trees}
    return fields


def table_of(fields: dict[str, Any]) -> StoredTable:
    """Return the table that the keys describe. Nonsense raises ValueError or a StrategyError."""
    rules = rules_of(fields)
    recipe = Recipe(**_section(fields, "recipe", _RECIPE))
    if not recipe.method.isprintable():  # Any name is accepted, but it has to stay one line.
        recipe = recipe._replace(method=repr(recipe.method)[1:-1])
    if recipe.first_guess is not None and rules.guess_fault(recipe.first_guess):
        raise ValueError("recipe.first_guess is no legal guess")
    if recipe.objective not in OBJECTIVES:
        raise UnknownName(f"the objective {recipe.objective!r}")
    if recipe.is_special:
        recipe = recipe._replace(**_section(fields, "recipe", _parameter_of(recipe)))
        if fields["version"] < 2 or (recipe.within is not None and recipe.within < 1):
            raise ValueError(f"its version or recipe does not fit the objective {recipe.objective}")
        if recipe.opponent is not None and not counts_secrets(recipe.opponent):
            raise ValueError("recipe.opponent does not count secrets")
    figures = Figures(**_section(fields, "claims", _figures_of(rules)))
    if not counts_secrets(figures.by_round):
        raise ValueError("claims.by_round does not count secrets")
    is_weighed = len(figures.weights) == figures.worst_case and counts_secrets(figures.weights)
    if not is_weighed:
        raise ValueError("claims.weighted does not give the weight of each round")
    tree = _tree_of(fields, rules)
    claims = Claims(figures, **_section(fields, "claims", _PROOFS))
    table = StoredTable(rules, tree, recipe, claims)
    return _with_mix(table, fields) if isinstance(recipe.pursued, Equilibrium) else table


def _tree_of(fields: dict[str, Any], rules: Rules) -> Tree:
    tree = Tree(**_section(fields, "tree", _TREE), scorer=rules.scorer)
    _check_columns(tree)
    return tree.weighed(rules)


def _with_mix(table: StoredTable, fields: dict[str, Any]) -> StoredTable:
    from strategy.tables.mix import Mix

    rules, numbers = table.rules, _section(fields, "mix", _MIX)
    more = _section(fields, "mix", {"more_trees": (tuple,)})["more_trees"]
    mix = Mix((table.tree, *(_tree_of({"tree": each}, rules) for each in more)), **numbers)
    lengths = len(mix.trees), rules.secrets, 2, 2
    for (key, values), length in zip(numbers.items(), lengths, strict=True):
        is_whole = len(values) == length and set(map(type, values)) == {int}
        if not (is_whole and min(values) >= (0 if key == "weights" else 1) and any(values)):
            raise ValueError(f"mix.{key} does not hold {length:,} fitting numbers")
    return table._replace(mix=mix)


def rules_of(fields: dict[str, Any]) -> Rules:
    """Return the rules that `any_rules_of` reads, of a game that is small enough to have a tree."""
    rules = any_rules_of(fields)
    rules.check_limits()
    return rules


def any_rules_of(fields: dict[str, Any]) -> Rules:
    """Return the checked rules under the key `rules`, as the key `version` defines them."""
    version = fields.get("version")
    if type(version) is not int or version not in _RULES:
        raise ValueError(f"there is no format version {version!r}")
    stored = Rules(**_section(fields, "rules", _RULES[version]))
    if stored.feedback not in FEEDBACKS:
        raise UnknownName(f"the feedback {stored.feedback!r}")
    if not set(map(type, stored.words + stored.guess_words)) <= {str}:
        raise ValueError("rules.words holds something other than words")
    if not (set(map(type, stored.weights)) <= {int} and 0 <= stored.weight_unit < inf):
        raise ValueError("rules.weights or rules.weight_unit holds something other than weights")
    if not (stored.words and stored.name) and stored.checked() != stored:  # Long lists take time.
        raise ValueError("its rules contradict each other")
    return stored


def counts_secrets(by_round: tuple[object, ...]) -> bool:
    """Return whether these can be the secrets that a tree finds in each round."""
    counts = all(type(n) is int and n >= 0 for n in by_round)
    return counts and any(by_round) and len(by_round) <= MAX_ROUNDS


def _figures_of(rules: Rules) -> Keys:
    return _WEIGHTED_FIGURES if rules.weights else _FIGURES


def _parameter_of(recipe: Recipe) -> Keys:
    key = OBJECTIVES[recipe.objective].parameter
    return {key: _PARAMETERS[key]} if key else {}


def _values(source: object, keys: Keys) -> dict[str, Any]:
    return {key: getattr(source, key) for key in keys}


def _section(fields: dict[str, Any], name: str, keys: Keys) -> dict[str, Any]:
    """Return these keys of one map of the file and its optional ones, each checked for its type."""
    section = fields.get(name)
    if isinstance(section, dict):
        keys = keys | {k: types for k, types in _OPTIONAL.get(name, {}).items() if k in section}
    for key, types in keys.items():
        if not isinstance(section, dict) or type(section.get(key, ...)) not in types:
            raise ValueError(f"{name}.{key} is missing or of the wrong type")
    return {key: fields[name][key] for key in keys}


def _check_columns(tree: Tree) -> None:
    """Check what a scan of each column can. Whether the tree plays well is left to `verify`."""
    nodes, scorer = len(tree.rounds), tree.scorer
    lengths = len(tree.guesses), len(tree.scores), len(tree.wins)
    if lengths != (nodes * scorer.length, nodes * scorer.number_bytes, nodes):
        raise ValueError("the columns of its tree differ in length")
    if len(tree.proven) not in (0, nodes):
        raise ValueError("tree.proven differs in length from the other columns")
    if tree.rounds.rfind(1) != 0 or 0 in tree.rounds or tree.wins[-1] != 1:
        raise ValueError("its nodes do not form a tree")
    for name, column in (("wins", tree.wins), ("proven", tree.proven)):
        if column.count(0) + column.count(1) != len(column):
            raise ValueError(f"tree.{name} holds something other than 0 and 1")
