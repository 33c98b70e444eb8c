"""True polynomial and rational inequalities, given to proofsteps and to plain z3.

    python -m benchmarks.inequalities [--seconds 10] [--only proofsteps] [LINE...]

Each line of `inequalities.txt` is `hypotheses ; claim` over the reals, in Python's syntax. Each solver has the same CPU
time for each line, and z3 is also told that no denominator is 0. The exit status is 1 if z3 proves one that we do not.
"""

import argparse
import ast
import multiprocessing
import operator
import signal
import sys
from collections.abc import Callable
from pathlib import Path

import z3

from tests.judging import judged
from tests.reading import document, notes

_OPERATIONS = {
    ast.Add: (operator.add, "({} + {})"),
    ast.Sub: (operator.sub, "({} - {})"),
    ast.Mult: (operator.mul, r"({} \cdot {})"),
    ast.Div: (operator.truediv, r"\frac{{{}}}{{{}}}"),
    ast.Pow: (operator.pow, "({})^{{{}}}"),
    ast.USub: (operator.neg, "(-{})"),
    ast.Eq: (operator.eq, "{} = {}"),
    ast.NotEq: (operator.ne, r"{} \ne {}"),
    ast.Lt: (operator.lt, "{} < {}"),
    ast.LtE: (operator.le, r"{} \le {}"),
    ast.Gt: (operator.gt, "{} > {}"),
    ast.GtE: (operator.ge, r"{} \ge {}"),
}
_CALLS = {"Rational": ast.Div, "Eq": ast.Eq}


def parts(node: ast.expr) -> tuple[type, list[ast.expr]]:
    match node:
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return type(sign), [left, right]
        case ast.UnaryOp(sign, operand):
            return type(sign), [operand]
        case ast.Call(ast.Name(name), arguments) if name in _CALLS:
            return _CALLS[name], arguments
    raise ValueError(f"cannot read `{ast.unparse(node)}`")


def latex(node: ast.expr) -> str:
    if isinstance(node, ast.Name | ast.Constant):
        return ast.unparse(node)
    sign, operands = parts(node)
    return _OPERATIONS[sign][1].format(*map(latex, operands))


def formula(node: ast.expr, solver: z3.Solver) -> z3.ExprRef:
    match node:
        case ast.Name(name):
            return z3.Real(name)
        case ast.Constant(value):
            return z3.RealVal(str(value))
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(count))):
            return z3.Product([formula(base, solver)] * count)
    sign, operands = parts(node)
    values = [formula(each, solver) for each in operands]
    if sign is ast.Div:
        solver.add(values[1] != 0)
    return _OPERATIONS[sign][0](*values)


def by_z3(hypotheses: list[ast.expr], claim: ast.expr) -> bool:
    solver = z3.Solver()
    solver.add(*(formula(each, solver) for each in hypotheses), z3.Not(formula(claim, solver)))
    return solver.check() == z3.unsat


def by_proofsteps(hypotheses: list[ast.expr], claim: ast.expr) -> bool:
    names = sorted({part.id for each in (*hypotheses, claim) for part in ast.walk(each) if isinstance(part, ast.Name)})
    declared = rf"let {', '.join(name for name in names if name not in _CALLS)} \in \mathbb{{R}}"
    directives = "; ".join((declared, *(f"assume {latex(each)}" for each in hypotheses)))
    return judged(notes(document(directives, latex(claim))))[1].judgements[-1].verdict == "proved"


def proves(solver: Callable[[list[ast.expr], ast.expr], bool], line: str, seconds: float) -> bool:
    """In a child process, since z3 overruns its own timeouts."""

    def work() -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        given, _, claim = line.rpartition(";")
        hypotheses, goal = (ast.parse(each, mode="eval").body for each in (f"[{given}]", claim.strip()))
        sys.exit(not solver(hypotheses.elts, goal))

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    return child.exitcode == 0


def main() -> int:
    solvers = {"proofsteps": by_proofsteps, "z3": by_z3}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lines", nargs="*", type=int)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--only", choices=solvers)
    arguments = parser.parse_args()
    lines = dict(enumerate(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines(), 1))
    chosen = arguments.lines or list(lines)
    by_proofsteps([], ast.parse("2*x*y <= x**2 + y**2", mode="eval").body)  # loads the rules once, not in each child
    missed = {}
    for name in [arguments.only] if arguments.only else solvers:
        missed[name] = {each for each in chosen if not proves(solvers[name], lines[each], arguments.seconds)}
        print(f"{name} proves {len(chosen) - len(missed[name])} of {len(chosen)}, and not {sorted(missed[name])}")
    return int(not arguments.only and bool(missed["proofsteps"] - missed["z3"]))


if __name__ == "__main__":
    sys.exit(main())
