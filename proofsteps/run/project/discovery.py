"""From the paths that a user names to the files to check."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from proofsteps.language.source import InputError, Span
from proofsteps.read.document.project.files import LATEX_SUFFIXES, MARKDOWN_SUFFIXES, SUFFIXES
from proofsteps.read.document.project.tree import require_own_file
from proofsteps.run.options import Options

RUNNING = "PROOFSTEPS_RUNNING"  # lists the programs being loaded, so that one which checks its own folder ends
_NOT_NOTES = ("__pycache__", "node_modules", "site-packages", "_build")


@dataclass(frozen=True, slots=True)
class Excluded:
    """A file that would have been checked, but for `exclude` or `documents-only`."""

    path: Path


def file_error(path: str | Path, cause: str) -> InputError:
    return InputError(cause, Span(str(path), 1, 1))


def is_program(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".py"


def is_document(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def find_files(paths: Iterable[Path], options: Options) -> Iterator[Path | Excluded | InputError]:
    """Each file once, in the order given and by name within a folder."""
    search = _Search(list(paths), options)
    for path in search.paths:
        yield from search.folder(path) if os.path.isdir(path) else search.file(path)
    yield from (Excluded(path) for path in search.excluded if search.is_new(path))


class _Search:
    def __init__(self, paths: Sequence[Path], options: Options) -> None:
        self.paths, self.options = paths, options
        self.named = set(map(os.path.realpath, paths))
        self.seen = set(os.environ.get(RUNNING, "").split(os.pathsep))
        self.excluded: list[Path] = []

    def is_new(self, path: Path) -> bool:
        known = len(self.seen)
        self.seen.add(os.path.realpath(path))
        return len(self.seen) > known

    def file(self, path: Path) -> Iterator[Path | InputError]:
        if is_program(path) and self.options.documents_only and os.path.exists(path):
            self.excluded.append(path)
        elif error := _obstacle(path, self.paths):
            yield error
        elif self.is_new(path):
            yield path

    def folder(self, top: Path) -> Iterator[Path | InputError]:
        not_run: list[Path] = []
        pdfs: list[Path] = []
        has_notes = False
        for path, is_excluded in self.walk(top):
            if isinstance(path, InputError):
                yield path
            elif not _holds_notes(path):
                pdfs += [path] * (_is_pdf(path) and not is_excluded)
            else:
                has_notes = True
                if is_excluded:
                    self.excluded.append(path)
                elif not is_program(path) or self.options.documents_only or self.options.run_python:
                    yield from self.file(path)
                elif os.path.realpath(path) not in self.named and self.is_new(path):
                    not_run.append(path)
        if not_run:
            yield _not_run(not_run)
        if pdfs and not has_notes:
            yield _needs_source(pdfs[0])

    def walk(self, top: Path) -> Iterator[tuple[Path | InputError, bool]]:
        """With whether it is excluded. Links to folders are not followed, so a loop of them does no harm."""
        pending = [(top, False)]
        while pending:
            folder, is_excluded = pending.pop()
            if not is_excluded and not self.is_new(folder):
                continue
            try:
                paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
            except OSError as error:
                if not is_excluded:
                    yield file_error(folder, f"cannot open this folder: {error.strerror}"), False
                continue
            children = [(path, is_excluded or _matches(path, self.options.exclude)) for path in paths]
            yield from (child for child in children if not os.path.isdir(child[0]))
            pending += [child for child in reversed(children) if _is_folder_of_notes(child[0])]


def _obstacle(path: Path, folders: Sequence[Path]) -> InputError | None:
    try:
        require_own_file(path, folders)
        path.stat()
    except InputError as error:
        return error
    except (OSError, ValueError) as error:
        return file_error(path, f"cannot open this path: {getattr(error, 'strerror', error)}")
    if _is_pdf(path):
        return _needs_source(path)
    if not (is_program(path) or is_document(path)):
        return file_error(path, f"this kind of file cannot be checked; those that can are {' '.join(SUFFIXES)} .py")
    return None if path.is_file() else file_error(path, "this is not a regular file")


def _not_run(programs: Sequence[Path]) -> InputError:
    first, *others = programs
    subject = f"this Python file and {len(others)} more were" if others else "this Python file was"
    return file_error(
        first,
        f"{subject} not checked, since checking runs code; "
        "pass --run-python (in Python, run_python=True) if you trust the folder, or else --documents-only",
    )


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _needs_source(pdf: Path) -> InputError:
    sources = filter(os.path.isfile, map(pdf.with_suffix, (*LATEX_SUFFIXES, *MARKDOWN_SUFFIXES)))
    wanted = next((f"which seems to be {source}" for source in sources), "in LaTeX or Markdown")
    return file_error(pdf, f"a PDF cannot be checked: give its source, {wanted}")


def _matches(path: Path, patterns: Sequence[str]) -> bool:
    return any(fnmatch(path.name, pattern) or fnmatch(os.path.abspath(path), pattern) for pattern in patterns)


def _is_folder_of_notes(path: Path) -> bool:
    if not os.path.isdir(path) or os.path.islink(path):
        return False
    return path.name not in _NOT_NOTES and not os.path.exists(path / "pyvenv.cfg")


def _holds_notes(path: Path) -> bool:
    if is_program(path):
        from proofsteps.read.sympy.detect import imports_proofsteps

        return os.path.isfile(path) and imports_proofsteps(path)
    return is_document(path)
