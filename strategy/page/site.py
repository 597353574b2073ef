"""The page as static files for any host: it can be installed, and works offline after one visit.

`index.html` is whole in itself, and names each pack by its content. So no version of the page can
ever meet a part of another.
"""

import json
import struct
import zlib
from base64 import b64encode
from hashlib import sha256
from math import isqrt
from pathlib import Path

from strategy.advice.adviser import Adviser
from strategy.page import joined_script, page_data, page_text
from strategy.page.packs import Pack, standard_packs

WORKER = "strategy-worker.js"
_MOST_FETCHED_AHEAD = 10_000  # bytes of a pack; a larger one waits until its game is picked
_ICON_SIZES = (192, 512)
_ICON_COLOURS = ("2456c9", "0b0c0e", "fafafa")  # the board, a black peg and a white one
_HEAD = """<link rel="manifest" href="manifest.webmanifest">
<link rel="icon" href="strategy-192.png">
<link rel="apple-touch-icon" href="strategy-192.png">"""


def site_files(adviser: Adviser) -> dict[str, bytes]:
    """Return each file by its name. None comes before those that it refers to."""
    packs = standard_packs(adviser, is_every_table=True)
    files = {_file_name(pack): pack.content for pack in packs if pack.content}
    entries = [pack.entry | {"file": _file_name(pack)} for pack in packs]
    icons = {f"strategy-{size}.png": _icon(size) for size in _ICON_SIZES}
    fixed = icons | {"manifest.webmanifest": _manifest()}
    data = page_data(adviser, entries)
    version = _digest(page_text(data).encode())
    page = page_text(data | {"site": {"worker": WORKER, "version": version}}, head=_HEAD)
    listed = [
        {
            "file": name,
            "integrity": "sha256-" + b64encode(sha256(content).digest()).decode(),
            "isSmall": len(content) <= _MOST_FETCHED_AHEAD,
        }
        for name, content in files.items()
    ]
    release = json.dumps({"version": version, "fixed": list(fixed), "packs": listed})
    worker = f"self.release = {release};\n{joined_script('site/worker.js')}"
    return files | fixed | {"index.html": page.encode(), WORKER: worker.encode()}


def outdated_packs(folder: Path, files: dict[str, bytes]) -> list[Path]:
    """Return our packs that neither these files nor the folder's present version has.

    That version's packs stay once more, because a visitor may still have it open.
    """
    present = (folder / WORKER).read_bytes() if (folder / WORKER).is_file() else b""
    return [
        path
        for path in folder.glob("*.pack")
        if path.name not in files
        and path.name.encode() not in present
        and path.is_file()
        and path.name.endswith(f".{_digest(path.read_bytes())}.pack")
    ]


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _file_name(pack: Pack) -> str:
    return f"{pack.entry['key']}.{_digest(pack.content)}.pack"


def _manifest() -> bytes:
    icon = {"type": "image/png", "purpose": "any maskable"}
    manifest = {
        "name": "The best next guess",
        "short_name": "Best guess",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#f3f2ee",
        "theme_color": "#f3f2ee",
        "icons": [icon | {"src": f"strategy-{n}.png", "sizes": f"{n}x{n}"} for n in _ICON_SIZES],
    }
    return json.dumps(manifest, indent=2).encode()


def _icon(size: int) -> bytes:
    """Return a PNG of four key pegs, within the circle that a phone may crop it to."""
    rows = [bytearray(size) for _ in range(size)]
    radius, near, far = size * 13 // 100, size * 34 // 100, size * 66 // 100
    for x, y, colour in ((near, near, 1), (far, near, 2), (near, far, 2), (far, far, 1)):
        for down in range(-radius, radius + 1):
            half = isqrt(radius**2 - down**2)
            rows[y + down][x - half : x + half] = bytes([colour]) * (2 * half)
    chunks = (
        b"IHDR" + struct.pack(">2I5B", size, size, 8, 3, 0, 0, 0),  # a palette's index a pixel
        b"PLTE" + bytes.fromhex("".join(_ICON_COLOURS)),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND",
    )
    framed = ((len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
