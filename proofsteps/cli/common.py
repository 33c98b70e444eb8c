"""The options that several commands share, and the run that they set up."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from proofsteps.cli.output import progress_bar
from proofsteps.run.options import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from proofsteps.language.source import InputError
    from proofsteps.run.pool.runner import Runner

_F = TypeVar("_F", bound=Callable[..., Any])


class _AnyPath(click.Path):
    """A path that is wrong is reported with the rest, and does not stop the run."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":  # an unset shell variable must not mean the whole current folder
            self.fail("a path cannot be empty", param, ctx)
        return super().convert(value, param, ctx)


ANY_PATH = _AnyPath(path_type=Path, readable=False)
paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=ANY_PATH)

_RUN_OPTIONS = (
    click.option("--seed", type=int, metavar="N", help="Seed of the sampling.  [default: 0]"),
    click.option(
        "--timeout", type=float, metavar="SECONDS", help=f"Limit for one step.  [default: {DEFAULT_TIMEOUT:g}]"
    ),
    click.option("--jobs", "-j", type=int, metavar="N", help="Worker processes.  [default: one a core, up to 8]"),
    click.option("--cache/--no-cache", default=None, help="Reuse the verdicts of unchanged steps.  [default: cache]"),
    click.option(
        "--macros",
        multiple=True,
        metavar="FILE",
        type=click.Path(exists=True, dir_okay=False),
        help="Also read the macros of this file.",
    ),
)
_PYTHON_OPTIONS = (
    click.option("--run-python", is_flag=True, default=None, help="Run the Python derivations in the folders."),
    click.option("--documents-only", is_flag=True, default=None, help="Leave .py files alone: checking one runs it."),
)


def python_options(command: _F) -> _F:
    for option in reversed(_PYTHON_OPTIONS):
        command = option(command)
    return command


def run_options(command: _F) -> _F:
    for option in reversed(_RUN_OPTIONS):
        command = option(command)
    return command


def settled(given: dict[str, Any], refused: list[InputError] | None = None) -> dict[str, Any]:
    """The project's settings, overridden by what the command line gives."""
    from proofsteps.run.project.settings import find_settings

    flags = {key: value for key, value in given.items() if value not in (None, ())}
    if flags.get("run_python"):
        if flags.get("documents_only"):
            raise click.UsageError("--run-python and --documents-only contradict each other")
        flags["documents_only"] = False
    return find_settings(Path.cwd(), flags.keys() & {"macros", "baseline"}, refused) | flags


@contextlib.contextmanager
def running(settings: dict[str, Any], executor: Executor | None = None) -> Iterator[Runner]:
    from proofsteps.run.pool.runner import Runner
    from proofsteps.run.project.settings import options_from

    with progress_bar() as progress, Runner(options_from(settings), executor, progress) as runner:
        yield runner
