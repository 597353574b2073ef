"""The machines that the kernels are compiled for."""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from typing import NamedTuple

ENTRY_PREFIX = "strategy_"  # of every function that a library exports
X86, ARM = "x86_64", "aarch64"
# LLVM's processor for each level of x86-64, best first. Other machines have one level.
X86_LEVELS = {"avx512": "x86-64-v4", "avx2": "x86-64-v3", "sse4": "x86-64-v2", "sse2": "x86-64"}
GENERIC, PROBE = "generic", "probe"  # A probe is a library that tells which level will run.


class System(NamedTuple):
    """The libraries call nothing outside themselves, so one serves both glibc and musl."""

    name: str
    suffix: str  # of a library's file
    for_llvm: str  # what follows the machine in a triple
    for_linker: str


LINUX = System("linux", ".so", "unknown-linux-gnu", "linux-none")
WINDOWS = System("windows", ".dll", "w64-windows-gnu", "windows-gnu")
MACOS = System("macos", ".dylib", "apple-macosx11.0", "macos.11.0")
BROWSER = System("browser", ".wasm", "unknown-unknown", "")


class Target(NamedTuple):
    """What one library is made for."""

    system: System
    machine: str
    level: str = GENERIC
    checked: bool = False

    @property
    def name(self) -> str:
        return f"{self.system.name}-{self.machine}-{self.level}" + "-checked" * self.checked


WEB = Target(BROWSER, "wasm32")


def shipped(system: System, machine: str) -> list[Target]:
    """Return what a package for one platform holds."""
    levels = [PROBE, *X86_LEVELS] if machine == X86 else [GENERIC]
    return [*(Target(system, machine, level) for level in levels), WEB]


def this_platform() -> tuple[System, str]:
    """Return what this Python was built for. Under emulation, the real processor differs."""
    if sys.platform == "win32":  # The suffix is like ".cp312-win_amd64.pyd".
        system, described = WINDOWS, EXTENSION_SUFFIXES[0]
    else:
        system, described = MACOS if sys.platform == "darwin" else LINUX, os.uname().machine
    spellings = {X86: X86, "amd64": X86, ARM: ARM, "arm64": ARM}
    return system, next((spellings[word] for word in spellings if word in described), described)
