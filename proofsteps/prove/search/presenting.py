"""Making a finished proof read as a person would write it."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from proofsteps.language.build import ONE, ZERO, add, mul, neg, num, op, power
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Scalar, Vector
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.language.variables import rewrite
from proofsteps.language.verdicts import Proof
from proofsteps.prove.engine.syntax import kind_of, negated, two_sides


@lru_cache(maxsize=1 << 10)
def legible(term: Term) -> Term:
    """An equal term, without the marks that normal forms and substitution leave."""
    return rewrite(term, _tidied)


def _tidied(term: Term) -> Term:
    match term:
        case Op("exp", (Op("mul", factors),)) if [kind_of(each) for each in factors].count("log") == 1:
            base = next(each.args[0] for each in factors if isinstance(each, Op) and each.kind == "log")
            return power(base, mul(*(each for each in factors if kind_of(each) != "log")))
        case Op("exp", (exponent,)) if exponent == ONE:
            return op("e")
        case Op("inner", (left, right)) if left == right:
            return power(op("norm", left), 2) if isinstance(sort_of(left), Vector | Scalar) else term
        case Op("div", (top, bottom)) if bottom == ONE:
            return top
        case Op("mul", factors) if ONE in factors:
            return mul(*(each for each in factors if each != ONE))
        case Op("mul", factors) if all(each == ZERO for each in factors):
            return ZERO
        case Op("add", parts):
            total = sum(value for each in parts if (value := _number(each)) is not None)
            rest = [each for each in parts if _number(each) is None]
            return add(*rest, *([num(total)] if total else [])) if len(parts) > len(rest) + bool(total) else term
        case Op("or", (Op("not", (condition,)), claim)) if kind_of(negated(condition)) != "not":
            return op("or", negated(condition), claim)
        case Op("expectation", (Op("indicator", event),)):
            return op("probability", *event)
        case Op("neg", (Op("neg", (part,)),)):
            return part
        case Binder("sup", var, domain, body) if two_sides(body)[0] == ZERO:
            return neg(Binder("inf", var, domain, two_sides(body)[1]))
    return term


def _number(term: Term) -> Fraction | None:
    if isinstance(term, Op) and term.kind == "neg":
        return None if (value := _number(term.args[0])) is None else -value
    return term.value if isinstance(term, Num) else None


def presented(proof: Proof, shown: Term | None = None, cited: frozenset[str] = frozenset()) -> Proof:
    """A premise does not repeat the conclusion above it, nor another premise."""
    conclusion = proof.conclusion and legible(proof.conclusion)
    premises = dict.fromkeys(presented(each, conclusion or shown, cited) for each in proof.premises)
    conclusion = None if conclusion == shown else conclusion
    return replace(proof, conclusion=conclusion, premises=tuple(premises), is_cited=proof.rule in cited)
