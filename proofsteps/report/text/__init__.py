"""The report for people: the findings, the surest first, then a summary."""

from proofsteps.report.content import wording
from proofsteps.report.layout.diagnostics import Diagnostics
from proofsteps.report.text import listing, summary
from proofsteps.run.results import CheckedStep, Ends, Results, checked_steps

_USUAL_COLUMNS = 120


def render(
    report: Results, *, colour: bool = False, quiet: bool = False, verbose: bool = False, columns: int | None = None
) -> str:
    """If `quiet`, only what fails the run, and the counts. If `verbose`, all that is known, and no line is broken."""
    room = None if verbose else columns or _USUAL_COLUMNS
    screen = Diagnostics(colour=colour, files=report.files, columns=room, is_brief=not verbose)
    if verbose:
        listing.whole(screen, report)
    for checked, ends in _at_length(report):
        if not quiet or checked.fails(strict=report.strict):
            screen.step(checked, ends)
    screen.gap()
    for checked in () if verbose else checked_steps(report):
        if checked.fails(strict=report.strict) and not (checked.is_reported or checked.same_slip_as):
            listing.step_line(screen, checked, 0, wording.step_text(checked.step))
    screen.gap()
    for display in (each for file in report.files for each in file.stepless if each.cause):
        if verbose or (report.strict and display.is_missed):
            screen.line(f"{display.span}: ", ("note", "help"), f": this display is not read: {display.cause}")
    for error in report.errors:
        screen.error(error)
    screen.gap()
    if not (quiet or verbose):
        summary.overview(screen, report)
    for line in (*wording.stepless(report), *wording.coverage(report, in_full=verbose)):
        screen.line(line)
    screen.columns = room and columns  # a script takes the last line whole
    screen.line((wording.totals(report), "green" if report.ok else "alarm"))
    return str(screen)


def _at_length(report: Results) -> list[tuple[CheckedStep, Ends | None]]:
    """Each with its chain's ends, if it is the chain's last finding."""
    shown = []
    for chain in (chain for file in report.files for chain in file.chains):
        steps = [each for each in chain.steps if each.is_reported]
        shown += [(checked, chain.ends if checked is steps[-1] else None) for checked in steps]
    return sorted(shown, key=lambda pair: (not pair[0].fails(), -pair[0].confidence))
