"""From a file to the plan for judging it. This runs in a worker, since a file can take any time or memory."""

from dataclasses import replace

from proofsteps.context.notes import notes_of
from proofsteps.context.outline.surroundings import events_through, signs_around
from proofsteps.context.recalling import RecallingInterpreter
from proofsteps.evidence.proofreading import proofread
from proofsteps.language.chains import Recollection
from proofsteps.mend.requests import Document
from proofsteps.read.document.model import Document as Scanned
from proofsteps.read.document.project.probes import Answers, in_run, recording
from proofsteps.read.document.scan import scan
from proofsteps.run.stages.planned import Planned, planned

_Scan = tuple[Scanned, Answers]
_left_over: dict[tuple[str, Document], _Scan] = {}  # by the reading of a passage, for that of its whole document


def plan_document(document: Document, run: str, earlier: Recollection | None = None) -> Planned:
    """Only with what an `earlier` reading left, even if that is nothing, does this one leave something in turn."""
    scanned, answers = _scanned(document, run)
    recalling = RecallingInterpreter(scanned, earlier) if earlier else None
    found = planned(proofread(scanned, notes_of(scanned, recalling)), answers, document)
    found.recollection = recalling.recollection() if recalling else None
    return found


def plan_passage(document: Document, offset: int, run: str, earlier: Recollection) -> Planned:
    """Only of the proof or passage at an offset, and of those that it leans on."""
    scanned, _ = _left_over[run, document] = _scanned(document, run)
    opening = replace(scanned, events=events_through(scanned.events, offset))
    recalling = RecallingInterpreter(scanned, earlier, opening.events)
    return planned(proofread(scanned, notes_of(opening, recalling, signs_around(recalling.outline, offset))))


def _scanned(document: Document, run: str) -> _Scan:
    known = _left_over.get((run, document))
    _left_over.clear()
    if known:
        return known
    with in_run(run), recording() as answers:
        scanned = scan(document.path, document.macros, text=document.text, folders=document.folders)
    return scanned, tuple(answers.items())
