"""The directives that a quick fix inserts: a `dismiss`, or a missing hypothesis. Each is tried on a copy first."""

import os
import re
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from proofsteps.context.directive_text import directives_for
from proofsteps.evidence.dismissals import dismissals_in
from proofsteps.language.build import INDICES, op
from proofsteps.language.chains import Recollection, Step
from proofsteps.language.printing import latex
from proofsteps.language.source import Edit, Span
from proofsteps.language.terms import Binder, Term
from proofsteps.language.verdicts import PASSES, Suggestion
from proofsteps.mend.requests import Document
from proofsteps.read.document import model
from proofsteps.read.document.markdown.comments import Commenter
from proofsteps.read.document.project.files import apply_edits
from proofsteps.read.document.scan import is_latex, scan
from proofsteps.run.checking import Source
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call
from proofsteps.run.results import CheckedFile


@dataclass(frozen=True, slots=True)
class Comment:
    """For the step with this `sign`. Without a `hypothesis` it dismisses. It `declares` the guesses if it has to."""

    sign: Span
    edit: Edit
    hypothesis: Term | None = None
    declares: bool = False


class Finding(NamedTuple):
    """`position` counts the file's steps."""

    position: int
    step: Step
    suggestions: tuple[Suggestion, ...]
    is_dismissible: bool


def comments_for(runner: Runner, source: Source, file: CheckedFile) -> list[Comment]:
    steps = ((chain, checked) for chain in file.chains for checked in chain.steps)
    findings = [
        Finding(position, each.step, each.suggestions, chain.claim is None and each.step.expected is None)
        for position, (chain, each) in enumerate(steps)
        if each.is_finding and each.fails() and not each.same_slip_as
    ]
    if not findings:
        return []
    options = runner.options
    timeout = options.file_timeout(source.path) * len(findings)
    arguments = (source.document(options), runner.recollection(source.path), findings, options.seed)
    call = Call(f"{__name__}:tried", arguments, timeout, folder=os.getcwd())
    (outcome,) = runner.run("Preparing fixes", [call])
    return outcome.value or []


def tried(document: Document, earlier: Recollection | None, findings: Sequence[Finding], seed: int) -> list[Comment]:
    """Runs in a worker."""
    page = _Page(document, earlier)
    comments = list(_dismissals(page, findings))
    for finding in findings:
        for suggestion in finding.suggestions:
            working = (
                each for each in _ways_to_assume(page, finding.step, suggestion) if page.settles(each, finding, seed)
            )
            comments += filter(None, [next(working, None)])
    return comments


class _Page:
    def __init__(self, document: Document, earlier: Recollection | None) -> None:
        self.document, self.earlier, self.text = document, earlier, document.text or ""
        name = str(document.path)
        self.commenter = None if is_latex(name) else Commenter(self.text, name)
        self.displays: dict[Span, tuple[Span, int]] = {}  # by sign, with the end of the display before
        floor = 0
        for event in self.scanned_with().events:
            if isinstance(event, model.Display):
                self.displays |= {link.span: (event.span, floor) for chain in event.chains for link in chain.links}
                floor = event.span.end

    def insertion(self, sign: Span, directives: Sequence[str]) -> Edit | None:
        """Before the display that has this sign, in such a way that the page shows as it did."""
        if sign not in self.displays:
            return None
        display, floor = self.displays[sign]
        if self.commenter:
            found = self.commenter.insertion(
                [f"<!-- proofsteps: {each} -->" for each in directives], display.start, floor
            )
        else:
            before = self.text[display.start - display.column + 1 : display.start]
            newline = first[0] if (first := re.search(r"\r\n?|\n", self.text)) else "\n"
            ending = newline + ("" if before.strip() else before)
            found = display.start, "".join(f"% proofsteps: {each}{ending}" for each in directives)
        return found and Edit(replace(display, start=found[0], end=found[0]), found[1])

    def scanned_with(self, *edits: Edit) -> model.Document:
        document = self.document
        return scan(document.path, document.macros, text=apply_edits(self.text, edits), folders=document.folders)

    def settles(self, comment: Comment, finding: Finding, seed: int) -> bool:
        """Whether the directives are read without an error, and the same step then passes."""
        from proofsteps.judge.step import judge
        from proofsteps.run.stages.reading import plan_document

        edited = replace(self.document, text=apply_edits(self.text, [comment.edit]))
        read = plan_document(edited, uuid.uuid4().hex, self.earlier)
        start = comment.edit.span.start
        if any(each.span and 0 <= each.span.start - start < len(comment.edit.text) for each in read.notes.errors):
            return False
        return any(
            entry.step.source == finding.step.source and entry.task and judge(entry.task, seed=seed).verdict in PASSES
            for entry in read.plan.entries[finding.position : finding.position + 1]
        )


def _dismissals(page: _Page, findings: Sequence[Finding]) -> Iterator[Comment]:
    signs = (each.step.span for each in findings if each.is_dismissible)
    edits = {sign: edit for sign in signs if (edit := page.insertion(sign, ["dismiss"]))}
    inserted = set(edits.values())
    covered = {sign.start for sign in dismissals_in(page.scanned_with(*inserted))[0]} if inserted else set()
    for sign, edit in edits.items():
        if sign.start + sum(len(each.text) for each in inserted if each.span.start <= sign.start) in covered:
            yield Comment(sign, edit)


def _ways_to_assume(page: _Page, step: Step, suggestion: Suggestion) -> Iterator[Comment]:
    if suggestion.kind != "hypothesis" or (condition := suggestion.mended) is None:
        return
    while isinstance(condition, Binder) and condition.kind == "forall" and condition.domain == INDICES:
        condition = condition.body  # an undeclared index already means every one
    positive = (op(">", name, 0) for name in suggestion.message.part("positive"))
    assumed = [f"assume {latex(each)}" for each in (*positive, condition)]
    for declared in dict.fromkeys(((), tuple(directives_for([step])))):
        if edit := page.insertion(step.span, [*declared, *assumed]):
            yield Comment(step.span, edit, condition, bool(declared))
