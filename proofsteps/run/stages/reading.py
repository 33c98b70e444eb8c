"""From a file to the plan for judging it. This runs in a worker, since a file can take any time or memory."""

from dataclasses import replace

from proofsteps.context.notes import notes_of
from proofsteps.context.outline.surroundings import events_through, signs_around
from proofsteps.context.recalling import RecallingInterpreter
from proofsteps.evidence.proofreading import proofread
from proofsteps.language.chains import Recollection
from proofsteps.mend.requests import Document
from proofsteps.read.document.project.probes import in_run, recording
from proofsteps.read.document.scan import scan
from proofsteps.run.stages.planned import Planned, planned


def plan_document(document: Document, run: str, earlier: Recollection | None = None) -> Planned:
    """Only with what an `earlier` reading left, even if that is nothing, does this one leave something in turn."""
    with in_run(run), recording() as answers:
        scanned = scan(document.path, document.macros, text=document.text, folders=document.folders)
        recalling = RecallingInterpreter(scanned, earlier) if earlier else None
        notes = proofread(scanned, notes_of(scanned, recalling))
    found = planned(notes, tuple(answers.items()), document)
    found.recollection = recalling.recollection() if recalling else None
    return found


def plan_passage(document: Document, offset: int, run: str, earlier: Recollection) -> Planned:
    """Only of the proof or passage at an offset, and of those that it leans on."""
    with in_run(run):
        scanned = scan(document.path, document.macros, text=document.text, folders=document.folders)
        opening = replace(scanned, events=events_through(scanned.events, offset))
        recalling = RecallingInterpreter(scanned, earlier, opening.events)
        notes = notes_of(opening, recalling, signs_around(recalling.outline, offset))
        return planned(proofread(scanned, notes))
