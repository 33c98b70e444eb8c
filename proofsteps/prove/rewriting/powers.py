"""The powers and roots that the normal form leaves as atoms."""

from collections.abc import Iterator

from proofsteps.language.terms import Num, Op
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import functions as laws
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.prove.checker.entering import bounds_by
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.tactics.elementary import POWER_SIGN

_MOST_EXPONENT = 8


@bounds_by(POWER_SIGN, "pow")
def _power_bounds(atom: Op, scope: Scope) -> Iterator[Instance]:
    base, exponent = atom.args
    yield laws.POWER_BOUNDS.at(x=base, p=exponent)
    value = scope.normal(exponent).constant
    if value and 0 < value.numerator <= _MOST_EXPONENT and 1 < value.denominator <= _MOST_EXPONENT:
        yield laws.RATIONAL_POWER.at(x=base, m=value.numerator, n=value.denominator)
    elif value and value % 2 == 0:
        yield order_laws.EVEN_POWER.at(x=base, n=value / 2)


@bounds_by(POWER_SIGN, "root")
def _odd_root(atom: Op, scope: Scope) -> Iterator[Instance]:
    value, degree = atom.args
    yield from (
        law.at(x=value) for own, law in laws.ODD_ROOTS.items() if isinstance(degree, Num) and degree.value == own
    )
