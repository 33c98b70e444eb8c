"""The tangent as a quotient, and sums of arctangents that are whole turns."""

from collections.abc import Iterator
from fractions import Fraction

from proofsteps.language.build import add, div, mul, op
from proofsteps.language.terms import Op, Term
from proofsteps.lemmas.subjects import elementary
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.tactics.calculus.intervals import enclose

IDENTITIES = Rule(
    "trigonometric-identities",
    "the addition formulas, and the values at simple angles",
    cited=("double angle", "half angle", "addition formula", "Pythagoras", "periodicity", "trigonometric identity"),
)
INVERSES = rule_of(elementary.INVERSES)
PI = op("pi")


@IDENTITIES.rewrites("tan")
def _tangent(term: Op, scope: Scope) -> Term:
    return div(op("sin", *term.args), op("cos", *term.args))


@INVERSES.facts("arctan")
def _whole_turns(scene: Scene) -> Iterator[Term]:
    """A whole combination of arctangents of rationals is the argument of a product of Gaussian rationals."""
    for poly in scene.polynomials:
        angles = poly.collected(lambda atom: atom.kind == "arctan")
        parts = [
            (scene.scope.normal(each[0][0].args[0]).constant, times.constant)
            for each, times in angles.items()
            if len(each) == 1 == each[0][1]
        ]
        whole = [
            (x, int(times))
            for x, times in parts
            if x is not None and times is not None and times % 1 == 0 and abs(times) < 100
        ]
        real, imaginary = Fraction(1), Fraction(0)
        for x, times in whole:
            for _ in range(4 * abs(times)):
                slope = x if times > 0 else -x
                real, imaginary = real - imaginary * slope, imaginary + real * slope
        total = add(*(mul(times, op("arctan", x)) for x, times in whole))
        if whole and not imaginary and (quarters := enclose(div(mul(4, total), PI), {})):
            yield op("=", total, mul(Fraction(round(quarters.low), 4), PI))
