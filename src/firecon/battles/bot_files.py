"""A bot's Python file: reading it, and running it apart from Firecon and from other bots."""

import ast
import hashlib
import importlib
import os
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from firecon.core.game import View
from firecon.files.disk import MEGABYTE, is_file, read_text
from firecon.files.errors import InputError

_LIMIT = 10 * MEGABYTE
_MODULE = "firecon_bot"


@dataclass(frozen=True)
class BotFile:
    """It goes to workers with each job, and its `repr` is part of a checkpoint's name."""

    name: str  # as the user wrote it
    path: Path
    source: str
    helpers: tuple[str, ...]  # the modules and packages beside it that it imports
    digest: str  # of their source

    def __str__(self) -> str:
        return self.name


def _imports(source: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return set()  # running it will say what is wrong
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module and not n.level]
    return {name.partition(".")[0] for name in names}


def _helpers(folder: Path, source: str) -> tuple[tuple[str, ...], str]:
    """Their names, and a digest of their source."""
    found: dict[str, list[str]] = {}
    waiting = _imports(source)
    while waiting := waiting - {"firecon", *found}:
        name = waiting.pop()
        package = is_file(folder / name / "__init__.py")
        paths = sorted((folder / name).rglob("*.py")) if package else [folder / f"{name}.py"]
        found[name] = [read_text(path, _LIMIT) for path in paths if is_file(path)]
        waiting.update(*map(_imports, found[name]))
    names = tuple(sorted(name for name in found if found[name]))
    return names, hashlib.sha256(repr([found[name] for name in names]).encode()).hexdigest()


def read_bot(name: str) -> BotFile:
    """Nothing is run yet. Call it only for a path that this machine's own user gave."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (it leaves an unknown ~user as it is)
    source = read_text(path, _LIMIT)
    path = path.resolve()
    bot = BotFile(name, path, source, *_helpers(path.parent, source))
    _compiled(bot)
    return bot


@cache
def _compiled(bot: BotFile) -> CodeType:
    try:
        return compile(bot.source, bot.path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        where = f"{bot.name}, line {line}" if line else bot.name
        raise InputError(where, _in_words(error)) from None


@cache
def _modules(bot: BotFile) -> dict[str, ModuleType]:
    """Its helpers, as it imports them. They stay loaded from battle to battle."""
    if _helpers(bot.path.parent, bot.source) != (bot.helpers, bot.digest):
        lacking = f"a worker finds {', '.join(bot.helpers) or 'a module'} changed or missing"
        raise InputError(bot.name, f"{lacking} in {bot.path.parent}; only the bot's file is sent")
    importlib.invalidate_caches()
    return {}


def _in_words(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


class RunningBot:
    """A file's `Bot`, for one battle. The file is run afresh, so no battle affects another."""

    def __init__(self, file: BotFile, seed: int, side: int) -> None:
        self._file, self._seed = file, seed
        self._modules = _modules(file)
        self._module = module = ModuleType(_MODULE)
        module.__file__ = str(file.path)
        self._random = random.Random(f"{seed} {side}").getstate()
        with self._running(None):
            exec(_compiled(file), vars(module))
            random.seed(f"{seed} {side} play")  # a helper draws only the first time it is imported
            made = vars(module).get("Bot")
            self._bot: Any = made() if callable(made) else None
        if self._bot is None:
            raise InputError(file.name, "defines no class named `Bot`")
        if not callable(getattr(self._bot, "decide", None)):
            raise InputError(file.name, "its class `Bot` has no method `decide(self, view)`")

    def decide(self, view: View) -> Any:
        with self._running((view.turn, view.decision)):
            return self._bot.decide(view)

    def fault(self, cause: str, when: tuple[int, str] | None, where: str = "") -> InputError:
        """`when` is a turn and a decision. The place is `decide`, unless another is given."""
        decide = getattr(getattr(self, "_bot", None), "decide", None)
        if not where and (code := getattr(decide, "__code__", None)):
            where = self._place(code.co_filename, code.co_firstlineno)
        moment = f"on turn {when[0]}, at the `{when[1]}` decision" if when else "before any order"
        context = f"That was in the battle with seed {self._seed}, {moment}"
        return InputError(where or self._file.name, f"{cause.rstrip('.')}. {context}")

    def _place(self, filename: str, line: int | None) -> str:
        """Empty for a file that is not the bot's or a helper's."""
        file, path = self._file, Path(filename)
        if path == file.path:
            return f"{file.name}, line {line}"
        if path.is_relative_to(file.path.parent):
            inner = path.relative_to(file.path.parent)
            if inner.parts[0].removesuffix(".py") in file.helpers:
                return f"{Path(file.name).parent / inner}, line {line}"
        return ""

    def _crash(self, error: BaseException, when: tuple[int, str] | None) -> InputError:
        frames = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((error.filename, error.lineno or 0))
        *callers, last = [place for frame in frames if (place := self._place(*frame))] or [""]
        outer = [place for place in dict.fromkeys(reversed(callers)) if place != last]
        cause = _in_words(error) + (f" (reached from {'; '.join(outer)})" if outer else "")
        return self.fault(cause, when, last)

    @contextmanager
    def _running(self, when: tuple[int, str] | None) -> Iterator[None]:
        """Its folder, its modules and its `random` are in place only while its code runs."""
        own = {**self._modules, _MODULE: self._module}
        folder, outer_random = str(self._file.path.parent), random.getstate()
        displaced = {name: sys.modules[name] for name in own if name in sys.modules}
        sys.modules.update(own)
        loaded = len(sys.modules)
        sys.path.insert(0, folder)
        random.setstate(self._random)
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            raise self._crash(error, when) from error
        finally:
            self._random = random.getstate()
            random.setstate(outer_random)
            if folder in sys.path:
                sys.path.remove(folder)
            for name in list(islice(reversed(sys.modules), max(0, len(sys.modules) - loaded))):
                if name.partition(".")[0] in self._file.helpers:
                    own[name] = self._modules[name] = sys.modules[name]
            for name in own:
                sys.modules.pop(name, None)
            sys.modules.update(displaced)
