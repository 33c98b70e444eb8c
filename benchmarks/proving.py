"""CPU time of the prover alone, on the steps of the given documents or else on the rules' own examples.

python -m benchmarks.proving [FILE.tex ...]
"""

import gc
import statistics
import sys
import time
from pathlib import Path

from proofsteps.context.notes import read_document
from proofsteps.judge.plan import plan
from proofsteps.language.problem import Problem
from proofsteps.language.verdicts import Proof
from proofsteps.prove.search.driver import prove
from tests.prove.tactics.examples import all_examples
from tests.reading import problem


def problems(paths: list[str]) -> list[Problem]:
    if not paths:
        return [problem(example.directives, example.step) for example in all_examples().values()]
    entries = (entry for path in paths for entry in plan(read_document(Path(path))).entries)
    return [entry.statement.posed() for entry in entries if entry.statement]


def main() -> None:
    steps = problems(sys.argv[1:])
    # The first use of the solver loads it, and the rules.
    prove(problem(r"let x, y \in \mathbb{R}", r"2xy \le x^2 + y^2"))
    gc.set_threshold(50_000, 20, 100)  # as in a worker
    seconds: dict[bool, list[float]] = {True: [], False: []}
    for step in steps:
        start = time.process_time()
        is_proved = isinstance(prove(step), Proof)
        seconds[is_proved].append(time.process_time() - start)
    for is_proved, times in seconds.items():
        if times:
            print(
                f"{'proved' if is_proved else 'left open'}: {len(times)} steps, "
                f"median {1000 * statistics.median(times):.1f} ms, slowest {max(times):.2f} s, total {sum(times):.1f} s"
            )


if __name__ == "__main__":
    main()
