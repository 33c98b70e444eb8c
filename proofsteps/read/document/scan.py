"""The way in: from a file, or a text, to its `Document`."""

import re
from collections.abc import Sequence
from pathlib import Path

from proofsteps.language.source import InputError, Span
from proofsteps.read.document.display.layout import plain
from proofsteps.read.document.model import Document
from proofsteps.read.document.project import files, notebook
from proofsteps.read.document.project.sidecar import Sidecar, path_beside
from proofsteps.read.document.project.tree import folders_above, is_there, master_of, real_path, require_within, tree_of
from proofsteps.read.document.tex.events import Events
from proofsteps.read.document.tex.expander import Expander
from proofsteps.read.document.tex.loader import Loader
from proofsteps.read.document.tex.masters import load_master
from proofsteps.read.document.tex.packages import OF_PHYSICS
from proofsteps.read.document.tex.scanner import LatexScanner
from proofsteps.read.document.tokens import Source, Tokens, tokenize

_TABLE_ROW = re.compile(r"[ \t>]*\|[^\r\n]*\$")


def scan(
    path: str | Path, macros: Sequence[str | Path] = (), *, text: str | None = None, folders: Sequence[Path] = ()
) -> Document:
    """Read a document, with the macros of its master or site and of the files in `macros`.

    With `text`, that is read in place of the file's decoded text. `folders` are those that the user asked to have
    checked: they count as part of the project's tree. A file that cannot be read at all raises `InputError`.
    """
    text = files.read(path).text if text is None else text
    file = real_path(Path(path))
    expander = Expander(is_tex=is_latex(str(path)))
    loader = Loader(expander, file, tree_of(file, folders))
    if not is_latex(str(path)):
        from proofsteps.read.document.markdown.site import load_site  # LaTeX does without its libraries

        load_site(file, loader)
    elif master := master_of(file, text):
        if master.parent in loader.tree.parents and master.parent in folders_above(file):
            loader.tree = master.parent
        if loader.tree in master.parents:
            load_master(master, file, loader, is_subfile="{subfiles}" in text)
    for given in macros:
        files.read(given)
        loader.load_given(real_path(Path(given)))
    return _scanned(text, str(path), expander, loader, _sidecar_of(path, loader))


def _sidecar_of(path: str | Path, loader: Loader) -> Sidecar:
    beside = path_beside(path)
    try:
        if is_there(beside):
            require_within(loader.tree, beside, beside)
            loader.read.append(real_path(beside))
            return Sidecar(Source(files.read(beside).text, str(beside)))
    except InputError as error:
        loader.problems.append(error)
    return Sidecar(Source(""))


def scan_text(text: str, name: str = "notes.tex") -> Document:
    """Read a text that stands alone: no other file is opened. The suffix of `name` gives its format."""
    expander, nowhere = Expander(is_tex=is_latex(name)), Path(name, name)
    return _scanned(text, name, expander, Loader(expander, nowhere, nowhere), Sidecar(Source("")))


def formula(text: str, file: str = "") -> Tokens:
    """The tokens of one formula, with the macros that it defines itself expanded and without layout."""
    return plain(Expander().expand(tokenize(text, file)))


def is_in_table(span: Span, text: str) -> bool:
    """Whether the place is in a row of a Markdown table, which a bare bar or a new line would break."""
    line_start = max(text.rfind(end, 0, span.start) for end in "\r\n") + 1
    return not is_latex(span.file) and _TABLE_ROW.match(text, line_start) is not None


def is_latex(name: str) -> bool:
    return not name.lower().endswith((*files.MARKDOWN_SUFFIXES, files.NOTEBOOK_SUFFIX))


def _scanned(text: str, name: str, expander: Expander, loader: Loader, sidecar: Sidecar) -> Document:
    events = Events(expander, Source("", name), sidecar)
    inputs: list[Path] = []
    expander.conditionals.switched_off.clear()
    for source in _sources(text, name):
        events.read_from(source)
        expander.allow_for(source)
        if _presumes_physics(source.text, expander):
            expander.presume_package("physics")
        if is_latex(name):
            scanner = LatexScanner(source, expander, loader, events)
            scanner.run()
            inputs = scanner.inputs
        else:
            from proofsteps.read.document.markdown.scanner import MarkdownScanner

            MarkdownScanner(source, loader, events).run()
    found = events.finish()
    read = tuple(dict.fromkeys((name, *map(str, loader.read[1:]))))
    problems = (*loader.problems, *events.problems, *sidecar.stale())
    switched_off = (each for each in expander.conditionals.switched_off if each.span.file == name)
    return Document(name, found, read, problems, tuple(map(str, inputs)), tuple(switched_off))


def _presumes_physics(text: str, expander: Expander) -> bool:
    names = {found[0].rstrip(" ([") for found in OF_PHYSICS.finditer(text)} - expander.macros.keys()
    defined = (re.search(rf"(?:command\*?|def|let|Operator\*?)\s*\{{?\{name}\b", text, re.IGNORECASE) for name in names)
    return not all(defined)


def _sources(text: str, name: str) -> list[Source]:
    if not name.lower().endswith(files.NOTEBOOK_SUFFIX):
        return [Source(text, name)]
    try:
        cells = notebook.cells(text)
    except InputError as error:
        raise InputError(error.cause, Span(name, 1, 1)) from error
    return [Source(cell.text, name, cell.number) for cell in cells if cell.is_markdown]
