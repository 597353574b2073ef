"""Makes the list of `--game wordle` from SCOWL. See `make words`.

SCOWL keeps names apart from words, and files each word under the size of the smallest dictionary
that should hold it, from 10 to 95.
"""

import codecs
import sys
import unicodedata
from pathlib import Path

_LENGTH = 5
_WEIGHTS = {10: 32, 20: 32, 35: 32, 40: 16, 50: 8, 55: 4, 60: 2, 70: 1}  # of a secret, by its size
_LARGEST = 80  # for a guess: the size that holds what word games allow
_OTHER_SPELLING = 55  # the least size of any but the usual American one
_USUAL = 50  # A stem of this size explains any word.
_PAST_TENSE_ODDS = 8  # against its being chosen, beside a plain word of the same size
_PLURALS = {"s": "", "es": "", "ies": "y"}  # each ending, and what the stem has in its place
_PAST_TENSES = {"ed": "", "d": "", "ied": "y"}
# Slurs and obscenities, which are never advised or hidden. In ROT13, to spare the reader.
_LEFT_OUT = codecs.decode(
    """
    ovgpu obbat pbbyl pbbaf phagf qntbf qnexl qvxrl qlxrq qlxrf qlxrl snttl sntbg shpxf tvccb
    tvccl tbbxf tlccb ubzbf ubaxl wrjrq wvfzf xnsve xvxrf yrfob yrmrf yrmml zvpxf zbatb zhagf
    arteb avttn abbxl bsnlf cbbsf cbbsl cbbir chffl dhvzf fnzob fuvgr fuvgf fyhgf fcnmm fcvpx
    fcvpf fcvxf fdhnj gjngf jnaxf juber
    """,
    "rot13",
).split()


def read_sizes(folder: Path) -> dict[str, int]:
    """Return the size of each word, in any spelling and without accents."""
    sizes: dict[str, int] = {}
    for path in folder.glob("*-words.[0-9][0-9]"):
        is_american = path.name.startswith(("english-", "american-"))
        size = max(int(path.suffix[1:]), 0 if is_american else _OTHER_SPELLING)
        bare = unicodedata.normalize("NFD", path.read_text("utf-8")).encode("ascii", "ignore")
        for word in bare.decode().split():
            if word.isalpha() and word.islower():
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def weight_of(word: str, sizes: dict[str, int]) -> int:
    """Return how likely a word is to be the secret. A plural or a very rare word gets 0."""

    def is_inflected(endings: dict[str, str]) -> bool:
        stems = (word.removesuffix(end) + was for end, was in endings.items() if word.endswith(end))
        return any(stem in sizes and sizes[stem] <= max(sizes[word], _USUAL) for stem in stems)

    weight = _WEIGHTS.get(sizes[word], 0)
    if not word.endswith("ss") and is_inflected(_PLURALS):
        return 0
    if weight and word.endswith("ed") and is_inflected(_PAST_TENSES):
        return max(1, weight // _PAST_TENSE_ODDS)
    return weight


def list_text(sizes: dict[str, int]) -> str:
    """Return the secrets with their weights, an empty line, and the further guesses."""
    usable = (word for word in sizes.keys() - _LEFT_OUT if sizes[word] <= _LARGEST)
    words = sorted(word for word in usable if len(word) == _LENGTH)
    weights = {word: weight_of(word, sizes) for word in words}
    secrets = [f"{word} {weights[word]}" for word in words if weights[word]]
    return "\n".join([*secrets, "", *(word for word in words if not weights[word]), ""])


if __name__ == "__main__":
    if len(sys.argv) != 3 or not (scowl := read_sizes(Path(sys.argv[1]))):
        sys.exit("give the folder of SCOWL's lists, and the file to write")
    Path(sys.argv[2]).write_text(list_text(scowl), "ascii", newline="\n")
