"""Compiles the kernels, in a process that `toolchain` starts with Numba's optimiser off.

Numba only translates each kernel to LLVM code: the argument is then the file to write. The whole
program is then optimised once for each target: the arguments are that file, the triple, the level
and the file to write.
"""

import gc
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from strategy.solver.backend import sources, webassembly
from strategy.solver.backend.intrinsics import lane_bits_for, shuffle_for, signal_reader_for
from strategy.solver.backend.targets import ENTRY_PREFIX, WEB, X86_LEVELS

# No call of the C library, not even for a loop that fills an array; and no tables for unwinding.
_SELF_CONTAINED = '"no-builtins" nounwind'


def _wrapper(name: str, inner: Any) -> str:
    """Return a C function that calls a kernel in Numba's convention, and returns any error."""
    kinds = [str(argument.type) for argument in inner.arguments][2:]
    arguments = "".join(f", {kind} %a{at}" for at, kind in enumerate(kinds))
    return f"""
        define ptr @{ENTRY_PREFIX}{name}(ptr %result{arguments}) {{
            %error = alloca ptr
            store ptr null, ptr %error
            call i32 @"{inner.name}"(ptr %result, ptr %error{arguments})
            %text = load ptr, ptr %error
            ret ptr %text
        }}"""


def translate() -> str:
    """Return the LLVM code of all the kernels, with a wrapper for each entry."""
    from numba.core import codegen

    from strategy.solver.backend.dialect import ENTRIES

    modules: list[Any] = []

    def keep(library: Any, module: Any) -> None:
        modules.append(str(module))

    # Numba would link each kernel with all that it calls and make machine code of it, in vain.
    codegen.CPUCodeLibrary.add_ir_module = keep
    codegen.CPUCodeLibrary.finalize = lambda library: None
    codegen.JITCodeLibrary.get_pointer_to_function = lambda library, name: 0
    codegen.JITCPUCodegen.set_env = lambda *_: None
    import_module(sources.PROGRAM)
    program = llvm.parse_assembly("")
    for module in modules:
        program.link_in(llvm.parse_assembly(module))
    wrappers = []
    for name, kernel in ENTRIES.items():
        [compiled] = kernel.overloads.values()
        wrappers.append(_wrapper(name, program.get_function(compiled.fndesc.mangled_name)))
    return "\n".join([str(program), *wrappers])


def _code_generator(triple: str, level: str) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    processor, features, addresses = X86_LEVELS.get(level, level), "", "pic"
    if triple.startswith(WEB.machine):
        processor, features, addresses = "mvp", webassembly.FEATURES, "static"
    return llvm.Target.from_triple(triple).create_target_machine(
        processor, features, opt=3, reloc=addresses, codemodel="small"
    )


def emit(text: str, triple: str, level: str) -> bytes:
    """Return the object file of LLVM code, in which only the entries are public."""
    text = re.sub(r"^target .*", "", text, flags=re.MULTILINE)
    text = re.sub(
        r"^(define .*?) (?:#\d+ )?\{$", rf"\1 {_SELF_CONTAINED} {{", text, flags=re.MULTILINE
    )
    generator, machine = _code_generator(triple, level), triple.partition("-")[0]
    texts = text, shuffle_for(machine, level), lane_bits_for(machine), signal_reader_for(machine)
    program, *own_to_target = modules = list(map(llvm.parse_assembly, texts))
    for module in modules:
        module.triple, module.data_layout = triple, str(generator.target_data)
    for module in own_to_target:
        program.link_in(module)
    for symbol in (*program.functions, *program.global_variables):
        if not symbol.is_declaration and not symbol.name.startswith(ENTRY_PREFIX):
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = False  # Most loops are over a few places or classes.
    passes = llvm.create_pass_builder(generator, tuning)
    passes.getModulePassManager().run(program, passes)
    code: bytes = generator.emit_object(program)
    return code


if __name__ == "__main__":
    gc.disable()  # Numba keeps nearly all that it makes, so to look for garbage only takes time.
    match sys.argv[1:]:
        case [translation]:
            Path(translation).write_bytes(translate().encode())
        case [translation, triple, level, output]:
            text = Path(translation).read_bytes().decode()
            if triple.startswith(WEB.machine):
                code = webassembly.module_of(emit(webassembly.with_exports(text), triple, level))
            else:
                code = emit(text, triple, level)
            Path(output).write_bytes(code)
        case _:
            sys.exit(__doc__)
