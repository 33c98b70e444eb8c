"""Where a command's words go: the terminal or a pipe."""

import contextlib
import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from typing import TextIO

from proofsteps.language.source import InputError

_QUIET_SECONDS = 1.0
_FEWEST_COLUMNS = 40


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return is_terminal(sys.stdout) or bool(os.environ.get("FORCE_COLOR"))


def terminal_columns() -> int | None:
    """`COLUMNS` comes first. None if the output goes to no terminal."""
    columns = shutil.get_terminal_size(fallback=(0, 0)).columns
    return max(columns, _FEWEST_COLUMNS) if columns else None


def show(words: str, *, encoding: str | None = None) -> None:
    """A reader that has left, as `head` does, changes neither the work nor the exit status."""
    try:
        if encoding and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding=encoding)
        sys.stdout.write(words)
        sys.stdout.flush()
    except BrokenPipeError:
        pass
    except OSError as error:
        raise InputError(f"cannot write the output: {error.strerror}") from None


def tell(words: str) -> None:
    from proofsteps.report.layout.terminal import inert

    with contextlib.suppress(OSError):
        print(inert(words), file=sys.stderr)


def complain(words: str) -> None:
    tell(f"error: {words}")


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """On a terminal only, and only once a run has turned out to be long."""
    if not is_terminal(sys.stderr):
        yield None
        return
    start = time.monotonic()
    with contextlib.ExitStack() as stack:
        update: Callable[..., None] | None = None

        def report(label: str, done: int, total: int) -> None:
            nonlocal update
            if update is None and time.monotonic() - start > _QUIET_SECONDS:
                update = stack.enter_context(_bar())
            if update is not None:
                update(description=label, completed=done, total=total)

        yield report


@contextlib.contextmanager
def _bar() -> Iterator[Callable[..., None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        yield lambda **state: bar.update(task, **state)
