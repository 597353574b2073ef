"""Trees with faults: each is caught, and its line or path is named."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import possible_scores
from trees import checked_file, plain_table

from strategy import Rules, Score, StrategyError
from strategy.formats import contest, json_tree, paths, reading

GAMES = [Rules.of(3, "ABCD"), Rules.of(3, "ABC", repeats=True), Rules.of(2, "ABCDE")]
tables = st.builds(plain_table, st.sampled_from(GAMES), st.integers(0, 30))
nested_formats = st.sampled_from(["json", "contest"])
picks = st.randoms(use_true_random=False)


def verdict_on(text, rules):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "tree")).write_text(text, encoding="utf-8")
        return checked_file(path, rules).verdict


def problems_in_games(games, rules):
    return "\n".join(verdict_on("\n".join(map(",".join, games)), rules).problems)


def games_of(table):
    return [line.split(",") for line in paths.write(table).splitlines()]


@given(tables, picks)
def test_paths_missing_secret(table, pick):
    games = games_of(table)
    secret = games.pop(pick.randrange(len(games)))[-1]
    problem = f"secret {secret} is missing: no line ends in it"
    assert problems_in_games(games, table.rules) == problem


@given(tables, picks)
def test_paths_repeated_secret(table, pick):
    games = games_of(table)
    at = pick.randrange(len(games))
    assert problems_in_games([*games, games[at]], table.rules) == (
        f"line {len(games) + 1}: secret {games[at][-1]} is repeated; line {at + 1} ends in it too"
    )


@given(tables, picks, st.sampled_from(["AZ", "ABZ", "ABCDE", "A"]))
def test_paths_illegal_code(table, pick, code):
    games = games_of(table)
    at = pick.randrange(len(games))
    assume(at > 0 or len(games[0]) > 2)  # Or else the first line may pass for a title.
    games[at][pick.randrange(len(games[at]))] = code
    assert f"line {at + 1}: the code {code} has" in problems_in_games(games, table.rules)


@given(tables, picks)
def test_paths_play_after_the_win(table, pick):
    games = games_of(table)
    at = pick.randrange(len(games))
    games[at].append(games[at][-1])
    problems = problems_in_games(games, table.rules)
    assert problems.startswith(f"line {at + 1}: ") and "but the line goes on" in problems


@given(tables, picks)
def test_paths_two_guesses_after_one_history(table, pick):
    games = games_of(table)
    game = pick.choice([game for game in games if len(game) > 1])
    rounds = pick.randrange(len(game) - 1)
    node = table.tree.root
    for _ in range(rounds):
        node = next(child for child in node.children().values() if game[-1] in child.candidates())
    assume(node.figures().secrets > 1)
    game[rounds] = pick.choice([c for c in table.rules.codes() if c not in (node.guess, game[-1])])
    problems = problems_in_games(games, table.rules)
    assert "two different" in problems and f"line {games.index(game) + 1}" in problems


def nested(node):
    """Return a tree to damage: [guess, [[score, subtree], ...]]."""
    return [node.guess, [[score, nested(child)] for score, child in node.children().items()]]


def places(tree, path=""):
    """Return each subtree, with the history that reaches it."""
    yield tree, path
    for score, child in tree[1]:
        yield from places(child, f"{path} {tree[0]} {score}")


def spelled(tree, name):
    guess, branches = tree
    if name == "json":
        pairs = ",".join(f'"{score}":{spelled(child, name)}' for score, child in branches)
        return f'{{"guess":"{guess}","next":{{{pairs}}}}}'
    pairs = ",".join(f"{bulls}{cows}:{spelled(child, name)}" for (bulls, cows), child in branches)
    return f"{{{guess}:{{{pairs}}}}}"


def damaged(table, pick, name, damage, where):
    """Damage one subtree of those that fit. Return its path, and the one problem that follows."""
    tree = nested(table.tree.root)
    subtree, path = pick.choice([place for place in places(tree) if where(*place)])
    path += damage(subtree) or ""
    [problem] = verdict_on(spelled(tree, name), table.rules).problems
    assert problem.startswith(f"after{path}"), problem
    return problem


def is_leaf(subtree, path):
    return not subtree[1]


def is_inner(subtree, path):
    return bool(subtree[1] and path)


@given(tables, picks, nested_formats)
def test_nested_missing_secret(table, pick, name):
    def drop(subtree):
        del subtree[1][pick.randrange(len(subtree[1]))]

    assert "missing" in damaged(table, pick, name, drop, is_inner)


@given(tables, picks, nested_formats)
def test_nested_repeated_secret(table, pick, name):
    def repeat(leaf):
        leaf[0] = pick.choice([code for code in table.rules.codes() if code != leaf[0]])

    assert "belongs to another branch" in damaged(table, pick, name, repeat, is_leaf)


@given(tables, picks, nested_formats, st.sampled_from(["AZ", "ABZ", "ABCDE"]))
def test_nested_illegal_code(table, pick, name, code):
    def misspell(subtree):
        subtree[0] = code

    assert f"the code {code} has" in damaged(table, pick, name, misspell, lambda _, path: path)


@given(tables, picks, nested_formats)
def test_nested_impossible_branch(table, pick, name):
    def graft(subtree):
        every = [*possible_scores(table.rules.length), Score(9, 9)]
        score = pick.choice([score for score in every if score not in dict(subtree[1])])
        subtree[1].append([score, [subtree[0], []]])
        return f" {subtree[0]} {score}"

    assert "the branch is impossible" in damaged(table, pick, name, graft, is_inner)


@given(tables, picks, nested_formats)
def test_nested_two_guesses_after_one_history(table, pick, name):
    def fork(subtree):
        score, (guess, _) = pick.choice(subtree[1])
        other = pick.choice([code for code in table.rules.codes() if code != guess])
        subtree[1].append([score, [other, []]])
        return f" {subtree[0]} {score}"

    assert "two different guesses" in damaged(table, pick, name, fork, is_inner)


@given(
    tables, picks, st.sampled_from([paths, json_tree, contest]), st.text('{}[]:,"\n0AZ', max_size=3)
)
def test_no_edit_crashes_the_reader_or_passes_with_a_secret_lost(table, pick, module, inserted):
    text = module.write(table)
    at = pick.randrange(len(text))
    try:
        verdict = verdict_on(text[:at] + inserted + text[at + pick.randrange(9) :], table.rules)
    except StrategyError as error:
        assert "\n" not in str(error)
    else:
        assert not verdict.ok or verdict.figures.secrets == table.rules.secrets


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "is empty"),
        ("Dear reader,\nthis is a letter on 1234 things.\n", "no tree as paths, json or contest"),
        ("PK\x03\x04", "save the tree as CSV"),
        ("title\n{ABCD:{00:EFGH", "line 2, column 15: expected a comma or }, but found the end"),
        ("{ABCD:{0:EFGH}}", "column 8: expected a score of two digits, but found 0"),
        ("{ABCD:{00:EFGH}} 26274", "expected the end of the file"),
        ('title\n{"guess": "0123",', "line 2, column 18: the JSON is cut short"),
        ('{"name": "package"}', 'neither the key "tree" nor the key "guess"'),
        ('{"format": "strategy-tree", "version": 4}', "version 4"),
        ('{"rules": {"length": true}, "tree": "0123"}', '"rules" needs'),
        ('{"rules": {"length": 3, "symbols": "01"}, "tree": "0"}', "cannot fill 3 places"),
        ('{"guess": "0123", "next": []}', '"next" must be an object'),
        ('{"guess": "0123", "next": {"00": "4567"}}', "00 is not a score"),
        ('{"guess": "0123", "next": {"0A0B": {}}}', "after 0123 0A0B: a node must be"),
        ('{"rules": {"length": 12, "symbols": "0123456789AB"}, "tree": "0"}', "past the limit"),
        ("{ABCD:{00:" * 300 + "EFGH" + "}}" * 300, "limit of 255 rounds"),
        ('{"guess":"0123","next":{"0A0B":' * 300 + '"4567"' + "}}" * 300, "limit of 255 rounds"),
        ('{"tree":' + "[" * 200_000, "limit of 255 rounds"),
        ("0123," * 300 + "4567", "line 1 goes past the limit of 255 rounds"),
        ("0123," * 5_000, "limit of 20,000 characters"),
        ("0123\n" * 120_000, "limit of 110,080 lines"),
        ("{ABCD:{" + "00:EFGH," * 120_000, "limit of 110,080 nodes"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_read_gets_one_line_and_exit_code_2(text, reason, cli, tmp_path):
    (path := tmp_path / "tree").write_text(text)
    report = cli("verify", path)
    assert (report.code, report.out, report.err.count("\n")) == (2, "", 1)
    assert reason in report.err and str(path) in report.err


def test_a_file_past_the_size_limit_is_refused(cli, tmp_path):
    with open(tmp_path / "tree", "wb") as file:
        file.truncate(reading.MAX_BYTES + 1)
    assert "past the limit of 64 MiB" in cli("verify", tmp_path / "tree").err


@pytest.mark.parametrize("module", [paths, json_tree, contest])
def test_the_longest_game_allowed_is_read_and_written(module, tmp_path):
    rules = Rules.of(1, "AB")
    (tmp_path / "tree").write_text("A\n" + "A," * 254 + "B")
    table = checked_file(tmp_path / "tree", rules).table
    assert verdict_on(module.write(table), rules).figures.total == 256


def test_a_fault_is_exit_code_1_with_the_figures_of_the_rest(cli, tmp_path):
    (tmp_path / "tree").write_text("{AB:{10:{AA:{00:BB}}}}")
    rules = ["--length", "2", "--symbols", "12", "--repeats"]
    report = cli("verify", tmp_path / "tree", *rules, "--json")
    verdict = report.json
    assert (report.code, verdict["ok"], verdict["by_round"]) == (1, False, [1, 1, 1])
    assert verdict["problems"] == ["after 12 0A2B: there is no guess, so secret 21 is missing"]
    assert "the letters AB stand for 12" in report.err
