"""Which levels of x86-64 this processor can run."""

from collections.abc import Callable

from strategy.solver.backend.targets import X86_LEVELS

# In C, since llvmlite can assemble for its own machine only. `cpuid` gives EBX and ECX as one word.
PROBE_SOURCE = """
unsigned long long strategy_cpuid(unsigned leaf) {
    unsigned a, b, c, d;
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(leaf), "c"(0));
    return (unsigned long long)b << 32 | c;
}
unsigned strategy_saved_registers(void) {
    unsigned a, d;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return a;
}
"""
_EXTENDED = 0x8000_0001
# Each feature with its leaf and bit. The levels are the x86-64 psABI's v2 to v4.
_SSE4 = {
    "sse3": (1, 0),
    "ssse3": (1, 9),
    "cx16": (1, 13),
    "sse4.1": (1, 19),
    "sse4.2": (1, 20),
    "popcnt": (1, 23),
    "sahf": (_EXTENDED, 0),
}
_AVX = {"fma": (1, 12), "movbe": (1, 22), "xsave": (1, 27), "avx": (1, 28), "f16c": (1, 29)}
_AVX2 = {"bmi": (7, 32 + 3), "avx2": (7, 32 + 5), "bmi2": (7, 32 + 8), "lzcnt": (_EXTENDED, 5)}
_AVX512 = {
    f"avx512{name}": (7, 32 + bit)
    for name, bit in {"f": 16, "dq": 17, "cd": 28, "bw": 30, "vl": 31}.items()
}
# The system must save these when it switches threads.
_AVX_REGISTERS, _AVX512_REGISTERS = 0b110, 0b1110_0110


def levels(cpuid: Callable[[int], int], saved_registers: Callable[[], int]) -> list[str]:
    """Return the levels that a processor has, best first, by asking its probe."""

    def has(features: dict[str, tuple[int, int]]) -> bool:
        return all(cpuid(leaf) >> bit & 1 for leaf, bit in features.values())

    def saves(registers: int) -> bool:
        return saved_registers() & registers == registers

    sse4 = has(_SSE4)
    avx2 = sse4 and has(_AVX) and saves(_AVX_REGISTERS) and has(_AVX2)  # in this order
    avx512 = avx2 and saves(_AVX512_REGISTERS) and has(_AVX512)
    return [
        level for level, runs in zip(X86_LEVELS, (avx512, avx2, sse4, True), strict=True) if runs
    ]
