"""`proofsteps exercise`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from proofsteps.cli.common import ANY_PATH, run_options, running, settled
from proofsteps.cli.output import complain, show, tell
from proofsteps.language.source import InputError

if TYPE_CHECKING:
    from proofsteps.run.results import CheckedFile

_EPILOG = """\b
Examples:
  proofsteps exercise notes.tex
  proofsteps exercise notes.tex --seed 7 --count 3 --output week2/
"""


@click.command(epilog=_EPILOG, short_help="Make exercises from correct derivations.")
@click.argument("file", type=ANY_PATH)
@click.option("--count", type=click.IntRange(1, 500), default=5, metavar="K", help="Of each kind.  [default: 5]")
@click.option("--output", "-o", type=ANY_PATH, default=".", metavar="FOLDER", help="Where the sheets go.  [default: .]")
@run_options
def exercise(file: Path, count: int, output: Path, **given: Any) -> int:
    """Write "find the wrong step" and "name the reason" sheets, and their answer key, in LaTeX and HTML.

    Every step is checked again as it is printed. Another --seed gives other exercises.
    """
    from proofsteps.cli.saving import save_sheets
    from proofsteps.report.layout.terminal import inert
    from proofsteps.run.checking import audit, read_one
    from proofsteps.teach.exercises import exercises_for
    from proofsteps.teach.sheets import sheets

    with running(settled(given) | {"suggest": False}) as runner:
        (checked,) = audit(runner, [read_one(runner, file)])
        exercises = exercises_for(runner, checked, file.stem, count, runner.options.seed)
    for error in checked.errors:
        complain(str(error))
    if not exercises.slips and not exercises.reasons:
        raise InputError(f"nothing to set: {_why_none(checked, file)}")
    texts = {output / f"{file.stem}-{ending}": text for ending, text in sheets(exercises)}
    save_sheets(texts, checked.inputs)
    for path in texts:
        show(inert(str(path)) + "\n")
    for made, kind in ((exercises.slips, "find the wrong step"), (exercises.reasons, "name the reason")):
        if len(made) < count:
            tell(f'This file gave only {len(made)} of {count} "{kind}" exercises.')
    if min(len(exercises.slips), len(exercises.reasons)) < count:
        tell("A chain serves once, lest one exercise show another's answer, and only if it is proved as printed.")
    return 2 if checked.errors else 0


def _why_none(checked: "CheckedFile", file: Path) -> str:
    if not any(step.verdict == "proved" and not step.judgement.guessed for step in checked.steps()):
        return f"no step of {file} is proved under a declared context; `init` drafts one"
    return (
        f"the proved chains of {file} are too short, or cannot be proved again from their printed LaTeX alone "
        "(without cited claims, and in the notation that documents may use)"
    )
