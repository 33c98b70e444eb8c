"""Calls that cannot hang or crash their caller: each runs in a long-lived process that can be killed.

Workers are started as programs of their own, so the user's `__main__` is never imported again, and with a fixed
hash seed. Between calls they wait in one pool for the whole process.
"""

import atexit
import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from proofsteps.language.faults import described
from proofsteps.run.pool import wire

_START_SECONDS = 300.0
_TICK_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Call:
    """`function` is "module:name", so that the caller need not import it.

    An `isolated` call leaves no trace in its worker. With `reports_progress`, the function is also given `progress`.
    One that `is_bulky` builds very many objects and keeps them, so no garbage is sought until it has answered.
    """

    function: str
    arguments: tuple[Any, ...]
    timeout: float
    keywords: tuple[tuple[str, Any], ...] = ()
    folder: str | None = None
    isolated: bool = False
    reports_progress: bool = False
    is_bulky: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """With a `failure`, which says why the call did not return, `value` is the last progress, if there was any."""

    value: Any = None
    failure: str | None = None
    timed_out: bool = False


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "proofsteps.run.pool.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(_import_path())},
            start_new_session=True,
        )
        self.requests = cast(IO[bytes], self.process.stdin)
        self.answers = cast(IO[bytes], self.process.stdout)
        self.replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.is_fit = self.has_read = False
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        with self.answers:
            while (reply := wire.receive(self.answers)) is not None:
                self.replies.put(reply)
        self.replies.put(None)

    def run(self, call: Call) -> Outcome:
        self.is_fit, stays, best = False, True, None
        self.has_read |= call.is_bulky
        with contextlib.suppress(OSError):  # if it has died, its replies end too
            wire.send(self.requests, call)
        left = _START_SECONDS
        while True:
            # The clock runs in ticks, so that time for which this process was suspended does not count.
            tick, started = min(max(left, 0), _TICK_SECONDS), time.monotonic()
            try:
                reply = self.replies.get(timeout=tick)
            except queue.Empty:
                if (left := left - tick) > 0:
                    continue
                return Outcome(best, f"out of time after {call.timeout:g} s", timed_out=True)
            left -= min(time.monotonic() - started, tick)
            if reply is None:
                return Outcome(best, "its worker process died")
            kind, value = wire.unpack(reply)
            if kind is wire.Reply.STARTED:
                left = call.timeout
            elif kind is wire.Reply.PROGRESS:
                best = value
            elif kind is wire.Reply.RETIRING:
                stays = False
            else:
                self.is_fit = stays
                return Outcome(value) if kind is wire.Reply.RETURNED else Outcome(best, value)

    def kill(self) -> None:
        """Also ends whatever a user's program has started. Any thread may call this."""
        if self.process.returncode is None:
            with contextlib.suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(self.process.pid, signal.SIGKILL)
                self.process.kill()

    def dismiss(self) -> None:
        self.kill()
        self.process.wait()
        self.requests.close()


def _import_path() -> list[str]:
    """Ours, but for the current folder, whose files may be a stranger's."""
    home = Path(__file__).absolute().parents[3]
    folders = (Path(entry).absolute() for entry in sys.path)
    return [str(folder) for folder in (*folders, home) if folder == home or folder != Path.cwd()]


_idle: list[_Worker] = []
_lending = threading.Lock()


class Pool:
    """The workers that one run has borrowed, so that it can stop its own and no others."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.busy: set[_Worker] = set()
        self.is_stopped = False

    def run(self, call: Call) -> Outcome:
        with self.lock:
            if self.is_stopped:
                return Outcome(failure="the run was stopped")
            try:
                worker = _borrow(call)
            except OSError as error:
                return Outcome(failure=f"no worker process could be started: {error.strerror}")
            self.busy.add(worker)
        try:
            return worker.run(call)
        except RecursionError as error:
            return Outcome(failure=described(error))
        finally:
            with self.lock:
                self.busy.remove(worker)
                is_kept = worker.is_fit and not self.is_stopped
            if is_kept:
                with _lending:
                    _idle.append(worker)
            else:
                worker.dismiss()

    def stop(self) -> None:
        with self.lock:
            self.is_stopped = True
            for worker in self.busy:
                worker.kill()


def run_in_worker(call: Call) -> Outcome:
    """For another's executor: wherever this runs, the call still gets a worker of ours, with its limits."""
    return Pool().run(call)


def _borrow(call: Call) -> _Worker:
    """Bulky work goes back to a worker that has done some: that one has grown already, and knows the text."""
    with _lending, contextlib.suppress(IndexError):
        _idle.sort(key=lambda each: call.is_bulky and each.has_read)
        while (worker := _idle.pop()).process.poll() is not None:
            worker.dismiss()
        return worker
    return _Worker()


@atexit.register
def dismiss_idle_workers() -> None:
    with contextlib.suppress(IndexError):
        while True:
            _idle.pop().dismiss()


def _disown_workers() -> None:
    """A forked copy of this process must neither talk to our workers nor keep them alive."""
    for worker in _idle:
        worker.requests.close()
        worker.process.returncode = 0
    _idle.clear()
    _lending.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_lending.acquire, after_in_parent=_lending.release, after_in_child=_disown_workers)
