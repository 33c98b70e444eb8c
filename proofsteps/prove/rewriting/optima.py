"""The sign of a supremum, and functions that pass through one."""

from collections.abc import Iterator

from proofsteps.language.build import Operand, add, mul, op
from proofsteps.language.terms import Binder
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.prove.checker.entering import bounds_by, rewrites_by
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.reducing.moves import family
from proofsteps.prove.tactics.optima import AT_A_POINT

COMMUTES = Rule(
    "optimum-commutes",
    "an increasing function of an optimum is the optimum of that function",
    ("monotonicity",),
    weight=Weight.REWRITING,
)


@bounds_by(AT_A_POINT, "sup")
def _sign(atom: Binder, scope: Scope) -> Iterator[Instance]:
    inner, body = scope.inside(atom)
    for relation, law in order_laws.SIGN_OF_SUP.items() if has_member(atom.domain, scope) else ():
        if (relation != "<" or scope.is_finite_set(atom.domain)) and inner.shows(op(relation, body, 0)):
            yield law.at(I=atom.domain, a=family(atom))
            return


@rewrites_by(COMMUTES, "sup")
def _function_outside(atom: Binder, scope: Scope) -> Iterator[Instance]:
    inner, body = scope.inside(atom)
    others: dict[str, Operand]
    match list(inner.normal(body)):
        case [(monomial, sign)] if sign in (1, -1) and all(factor.kind == "exp" for factor, _ in monomial):
            kind, value, others = "exp", add(*(mul(count, factor.args[0]) for factor, count in monomial)), {}
        case [(((factor, 1),), sign)] if sign in (1, -1) and factor.kind == "log":
            kind, value, others = "log", factor.args[0], {}
        case [(((factor, exponent),), sign)] if sign in (1, -1) and exponent > 0 and exponent != 1:
            kind, value, others = "pow", factor.term, {"p": exponent}
        case _:
            return
    values = Binder("lambda", inner.variable, atom.domain, value)
    yield order_laws.THROUGH_SUP[kind, int(sign)].at(I=atom.domain, a=values, **others)
