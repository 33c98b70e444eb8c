"""Which of the current folder's files a change affects: those that changed, and those that load one of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from proofsteps.read.document.project.tree import real_path
from proofsteps.run.checking import Found, Source, document_key, found, read_all, recalled
from proofsteps.run.pool.runner import Runner
from proofsteps.run.project.discovery import is_program
from proofsteps.run.project.settings import settings_file
from proofsteps.run.results import CheckedFile
from proofsteps.run.stages.planned import Planned


def affected(runner: Runner, changed: Sequence[Path]) -> Found:
    """A change to the settings affects every document. A Python file runs only if it is itself named in `changed`."""
    reals = set(map(real_path, changed))
    programs = {real_path(path) for path in changed if is_program(path)}

    def has_changed(path: str | Path) -> bool:
        return real_path(Path(path)) in (programs if is_program(path) else reals)

    everything = found([Path()], replace(runner.options, run_python=True))
    others = [each for each in everything.files if isinstance(each, Source) and not has_changed(each.path)]
    loading = [each for each in others if not is_program(each.path)]
    if not ((settings := settings_file(Path.cwd())) and has_changed(settings)):
        loaded = zip(loading, _inputs(runner, loading), strict=True)
        loading = [each for each, inputs in loaded if any(map(has_changed, inputs))]
    names = {each.path for each in loading}
    files = [file for file in everything.files if (name := _name(file)) in names or has_changed(name)]
    return Found(files, tuple(filter(has_changed, everything.excluded)))


def _name(file: Source | CheckedFile) -> Path:
    return file.path if isinstance(file, Source) else Path(file.file)


def _inputs(runner: Runner, documents: Sequence[Source]) -> list[tuple[str, ...]]:
    inputs = []
    for source, read in zip(documents, read_all(runner, recalled(runner, "inputs", documents)), strict=True):
        if isinstance(read, Planned):
            read = CheckedFile(read.notes.file, states=read.states, inputs=read.notes.inputs)
            runner.cache.put(document_key(runner, "inputs", source.document(runner.options)), read)
        inputs.append(read.inputs)
    return inputs
