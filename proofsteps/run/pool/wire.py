"""The messages between a run and its workers: pickles, each after its length."""

import pickle
import struct
from enum import Enum, auto
from typing import IO, Any

from proofsteps.language.pickling import pickled

_LENGTH = struct.Struct(">Q")


class Reply(Enum):
    STARTED = auto()  # the clock starts, or starts again
    PROGRESS = auto()  # the best answer so far
    RETURNED = auto()
    FAILED = auto()
    RETIRING = auto()  # the answer that follows is this worker's last


def send(pipe: IO[bytes], message: object) -> None:
    data = pickled(message)
    rest = memoryview(_LENGTH.pack(len(data)) + data)
    while rest:
        rest = rest[pipe.write(rest) :]


def receive(pipe: IO[bytes]) -> bytes | None:
    """The next message, still pickled; None once the other end is gone."""
    header = _read(pipe, _LENGTH.size)
    return header and _read(pipe, _LENGTH.unpack(header)[0])


def unpack(data: bytes) -> Any:
    return pickle.loads(data)


def _read(pipe: IO[bytes], size: int) -> bytes | None:
    parts = []
    while size:
        if not (part := pipe.read(min(size, 1 << 20))):
            return None
        parts.append(part)
        size -= len(part)
    return b"".join(parts)
