"""What an argument names: a path, a place in a file, or standard input."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from proofsteps.language.source import InputError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from proofsteps.run.checking import Source
    from proofsteps.run.commands.excerpting import Place
    from proofsteps.run.results import Results

STDIN = Path("-")
_PLACE = re.compile(r"(?P<file>.+?)(?::cell ?(?P<cell>\d{1,9}))?:(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?")
_OF_LATEX = re.compile(r"\\(?:documentclass|(?:sub)*section)\b|^[ \t]*%\s*proofsteps:", re.MULTILINE)
_OF_MARKDOWN = re.compile(r"<!--|\*\*\w|^(?:#{1,6} |```(?!`*[^`\n]*'')|:::|---\s*$)", re.MULTILINE)


def place_in(argument: str) -> re.Match[str] | None:
    """A file whose name looks like a place is still that file."""
    return None if os.path.exists(argument) else _PLACE.fullmatch(argument)


def without_places(arguments: Sequence[Path]) -> tuple[tuple[Path, ...], dict[str, list[Place]]]:
    """The paths, and the places by their real paths. A file that is also named as a whole has none."""
    paths, whole, matches = [], [], []
    for argument in arguments:
        if found := place_in(str(argument)):
            matches.append(found)
        else:
            whole.append(Path(os.path.realpath(argument)))
        paths.append(Path(found["file"]) if found else argument)
    places: dict[str, list[Place]] = {}
    for found in matches:
        from proofsteps.run.commands.excerpting import Place

        if os.path.isdir(found["file"]) or Path(found["file"]) == STDIN:
            raise click.UsageError(f"a line needs a file, and {found['file']} is none")
        if not any(map(Path(real := os.path.realpath(found["file"])).is_relative_to, whole)):
            column, cell = (int(found[key]) if found[key] else None for key in ("column", "cell"))
            places.setdefault(real, []).append(Place(int(found["line"]), column, cell))
    return tuple(paths), places


def narrowed(report: Results, places: dict[str, list[Place]]) -> Results:
    if not places:
        return report
    from proofsteps.run.commands.excerpting import excerpt

    files = (excerpt(file, at) if (at := places.get(os.path.realpath(file.file))) else file for file in report.files)
    return replace(report, files=tuple(files))


def standard_input(name: Path | None) -> Source:
    """Always a document: what comes through a pipe is never run."""
    from proofsteps.read.document import limits
    from proofsteps.read.document.project.encoding import decode
    from proofsteps.read.document.project.files import NOTEBOOK_SUFFIX, SUFFIXES
    from proofsteps.run.checking import Source

    if name is not None and name.suffix.lower() not in SUFFIXES:
        raise click.UsageError(f"--stdin-filename must end in one of {' '.join(SUFFIXES)}")
    try:
        data = sys.stdin.buffer.read(limits.NOTEBOOK_BYTES + 1)
    except (AttributeError, OSError):
        raise InputError("cannot read standard input") from None
    try:
        text = decode(data, str(name or "<stdin>")).text if data else ""
    except InputError as error:
        raise InputError(f"standard input: {error.cause}", error.span) from None
    name = name or Path("<stdin>" + _suffix_for(text))
    limit = limits.NOTEBOOK_BYTES if name.suffix.lower() == NOTEBOOK_SUFFIX else limits.FILE_BYTES
    if len(data) > limit:
        raise InputError(f"standard input is larger than the limit of {limit // 1_000_000} MB")
    return Source(name, text)


def _suffix_for(text: str) -> str:
    if re.match(r'\s*\{\s*"', text) and '"cells"' in text:
        return ".ipynb"
    return ".md" if _OF_MARKDOWN.search(text) and not _OF_LATEX.search(text) else ".tex"
