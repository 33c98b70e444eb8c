"""`--watch`: check again whenever a file changes. The cache sees to it that only what changed costs time."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

import click

from proofsteps.cli.output import is_terminal, tell
from proofsteps.read.document.project import files
from proofsteps.read.document.project.probes import answer_now
from proofsteps.run.project.discovery import find_files
from proofsteps.run.project.settings import options_from
from proofsteps.run.results import Results

_PAUSE_SECONDS = 0.3
_Stamps = dict[str, tuple[int, int] | None]


def keep_checking(paths: tuple[Path, ...], settings: dict[str, Any], run: Callable[[], Results]) -> NoReturn:
    options = options_from(settings)
    inputs: set[str] = set()

    def look() -> _Stamps:
        return _stamps([*(str(file) for file in find_files(paths, options) if isinstance(file, Path)), *inputs])

    while True:
        before = look()
        if is_terminal(sys.stdout):
            click.clear()
        checked = run().files
        # Contents are watched by their stamps, which is cheaper. The reader's other questions are put again.
        answers = {question: answer for file in checked for question, answer in file.states}
        inputs = {path for file in checked for path in file.inputs}
        inputs |= {path for name, path in answers if name == files.content.__name__}
        answers = {question: answer for question, answer in answers.items() if question[0] != files.content.__name__}
        # What was watched already keeps its earlier stamp, so a save during the run is not missed.
        watched = {path: before.get(path, stamp) for path, stamp in look().items() if path in before or path in inputs}
        tell("Watching for changes; Ctrl-C ends.")
        while look() == watched and all(answer_now(question) == answer for question, answer in answers.items()):
            time.sleep(_PAUSE_SECONDS)
        time.sleep(_PAUSE_SECONDS / 3)  # an editor may save in two moves


def _stamps(paths: Iterable[str]) -> _Stamps:
    return {path: _stamp(path) for path in paths}


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
