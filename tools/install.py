"""Keep a clone's virtual environments up to date, redoing only what has changed.

.run/venv holds a compiled Firecon. With --dev, .venv holds the source and the pinned tools.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from concurrent.futures import ThreadPoolExecutor, wait
from importlib.util import find_spec
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Firecon needs Python 3.11 or later, and {sys.executable} is older.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src" / "firecon"
RUN = ROOT / ".run" / "venv"
DEV = ROOT / ".venv"
ENGINE = ("core", "thrust", "galactica", "captains")
TELL_EVERY = 15  # seconds

NO_VENV = (
    "This Python cannot make a virtual environment. On Debian or Ubuntu, run:\n"
    "  sudo apt install python3-venv python3-dev gcc"
)
NOT_COMPILED = (
    "The engine was not compiled, so it runs more slowly, with the same results.\n"
    "Compiling needs a C compiler and Python's headers: see README.md."
)


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)  # standard output is the command's


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def libraries_in(folder: Path) -> Path:
    places = dict.fromkeys(("base", "platbase"), str(folder))
    return Path(sysconfig.get_path("platlib", "venv", places))


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def contents(*paths: Path) -> list[tuple[Path, bytes]]:
    return [(path, path.read_bytes()) for path in paths]


def is_current(stamp: Path, wanted: str) -> bool:
    """A stamp that is out of date is removed, so that work left half done is never trusted."""
    if stamp.exists() and stamp.read_text() == wanted:
        return True
    stamp.unlink(missing_ok=True)
    return False


def is_usable(folder: Path) -> bool:
    """Whether this version of Python made the environment, whole, and in this place."""
    if not (python_in(folder).exists() and (libraries_in(folder) / "pip").is_dir()):
        return False
    lines = (folder / "pyvenv.cfg").read_text("utf-8").splitlines()
    version = "version = {}.{}.{}".format(*sys.version_info)
    return version in lines and any(line.endswith(f" {folder}") for line in lines)


def prepare(folder: Path) -> None:
    if is_usable(folder):
        return
    if Path(sys.prefix).resolve() == folder.resolve():
        sys.exit(f"{folder} has to be made again, and is in use. Run `deactivate` first.")
    if find_spec("ensurepip") is None:
        sys.exit(NO_VENV)
    tell(f"Making a Python environment in {folder}")
    venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")


def pip(folder: Path, *arguments: object) -> None:
    command = [python_in(folder), "-m", "pip", "--disable-pip-version-check", "--quiet", *arguments]
    if subprocess.call(list(map(str, command)), stdout=sys.stderr):
        sys.exit("Installing failed: pip says why above.")


def engine_digest() -> str:
    """It covers the compiler too, so that installing one later gives a compiled engine."""
    modules = sorted(path for package in ENGINE for path in (SOURCE / package).rglob("*.py"))
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    return digest(
        contents(ROOT / "setup.py", ROOT / "pyproject.toml", *modules),
        shutil.which(compiler.split()[0]),
        Path(sysconfig.get_path("include"), "Python.h").exists(),
        os.environ.get("FIRECON_COMPILE"),
    )


def build(folder: Path) -> None:
    tell("Compiling the engine and fetching libraries. This takes a minute or two, once.")
    began = time.monotonic()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    with tempfile.TemporaryDirectory() as wheels, ThreadPoolExecutor() as pool:
        make_wheel = ("wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
        steps = {
            "compiling": pool.submit(pip, folder, *make_wheel),
            "fetching libraries": pool.submit(pip, folder, "install", *project["dependencies"]),
        }
        while busy := wait(steps.values(), TELL_EVERY).not_done:
            names = " and ".join(name for name, step in steps.items() if step in busy)
            tell(f"  {time.monotonic() - began:.0f} s: still {names}")
        for step in steps.values():
            step.result()
        (wheel,) = Path(wheels).glob("*.whl")
        pip(folder, "install", "--no-deps", "--force-reinstall", wheel)
    compiled = not wheel.name.endswith("-none-any.whl")
    tell(f"Compiled in {time.monotonic() - began:.0f} s." if compiled else NOT_COMPILED)


def refresh(installed: Path) -> None:
    """Bring everything but the compiled engine up to date, touching only what differs."""

    def files(root: Path) -> set[Path]:
        found = (path.relative_to(root) for path in root.rglob("*") if path.is_file())
        return {path for path in found if path.suffix not in (".pyc", ".so", ".pyd")}

    docs = SOURCE.parents[1] / "docs"  # which setup.py copies into the package
    wanted = {name: SOURCE / name for name in files(SOURCE)}
    wanted |= {"docs" / name: docs / name for name in files(docs)}
    present = files(installed)
    for name in present - wanted.keys():
        (installed / name).unlink()
    for name, source in wanted.items():
        if name not in present or (installed / name).read_bytes() != source.read_bytes():
            (installed / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, installed / name)


def install_compiled() -> None:
    prepare(RUN)
    stamp, wanted = RUN / "engine.sha256", engine_digest()
    if is_current(stamp, wanted):
        refresh(libraries_in(RUN) / "firecon")
    else:
        build(RUN)
        stamp.write_text(wanted)


def install_for_development() -> None:
    prepare(DEV)
    pins = ROOT / "requirements-dev.txt"
    stamp, wanted = DEV / "pins.sha256", digest(contents(ROOT / "pyproject.toml", pins))
    if not is_current(stamp, wanted):
        tell("Installing the tests' tools.")
        pip(DEV, "install", "-r", pins, "-e", ROOT)
        stamp.write_text(wanted)


if __name__ == "__main__":
    if sys.argv[1:] == ["--dev"]:
        install_for_development()
    else:
        install_compiled()
