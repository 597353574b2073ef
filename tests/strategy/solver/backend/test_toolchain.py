"""The libraries for other systems. `make platforms` runs them, or reads them more closely."""

from pathlib import Path

import pytest

from strategy.solver.backend import processor, sources, toolchain
from strategy.solver.backend.targets import ARM, LINUX, MACOS, PROBE, WINDOWS, X86, Target


@pytest.mark.parametrize(
    ("target", "start"),
    [
        (Target(WINDOWS, X86, "sse4"), b"MZ"),  # A frame of over 4 kB would call the system here.
        (Target(MACOS, ARM), b"\xcf\xfa\xed\xfe\x0c\0\0\1"),
    ],
)
def test_the_kernels_link_for_another_system(target, start):
    toolchain.make([target])
    library = Path(sources.find(target.name, sources.kernel_version())).read_bytes()
    assert library.startswith(start) and b"strategy_solve\0" in library


@pytest.mark.parametrize("system", [LINUX, WINDOWS, MACOS])
def test_a_call_to_the_outside_fails_the_build(system, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(sources, "COMPILED", str(tmp_path))
    monkeypatch.setattr(processor, "PROBE_SOURCE", "int outside(); int f() { return outside(); }")
    with pytest.raises(SystemExit, match="did not compile"):
        toolchain.make([Target(system, X86, PROBE)])
    assert "undefined symbol" in capfd.readouterr().err and not list(tmp_path.iterdir())
