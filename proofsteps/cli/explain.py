"""`proofsteps explain`."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from proofsteps.cli.common import run_options, running, settled
from proofsteps.cli.output import complain, show, wants_colour
from proofsteps.cli.subjects import place_in
from proofsteps.language.source import InputError

if TYPE_CHECKING:
    from proofsteps.run.results import CheckedFile, CheckedStep

_EPILOG = """\b
Examples:
  proofsteps explain notes.tex:42
  proofsteps explain "notes.ipynb:cell 3:2"
  proofsteps explain notes.tex --without "f is convex"
"""


@click.command(epilog=_EPILOG, short_help="Say why a step holds, or what a hypothesis is for.")
@click.argument("place", metavar="FILE[:LINE]")
@click.option("--without", metavar="NAME", help="Drop this hypothesis, and show the steps of the file that break.")
@click.option("--full", is_flag=True, help="Print the whole proof, after its idea.")
@run_options
def explain(place: str, without: str | None, full: bool, **given: Any) -> int:
    """Say why the steps at a line hold, or all steps. Where there is no proof, print the goal left open."""
    from proofsteps.report import explanation
    from proofsteps.run.checking import audit, read_one

    found = place_in(place)
    with running(settled(given) | {"suggest": False}) as runner:
        read = read_one(runner, Path(found["file"] if found else place))
        if without is None:
            (file,) = audit(runner, [read])
            show(explanation.explain(file, _chosen(file, found), colour=wants_colour(), in_full=full))
        else:
            from proofsteps.run.commands.ablation import without as drop
            from proofsteps.run.stages.planned import planned

            weaker, dropped = drop(read.notes, without)
            file, after = audit(runner, [read, planned(weaker)])
            show(explanation.explain_loss(dropped, file, after, colour=wants_colour()))
    for error in file.errors:
        complain(str(error))
    return 2 if file.errors else 0


def _chosen(file: CheckedFile, place: re.Match[str] | None) -> list[CheckedStep]:
    steps = list(file.steps())
    if place is None:
        return steps
    wanted = {key: int(place[key]) for key in ("cell", "line", "column") if place[key]}
    if chosen := [each for each in steps if all(getattr(each.step.span, key) == at for key, at in wanted.items())]:
        return chosen
    nearest = min(steps, key=lambda each: abs(each.step.span.line - wanted["line"]))
    raise InputError(f"no step has its sign at {place[0]}; the nearest is at {nearest.step.span}")
