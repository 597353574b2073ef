"""Small tables made in plain Python, and the shipped ones, for tests that need whole trees."""

import random
import zlib
from functools import cache
from pathlib import Path

import msgpack

from strategy import Table
from strategy.formats.reading import check_file
from strategy.tables import storage
from strategy.tables.stored import Claims, Recipe
from strategy.tables.tree import Tree

ROOT = Path(__file__).parent.parent
SHIPPED = sorted((ROOT / "data").glob("*.msgpack"))
shipped = cache(storage.read)


@cache
def plain_table(rules, seed=None):
    """Guess the first candidate; or with a seed any candidate, and now and then any code."""
    chance, codes = random.Random(seed), list(rules.guessable.codes())

    def rows(candidates, rounds, reached):
        guess = candidates[0]
        if seed is not None:
            guess = chance.choice(codes if chance.random() < 0.2 else candidates)
        parts = rules.scorer.split(guess, candidates)
        yield guess, rounds, reached, parts.pop(rules.scorer.win, None) is not None
        for score, part in parts.items():
            yield from rows(part, rounds + 1, score)

    tree = Tree.of(rows(list(rules.codes()), 1, None), rules.scorer).weighed(rules)
    return Table(rules, tree, Recipe("first-consistent"), Claims(tree.root.figures()))


def play(table):
    """Return each node with the history that reaches it, whatever the order of the branches."""

    def walk(node, history):
        yield history, (node.guess, node.wins)
        for score, child in node.children().items():
            yield from walk(child, (*history, score))

    return dict(walk(table.tree.root, ()))


def resealed(content, change):
    """Return a table file after a change to its fields, with a checksum that fits."""
    fields = msgpack.unpackb(content)
    del fields["checksum"]
    change(fields)
    covered = msgpack.packb({**fields, "checksum": bytes(4)})[:-4]
    return covered + zlib.crc32(covered).to_bytes(4, "little")


def checked_file(path, rules=None):
    return check_file(path, lambda _: rules)
