"""The libraries in each wheel, as LLVM's tools read them."""

import hashlib
import os
import re
import struct
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

FORMATS = {
    "manylinux_2_17_x86_64": "elf64-x86-64",
    "manylinux_2_17_aarch64": "elf64-littleaarch64",
    "musllinux_1_1_x86_64": "elf64-x86-64",
    "musllinux_1_1_aarch64": "elf64-littleaarch64",
    "win_amd64": "COFF-x86-64",
    "win_arm64": "COFF-ARM64",
    "macosx_11_0_x86_64": "Mach-O 64-bit x86-64",
    "macosx_11_0_arm64": "Mach-O arm64",
}
# By a library's suffix: what lists its exports, what its header calls it, and all that it may need.
KINDS = {
    ".so": ("llvm-nm --dynamic --defined-only", "SharedObject", []),
    ".dll": ("llvm-readobj --coff-exports", "IMAGE_FILE_DLL", []),
    ".dylib": (
        "llvm-objdump --macho --exports-trie",
        "DynamicLibrary",
        ["/usr/lib/libSystem.B.dylib"],
    ),
}


def read(tool, library):
    return subprocess.check_output([*tool.split(), library], text=True)


class Wheels(unittest.TestCase):
    def unpacked(self, tag):
        [wheel] = Path(os.environ["DIST"]).glob(f"*-py3-none-{tag}.whl")
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
        return folder

    def libraries(self, folder):
        """Return the native libraries by their levels."""
        files = list(folder.glob("strategy/solver/compiled/*"))
        self.assertEqual([file.suffix for file in files].count(".wasm"), 1)
        return {re.split("[-.]", f.name)[2]: f for f in files if f.suffix != ".wasm"}

    def test_each_holds_the_libraries_of_its_tag_and_no_others(self):
        for tag, expected in FORMATS.items():
            with self.subTest(tag):
                folder = self.unpacked(tag)
                [description] = folder.glob("*.dist-info/WHEEL")
                self.assertIn(f"Tag: py3-none-{tag}\n", description.read_text())
                libraries = self.libraries(folder)
                x86_levels = {"probe", "avx512", "avx2", "sse4", "sse2"}
                self.assertEqual(set(libraries), x86_levels if "x86" in expected else {"generic"})
                for library in libraries.values():
                    _, kind, allowed = KINDS[library.suffix]
                    header = read("llvm-readobj --file-headers --needed-libs", library)
                    self.assertIn(f"Format: {expected}\n", header)
                    self.assertIn(kind, header)
                    needed = re.search(r"NeededLibraries \[(.*?)\]", header, re.DOTALL)[1].split()
                    itself = library.name.split(".")[0] + library.suffix  # which Mach-O lists too
                    self.assertEqual([name for name in needed if name != itself], allowed)

    def test_each_library_exports_every_entry(self):
        for tag in FORMATS:
            folder = self.unpacked(tag)
            source = "".join(f.read_text() for f in folder.glob("strategy/solver/kernels/*.py"))
            entries = set(re.findall(r"@entry\ndef (\w+)", source))
            self.assertIn("solve", entries)
            for level, library in self.libraries(folder).items():
                with self.subTest(tag, level=level):
                    exports = re.findall(r"strategy_(\w+)", read(KINDS[library.suffix][0], library))
                    expected = {"cpuid", "saved_registers"} if level == "probe" else entries
                    self.assertEqual(set(exports), expected)

    def test_the_arm64_mac_library_is_signed_page_by_page(self):
        """macOS on arm64 loads no code whose hashes differ from those in its code directory."""
        [library] = self.libraries(self.unpacked("macosx_11_0_arm64")).values()
        commands, content = read("llvm-objdump --macho -p", library), library.read_bytes()
        self.assertIn("LC_UUID", commands)
        self.assertIn("minos 11.0", commands)
        signature = int(re.search(r"LC_CODE_SIGNATURE.*?dataoff (\d+)", commands, re.DOTALL)[1])
        magic, _, _, slot, offset = struct.unpack_from(">5I", content, signature)
        self.assertEqual((magic, slot), (0xFADE_0CC0, 0))
        directory = content[signature + offset :]
        magic, _, _, flags, hashes, _, _, count, signed, size, method, _, page_bits = (
            struct.unpack_from(">9I4B", directory)
        )
        ad_hoc, sha256, page = 0x2, 2, 1 << page_bits
        self.assertEqual((magic, flags & ad_hoc), (0xFADE_0C02, ad_hoc))
        self.assertEqual((signed, method), (signature, sha256))
        pages = [content[at : min(at + page, signed)] for at in range(0, signed, page)]
        self.assertEqual(
            directory[hashes : hashes + count * size],
            b"".join(hashlib.sha256(each).digest() for each in pages),
        )
