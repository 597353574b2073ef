"""The completion scripts, in a real bash."""

import shutil
import subprocess

import pytest

from build_tables import cli as build_cli

# It stands in for the program, which the script asks for the games.
COMPLETE = """
strategy() { [ "$*" = "games --quiet" ] && echo mastermind mine; }
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
$(complete -p "$1" | sed 's/.*-F \\([^ ]*\\).*/\\1/')
echo "${COMPREPLY[@]}"
"""


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("strategy lo", "lookup"),
        ("strategy lookup 1234 1A2B --rou", "--rounds-left"),
        ("strategy assist --game mi", "mine"),
        ("strategy solve --method mi", "minimax"),
        ("strategy games re", "remove"),
        ("strategy verify --table tr", "tree.csv"),
        ("build-tables --objective av", "average"),
        ("build-tables --game mi", "mine"),
    ],
)
def test_bash_completes(cli, capsys, tmp_path, line, expected):
    (tmp_path / "tree.csv").touch()
    build_cli.main(["--completion", "bash"])
    scripts = capsys.readouterr().out + cli("--completion bash").out + COMPLETE
    command = ["bash", "-s", *line.split()]
    offered = subprocess.check_output(command, input=scripts, text=True, cwd=tmp_path)
    assert offered.split() == [expected]


def test_other_shells(cli):
    assert "#compdef strategy" in cli("--completion zsh").out
    assert "bash, zsh" in cli("--completion dos").err
