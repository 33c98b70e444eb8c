"""The one way in which a command writes a file. What is there stays, unless the command knows it for its own."""

import contextlib
import errno
import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofsteps.read.document.project.tree import real_path, require_no_way_out
from proofsteps.run.project.discovery import file_error

_STREAM_FOLDERS = ("/dev", "/dev/fd", "/proc/self/fd")
_COMMENTS = {".tex": b"%% %b\n", ".html": b"<!-- %b -->\n"}


@dataclass(frozen=True, slots=True)
class Target:
    """A place to write. `may_replace` is asked about what it holds now, and `refusal` says why not.

    `folders` are those that the user named, which count as the project's tree.
    """

    path: Path
    may_replace: Callable[[bytes], bool]
    refusal: str
    folders: Sequence[Path] = ()

    def require_free(self, read: Iterable[str | Path] = ()) -> None:
        """Raises if it may not be written. `read` are the files that the run has read."""
        require_no_way_out(self.path, self.folders)
        try:
            if not self.path.exists():
                return
            if not self.path.is_file():
                raise file_error(self.path, "cannot write this file: it is not a regular one")
            if any(os.path.exists(each) and self.path.samefile(each) for each in read):
                raise file_error(self.path, "this run reads this file, so it is left alone")
            if not self.may_replace(self.path.read_bytes()):
                raise file_error(self.path, self.refusal)
        except OSError as error:
            raise file_error(self.path, f"cannot write this file: {error.strerror}") from None

    def save(self, content: bytes, read: Iterable[str | Path] = ()) -> None:
        self.require_free(read)
        try:
            _write(real_path(self.path), content)
        except OSError as error:
            raise file_error(self.path, f"cannot write this file: {error.strerror}") from None


def is_stream(path: Path) -> bool:
    """Such as /dev/null, /dev/stdout or a pipe, which hold nothing that could be lost."""
    if os.path.dirname(path) in _STREAM_FOLDERS:
        return path.is_symlink() or path.is_char_device()
    return path.is_fifo() and not path.is_symlink()


def send(stream: Path, content: bytes) -> None:
    try:
        with stream.open("ab") as opened:
            opened.write(content)
    except OSError as error:
        raise file_error(stream, f"cannot write this file: {error.strerror}") from None


def save_sheets(sheets: Mapping[Path, str], read: Sequence[str | Path]) -> None:
    """All, or none if one is refused. Each ends in a seal, so that a later run can tell that nobody has edited it."""
    refusal = "proofsteps did not write this file, or it was edited since; move it, or choose another --output"
    targets = {path: Target(path, _is_sealed, refusal) for path in sheets}
    for target in targets.values():
        target.require_free(read)
    for path, text in sheets.items():
        body = text.removesuffix("\n").encode() + b"\n"
        targets[path].save(body + _COMMENTS[path.suffix] % _seal(body), read)


def _seal(body: bytes) -> bytes:
    return b"Made by proofsteps, " + hashlib.sha256(body).hexdigest()[:16].encode()


def _is_sealed(content: bytes) -> bool:
    *body, last = content.replace(b"\r\n", b"\n").splitlines(keepends=True) or [b""]
    return any(last == comment % _seal(b"".join(body)) for comment in _COMMENTS.values())


def _write(file: Path, content: bytes) -> None:
    """A draft takes the file's place at once, unless the file would lose a hard link, its owner or an attribute."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".proofsteps-{secrets.token_hex(8)}.draft")
    is_new = not file.exists()
    if not is_new:
        file.open("r+b").close()  # replacing a file would otherwise get round its being read-only
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o666 if is_new else 0o600)) as opened:
            opened.write(content)
            opened.flush()
            os.fsync(opened.fileno())
        if is_new or _made_alike(draft, file):
            draft.replace(file)
            return
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    _overwrite(file, content, draft)


def _overwrite(file: Path, content: bytes, draft: Path) -> None:
    """The draft stays until the file is whole, so that a failure on the way loses nothing."""
    try:
        with file.open("r+b") as opened:
            opened.write(content)
            opened.truncate()
            os.fsync(opened.fileno())
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}; its whole new text is in {draft}") from None
    draft.unlink()


def _made_alike(draft: Path, file: Path) -> bool:
    """Gives the draft all that the file has beside its content, and tells whether that could be done."""
    status = file.stat()
    if status.st_nlink > 1 or not hasattr(os, "listxattr"):
        return False
    try:
        os.chown(draft, status.st_uid, status.st_gid)
        shutil.copystat(file, draft)
        os.utime(draft)
        return _attributes(draft) == _attributes(file)
    except OSError:
        return False


def _attributes(file: Path) -> dict[str, bytes]:
    try:
        return {name: os.getxattr(file, name) for name in os.listxattr(file)}
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return {}
