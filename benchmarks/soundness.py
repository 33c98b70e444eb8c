"""The soundness campaign: the prover alone against the refuter alone, on varied steps.

    python -m benchmarks.soundness [--steps N] [--first N] [--budget N] [--rates] [FILE...]

Each step is a random variation of a listed step of the tests, or of a step in the files. Every counterexample is
replayed by the naive evaluator. The exit status is 1 if a step was both proved and refuted, if the checker refused
a proof, if a replay failed, or if either judge crashed. Step number k is the same in every run, so
`--first k --steps 1` repeats it.
"""

import argparse
import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

from proofsteps.context.notes import read_document
from proofsteps.judge.plan import plan
from proofsteps.read.sympy.load import load_python
from tests.generate_campaign import (
    FAULTS,
    SHORT_BUDGET,
    examined,
    listed_steps,
    parts_of,
    rate_examined,
    restated_steps,
)

Examine = Callable[[int], tuple[str, str]]

SECONDS_FOR_A_STEP = 3
SLOW_TO_IMPORT = ("z3", "sympy", "proofsteps.refute.analysis.compilers")


def work_through(examine: Examine, numbers: range, pipe: Connection) -> None:
    for number in numbers:
        # Nothing handles the signal, so it ends the process even while z3 is running.
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_STEP)
        pipe.send(examine(number))


def findings(examine: Examine, numbers: range) -> Iterator[tuple[str, str]]:
    """From a child process, which is replaced whenever a step runs out of time."""
    processes = multiprocessing.get_context("fork")
    while numbers:
        receiving, sending = processes.Pipe(duplex=False)
        child = processes.Process(target=work_through, args=(examine, numbers, sending), daemon=True)
        child.start()
        sending.close()
        with suppress(EOFError):
            while numbers:
                yield receiving.recv()
                numbers = numbers[1:]
        child.join()
        if numbers:
            finding = "out of time" if child.exitcode == -signal.SIGVTALRM else "crash"
            yield finding, "" if finding == "out of time" else f"the process ended with status {child.exitcode}"
            numbers = numbers[1:]


def steps_in(path: Path) -> list:
    notes = load_python(path) if path.suffix == ".py" else read_document(path)
    entries = plan(notes).entries
    plain = [entry.step for entry in entries if entry.statement and not entry.settled]
    return [*plain, *(part for entry in entries for part in parts_of(entry.step))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--steps", type=int, default=2_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--budget", type=int, default=SHORT_BUDGET, help="the prover's, for each step")
    parser.add_argument("--rates", action="store_true", help="vary rates instead: a constant against a path")
    arguments = parser.parse_args()
    originals = [*listed_steps(), *restated_steps(), *(step for path in arguments.files for step in steps_in(path))]
    for module in SLOW_TO_IMPORT:  # once, and not in each child
        import_module(module)
    examine = rate_examined if arguments.rates else partial(examined, originals, budget=arguments.budget)
    numbers, tally = range(arguments.first, arguments.first + arguments.steps), Counter()
    for number, (finding, details) in enumerate(findings(examine, numbers), arguments.first):
        tally[finding] += 1
        if details:
            print(f"step {number}: {finding}\n{details}\n", flush=True)
        if tally.total() % 250 == 0 or tally.total() == arguments.steps:
            counts = ", ".join(f"{count} {name}" for name, count in sorted(tally.items()))
            print(f"{tally.total()} steps: {counts}", flush=True)
    print(f"{os.times().children_user:.0f} s of CPU")
    return int(any(tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
