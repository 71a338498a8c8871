"""Puts the manual in a wheel, and compiles its engine with mypyc if a C compiler works.

FIRECON_COMPILE=0 never compiles, and FIRECON_COMPILE=1 fails if it cannot.
"""

import gc
import os
import re
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

ENGINE = ("core", "thrust", "galactica", "captains")
# These only declare JSON shapes, whose annotations `files` needs at run time.
NEVER_COMPILED = ("__init__.py", "events.py", "saved.py")
PARTS = 8  # C files, compiled side by side

# MSVC hides symbols, and since 2022 fuses nothing, unasked.
UNIX_FLAGS = (
    "-ffp-contract=off",  # fused multiply-adds would make compiled floats differ from interpreted
    "-fvisibility=hidden",  # so that the engine's functions can be inlined in one another
    "-fno-math-errno",
    "-Wno-error",  # mypyc asks for -Werror, so a newer compiler's warning would stop the install
)
# Without these passes -O2 compiles as quickly as -O1, and the engine is no slower.
GCC_FLAGS = (
    "-fno-code-hoisting",
    "-fno-crossjumping",
    "-fno-cse-follow-jumps",
    "-fno-expensive-optimizations",
    "-fno-gcse",
    "-fno-ipa-icf",
    "-fno-rerun-cse-after-loop",
    "-fno-schedule-fusion",
    "-fno-schedule-insns",
    "-fno-schedule-insns2",
    "-fno-tree-pre",
    "-fno-tree-pta",
    "-fno-tree-tail-merge",
    "-fno-tree-vectorize",
    "-fno-tree-vrp",
    "-fno-plt",  # not a pass: it shortens each call into Python
)
# So that small functions are inlined across the parts. MSVC does that unasked.
LINK_TIME_FLAGS = ("-flto=auto", "--param=max-inline-insns-auto=45")
# mypyc's own functions for reading a list or converting a number are too long to be, unless asked.
INLINED = (
    "CPyFloat_FromTagged",
    "CPyFloat_Sqrt",
    "CPyList_GetItem",
    "CPyList_GetItemBorrow",
    "CPyList_GetItemInt64",
    "CPyList_GetItemInt64Borrow",
    "CPyList_GetItemShort",
    "CPyList_GetItemShortBorrow",
    "CPyTagged_FromFloat",
)
# They compare integers of more than 62 bits.
RARE = ("CPyTagged_IsEq_", "CPyTagged_IsLt_")
# A module's body runs once, and a wrapper only unpacks arguments. They are a third of the C.
NOT_OPTIMISED = re.compile(r"\b(?:CPyDef_\w+__top_level__|CPy(?:Exec|Init|InitOnly|Py)_\w+)\b")
# -fvisibility leaves declarations alone, so the parts would reach each other through a table.
# Python's trashcan, which puts off freeing deeply nested objects, writes to a header that `acyclic`
# classes lack. The engine's objects never nest deeply, so they do without it.
PART_HEAD = """\
#include "__native_engine.h"
#ifdef __GNUC__
#pragma GCC visibility push(hidden)
#include "__native_internal_engine.h"
#pragma GCC visibility pop
#endif
#undef CPy_TRASHCAN_BEGIN
#undef CPy_TRASHCAN_END
#define CPy_TRASHCAN_BEGIN(op, dealloc)
#define CPy_TRASHCAN_END(op)
"""


def compiler_works(scratch: Path, *flags: str) -> bool:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    probe = folder / "probe.c"
    probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    extension = Extension("probe", [str(probe)], extra_compile_args=list(flags))
    build = Distribution({"ext_modules": [extension]})
    command = build.get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    try:
        build.run_command("build_ext")
    except (BaseError, CCompilerError, OSError):
        return False
    return True


def marked(mark: str, names: Iterable[str]) -> str:
    """Declares functions again for GCC, each with a keyword or an attribute."""
    lines = "".join(f"{mark} __typeof__({name}) {name};\n" for name in names)
    return f"#if defined(__GNUC__) && !defined(__clang__)\n{lines}#endif\n"


def joined(path: Path, sources: list[Path], head: str = "") -> str:
    """One C file that includes the others, so that Python's headers are read once for them all."""
    path.write_text(head + "".join(f'#include "{source.name}"\n' for source in sources))
    return str(path)


def in_parts(sources: list[Path]) -> list[list[Path]]:
    """Runs of about equal size. Sorted by name, a package's modules stay together."""
    parts: list[list[Path]] = [[] for _ in range(PARTS)]
    total, done = sum(source.stat().st_size for source in sources), 0
    for source in sorted(sources):
        parts[done * PARTS // total].append(source)
        done += source.stat().st_size
    return parts


def compiled_engine(scratch: Path) -> list[Extension]:
    """The engine's library, then a small extension for each module, which loads it."""
    from mypyc.build import mypycify

    paths = sorted(path for name in ENGINE for path in Path("src/firecon", name).rglob("*.py"))
    # The engine imports nothing else of Firecon's, so mypy need read nothing else.
    options = ["--ignore-missing-imports", "--follow-imports=skip", "--config-file="]
    folder = scratch / "c"
    gc.disable()  # mypyc makes millions of objects, and keeps them
    extensions = mypycify(
        [*options, f"--cache-dir={scratch / 'mypy'}", *map(str, paths)],
        only_compile_paths=[str(path) for path in paths if not path.name.endswith(NEVER_COMPILED)],
        opt_level="2",
        debug_level="0",
        multi_file=True,
        group_name="firecon.engine",
        target_dir=str(folder),
    )
    engine = extensions[0]
    start_up = folder / "firecon" / "__native_engine.c"
    modules = sorted(folder.glob("__native_*.c"))
    runtime = [path for path in map(Path, engine.sources) if path not in (start_up, *modules)]
    engine.include_dirs.append(str(start_up.parent))
    head = '#include "CPy.h"\n' + marked("inline", INLINED)
    engine.sources = [str(start_up), joined(folder / "runtime.c", runtime, head)]
    declared = start_up.with_name("__native_internal_engine.h").read_text()
    head = PART_HEAD + marked("__attribute__((cold))", RARE)
    head += marked('__attribute__((optimize("O0")))', NOT_OPTIMISED.findall(declared))
    for number, part in enumerate(in_parts(modules)):
        engine.sources.append(joined(folder / f"part_{number}.c", part, head))
    if sys.platform != "win32":
        quick = GCC_FLAGS if compiler_works(scratch, "-Werror", *GCC_FLAGS) else ()
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *UNIX_FLAGS, *quick]
        if quick and compiler_works(scratch, "-Werror", *LINK_TIME_FLAGS):
            engine.extra_compile_args += LINK_TIME_FLAGS
            engine.extra_link_args = engine.extra_compile_args
    return extensions


class ParallelBuild(build_ext):
    """Setuptools can build extensions side by side, but not the files of one."""

    def build_extensions(self) -> None:
        engine = self.extensions[0]

        def compile_file(source: str, *flags: str) -> str:
            return self.compiler.compile(
                [source],
                self.build_temp,
                include_dirs=engine.include_dirs,
                extra_postargs=[*engine.extra_compile_args, *flags],
            )[0]

        start_up, runtime, *parts = engine.sources
        # It is one huge function that runs once, so optimising it gains nothing.
        first = compile_file(start_up, "/Od" if sys.platform == "win32" else "-O0")
        self.parallel = min(os.cpu_count() or 1, PARTS)
        with ThreadPoolExecutor(self.parallel) as pool:
            engine.extra_objects = [first, *pool.map(compile_file, parts)]
        engine.sources = [runtime]
        super().build_extensions()


class WithManual(build_py):
    """The server shows docs/, so a wheel carries a copy inside the package."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            self.copy_tree("docs", str(Path(self.build_lib, "firecon", "docs")))


def extensions_wanted(scratch: Path) -> list[Extension]:
    choice = os.environ.get("FIRECON_COMPILE")
    if "bdist_wheel" not in sys.argv or choice == "0":
        return []
    if compiler_works(scratch):
        return compiled_engine(scratch)
    if choice == "1":
        sys.exit("FIRECON_COMPILE=1, but there is no working C compiler with Python's headers.")
    return []


if __name__ == "__main__":
    # A folder that is kept would carry stale modules into the next wheel.
    with tempfile.TemporaryDirectory() as name:
        setup(
            ext_modules=extensions_wanted(Path(name)),
            cmdclass={"build_ext": ParallelBuild, "build_py": WithManual},
            options={"build": {"build_base": str(Path(name, "build"))}},
        )
