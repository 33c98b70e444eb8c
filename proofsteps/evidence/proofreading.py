"""Each step of a document, with the signs of a slip that its writing shows, and the comment that dismisses them."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace

from proofsteps.evidence.algebra.facts import Skimmed
from proofsteps.evidence.algebra.miscalculations import miscalculated
from proofsteps.evidence.algebra.shapes import misfits
from proofsteps.evidence.algebra.standard import nearly_standard, unsquared_threshold
from proofsteps.evidence.dismissals import dismissals_in
from proofsteps.evidence.weights import is_strong
from proofsteps.evidence.written.copies import changed_back, restated
from proofsteps.evidence.written.page import Page, Row
from proofsteps.evidence.written.runs import broken_runs
from proofsteps.evidence.written.scope import scope_signs
from proofsteps.evidence.written.strays import stray_names
from proofsteps.evidence.written.variables import variable_signs
from proofsteps.language.chains import Chain, Notes, Step
from proofsteps.language.evidence import Evidence
from proofsteps.language.faults import described
from proofsteps.language.source import InputError, Span
from proofsteps.read.document.model import Document

_DETECTORS = (scope_signs, variable_signs, broken_runs, stray_names, changed_back, restated)


def clues_in(
    document: Document, signs: Set[Span] | None = None, faults: list[InputError] | None = None
) -> dict[Span, list[Evidence]]:
    """By the sign of the first step that has the side in which they show. With `signs`, only in their chains.

    With a list for `faults`, one of ours costs just its chain.
    """
    page = Page(document)
    skimmed = Skimmed(page)
    found: dict[Span, list[Evidence]] = defaultdict(list)
    for row in (each for each in page.rows if signs is None or any(link.span in signs for link in each.links)):
        try:
            for side in range(len(row.sides)):
                found[row.sign_of(side)] += (each for detector in _DETECTORS for each in detector(page, row, side))
                found[row.sign_of(side)] += _in_the_algebra(skimmed, row, side)
        except Exception as fault:
            if faults is None:
                raise
            faults.append(InputError(f"this chain was not proofread: {described(fault)}", row.sign_of(0)))
        if any(is_strong(each) for link in row.links for each in found[link.span]):
            skimmed.blamed.add(row)
    return found


def _in_the_algebra(skimmed: Skimmed, row: Row, side: int) -> Iterator[Evidence]:
    """Of a side, and of the step that leads to it."""
    sides = skimmed.readings(row)[0]
    yield from misfits(sides[side])
    yield from nearly_standard(sides[side])
    if side and row.links[side - 1].relation in ("<=", "<", "="):
        yield from unsquared_threshold(sides[side - 1], sides[side])
    yield from miscalculated(skimmed, row, side - 1)


def proofread(document: Document, notes: Notes) -> Notes:
    """A claim that directives state and prove is left to the judges."""
    signs = {step.span for each in notes.items if isinstance(each, Chain) for step in each.steps}
    faults: list[InputError] = []
    clues, (dismissals, errors) = clues_in(document, signs, faults), dismissals_in(document)

    def marked(step: Step) -> Step:
        found, dismissal = tuple(clues.get(step.span, ())), dismissals.get(step.span)
        return replace(step, clues=found, dismissal=dismissal) if found or dismissal else step

    items = (
        replace(each, steps=tuple(map(marked, each.steps))) if isinstance(each, Chain) else each for each in notes.items
    )
    return replace(notes, items=tuple(items), errors=(*notes.errors, *errors, *faults))
