"""Each step of a document, with the signs of a slip that its writing shows, and the comment that dismisses them."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import replace

from proofsteps.evidence.dismissals import dismissals_in
from proofsteps.evidence.skimmed.miscopies import miscopied
from proofsteps.evidence.written.copies import changed_back, restated
from proofsteps.evidence.written.page import Page
from proofsteps.evidence.written.runs import broken_runs
from proofsteps.evidence.written.scope import scope_signs
from proofsteps.evidence.written.strays import stray_names
from proofsteps.evidence.written.variables import variable_signs
from proofsteps.language.chains import Chain, Notes, Step
from proofsteps.language.evidence import Evidence
from proofsteps.language.source import Span
from proofsteps.read.document.model import Document

_DETECTORS = (scope_signs, variable_signs, broken_runs, stray_names, changed_back, restated, miscopied)


def clues_in(document: Document, signs: Set[Span] | None = None) -> dict[Span, list[Evidence]]:
    """By the sign of the first step that has the side in which they show. With `signs`, only in their chains."""
    page = Page(document)
    found: dict[Span, list[Evidence]] = defaultdict(list)
    for row in page.rows:
        is_wanted = signs is None or any(link.span in signs for link in row.links)
        for side in range(len(row.sides) * is_wanted):
            found[row.sign_of(side)] += (each for detector in _DETECTORS for each in detector(page, row, side))
    return found


def proofread(document: Document, notes: Notes) -> Notes:
    """A claim that directives state and prove is left to the judges."""
    signs = {step.span for each in notes.items if isinstance(each, Chain) for step in each.steps}
    clues, (dismissals, errors) = clues_in(document, signs), dismissals_in(document)

    def marked(step: Step) -> Step:
        found, dismissal = tuple(clues.get(step.span, ())), dismissals.get(step.span)
        return replace(step, clues=found, dismissal=dismissal) if found or dismissal else step

    items = (
        replace(each, steps=tuple(map(marked, each.steps))) if isinstance(each, Chain) else each for each in notes.items
    )
    return replace(notes, items=tuple(items), errors=(*notes.errors, *errors))
