"""What the libraries are made from, and where they are kept, so that none is loaded stale."""

import os
from hashlib import sha256

PROGRAM = "strategy.solver.kernels.entries"  # It imports every kernel.
CHECKED_SETTING = "STRATEGY_COMPILE_CHECKED"  # tells the compiler's process which build to make
SOLVER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
COMPILED = os.path.join(SOLVER, "compiled")


def python_files(folder: str) -> list[str]:
    """Return the Python source under a folder, in the same order on every system."""
    found = []
    for inner, folders, names in os.walk(folder):
        folders.sort()
        found += [os.path.join(inner, name) for name in sorted(names) if name.endswith(".py")]
    return found


def source_digest(paths: list[str]) -> str:
    """Return a hash of the files' text, whatever their line ends."""
    digest = sha256()
    for path in paths:
        with open(path, "rb") as file:
            digest.update(sha256(file.read().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()


def kernel_version() -> str:
    folders = (os.path.join(SOLVER, name) for name in ("backend", "kernels"))
    return source_digest([path for folder in folders for path in python_files(folder)])


def find(name: str, version: str) -> str | None:
    """Return the path of a compiled file, if it is whole and was made from this version."""
    for path in _kept(name):
        with open(path, "rb") as file:
            if _seal(version, file.read()) in os.path.basename(path):
                return path
    return None


def keep(name: str, suffix: str, version: str, content: bytes) -> str:
    """Store a compiled file in place of its earlier ones, and return its path."""
    os.makedirs(COMPILED, exist_ok=True)
    for stale in _kept(name):
        os.remove(stale)  # A process that has it loaded goes on; to write into it would crash that.
    path = os.path.join(COMPILED, f"{name}.{_seal(version, content)}{suffix}")
    with open(path, "wb") as file:
        file.write(content)
    return path


def _kept(name: str) -> list[str]:
    names = os.listdir(COMPILED) if os.path.isdir(COMPILED) else []
    return [os.path.join(COMPILED, each) for each in names if each.startswith(f"{name}.")]


def _seal(version: str, content: bytes) -> str:
    """Return a hash for a file's name. It covers the content too, as damaged code would crash."""
    return sha256(version.encode() + content).hexdigest()[:16]
