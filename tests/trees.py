"""Small tables made in plain Python, and the shipped ones, for tests that need whole trees."""

import random
import zlib
from fractions import Fraction
from functools import cache
from itertools import permutations, product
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


def renamings(rules):
    """Return by brute force each way to reorder symbols and places that keeps codes and scores."""
    codes, guesses = list(rules.codes()), list(rules.guessable.codes())
    orders = (
        []
        if rules.words
        else product(permutations(rules.symbols), permutations(range(rules.length)))
    )
    found = [dict(zip(guesses, guesses, strict=True))] * bool(rules.words)
    for symbols, places in orders:
        names = str.maketrans(rules.symbols, "".join(symbols))
        image = {each: "".join(each[at] for at in places).translate(names) for each in guesses}
        score = rules.scorer.score
        if sorted(map(image.get, codes)) == sorted(codes) and all(
            score(guesses[1], code) == score(image[guesses[1]], image[code]) for code in codes
        ):
            found.append(image)
    return found


def average_rounds(table):
    """Return what each secret takes on average, played out with every tree and renaming."""

    def rounds(node, secret):
        score = table.rules.scorer.score(node.guess, secret)
        return 1 if node.guess == secret else 1 + rounds(node.children()[score], secret)

    mix, images = table.mix, renamings(table.rules)
    plain = {
        secret: sum(n * rounds(t.root, secret) for t, n in zip(mix.trees, mix.shares, strict=True))
        for secret in table.rules.codes()
    }
    whole = len(images) * sum(mix.shares)
    return {code: Fraction(sum(plain[image[code]] for image in images), whole) for code in plain}
