"""What runs in the browser: Pyodide, and Firecon and its libraries as bytecode."""

import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from fnmatch import translate
from importlib.metadata import distribution
from pathlib import Path

from firecon.web.browser import ON_DEMAND

ROOT = Path(__file__).parents[2]
PYODIDE = ROOT / "node_modules" / "pyodide"  # package.json pins it
KEPT = ROOT / "build" / "site-parts"  # between builds
PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
BYTECODE_TAG = "cpython-314"

# At the versions of requirements-dev.txt, with all that they require.
WHEELS = """
    fastapi librt markdown-it-py mypy-extensions noto-cjk-sans-jp-regular platformdirs pydyf
    pymupdf-fonts tomli-w uharfbuzz
"""
NUMPY = "numpy==2.6.0"  # the first with a wheel for Pyodide

# The packs that wait until they are imported, by name: the top folders in each.
LATER = {
    "jinja2": ("jinja2", "markupsafe"),
    "markdown_it": ("markdown_it", "mdurl"),
    "numpy": ("numpy",),
    "pymupdf_fonts": ("pymupdf_fonts",),
    "noto_cjk_sans_jp_regular": ("noto_cjk_sans_jp_regular",),
}
UNUSED_IN_LIBRARIES = """
    bin/* *.dist-info/* */__pycache__/* */tests/* *.pyi *.pxd *.pyx *.[cha] *.typed markupsafe/*.so
    markupsafe/*.pyd numpy/f2py/* numpy/testing/* numpy/*_tests.* numpy/*/include/*
    numpy/random/_examples/* pydantic/v1/* pydantic/mypy.py uharfbuzz/*_test.* idna/uts46data.py
    pymupdf_fonts/[CNSU]* pymupdf_fonts/FiraMono* pymupdf_fonts/*Italic*
"""
UNUSED_IN_FIRECON = """
    firecon/cli/* */__pycache__/* *.so *.pyd firecon/web/assets/*.js firecon/web/assets/*.css
"""
UNUSED_IN_PYTHON = """
    _pyrepl/* unittest/* xml/* xmlrpc/* wsgiref/* http/server.py http/cookiejar.py _pyio.py
    _pydatetime.py argparse.py optparse.py bdb.py pdb.py doctest.py pydoc.py pstats.py profile.py
    cProfile.py trace.py pickletools.py modulefinder.py tarfile.py plistlib.py wave.py mailbox.py
    ftplib.py imaplib.py poplib.py smtplib.py socketserver.py logging/config.py logging/handlers.py
    encodings/mac_* encodings/cp[78]*
"""
# lab/batches.py digests the engine, and anyio reads its own imports to put them off.
READ_AS_TEXT = re.compile("firecon/(core|thrust|galactica|captains)/|anyio/.*__init__")


def digest(*parts):
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def files_in(folder, prefix=""):
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def without(files, patterns):
    unused = re.compile("|".join(map(translate, patterns.split())))
    return {name: data for name, data in files.items() if not unused.match(name)}


def wheels():
    pins = ROOT / "requirements-dev.txt"
    folder = KEPT / f"wheels-{digest(pins.read_bytes(), repr((WHEELS, NUMPY, PLATFORM)).encode())}"
    if not folder.exists():
        partial = KEPT / "wheels"
        shutil.rmtree(partial, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        pip += ["--no-compile", "--ignore-requires-python", "--only-binary", ":all:", *PLATFORM]
        for wanted in (["-c", pins, *WHEELS.split()], [NUMPY]):
            subprocess.run([*pip, "--target", partial, *wanted], check=True)
        partial.rename(folder)
    return files_in(folder)


def from_this_environment():
    """MarkupSafe and matplotlib have no wheel for Pyodide. Sheets need only the latter's fonts."""
    found = {"matplotlib/__init__.py": b""}
    fonts = r".*/(DejaVuSans(-Bold)?\.ttf|LICENSE_DEJAVU)"
    for name, wanted in (("jinja2", ".*"), ("markupsafe", ".*"), ("matplotlib", fonts)):
        paths = (p for p in distribution(name).files if re.fullmatch(wanted, p.as_posix()))
        found |= {p.as_posix(): p.read_binary() for p in paths if p.suffix != ".pyc"}
    return found


def in_pyodide(action, files, level):
    """The files, compiled or compressed. One that has been done before is not done again."""
    folder = KEPT / f"pyodide-{digest((PYODIDE / 'package.json').read_bytes())}"
    folder.mkdir(parents=True, exist_ok=True)
    keys = {name: digest(f"{action} {name} {level}".encode(), files[name]) for name in files}
    if new := {k: name for name, k in keys.items() if not (folder / f"{k}.out").exists()}:
        for key, name in new.items():
            (folder / f"{key}.in").write_bytes(files[name])
        jobs = {key: (action, name, level) for key, name in new.items()}
        (folder / "jobs.json").write_text(json.dumps(jobs))
        subprocess.run(["node", Path(__file__).with_name("in_pyodide.mjs"), folder], check=True)
    return {name: (folder / f"{key}.out").read_bytes() for name, key in keys.items()}


def compiled(files, optimize):
    """With bytecode in place of the source. `optimize=2` drops docstrings and assertions."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    result = {n: data for n, data in files.items() if n not in sources or READ_AS_TEXT.match(n)}
    for name, bytecode in in_pyodide("compile", sources, optimize).items():
        cached = re.sub(r"(\w+)\.py$", rf"__pycache__/\1.{BYTECODE_TAG}.pyc", name)
        result[cached if name in result else f"{name}c"] = bytecode
    return result


def packs(groups, level):
    """As web/assets/site/workers/python.js unpacks them, much sooner than Python would a zip."""
    joined = {}
    for name, files in groups.items():
        sizes = json.dumps({path: len(data) for path, data in files.items()})
        joined[f"python/{name}"] = b"".join([sizes.encode(), b"\n", *files.values()])
    return in_pyodide("compress", joined, level)


def standard_library():
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as source:
        files = {name: source.read(name) for name in source.namelist() if not name.endswith("/")}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in compiled(without(files, UNUSED_IN_PYTHON), 2).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def licences(libraries):
    pyodide = json.loads((PYODIDE / "package.json").read_text())
    source = pyodide["repository"]["url"].removeprefix("git+")
    texts = {
        "Firecon": (ROOT / "LICENSE").read_text(),
        f"Pyodide {pyodide['version']}": f"Under {pyodide['license']}. Its source is at {source}\n"
        "It holds Python, which is under the Python Software Foundation License.",
    }
    named = (name for name in libraries if re.search("LICEN[CS]E|COPYING|NOTICE", name))
    texts |= {name: libraries[name].decode(errors="replace") for name in named}
    return "\n\n".join(f"==== {name} ====\n\n{text}" for name, text in texts.items()).encode()


def runtime():
    """By path: the files that a battle needs to begin, and the others."""
    everything = wheels() | from_this_environment()
    libraries = without(everything, UNUSED_IN_LIBRARIES)
    later = {}
    for name, folders in LATER.items():
        assert name in ON_DEMAND, f"Firecon would not ask for {name}"
        own = {path: libraries.pop(path) for path in [*libraries] if path.split("/")[0] in folders}
        later[name] = compiled(own, 0)
    docs = {
        f"firecon/{path.relative_to(ROOT).as_posix()}": path.read_bytes()
        for path in sorted(ROOT.glob("docs/**/*.md"))
    }
    later["markdown_it"] |= docs
    firecon = without(files_in(ROOT / "src" / "firecon", "firecon/"), UNUSED_IN_FIRECON)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text()) | {"packages": {}}
    engine = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    first = {f"pyodide/{name}": (PYODIDE / name).read_bytes() for name in engine} | {
        "pyodide/pyodide-lock.json": json.dumps(lock).encode(),
        "pyodide/python_stdlib.zip": standard_library(),
    }
    first |= packs({"libraries": compiled(libraries, 2), "firecon": compiled(firecon, 0)}, 19)
    return first, packs(later, 9) | {"licences.txt": licences(everything)}
