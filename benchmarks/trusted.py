"""How many lines of the prover a `proved` trusts, by `wc -l`.

python -m benchmarks.trusted
"""

from collections import Counter
from pathlib import Path

import proofsteps

ROOT = Path(proofsteps.__file__).parent
# All that these say goes through the checker, or only words a finished proof. Everything else counts as trusted.
UNTRUSTED = (
    "lemmas/specimen.py",
    "prove/guessing/",
    "prove/picking/",
    "prove/reducing/",
    "prove/rewriting/",
    "prove/search/reasons.py",
    "prove/search/strategy.py",
    "prove/search/telling.py",
    "prove/search/undefined.py",
)


def is_trusted(path: Path) -> bool:
    return not path.relative_to(ROOT).as_posix().startswith(UNTRUSTED)


def main() -> None:
    lines = {True: Counter[str](), False: Counter[str]()}
    for path in sorted((*ROOT.glob("lemmas/**/*.py"), *ROOT.glob("prove/**/*.py"))):
        lines[is_trusted(path)][path.parent.relative_to(ROOT).as_posix()] += path.read_bytes().count(b"\n")
    for trusted, counts in lines.items():
        print(f"{counts.total():6} {'trusted' if trusted else 'not trusted'}")
        print(*(f"{count:8} {folder}" for folder, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
