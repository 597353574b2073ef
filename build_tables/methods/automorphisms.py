"""Finding the renamings that map a set onto itself. A missed one only makes a proof longer."""

from collections.abc import Iterator
from itertools import combinations, islice, permutations

import numpy as np

from strategy.proofs.bounds import Array, NumberedGame, keeps
from strategy.proofs.certificate import Renaming

_ALL_ORDERS_UP_TO = 6  # places; longer codes only have two places swapped
_MAX_PAIRINGS = 64  # of the symbols, for each order of the places
Profile = tuple[int, ...]  # how many candidates hold a symbol in each place


def automorphisms(game: NumberedGame, candidates: Array) -> Iterator[tuple[Renaming, Array]]:
    """Yield renamings that keep the rules and the set, with their images. The order is fixed."""
    if game.rules.words:
        return
    symbols, digits = len(game.rules.symbols), game.digits[:, candidates]
    counts = [np.bincount(place, minlength=symbols).tolist() for place in digits]
    profiles: list[Profile] = list(zip(*counts, strict=True))
    in_order = bytes(range(len(digits)))

    def if_kept(places: bytes, names: bytes) -> list[tuple[Renaming, Array]]:
        images = game.images(places, names)
        if images is None or not keeps(images, candidates):
            return []
        return [((places, names), images)]

    families: list[list[int]] = []  # of symbols that may be swapped freely
    for symbol in range(symbols):
        for family in families:
            is_alike = profiles[family[0]] == profiles[symbol]
            if is_alike and (swap := if_kept(in_order, _swap(symbols, family[-1], symbol))):
                yield from swap
                family.append(symbol)
                break
        else:
            families.append([symbol])
    kinds = [(len(family), profiles[family[0]]) for family in families]
    for places in _place_orders(game):
        moved = [(size, tuple(profile[place] for place in places)) for size, profile in kinds]
        if sorted(moved) == sorted(kinds):
            for pairing in islice(_pairings(moved, kinds), _MAX_PAIRINGS):
                names = {
                    old: new
                    for family, image in zip(families, pairing, strict=True)
                    for old, new in zip(family, families[image], strict=True)
                }
                yield from if_kept(places, bytes(names[symbol] for symbol in range(symbols)))


def _place_orders(game: NumberedGame) -> list[bytes]:
    length = game.rules.length
    if game.rules.scorer.names_places:
        return [bytes(range(length))]
    if length <= _ALL_ORDERS_UP_TO:
        return list(map(bytes, permutations(range(length))))
    return [bytes(range(length)), *(_swap(length, *two) for two in combinations(range(length), 2))]


def _swap(size: int, one: int, other: int) -> bytes:
    return bytes({one: other, other: one}.get(number, number) for number in range(size))


def _pairings(
    moved: list[tuple[int, Profile]], kinds: list[tuple[int, Profile]], taken: tuple[int, ...] = ()
) -> Iterator[tuple[int, ...]]:
    """Yield each one-to-one pairing of the moved families with families of the same kind."""
    if len(taken) == len(moved):
        yield taken
        return
    for image, kind in enumerate(kinds):
        if kind == moved[len(taken)] and image not in taken:
            yield from _pairings(moved, kinds, (*taken, image))
