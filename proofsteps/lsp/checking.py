"""One check of an open document, which hands over what it knows as soon as it is sure of it."""

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from proofsteps.language.source import InputError
from proofsteps.lsp.comments import comments_for
from proofsteps.lsp.marks import Marks, marks_of
from proofsteps.lsp.running import EditorRunner, Memory, SoFar, YieldingPool
from proofsteps.read.document import limits
from proofsteps.read.document.project import files
from proofsteps.read.document.project.probes import Answers, answer_now
from proofsteps.run.checking import Source, audit, read_all, read_passage
from proofsteps.run.pool.runner import Progress
from proofsteps.run.project.baseline import with_baseline
from proofsteps.run.project.discovery import file_error
from proofsteps.run.project.settings import find_settings, options_from
from proofsteps.run.results import CheckedFile, CheckedStep, Results
from proofsteps.run.stages.findings import as_findings
from proofsteps.run.stages.judging import judge_all
from proofsteps.run.stages.planned import Planned
from proofsteps.run.stages.weighing import weigh_guessed

_LONG_TEXT = 20_000  # a shorter one is soon checked as a whole
_GLIMPSE_SECONDS = 1.0
_WORK_PER_GLIMPSE = 10  # looking at unfinished work takes at most a tenth of the time


@dataclass(frozen=True, slots=True)
class Basis:
    """All that a finished check depended on."""

    source: Source
    settings: dict[str, Any]
    errors: tuple[str, ...]
    states: Answers


class Check:
    """`run` blocks, and raises StaleError if its pool goes stale. It calls `show` and `progress` on its own thread.

    `cursor` is the offset of the last edit.
    """

    def __init__(
        self,
        source: Source,
        memory: Memory,
        show: Callable[[Marks], None],
        progress: Progress,
        cursor: int | None = None,
    ) -> None:
        self.source, self.memory, self.show, self.progress, self.cursor = source, memory, show, progress, cursor
        self.text = source.text or ""
        self.name, self.pool = uuid.uuid4().hex, YieldingPool()
        self.settings: dict[str, Any] = {}
        self.errors: list[InputError] = []
        self.plan: Planned | None = None
        self.next_glimpse = 0.0

    def run(self, last: Basis | None) -> Basis:
        """Does nothing if nothing has changed since the `last` one."""
        try:
            self.settings = find_settings(self.source.path.parent, refused=self.errors)
        except InputError as error:
            self.errors.append(error)
        basis = Basis(self.source, self.settings, tuple(map(str, self.errors)), ())
        if last and replace(last, states=()) == basis and all(answer_now(ask) == was for ask, was in last.states):
            return last
        baseline = [(files.content.__name__, str(self.settings["baseline"]))] if "baseline" in self.settings else []
        states = tuple((question, answer_now(question)) for question in baseline)
        self.runner = EditorRunner(options_from(self.settings), self.memory, self.pool, self._advance)
        try:
            with self.runner:
                if self.cursor is not None and _LONG_TEXT < len(self.text) <= limits.FILE_BYTES:
                    self._look_at(self.cursor)
                file = self._checked()
        finally:  # a check is part of a cycle, and Python seldom looks for old ones
            del self.runner
            self.plan = None
        self.memory.forget_unused()
        return replace(basis, states=(*states, *file.states))

    def _look_at(self, offset: int) -> None:
        """The findings where the author is typing. A theorem's statement waits: its proof may come much later."""
        read = read_passage(self.runner, self.source, offset, self.name)
        self.runner.require_fresh()
        if read:
            (file,) = weigh_guessed(self.runner, [read], judge_all(self.runner, [read]))
            self._show_findings(as_findings(file), lambda each: each.is_finding and not each.step.theorem)

    def _show_findings(self, file: CheckedFile, is_shown: Callable[[CheckedStep], bool]) -> None:
        """Errors wait for the whole check, since a part of a document may lack what another part has."""
        chains = (replace(each, steps=tuple(filter(is_shown, each.steps))) for each in self._in_project(file).chains)
        self.show(replace(marks_of(CheckedFile(file.file, tuple(chains)), self.source), steps=(), is_partial=True))

    def _checked(self) -> CheckedFile:
        read = self._read()
        self.runner.require_fresh()
        if isinstance(read, Planned):
            self.plan, self.next_glimpse = read, time.monotonic() + _GLIMPSE_SECONDS
        file = self._in_project(*audit(self.runner, [read]))
        self.plan = None
        self.show(marks := marks_of(file, self.source))
        if comments := comments_for(self.runner, self.source, file):
            self.show(marks.with_comments(comments))
        self.runner.require_fresh()
        return file

    def _read(self) -> Planned | CheckedFile:
        if len(self.text) > limits.FILE_BYTES:
            cause = f"this file is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB"
            return CheckedFile(str(self.source.path), errors=(file_error(self.source.path, cause),))
        return read_all(self.runner, [self.source], self.name)[0]

    def _in_project(self, file: CheckedFile) -> CheckedFile:
        errors = [*self.errors, *file.errors]
        baseline: Path | None = self.settings.get("baseline")
        try:
            file = with_baseline(Results((file,)), baseline).files[0] if baseline else file
        except InputError as error:
            errors.append(error)
        return replace(file, errors=tuple(errors))

    def _advance(self, stage: str, done: int, total: int) -> None:
        if self.pool.is_stale:
            return
        self.progress(stage, done, total)
        if self.plan is None or done == total:
            return
        is_due, started = time.monotonic() > self.next_glimpse, time.monotonic()
        if stage == "Mending" and (is_due or done == 0):  # every verdict is final
            self.show(marks_of(self._in_project(*audit(SoFar(self.runner), [self.plan])), self.source))
        elif stage == "Checking" and is_due:
            (file,) = judge_all(SoFar(self.runner), [replace(self.plan, judgements=dict(self.plan.judgements))])
            self._show_findings(file, _is_sure)
        else:
            return
        self.next_glimpse = time.monotonic() + max(_GLIMPSE_SECONDS, _WORK_PER_GLIMPSE * (time.monotonic() - started))


def _is_sure(checked: CheckedStep) -> bool:
    """A finding that unfinished work cannot undo: it rests on no guess, and no other line can excuse it."""
    return checked.is_finding and not checked.judgement.guessed and checked.standing is None
