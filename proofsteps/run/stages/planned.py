"""A file that has been read, on its way to being judged."""

from dataclasses import dataclass, field

from proofsteps.judge.plan import Plan, plan
from proofsteps.judge.tasks import Task
from proofsteps.language.chains import Notes, Recollection
from proofsteps.language.verdicts import Judgement
from proofsteps.mend.requests import Document
from proofsteps.read.document.project.probes import Answers


@dataclass
class Planned:
    """`states` are those of a CheckedFile. It `is_repeatable` until some work on it runs out of time or fails.

    `document` says how to read it again; a program has none.
    """

    notes: Notes
    plan: Plan
    states: Answers = ()
    document: Document | None = None
    judgements: dict[Task, Judgement] = field(default_factory=dict)
    is_repeatable: bool = True
    recollection: Recollection | None = None


def planned(notes: Notes, states: Answers = (), document: Document | None = None) -> Planned:
    return Planned(notes, plan(notes), states, document)
