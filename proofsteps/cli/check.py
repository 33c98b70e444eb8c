"""`proofsteps check`."""

from __future__ import annotations

import contextlib
import importlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from proofsteps.cli.common import ANY_PATH, paths_argument, python_options, run_options, running, settled
from proofsteps.cli.output import complain, show, tell, terminal_columns, wants_colour
from proofsteps.cli.subjects import STDIN, narrowed, standard_input, without_places
from proofsteps.language.source import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from proofsteps.cli.saving import Target
    from proofsteps.run.checking import Source
    from proofsteps.run.commands.excerpting import Place
    from proofsteps.run.pool.runner import Runner
    from proofsteps.run.results import Results

_FORMATS = ("text", "json", "html", "markdown", "sarif", "github")
_EPILOG = """\b
Examples:
  proofsteps check notes.tex
  proofsteps check notes.tex:42
  proofsteps check - < notes.tex
  proofsteps check lectures/ --verbose
  proofsteps check derivations/ --run-python
  proofsteps check notes.md --format html --output notes.html
  proofsteps check . --baseline known.json --update-baseline

Exit status: 0 no finding; 1 a finding; 2 a wrong call, a bad directive, or a file that could not be opened or run.
"""


@click.command(epilog=_EPILOG, short_help="Give each step its verdict.")
@paths_argument
@click.option("--format", "form", type=click.Choice(_FORMATS), default="text", help="Form of the report.")
@click.option("--output", "-o", type=ANY_PATH, metavar="FILE", help="Write the report to this file.")
@click.option("--quiet", "-q", is_flag=True, help="In text, show only what fails, and the counts.")
@click.option("--verbose", "-v", is_flag=True, help="In text, also show a line for each step, and findings in full.")
@click.option("--strict/--no-strict", default=None, help="Also fail on a guess, and on all but proved and assumed.")
@click.option("--suggest/--no-suggest", default=None, help="Search for repairs.  [default: suggest]")
@click.option("--hints/--no-hints", default=None, help="Also warn of what may be a slip, on weaker evidence.")
@run_options
@python_options
@click.option(
    "--stdin-filename", type=ANY_PATH, metavar="FILE", help="Check standard input (-) as if it were this file."
)
@click.option("--changed", is_flag=True, help="Check what a change to these files affects in the current folder.")
@click.option("--baseline", type=ANY_PATH, metavar="FILE", help="Fail only on findings that this file lacks.")
@click.option("--update-baseline", is_flag=True, help="Record the findings of this run in the baseline.")
@click.option("--watch", "-w", is_flag=True, help="Check again at each save, until Ctrl-C.")
@click.option("--scheduler", metavar="ADDRESS", help="Judge the steps on this Dask cluster.")
def check(
    paths: tuple[Path, ...],
    form: str,
    output: Path | None,
    quiet: bool,
    verbose: bool,
    stdin_filename: Path | None,
    changed: bool,
    update_baseline: bool,
    watch: bool,
    scheduler: str | None,
    **given: Any,
) -> int:
    """Give each step of these files and folders its verdict.

    Reads LaTeX, Markdown and notebooks, and runs the .py files that are named. Those in a folder need --run-python.
    FILE:LINE is the chain or theorem at that line, and - is a document on standard input.
    """
    refused: list[InputError] = []
    settings = settled(given, refused)
    if changed and (watch or not all(os.path.isfile(path) for path in paths)):
        raise click.UsageError("--changed takes files that exist, and does not go with --watch")
    if quiet and verbose:
        raise click.UsageError("--quiet does not go with --verbose")
    paths, places = without_places(paths)
    if STDIN not in paths and stdin_filename is not None:
        raise click.UsageError("--stdin-filename needs - among the paths")
    if STDIN in paths and watch:
        raise click.UsageError("--watch needs files, and does not go with -")
    if update_baseline and (places or STDIN in paths):
        raise click.UsageError("--update-baseline needs whole files, and does not go with - or FILE:LINE")
    if update_baseline and "baseline" not in settings:
        raise click.UsageError("--update-baseline needs --baseline FILE, or the setting `baseline`")
    if "baseline" in settings and not update_baseline:
        from proofsteps.run.project.baseline import require_baseline

        require_baseline(settings["baseline"])
    if output is not None and (target := _report_target(output)):
        target.require_free()
    piped = (standard_input(stdin_filename),) if STDIN in paths else ()
    paths = tuple(path for path in paths if path != STDIN)
    with _cluster(scheduler) as executor:
        job = _Check(
            paths,
            places,
            piped,
            changed,
            settings,
            tuple(refused),
            form,
            output,
            quiet,
            verbose,
            update_baseline,
            executor,
        )
        if watch:
            from proofsteps.cli.watch import keep_checking

            keep_checking(paths, settings, job.run)
        report = job.run()
    return 2 if report.errors else int(not report.ok)


@dataclass(frozen=True)
class _Check:
    paths: tuple[Path, ...]
    places: dict[str, list[Place]]
    piped: tuple[Source, ...]
    are_changes: bool
    settings: dict[str, Any]
    errors_of_settings: tuple[InputError, ...]
    form: str
    output: Path | None
    quiet: bool
    verbose: bool
    updates_baseline: bool
    executor: Executor | None

    def run(self) -> Results:
        with running(self.settings, self.executor) as runner:
            whole, sources = self.checked(runner)
            report = narrowed(self.against_baseline(whole), self.places)
            rendered = self.rendered(report, runner, sources)
        if self.output is None:
            show(rendered, encoding="utf-8" if self.form in ("html", "markdown") else None)
        else:
            self.write(report, rendered, self.output)
        if self.output is not None or self.form not in ("text", "github"):
            for error in report.errors:
                complain(str(error))
        return report

    def checked(self, runner: Runner) -> tuple[Results, list[Source]]:
        from proofsteps.run.checking import Source, audit, failed, found
        from proofsteps.run.commands.affected import affected
        from proofsteps.run.results import Results

        chosen = affected(runner, self.paths) if self.are_changes else found(self.paths, runner.options)
        replaced = {os.path.realpath(each.path) for each in self.piped}
        saved = (
            each for each in chosen.files if not (isinstance(each, Source) and os.path.realpath(each.path) in replaced)
        )
        stages = [*map(failed, self.errors_of_settings), *self.piped, *saved]
        report = Results(
            audit(runner, stages), self.settings.get("strict", False), runner.options.seed, chosen.excluded
        )
        return report, [each for each in stages if isinstance(each, Source)]

    def against_baseline(self, report: Results) -> Results:
        if (baseline := self.settings.get("baseline")) is None:
            return report
        from proofsteps.run.project.baseline import is_baseline, updated_baseline, with_baseline

        if self.updates_baseline:
            from proofsteps.cli.saving import Target

            target = Target(baseline, is_baseline, "this is not a baseline of proofsteps")
            target.save(updated_baseline(report, baseline).encode())
        return with_baseline(report, baseline)

    def rendered(self, report: Results, runner: Runner, sources: list[Source]) -> str:
        render = importlib.import_module(f"proofsteps.report.{self.form}").render
        if self.form == "text":
            colour, columns = (wants_colour(), terminal_columns()) if self.output is None else (False, None)
            return str(render(report, colour=colour, quiet=self.quiet, verbose=self.verbose, columns=columns))
        if self.form == "html":
            from proofsteps.run.pictures.illustrating import illustrated, with_passages
            from proofsteps.run.project.discovery import is_program

            documents = [
                each.document(runner.options)
                for each in sources
                if not is_program(str(each.path)) and os.path.realpath(each.path) not in self.places
            ]
            report = with_passages(runner, illustrated(runner, report), documents)
        return str(render(report))

    @staticmethod
    def write(report: Results, rendered: str, output: Path) -> None:
        from proofsteps.cli.saving import send
        from proofsteps.report.content.wording import totals

        content = rendered.encode(errors="backslashreplace")
        if target := _report_target(output):
            target.save(content, (path for file in report.files for path in (file.file, *file.inputs)))
        else:
            send(output, content)
        tell(f"{totals(report)} The report is in {output}.")


def _report_target(output: Path) -> Target | None:
    """None for a stream. An empty file, as `mktemp` leaves it, holds nothing to lose."""
    from proofsteps.cli.saving import Target, is_stream
    from proofsteps.report.recognising import is_report

    refusal = "this file is not a report of proofsteps, so it is left alone; choose another --output"
    return None if is_stream(output) else Target(output, lambda old: not old or is_report(old), refusal)


@contextlib.contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise InputError("--scheduler needs Dask: install proofsteps with its `dask` extra") from None
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
