"""Trees whose lines have marks, and leave blank what they share with the line above."""

import pytest

TREE = """\
stone BBBBG1 grace GGGBG2 grape GGGGG3
                   GGGGG2
      BBBGG1 crane GGGGG2
      GGGGG1
"""
WHOLE_LINES = """\
stone,BBBBG,grace,GGGBG,grape,GGGGG
stone,BBBBG,grace,GGGGG
stone,BBBGG,crane,GGGGG
stone,GGGGG
"""
RULES = "--words words --feedback marks"


@pytest.fixture
def verify(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("crane grace grape stone")

    def run(text, options=RULES):
        (tmp_path / "tree").write_text(text)
        return cli(f"verify tree --json {options}")

    return run


@pytest.mark.parametrize(
    "text", [TREE, f"My tree\n\n{TREE.lower()}", TREE.replace("      ", "\t"), WHOLE_LINES]
)
def test_it_is_verified_and_imported(cli, verify, text):
    verdict = verify(text).json
    assert (verdict["ok"], verdict["by_round"]) == (True, [1, 2, 1])
    assert cli(f"import tree -o table {RULES}").code == 0
    assert cli("lookup --table table -q stone ....g").out == "grace\n"


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("BBBGG1", "BBYGG1", "line 3: stone scores ...gg against crane, not BBYGG1"),
        ("      GGGGG1\n", "", "secret stone is missing"),
        ("crane", "crone", "line 3: the code crone is not in the word list"),
    ],
)
def test_a_fault_is_named(verify, old, new, problem):
    outcome = verify(TREE.replace(old, new))
    assert outcome.code == 1 and problem in outcome.json["problems"][0]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (TREE, "--words words", "--feedback marks"),
        (TREE, "--feedback marks", "--words"),
        (TREE.replace("GGGGG1", "GGGGG4"), RULES, "line 4: its rounds do not follow"),
    ],
)
def test_what_cannot_be_read(verify, text, options, cause):
    outcome = verify(text, options)
    assert outcome.code == 2 and cause in outcome.err
