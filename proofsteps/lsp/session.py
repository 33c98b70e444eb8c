"""The open documents, and the order of their checks. All of it runs on the event loop; only a check has a thread."""

import asyncio
import gc
import time
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from proofsteps.language.faults import described
from proofsteps.lsp.checking import Basis, Check
from proofsteps.lsp.marks import Mark, Marks
from proofsteps.lsp.positions import Change, Lines
from proofsteps.lsp.progress import ProgressBar
from proofsteps.lsp.running import Memory, StaleError
from proofsteps.read.document.project.files import LATEX_SUFFIXES, MARKDOWN_SUFFIXES
from proofsteps.run.checking import Source

_TYPING_SECONDS = 0.25  # a pause this long starts a check
_GRACE_SECONDS = 1.0  # for the calls that a stale check has under way
_TICK_SECONDS = 0.05
_SUFFIXES = {"latex": ".tex", "tex": ".tex", "plaintex": ".tex", "markdown": ".md", "quarto": ".qmd", "rmd": ".rmd"}


@dataclass(eq=False)
class Buffer:
    """`marks` always lie where they belong in the current `lines`. `cursor` is at an edit yet to be checked."""

    uri: str
    path: Path
    version: int
    lines: Lines
    marks: Marks = field(default_factory=Marks)
    memory: Memory = field(default_factory=Memory)
    basis: Basis | None = None
    cursor: int | None = None

    def diagnostic(self, mark: Mark) -> types.Diagnostic:
        return types.Diagnostic(
            self.lines.range(mark.token), mark.message, mark.severity, mark.code, source="proofsteps"
        )


def document_path(uri: str, language: str) -> Path | None:
    """None for anything but LaTeX and Markdown. Since a `.py` file gets no path, nothing here can run one."""
    path = Path(to_fs_path(uri) or Path.cwd() / "<untitled>")
    if not path.suffix and language in _SUFFIXES:
        return path.with_name(path.name + _SUFFIXES[language])
    return path if path.suffix.lower() in (*LATEX_SUFFIXES, *MARKDOWN_SUFFIXES) else None


class Session:
    """One check runs at a time, on all the workers. The document that was touched last goes first."""

    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.buffers: dict[str, Buffer] = {}
        self.waiting: list[Buffer] = []
        self.current: tuple[Buffer, Check] | None = None
        self.task: asyncio.Task[None] | None = None
        self.quiet_from = 0.0

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        if path := document_path(item.uri, item.language_id):
            lines = Lines(item.text, self.server.workspace.position_codec)
            self.buffers[item.uri] = Buffer(item.uri, path, item.version, lines)
            self._put_first(self.buffers[item.uri])

    def change(self, uri: str, version: int, text: str) -> None:
        if (buffer := self.buffers.get(uri)) is None:
            return
        buffer.version, had_marks = version, bool(buffer.marks.marks)
        if text != buffer.lines.text:
            change = Change.between(buffer.lines.text, text)
            buffer.marks, buffer.cursor = buffer.marks.after(change), change.start
            buffer.lines, buffer.basis = Lines(text, buffer.lines.codec), None
            self.quiet_from = time.monotonic() + _TYPING_SECONDS
            self._put_first(buffer)
        if had_marks:
            self._publish(buffer)

    def close(self, uri: str) -> None:
        if buffer := self.buffers.pop(uri, None):
            self.waiting = [each for each in self.waiting if each is not buffer]
            if self.current and self.current[0] is buffer:
                self.current[1].pool.is_stale = True
            self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def look_again(self) -> None:
        """Some file has changed. A check ends at once if its document does not depend on that."""
        self.waiting += [each for each in self.buffers.values() if each not in self.waiting]
        self._start()

    def stop(self) -> None:
        if self.task:
            self.task.cancel()

    def _put_first(self, buffer: Buffer) -> None:
        interrupted = []
        if self.current:
            self.current[1].pool.is_stale = True
            interrupted = [each for each in self.buffers.values() if each is self.current[0]]
        self.waiting = list(dict.fromkeys((buffer, *interrupted, *self.waiting)))
        self._start()

    def _start(self) -> None:
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self.waiting:
            if (pause := self.quiet_from - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            else:
                await self._check(self.waiting.pop(0))
                gc.collect()  # the traceback of a check that was called off holds all its steps, in a cycle

    async def _check(self, buffer: Buffer) -> None:
        loop, bar = asyncio.get_running_loop(), ProgressBar(self.server, f"proofsteps: {buffer.path.name}")

        def show(marks: Marks) -> None:
            if not check.pool.is_stale:
                buffer.marks = buffer.marks.updated(marks)
                self._publish(buffer)

        def hand_over(marks: Marks) -> None:
            loop.call_soon_threadsafe(show, marks)

        check = Check(self._source(buffer), buffer.memory, hand_over, bar.advance, buffer.cursor)
        self.current, buffer.cursor = (buffer, check), None
        running = asyncio.ensure_future(asyncio.to_thread(check.run, buffer.basis))
        try:
            while not (running.done() or check.pool.is_stale):
                bar.refresh()
                await asyncio.wait([running], timeout=_TICK_SECONDS)
            await asyncio.wait([running], timeout=_GRACE_SECONDS)
            check.pool.stop()
            basis = await running
            buffer.basis = None if check.pool.is_stale else basis
        except StaleError:
            buffer.basis = None
        except Exception as fault:
            words = f"proofsteps could not check {buffer.path.name}: {described(fault)}"
            self.server.window_show_message(types.ShowMessageParams(types.MessageType.Error, words))
        finally:
            check.pool.is_stale = True
            check.pool.stop()
            running.cancel()
            self.current = None
        bar.end()

    def _source(self, buffer: Buffer) -> Source:
        workspace = self.server.workspace
        roots = (to_fs_path(uri) for uri in (*workspace.folders, workspace.root_uri) if uri)
        folders = (Path(root) for root in roots if root and Path(root) in buffer.path.parents)
        return Source(buffer.path, buffer.lines.text, folders=tuple(dict.fromkeys(folders)))

    def _publish(self, buffer: Buffer) -> None:
        diagnostics = list(map(buffer.diagnostic, buffer.marks.marks))
        self.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        )
