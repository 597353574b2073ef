"""The rules that a user keeps under a name: a file for each. docs/table-format.md defines it."""

import os
import re
import unicodedata
from contextlib import suppress

import msgpack

from strategy.errors import InputError, StrategyError
from strategy.files import attempting, data_folder
from strategy.game.rules import GAME_NAMES, Rules, named_game
from strategy.messages import Note
from strategy.tables import schema, storage

FORMAT, SUFFIX = "strategy-game", ".game"
_SIGNATURE: bytes = msgpack.packb("format") + msgpack.packb(FORMAT)
_NAME = r"[^\W_][\w-]{0,39}"
_DEVICE = r"con|prn|aux|nul|(com|lpt)[\d¹²³]"  # Windows can have no file of such a name.


def folder() -> str:
    return os.path.join(data_folder(), "games")


def plain_name(name: str) -> str:
    """Return a name as it is stored. Case does not count, as on some disks it cannot."""
    return unicodedata.normalize("NFC", name.lower())


def path_for(name: str) -> str:
    """Return the file for a game of this name, or raise if no game of the user's may have it."""
    if not (isinstance(name, str) and re.fullmatch(_NAME, plain_name(name))):
        raise InputError(
            f"{name!r} cannot name a game: use up to 40 letters, digits, - and _, and start with "
            "a letter or digit"
        )
    if plain_name(name) in GAME_NAMES:
        raise InputError(f"{name} is a shipped game, which cannot be replaced or removed")
    if re.fullmatch(_DEVICE, plain_name(name)):
        raise InputError(f"{name!r} cannot name a game: Windows keeps that name for a device")
    return os.path.join(folder(), plain_name(name) + SUFFIX)


def names() -> list[str]:
    """Return the names of all games: the shipped ones, and then the user's."""
    files = []
    with attempting("read", folder()), suppress(FileNotFoundError, NotADirectoryError):
        files = os.listdir(folder())
    stems = (file.removesuffix(SUFFIX) for file in files if file.endswith(SUFFIX))
    own = (stem for stem in sorted(stems) if re.fullmatch(_NAME, stem) and stem == plain_name(stem))
    return list(dict.fromkeys([*GAME_NAMES, *own]))


def rules_named(name: str) -> Rules:
    """Return the rules of a shipped game, or of one of the user's."""
    if plain_name(name) in GAME_NAMES:
        return named_game(plain_name(name))
    path = _existing_path(name)
    with attempting("read", path), open(path, "rb") as file:
        content = file.read(storage.MAX_BYTES)
    try:
        return decode(content)
    except schema.UnknownName as unknown:
        raise InputError(f"{path} has {unknown}, from a newer release; upgrade to use it") from None
    except (StrategyError, ValueError, TypeError, msgpack.UnpackException) as error:
        raise InputError(f"{path} is damaged: {error}; add the game again with --replace") from None


def readable(notify: Note) -> dict[str, Rules]:
    """Return all games by name. `notify` hears of each file that is passed over."""
    games = {}
    for name in names():
        try:
            games[name] = rules_named(name)
        except InputError as error:
            notify(f"Passed over: {error}")
    return games


def remove(name: str) -> None:
    """Forget a game of the user's. Its tables stay."""
    path_for(name)
    with attempting("remove", path := _existing_path(name)):
        os.remove(path)


def _existing_path(name: str) -> str:
    if plain_name(name) not in names():
        raise InputError(f"there is no game {name!r}; the games are {', '.join(names())}")
    return path_for(name)


def encode(rules: Rules) -> bytes:
    fields = {"version": schema.version_for(rules), "rules": schema.rules_fields(rules)}
    return storage.sealed({"format": FORMAT, **fields, "colours": rules.colours})


def is_game(content: bytes) -> bool:
    """Return whether the bytes start as the file of a game does."""
    return content.startswith(_SIGNATURE, 1)


def decode(content: bytes) -> Rules:
    if not is_game(content):
        raise ValueError("it does not start as the file of a game does")
    if not storage.is_intact(content):
        raise ValueError("it is cut short, or its checksum is wrong")
    fields = msgpack.unpackb(content, use_list=False)
    if isinstance(version := fields.get("version"), int) and version > schema.NEWEST_VERSION:
        raise schema.UnknownName(f"format version {version}")
    rules, colours = schema.any_rules_of(fields), fields.get("colours")
    rules.check_playable()
    return rules.with_colours(colours) if colours else rules
