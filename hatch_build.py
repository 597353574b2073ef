"""The build hook: it compiles the kernels into the package, so that running needs no compiler.

As a program, it writes a wheel for every platform into `dist/`.
"""

import os
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilder
from packaging.tags import platform_tags

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT))

from strategy.solver.backend import sources, toolchain  # noqa: E402
from strategy.solver.backend.targets import (  # noqa: E402
    ARM,
    LINUX,
    MACOS,
    WINDOWS,
    X86,
    shipped,
    this_platform,
)

TAG_SETTING = "STRATEGY_WHEEL"  # one of the tags below; without it, a wheel is for this machine
PLATFORMS = {
    "manylinux_2_17_x86_64": (LINUX, X86),
    "manylinux_2_17_aarch64": (LINUX, ARM),
    "musllinux_1_1_x86_64": (LINUX, X86),
    "musllinux_1_1_aarch64": (LINUX, ARM),
    "win_amd64": (WINDOWS, X86),
    "win_arm64": (WINDOWS, ARM),
    "macosx_11_0_x86_64": (MACOS, X86),
    "macosx_11_0_arm64": (MACOS, ARM),
}


class CompileKernels(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sys.maxsize < 2**32 or this_platform() not in PLATFORMS.values():
            sys.exit("The search needs a 64-bit Python, on x86-64 or arm64.")
        if version == "editable":
            toolchain.make_for_this_processor()
            return
        tag = os.environ.get(TAG_SETTING)
        targets = shipped(*PLATFORMS[tag] if tag else this_platform())
        toolchain.make(targets)
        folder = Path(sources.COMPILED).relative_to(ROOT).as_posix()
        build_data["artifacts"] += [f"/{folder}/{target.name}.*" for target in targets]
        build_data["tag"] = f"py3-none-{tag or next(iter(platform_tags()))}"
        build_data["pure_python"] = False


def write_wheels() -> None:
    toolchain.make(target for platform in PLATFORMS.values() for target in shipped(*platform))
    for tag in PLATFORMS:
        os.environ[TAG_SETTING] = tag
        print(*WheelBuilder(str(ROOT)).build(directory=str(ROOT / "dist"), versions=["standard"]))


if __name__ == "__main__":
    write_wheels()
