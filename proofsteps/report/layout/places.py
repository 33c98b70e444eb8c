"""A place as a code host wants it: from the root of the repository, and in the lines of the file itself."""

import os
from pathlib import Path

from proofsteps.language.source import Edit, InputError, Span
from proofsteps.read.document.project import files
from proofsteps.read.document.project.tree import real_path, repository_of


class Places:
    def __init__(self) -> None:
        self.root = repository_of(Path.cwd() / "here")
        self.texts: dict[str, str] = {}

    def path(self, span: Span) -> Path:
        """As it was given, if it is not in the repository of the current folder."""
        given = Path(span.file)
        whole = real_path(given.parent) / given.name if "\0" not in span.file else given
        return whole.relative_to(self.root) if self.root and whole.is_relative_to(self.root) else given

    def line_and_column(self, span: Span) -> tuple[int, int]:
        """A place in a notebook's cell is where an edit there would first change the file."""
        if span.cell is None:
            return span.line, span.column
        try:
            if (text := self.texts.get(span.file)) is None:
                text = self.texts[span.file] = files.read(span.file).text
            point = Span(span.file, span.line, span.column, span.start, span.start, span.cell)
            before = os.path.commonprefix([text, files.apply_edits(text, [Edit(point, "~")])])  # noqa: RUF071
        except InputError:
            return 1, 1
        return before.count("\n") + 1, len(before) - before.rfind("\n")
