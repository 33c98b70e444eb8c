"""The pipeline: from paths, chains and derivations to results."""

from __future__ import annotations

import functools
import os
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from proofsteps.language.source import InputError
from proofsteps.mend.requests import Document
from proofsteps.read.document.project.files import essence
from proofsteps.read.document.project.probes import answer_now
from proofsteps.run.options import Options
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call, Outcome
from proofsteps.run.project.discovery import Excluded, file_error, find_files, is_program
from proofsteps.run.results import CheckedFile, Results
from proofsteps.run.stages.advising import advise_all
from proofsteps.run.stages.findings import as_findings
from proofsteps.run.stages.judging import judge_all
from proofsteps.run.stages.planned import Planned, planned
from proofsteps.run.stages.weighing import weigh_guessed


@dataclass(frozen=True, slots=True)
class Source:
    """A file to read or run; with `text`, a document as it would be after edits.

    `folders` are those that the user named and that hold it: it may load what lies in them.
    """

    path: Path
    text: str | None = None
    is_named: bool = True
    folders: tuple[Path, ...] = ()

    def document(self, options: Options) -> Document:
        text = self.text and essence(self.path, self.text)
        return Document(self.path, tuple(map(Path, options.macros)), text, self.folders)


# A file on its way: found, read, or done with.
Stage = Source | Planned | CheckedFile


@dataclass(frozen=True, slots=True)
class Found:
    """The files to check, and the names of those that the options leave out."""

    files: list[Source | CheckedFile]
    excluded: tuple[str, ...] = ()


def check_paths(runner: Runner, paths: Iterable[Path]) -> Results:
    return Results(audit(runner, found(paths, runner.options).files), seed=runner.options.seed)


def failed(error: InputError) -> CheckedFile:
    return CheckedFile(error.span.file if error.span else "", errors=(error,))


def found(paths: Iterable[Path], options: Options) -> Found:
    named = dict.fromkeys(paths)
    files: list[Source | CheckedFile] = []
    excluded = []
    for each in find_files(named, options):
        if isinstance(each, Excluded):
            excluded.append(str(each.path))
        elif isinstance(each, InputError):
            files.append(failed(each))
        else:
            files.append(Source(each, is_named=each in named, folders=tuple(filter(named.__contains__, each.parents))))
    return Found(files, tuple(excluded))


def staged(subjects: Sequence[object], options: Options) -> Iterator[Stage]:
    for are_paths, run in groupby(subjects, key=lambda subject: isinstance(subject, str | os.PathLike)):
        if are_paths:
            yield from found((Path(each) for each in run if isinstance(each, str | os.PathLike)), options).files
        else:
            from proofsteps.read.sympy.load import notes_of

            yield planned(notes_of(list(run)))


def audit(runner: Runner, files: Sequence[Stage]) -> tuple[CheckedFile, ...]:
    stages = read_all(runner, recalled(runner, "document", files))
    plans = [stage for stage in stages if isinstance(stage, Planned)]
    checked = weigh_guessed(runner, plans, judge_all(runner, plans))
    if runner.options.suggest:
        checked = advise_all(runner, plans, checked)
    checked = [
        replace(as_findings(file), inputs=plan.notes.inputs, text=plan.document.text if plan.document else None)
        for plan, file in zip(plans, checked, strict=True)
    ]
    for plan, file in zip(plans, checked, strict=True):
        if plan.is_repeatable and plan.document and plan.document.text is None:
            runner.cache.put(document_key(runner, "document", plan.document), file)
    fresh = iter(checked)
    return tuple(stage if isinstance(stage, CheckedFile) else next(fresh) for stage in stages)


def document_key(runner: Runner, purpose: str, document: Document) -> str:
    return runner.key(purpose, os.getcwd(), document, runner.options.suggest, runner.options.hints)


def recalled(runner: Runner, purpose: str, files: Sequence[Stage]) -> list[Stage]:
    """A document that has not changed is not even read. A program always runs: it may depend on anything."""
    now = functools.cache(answer_now)

    def stage(file: Stage) -> Stage:
        if not isinstance(file, Source) or is_program(file.path) or file.text is not None:
            return file
        known: CheckedFile | None = runner.cache.get(document_key(runner, purpose, file.document(runner.options)))
        return known if known and all(now(question) == answer for question, answer in known.states) else file

    return list(map(stage, files))


def read_all(runner: Runner, files: Sequence[Stage], run: str | None = None) -> list[Planned | CheckedFile]:
    """Readings under one name of a `run` take the files that they load to stay as they are."""
    run = run or uuid.uuid4().hex
    sources = [file for file in files if isinstance(file, Source)]

    def keep(position: int, outcome: Outcome) -> None:
        if isinstance(read := outcome.value, Planned) and read.recollection:
            runner.keep_recollection(sources[position].path, read.recollection)
            read.recollection = None

    outcomes = iter(runner.run("Reading", [_reading(runner, source, run) for source in sources], keep))
    return [_read(file.path, next(outcomes)) if isinstance(file, Source) else file for file in files]


def read_passage(runner: Runner, source: Source, offset: int, run: str) -> Planned | None:
    """None if the document cannot be read."""
    arguments = source.document(runner.options), offset, run, runner.recollection(source.path)
    timeout = runner.options.file_timeout(source.path)
    call = Call("proofsteps.run.stages.reading:plan_passage", arguments, timeout, folder=os.getcwd(), is_bulky=True)
    read: Planned | None = runner.run("Reading", [call])[0].value
    return read


def read_one(runner: Runner, path: Path) -> Planned:
    """For the commands that work on one file, which must have steps."""
    if os.path.isdir(path):
        raise file_error(path, "this is a folder; name one file")
    for file in read_all(runner, found([path], replace(runner.options, documents_only=False)).files):
        if isinstance(file, Planned) and file.plan.entries:
            return file
        if errors := file.notes.errors if isinstance(file, Planned) else file.errors:
            raise errors[0]
    raise file_error(path, "this file has no steps")


def _reading(runner: Runner, source: Source, run: str) -> Call:
    file, timeout = str(source.path), runner.options.file_timeout(source.path)
    if is_program(file):
        arguments = (file, dict(os.environ), source.is_named)
        return Call("proofsteps.run.stages.loading:plan_program", arguments, timeout, folder=os.getcwd(), isolated=True)
    reading = (source.document(runner.options), run, runner.recollection(source.path))
    return Call("proofsteps.run.stages.reading:plan_document", reading, timeout, folder=os.getcwd(), is_bulky=True)


def _read(path: Path, outcome: Outcome) -> Planned | CheckedFile:
    if isinstance(outcome.value, Planned | CheckedFile):
        return outcome.value
    cause = f"this file could not be {'run' if is_program(path) else 'read'}: {outcome.failure}"
    return CheckedFile(str(path), errors=(file_error(path, cause),))
