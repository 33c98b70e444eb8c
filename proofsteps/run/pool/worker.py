"""The program that a worker runs: it takes one call at a time, and ends with the run that started it."""

import contextlib
import gc
import importlib
import math
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NoReturn

from proofsteps.language.faults import described
from proofsteps.run.pool import wire
from proofsteps.run.pool.workers import Call

MOST_MEMORY = 1536 << 20  # an allocation beyond this fails
RETIRING_MEMORY = 400 << 20  # a worker that has grown to this makes way for a fresh one
_GRACE_SECONDS = 10
_LIBRARIES = ("proofsteps", "sympy", "mpmath", "z3", "flint")


class _Server:
    def __init__(self) -> None:
        # Whatever the work prints must not land among the replies.
        self.requests: IO[bytes] = os.fdopen(os.dup(0), "rb", buffering=0)
        self.replies: IO[bytes] = os.fdopen(os.dup(1), "wb", buffering=0)
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self.pending: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.timeout: float | None = None
        self.imported: set[str] = set()

    def serve(self) -> NoReturn:
        threading.Thread(target=self.listen, daemon=True).start()
        sys.meta_path.insert(0, self)
        while True:
            call: Call = wire.unpack(self.pending.get())
            if call.isolated and hasattr(os, "fork"):
                self.answer_in_a_copy(call)
            else:
                if call.is_bulky:
                    gc.disable()
                self.answer(call, is_last=call.isolated)
                gc.collect(1)  # a solver's context is large, and is often held only by a cycle
                gc.enable()

    def listen(self) -> NoReturn:
        while (request := wire.receive(self.requests)) is not None:
            self.pending.put(request)
        _end_with_children()

    def find_spec(self, name: str, *_: Any) -> None:
        """Loading a library is no part of a step's time. This finder finds nothing: it only sees imports go by."""
        if self.timeout is not None and name.partition(".")[0] in _LIBRARIES and name not in self.imported:
            self.imported.add(name)
            self.start_clock(self.timeout)

    def start_clock(self, timeout: float) -> None:
        self.timeout = timeout
        # Should the run be killed while C code holds the interpreter, `listen` cannot act; the alarm still does.
        _set_alarm(math.ceil(timeout) + _GRACE_SECONDS)
        wire.send(self.replies, (wire.Reply.STARTED, None))

    def stop_clock(self) -> None:
        self.timeout = None
        _set_alarm(0)

    def answer(self, call: Call, *, is_last: bool = False) -> None:
        reply: tuple[wire.Reply, object]
        try:
            reply = wire.Reply.RETURNED, self.run(call)
        except MemoryError:
            reply, is_last = (wire.Reply.FAILED, "it needs more memory than a worker may have"), True
        except Exception as error:
            reply = wire.Reply.FAILED, described(error)
        self.stop_clock()
        if is_last or _memory_in_use() > RETIRING_MEMORY:
            wire.send(self.replies, (wire.Reply.RETIRING, None))
        try:
            wire.send(self.replies, reply)
        except Exception as error:
            wire.send(self.replies, (wire.Reply.FAILED, described(error)))

    def run(self, call: Call) -> object:
        function = _function_named(call.function)
        if call.folder is not None:
            os.chdir(call.folder)
        keywords = dict(call.keywords)
        if call.reports_progress:
            keywords["progress"] = lambda best: wire.send(self.replies, (wire.Reply.PROGRESS, best))
        self.start_clock(call.timeout)
        return function(*call.arguments, **keywords)

    def answer_in_a_copy(self, call: Call) -> None:
        """A user's program can change anything, so it runs in a copy; the imports are made once, before copying."""
        with contextlib.suppress(Exception):  # the copy meets the same error, and reports it
            _function_named(call.function)
        if child := os.fork():
            if status := os.waitpid(child, 0)[1]:
                wire.send(self.replies, (wire.Reply.RETIRING, None))
                wire.send(self.replies, (wire.Reply.FAILED, _ending(status)))
            return
        try:
            sys.meta_path.remove(self)
            _cap_memory(None)
            self.answer(call)
        except BaseException:
            os._exit(1)
        os._exit(0)


def _function_named(name: str) -> Callable[..., object]:
    module, _, function = name.partition(":")
    found: Callable[..., object] = getattr(importlib.import_module(module), function)
    return found


def _ending(status: int) -> str:
    code = os.waitstatus_to_exitcode(status)
    return f"its process ended with status {code}" if code > 0 else f"its process was ended by signal {-code}"


def _set_alarm(seconds: int) -> None:
    if hasattr(signal, "alarm"):
        signal.alarm(min(seconds, 1 << 30))


def _cap_memory(most: int | None) -> None:
    with contextlib.suppress(ImportError, OSError, ValueError):
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (hard if most is None else most, hard))


def _memory_in_use() -> int:
    with contextlib.suppress(OSError):
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    with contextlib.suppress(ImportError):
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return 0


def _end_with_children() -> NoReturn:
    if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


if __name__ == "__main__":
    _cap_memory(MOST_MEMORY)
    sys.setrecursionlimit(4000)
    gc.set_threshold(50_000, 20, 100)  # terms are many and small
    _Server().serve()
