"""A project's settings: `proofsteps.toml`, or `[tool.proofsteps]` in `pyproject.toml`, in the nearest folder above."""

import glob
import os
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from proofsteps.language.source import InputError, Span
from proofsteps.read.document.project.tree import own_tree, real_path, require_own_file
from proofsteps.run.options import Options
from proofsteps.run.project.discovery import file_error

_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "seed": ((int,), "a whole number"),
    "timeout": ((int, float), "a number of seconds"),
    "jobs": ((int,), "a whole number"),
    "strict": ((bool,), "true or false"),
    "cache": ((bool,), "true or false"),
    "hints": ((bool,), "true or false"),
    "suggest": ((bool,), "true or false"),
    "documents-only": ((bool,), "true or false"),
    "macros": ((list,), "a list of paths"),
    "exclude": ((list,), "a list of patterns"),
    "baseline": ((str,), "a path"),
}


def settings_file(start: Path) -> Path | None:
    files = (folder / name for folder in (start, *start.parents) for name in ("proofsteps.toml", "pyproject.toml"))
    return next((file for file in files if os.path.isfile(file) and _table(file) is not None), None)


def find_settings(
    start: Path, overridden: Container[str] = (), refused: list[InputError] | None = None
) -> dict[str, Any]:
    """By the names of the options in Python. Paths count from the file that gives them, and stay in its project.

    Files of macros that do not are an error. With `refused`, that is added there, and they are left out.
    """
    if (file := settings_file(start)) is None:
        return {}
    table = _table(file) or {}
    if refused is not None and "macros" not in overridden and isinstance(names := table.get("macros"), list):
        outside = [name for name in names if isinstance(name, str) and _is_outside(file, name)]
        refused += (_refusal(file, "macros", name) for name in outside)
        table["macros"] = [name for name in names if name not in outside]
    settings = {}
    for key in (each for each in table if each not in overridden):
        try:
            settings[key.replace("-", "_")] = _value(file, key, table[key])
            options_from(settings)
        except InputError as error:
            name = error.span.file if error.span else str(file)
            raise InputError(error.cause, Span(name, _line_of(file, key), 1)) from None
    return settings


def _line_of(file: Path, key: str) -> int:
    """`tomllib` keeps no places. The first line, if the key starts none."""
    text = file.read_text(encoding="utf-8-sig")
    found = re.compile(rf"(?m)^[ \t]*{re.escape(key)}[ \t]*=").search(text, max(text.find("[tool.proofsteps]"), 0))
    return text.count("\n", 0, found.start()) + 1 if found else 1


def options_from(settings: dict[str, Any]) -> Options:
    return Options(**{key: value for key, value in settings.items() if key in Options.__dataclass_fields__})


def _table(file: Path) -> dict[str, Any] | None:
    try:
        text = file.read_text(encoding="utf-8-sig")
        if file.name == "pyproject.toml" and "proofsteps" not in text:
            return None
        require_own_file(file)
        import tomllib

        table: Any = tomllib.loads(text)
    except (OSError, ValueError) as error:
        raise file_error(file, f"cannot read these settings: {error}") from None
    if file.name == "pyproject.toml":
        table = table["tool"].get("proofsteps") if isinstance(table.get("tool"), dict) else None
    if table is not None and not isinstance(table, dict):
        raise file_error(file, "tool.proofsteps must be a table")
    return table


def _value(file: Path, key: str, value: Any) -> Any:
    if key.replace("_", "-") == "run-python":
        raise file_error(file, "no setting can let code run: pass --run-python on the command line")
    if key not in _KINDS:
        import difflib

        nearest = difflib.get_close_matches(key, _KINDS, n=1, cutoff=0)[0]
        raise file_error(file, f"there is no setting `{key}`; the nearest is `{nearest}`")
    types, described = _KINDS[key]
    if type(value) not in types or (isinstance(value, list) and not all(isinstance(each, str) for each in value)):
        raise file_error(file, f"`{key}` must be {described}, not {value!r}")
    if key == "baseline":
        return Path(_within_project(file, key, value))
    if key == "macros":
        paths = tuple(_within_project(file, key, each) for each in value)
        if missing := [each for each, path in zip(value, paths, strict=True) if not os.path.isfile(path)]:
            raise file_error(file, f"`macros` names {missing[0]}, which is not a file")
        return paths
    if key == "exclude":
        patterns = (each.rstrip("/") for each in value)
        return tuple(str(Path(glob.escape(str(file.parent)), each)) if "/" in each else each for each in patterns)
    return value


def _within_project(file: Path, key: str, name: str) -> str:
    if _is_outside(file, name):
        raise _refusal(file, key, name)
    return os.path.relpath(file.parent / name)


def _is_outside(file: Path, name: str) -> bool:
    """Settings come with the notes, so they may be a stranger's."""
    return "\0" in name or not real_path(file.parent / name).is_relative_to(own_tree(file))


def _refusal(file: Path, key: str, name: str) -> InputError:
    cause = f"`{key}` names {name}, which is outside the project's folder; if you mean it, pass --{key}"
    return file_error(os.path.relpath(file), cause)
