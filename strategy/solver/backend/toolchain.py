"""Brings the libraries up to date with the sources. Only the build hook and `make` run it.

As a program it makes what this processor runs, and the page's module. With `--all` it makes every
level of this platform, and the checked library.
"""

import os
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from strategy.solver.backend import loader, processor, sources
from strategy.solver.backend.targets import PROBE, WEB, Target, shipped, this_platform

_TRANSLATIONS = {False: "llvm", True: "llvm-checked"}  # They are kept for targets that come later.
_LINKING = "-dynamic", "-OReleaseFast", "-fno-entry", "-fno-compiler-rt", "-z", "defs"
_MOST_AT_ONCE = 8  # Each process takes about 300 MB.


def make(targets: Iterable[Target]) -> None:
    """Make those of the libraries that are missing, damaged or stale, side by side."""
    version = sources.kernel_version()  # before any is compiled, lest an edit pass for compiled
    wanted = [each for each in dict.fromkeys(targets) if not sources.find(each.name, version)]

    def translation(checked: bool) -> str:
        name = _TRANSLATIONS[checked]
        if found := sources.find(name, version):
            return found
        with TemporaryDirectory() as folder:
            text = Path(folder, "kernels.ll")
            _run_compiler(str(text), checked=checked)
            return sources.keep(name, ".ll", version, text.read_bytes())

    def library(target: Target) -> None:
        with TemporaryDirectory() as folder:
            code = Path(folder, "probe.c" if target.level == PROBE else "kernels.o")
            if target.level == PROBE:
                code.write_text(processor.PROBE_SOURCE)
            else:
                triple = f"{target.machine}-{target.system.for_llvm}"
                _run_compiler(
                    translations[target.checked].result(), triple, target.level, str(code)
                )
            content = code.read_bytes() if target == WEB else _linked(code, target)
        sources.keep(target.name, target.system.suffix, version, content)

    with ThreadPoolExecutor(min(_MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        kinds = {target.checked for target in wanted if target.level != PROBE}
        translations = {checked: pool.submit(translation, checked) for checked in kinds}
        list(pool.map(library, wanted))


def make_for_this_processor(every_level: bool = False) -> None:
    """Make what a checkout needs in order to run, or with `every_level` to pass its tests."""
    packaged = shipped(*this_platform())
    make(target for target in packaged if target.level == PROBE)
    chosen = loader.chosen_target()
    make([chosen._replace(checked=True), *packaged] if every_level else [chosen, WEB])


def _run_compiler(*arguments: str, checked: bool = False) -> None:
    settings = {
        "NUMBA_OPT": "0",
        "NUMBA_DISABLE_JIT": "0",
        "PYTHONOPTIMIZE": "0",  # which would drop the kernels' assertions
        "PYTHONSAFEPATH": "",  # which would hide these sources
        sources.CHECKED_SETTING: "1" * checked,
    }
    _run("strategy.solver.backend.compiler", arguments, Path(sources.SOLVER).parents[1], settings)


def _linked(code: Path, target: Target) -> bytes:
    """Return the shared library of an object or a C file. A call to the outside is an error."""
    library = code.with_name(target.name + target.system.suffix)
    triple = f"{target.machine}-{target.system.for_linker}"
    arguments = ["build-lib", code.name, *_LINKING, "-target", triple, f"-femit-bin={library.name}"]
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(code.parent))
    _run("ziglang", arguments, code.parent, caches)
    return library.read_bytes()


def _run(module: str, arguments: Iterable[str], folder: Path, settings: dict[str, str]) -> None:
    command = [sys.executable, "-m", module, *arguments]
    if code := subprocess.call(command, cwd=folder, env=os.environ | settings):
        sys.exit(f"The search did not compile: {module} ended with exit code {code}.")


if __name__ == "__main__":
    make_for_this_processor(every_level="--all" in sys.argv)
