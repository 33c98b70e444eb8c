"""One check of an open document, which hands over what it knows as soon as it is sure of it."""

import time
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
from proofsteps.run.checking import Source, audit, read_all
from proofsteps.run.pool.runner import Progress
from proofsteps.run.project.baseline import with_baseline
from proofsteps.run.project.discovery import file_error
from proofsteps.run.project.settings import find_settings, options_from
from proofsteps.run.results import CheckedFile, CheckedStep, Results
from proofsteps.run.stages.judging import judge_all
from proofsteps.run.stages.planned import Planned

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
    """`run` blocks, and raises StaleError if its pool goes stale. It calls `show` and `progress` on its own thread."""

    def __init__(self, source: Source, memory: Memory, show: Callable[[Marks], None], progress: Progress) -> None:
        self.source, self.memory, self.show, self.progress = source, memory, show, progress
        self.text = source.text or ""
        self.pool = YieldingPool()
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
        with EditorRunner(options_from(self.settings), self.memory, self.pool, self._advance) as self.runner:
            file = self._checked()
        self.memory.forget_unused()
        return replace(basis, states=(*states, *file.states))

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
        return read_all(self.runner, [self.source])[0]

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
            sure = replace(file, chains=tuple(replace(each, steps=_sure(each.steps)) for each in file.chains))
            self.show(replace(marks_of(self._in_project(sure), self.source), steps=(), is_partial=True))
        else:
            return
        self.next_glimpse = time.monotonic() + max(_GLIMPSE_SECONDS, _WORK_PER_GLIMPSE * (time.monotonic() - started))


def _sure(steps: tuple[CheckedStep, ...]) -> tuple[CheckedStep, ...]:
    """The findings that unfinished work cannot undo: they rest on no guess, and no other line can excuse them."""
    return tuple(each for each in steps if each.is_finding and not each.judgement.guessed and each.standing is None)
