"""Time against the chapters of a book, the number of workers, a document's size and the number of steps.

python -m benchmarks.scaling [chapters | workers | prose | steps]...
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Run, cold_check, notes

STEPS = 1000
PROSE = "A sentence with $x_t$ and \\emph{words} in it, of the kind that fills notes.\n\n"


def checked(documents: list[str], jobs: int = 2) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        for number, document in enumerate(documents):
            Path(folder, f"notes{number}.tex").write_text(document)
        return cold_check(folder, "--jobs", str(jobs))


def book(count: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        inputs = "".join(f"\\input{{chapter{number}}}\n" for number in range(count))
        Path(folder, "book.tex").write_text(
            f"\\documentclass{{book}}\n\\begin{{document}}\n{inputs}\\end{{document}}\n"
        )
        for number in range(count):
            Path(folder, f"chapter{number}.tex").write_text(PROSE * 150 + notes(1, 4 * number))
        return cold_check(folder, "--jobs", "1")


def compare(what: str, one: float, other: float) -> None:
    print(f"{what}: {one:.1f} s and {other:.1f} s, a ratio of {other / one:.2f}", flush=True)


def chapters() -> None:
    compare("30 and 300 chapters, CPU", book(30).cpu, book(300).cpu)


def workers() -> None:
    folder = [notes(50, first) for first in range(0, 2 * STEPS, 50)]
    compare(f"{2 * STEPS} steps on two workers and on one", checked(folder).seconds, checked(folder, 1).seconds)


def prose() -> None:
    short, long = (checked([notes(4) + PROSE * (size // len(PROSE))]) for size in (200_000, 2_000_000))
    compare("200 kB and 2 MB of prose, CPU", short.cpu, long.cpu)


def steps() -> None:
    few, many = checked([notes(STEPS)]), checked([notes(10 * STEPS)])
    compare(f"{STEPS} and {10 * STEPS} steps in one file, CPU", few.cpu, many.cpu)
    print(f"largest process: {many.megabytes} MB; {many.summary['proved']} proved")


for part in (chapters, workers, prose, steps):
    if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
        part()
