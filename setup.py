"""Compiles the engine with mypyc when a wheel is built and a C compiler works."""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

ENGINE = ("core", "thrust", "galactica", "captains")
# These only declare JSON shapes, whose annotations `files` needs at run time.
NEVER_COMPILED = ("__init__.py", "events.py", "saved.py")
C_FLAGS = (
    "-ffp-contract=off",  # fused multiply-adds would make compiled floats differ from interpreted
    "-fvisibility=hidden",  # so that the engine's functions can be inlined in one another
    "-fno-math-errno",
    "-Wno-error",  # mypyc asks for -Werror, so a newer compiler's warning would stop the install
)


def compiler_works(scratch: Path) -> bool:
    probe = scratch / "probe.c"
    probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    build = Distribution({"ext_modules": [Extension("probe", [str(probe)])]})
    command = build.get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch / "probe")
    try:
        build.run_command("build_ext")
    except (BaseError, CCompilerError, OSError):
        return False
    return True


def compiled_engine(scratch: Path) -> list[Extension]:
    from mypyc.build import mypycify

    modules = [
        str(path)
        for package in ENGINE
        for path in sorted(Path("src/firecon", package).rglob("*.py"))
        if path.name not in NEVER_COMPILED
    ]
    flags = ["--ignore-missing-imports", "--follow-imports=silent", "--config-file="]
    extensions = mypycify(
        [*flags, f"--cache-dir={scratch / 'mypy'}", *modules],
        opt_level="2",
        debug_level="0",
        group_name="firecon.engine",
        target_dir=str(scratch / "c"),
    )
    if sys.platform != "win32":  # MSVC hides symbols, and since 2022 fuses nothing, unasked
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
    return extensions


# A folder that is kept would carry stale modules into the next wheel.
with tempfile.TemporaryDirectory() as folder:
    scratch = Path(folder)
    wanted = "bdist_wheel" in sys.argv and os.environ.get("FIRECON_COMPILE") != "0"
    extensions = compiled_engine(scratch) if wanted and compiler_works(scratch) else []
    setup(ext_modules=extensions, options={"build": {"build_base": str(scratch / "build")}})
