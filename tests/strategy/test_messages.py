"""Text for people. `make platforms` gives the quoted commands to cmd itself."""

import sys

import pytest

from strategy import Rules, messages
from strategy.command_lines import rules_options


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\tables\王.msgpack", r"C:\tables\王.msgpack"),
        ("my table", '"my table"'),
        ("it's", '"it\'s"'),
        ("&|<>^", '"&|<>^"'),
        ("", '""'),
        ('a"&b', '"a""&b"'),
        ('a\\"b', '"a\\\\""b"'),
        ("my folder\\", '"my folder\\\\"'),
        ("50%", '"50%"'),
        ("%PATH% x", '%"PATH"%" x"'),
    ],
)
def test_a_word_for_cmd(word, quoted):
    assert messages.quote_for_cmd(word) == quoted


@pytest.mark.parametrize(("platform", "quote"), [("win32", '"'), ("darwin", "'")])
def test_printed_commands_suit_the_system(cli, monkeypatch, platform, quote):
    monkeypatch.setattr(sys, "platform", platform)
    assert rules_options(Rules.of(2, "a&b")) == f"--length 2 --symbols {quote}a&b{quote}"
    assert f"lookup 1234 {quote}1 bull{quote}`" in cli("1234", "1 bull").err


def test_rules_spell_out_a_symbol_that_shows_no_shape(cli):
    assert "2 of é12<U+3164>, no repeats" in cli("lookup --length 2 --symbols é12\u3164").out
    assert "2 of लाल नीला," in str(Rules.of_colours("लाल,नीला", 2))
