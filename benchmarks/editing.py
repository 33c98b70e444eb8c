"""CPU time after an edit inside one proof, for `check` and for the server, against a cold check. All on one worker.

python -m benchmarks.editing DOCUMENT  (LaTeX; the folder that holds it is copied)
"""

import gc
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.timing import timed
from proofsteps.lsp.checking import Check
from proofsteps.lsp.positions import Change
from proofsteps.lsp.running import Memory
from proofsteps.run.checking import Source
from proofsteps.run.pool.workers import Call, Pool

PROOF = re.compile(r"\\begin\{proof\}.*?\\end\{proof\}", re.DOTALL)
EDITS: dict[str, Callable[[str], str]] = {
    "a word and a line break": lambda proof: proof.replace(" the ", " the\nsaid ", 1),
    "a digit in a formula": lambda proof: re.sub(
        r"(?s)(\\(?:\[|begin\{(?:equation|align)).*?)1", r"\g<1>2", proof, count=1
    ),
}


def versions(text: str, edit: Callable[[str], str], share: int) -> list[str]:
    """With the edit in one of five proofs across the text. Each `share` has other proofs."""
    fitting = [each for each in PROOF.finditer(text) if edit(each[0]) != each[0]]
    chosen = fitting[share :: max(len(fitting) // 5, 2)][:5]
    return [text[: each.start()] + edit(each[0]) + text[each.end() :] for each in chosen]


def cpu() -> float:
    return time.process_time() + Pool().run(Call("time:process_time", (), 60)).value


def by_command(path: Path, text: str) -> float:
    path.write_text(text)
    return timed("-m", "proofsteps", "check", path, "--format", "json").cpu


def by_server(path: Path, text: str, memory: Memory, cursor: int | None = None) -> tuple[float, float]:
    """Until the findings of the edited proof, and until every verdict. Repairs and quick fixes may follow."""
    start, times = cpu(), {}
    check = Check(
        Source(path, text), memory, lambda marks: times.setdefault(marks.is_partial, cpu()), lambda *_: None, cursor
    )
    check.run(None)
    return min(times.values()) - start, times[False] - start


def report(what: str, seconds: Sequence[float], cold: float) -> None:
    median = statistics.median(seconds)
    print(f"{what}: {median:.1f} s ({min(seconds):.1f} to {max(seconds):.1f}), 1/{cold / median:.0f}", flush=True)


gc.freeze()
gc.set_threshold(200_000)  # as `proofsteps lsp` has them
with tempfile.TemporaryDirectory() as scratch:
    os.environ["PROOFSTEPS_CACHE_DIR"] = str(Path(scratch, "cache"))
    document, folder = Path(sys.argv[1]).absolute(), Path(scratch, "notes")
    shutil.copytree(document.parent, folder, copy_function=shutil.copyfile)
    folder.chmod(0o700)
    (folder / "proofsteps.toml").write_text("jobs = 1\n")
    os.chdir(folder)
    path, original, memory = folder / document.name, document.read_text(), Memory()
    cold = by_command(path, original)
    print(f"cold: {cold:.1f} s")
    by_server(path, original, memory)
    for what, edit in EDITS.items():
        report(f"check, after {what}", [by_command(path, text) for text in versions(original, edit, 0)], cold)
        edited = versions(original, edit, 1)
        own, whole = zip(
            *(by_server(path, each, memory, Change.between(original, each).start) for each in edited), strict=True
        )
        report(f"server, after {what}, that proof", own, cold)
        report(f"server, after {what}, every verdict", whole, cold)
