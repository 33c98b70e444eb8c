"""Results kept between runs. Whatever goes wrong here, the result is only worked out again.

An entry is a file named by the hash of its key, in a folder named by the hash of the checker's own code. It starts
with a hash of its name and its content, so a damaged or misplaced entry is never believed.
"""

import contextlib
import hashlib
import importlib.util
import io
import os
import re
import shutil
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import fields
from enum import Enum
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from proofsteps.language.pickling import DataOnly, pickled

_FORMAT = "1"
_LIBRARIES = ("sympy", "mpmath", "z3", "flint", "chardet", "markdown_it", "yaml")
_DAY = 24 * 3600
_VERSION_KEPT = 7 * _DAY
_ENTRY_KEPT = 30 * _DAY  # since its last use
_LONGEST_TEXT = 160
_CONSTANT = (str, int, Enum, type(None))
_HASH_SIZE = hashlib.sha256().digest_size


def digest(*parts: object) -> str:
    return Digests().of(parts)


class Digests:
    """They tell apart what `repr` does. The tasks of a file share most of their parts, and each is visited once."""

    def __init__(self) -> None:
        self._known: dict[int, str] = {}
        self._alive: list[object] = []  # or else another could take its id

    def of(self, parts: tuple[object, ...]) -> str:
        return hashlib.sha256(self._text(parts).encode()).hexdigest()

    def _text(self, part: Any) -> str:
        kind: Any = type(part)
        if kind is tuple or kind is list:
            return f"({','.join([self._known.get(id(each)) or self._text(each) for each in part])})"
        if (shown := _shown(kind)) is None:
            text = ascii(part)
        else:
            inner = [self._known.get(id(each)) or self._text(each) for each in shown(part)]
            if len(text := f"{kind.__name__}({','.join(inner)})") > _LONGEST_TEXT:
                text = "#" + hashlib.sha256(text.encode()).hexdigest()
        if shown or isinstance(part, _CONSTANT):
            self._known[id(part)] = text
            self._alive.append(part)
        return text


@cache
def _shown(kind: Any) -> Callable[[Any], tuple[object, ...]] | None:
    """What `repr` shows of a record. None for all but records that cannot change."""
    if not (hasattr(kind, "__dataclass_params__") and kind.__dataclass_params__.frozen):
        return None
    names = [each.name for each in fields(kind) if each.repr]
    return attrgetter(*names) if len(names) > 1 else lambda record: tuple([getattr(record, name) for name in names])


@cache
def _checker_version() -> str:
    code = hashlib.sha256(sys.version.encode())
    package = Path(__file__).parents[1]
    for file in sorted((*package.rglob("*.py"), *package.rglob("*.toml"))):
        code.update(file.read_bytes())
    for library in _LIBRARIES:
        if (found := importlib.util.find_spec(library)) and found.origin:
            code.update(ascii((found.origin, os.stat(found.origin).st_mtime_ns)).encode())
    return f"v{_FORMAT}-{code.hexdigest()[:20]}"


def _home() -> Path:
    if chosen := os.environ.get("PROOFSTEPS_CACHE_DIR"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_cache_path("proofsteps")


class _DataOnly(DataOnly):
    modules = (*DataOnly.modules, "proofsteps.judge.", "proofsteps.mend.", "proofsteps.run.results")


class Cache:
    def __init__(self, *, enabled: bool = True) -> None:
        self.of_this_run: dict[str, Any] = {}
        self.folder: Path | None = None
        self.is_swept = False
        if enabled:
            with contextlib.suppress(OSError, RuntimeError):
                self.folder = _home() / _checker_version()

    def get(self, key: str) -> Any:
        """None if there is no sound entry."""
        if self.folder is None or key in self.of_this_run:
            return self.of_this_run.get(key)
        try:
            entry = self.folder / key[:2] / key
            data = entry.read_bytes() if entry.is_file() else b""
            seal, content = data[:_HASH_SIZE], data[_HASH_SIZE:]
            if seal != self.seal(key, content):
                return None
            with contextlib.suppress(OSError):
                if _age(entry) > _DAY:
                    os.utime(entry)
            return _DataOnly(io.BytesIO(content)).load()
        except Exception:
            return None

    def put(self, key: str, value: object) -> None:
        self.of_this_run[key] = value
        self.store(key, value)

    def store(self, key: str, value: object) -> None:
        """For later runs only."""
        if self.folder is None:
            return
        entry = self.folder / key[:2] / key
        draft = entry.with_name(f"{key}.{os.getpid()}.{threading.get_ident()}")
        try:
            if not self.is_swept:
                self.is_swept = True
                _sweep(self.folder)
            entry.parent.mkdir(exist_ok=True)
            content = pickled(value)
            draft.write_bytes(self.seal(key, content) + content)
            draft.replace(entry)
        except (OSError, RecursionError):
            with contextlib.suppress(OSError):
                draft.unlink()

    @staticmethod
    def seal(key: str, content: bytes) -> bytes:
        return hashlib.sha256(f"{_checker_version()} {key} ".encode() + content).digest()


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _sweep(current: Path) -> None:
    """Makes this version's folder, and once a day drops what has long been unused."""
    if current.exists() and _age(current) < _DAY:
        return
    current.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.utime(current)
    for folder in current.parent.iterdir():
        with contextlib.suppress(OSError):  # another run may be sweeping too
            if re.fullmatch(r"v\d+-[0-9a-f]{20}", folder.name) and _age(folder) > _VERSION_KEPT:
                shutil.rmtree(folder, ignore_errors=True)
    for entry in current.glob("??/*"):
        with contextlib.suppress(OSError):
            if _age(entry) > _ENTRY_KEPT:
                entry.unlink()
