"""How the kernels read a `Signal`. Like the shuffles, it is called by name and defined last."""

from strategy.solver.backend.targets import WEB

READ_SIGNAL = "read_signal"
HOST_SIGNAL = "is_signalled"  # what a WebAssembly module imports

_FROM_MEMORY = f"""
    define i64 @{READ_SIGNAL}(ptr %field) alwaysinline {{
        %value = load atomic i64, ptr %field monotonic, align 8
        ret i64 %value
    }}"""
# A page that is opened from a file cannot share memory between threads, so its host is asked.
_FROM_HOST = f"""
    declare i32 @{HOST_SIGNAL}() nounwind memory(inaccessiblemem: readwrite)
    define i64 @{READ_SIGNAL}(ptr %field) alwaysinline {{
        %answer = call i32 @{HOST_SIGNAL}()
        %value = zext i32 %answer to i64
        ret i64 %value
    }}"""


def signal_reader_for(machine: str) -> str:
    """Return the LLVM code that reads a signal on a machine."""
    return _FROM_HOST if machine == WEB.machine else _FROM_MEMORY
