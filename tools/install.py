"""Keep a compiled Firecon in a virtual environment, compiling only when the engine changed."""

import hashlib
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src" / "firecon"
ENGINE = ("core", "thrust", "galactica", "captains")


def fingerprint() -> str:
    digest = hashlib.sha256(sys.version.encode())
    paths = [ROOT / name for name in ("setup.py", "pyproject.toml", "requirements-dev.txt")]
    paths += sorted(path for package in ENGINE for path in (SOURCE / package).rglob("*.py"))
    for path in paths:
        digest.update(path.relative_to(ROOT).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def install(folder: Path) -> None:
    print("Installing Firecon. Compiling its engine takes a few minutes, once.", flush=True)
    venv.create(folder, with_pip=True, symlinks=True)
    pip = [folder / "bin" / "python", "-m", "pip", "install", "--disable-pip-version-check", "-q"]
    subprocess.run([*pip, "-c", ROOT / "requirements-dev.txt", ROOT], check=True)
    subprocess.run([folder / "bin" / "firecon", "--version"], check=True)


def refresh(folder: Path) -> None:
    """Bring everything but the engine up to date."""
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    installed = folder / "lib" / version / "site-packages" / "firecon"
    for old in installed.iterdir():
        if old.is_dir() and old.name not in ENGINE:
            shutil.rmtree(old)
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(SOURCE, installed, ignore=skipped, dirs_exist_ok=True)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Firecon needs Python 3.11 or later. Name one: make PYTHON=python3.11")
    folder = Path(sys.argv[1])
    stamp = folder / "engine.sha256"
    wanted = fingerprint()
    if stamp.exists() and stamp.read_text() == wanted:
        refresh(folder)
        return
    stamp.unlink(missing_ok=True)
    try:
        install(folder)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    stamp.write_text(wanted)


if __name__ == "__main__":
    main()
