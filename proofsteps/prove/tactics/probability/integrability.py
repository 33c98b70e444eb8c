"""When an average is finite. A declared random variable is promised finite moments, and no more."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum

from proofsteps.language.operators import OPERATORS, Is, kinds_with
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.membership import support
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of, kinds_in
from proofsteps.prove.tactics.probability.averages import AVERAGES, average
from proofsteps.prove.tactics.probability.expectation import LINEARITY


class Tail(IntEnum):
    BOUNDED = 0
    LIGHT = 1  # the exponential of any multiple has a mean
    MOMENTS = 2  # every power has a mean
    UNKNOWN = 3


_OF_LAWS = {
    **dict.fromkeys(("rademacher", "bernoulli", "binomial_law", "uniform", "uniform_index", "beta_law"), Tail.BOUNDED),
    **dict.fromkeys(("normal", "poisson"), Tail.LIGHT),
    **dict.fromkeys(("exponential", "gamma_law", "geometric"), Tail.MOMENTS),
}


@LINEARITY.finite(*AVERAGES, "sup", "inf")
def _finite(term: Term, scope: Scope) -> bool:
    if isinstance(term, Binder) and term.kind != "mean":
        return not scope.is_random(term) and _Tails(scope, {}).of_binder(term) == Tail.BOUNDED
    tails = _Tails(scope, {})
    return (tails.of_binder(term) if isinstance(term, Binder) else tails.of(average(term, scope).body)) < Tail.UNKNOWN


@LINEARITY.defined(*AVERAGES)
def _defined(term: Term, scope: Scope) -> bool:
    linear = average(term, scope)
    others = (term.domain,) if isinstance(term, Binder) else term.args[1:] if isinstance(term, Op) else ()
    return _finite(term, scope) and all(map(scope.is_defined, others)) and linear.scope.is_defined(linear.body)


class _Tails:
    """`bound` has the variables of the means and optima around, each with how far it strays."""

    def __init__(self, scope: Scope, bound: Mapping[Var, Tail]) -> None:
        self.scope = scope
        self.bound = bound

    def moves(self, term: Term) -> bool:
        return self.scope.is_random(term) or any(var in self.bound for var in free_variables(term))

    def of(self, term: Term) -> Tail:
        if not self.moves(term):
            return Tail.BOUNDED if self.scope.is_finite(term) else Tail.UNKNOWN
        match term:
            case Binder():
                return self.of_binder(term)
            case Op(kind) if OPERATORS[kind].is_bounded:
                return Tail.BOUNDED
            case Op(kind, parts) if kind in kinds_with(Is.AT_MOST_LINEAR):
                return max(map(self.of, parts))
            case Op("cases", parts):
                return max(map(self.of, parts[1::2]))
            case Op("mul" | "inner", parts):
                *others, worst = sorted(map(self.of, parts))
                return max(worst, Tail.MOMENTS) if any(others) else worst
            case Op("div", (top, bottom)) if not self.moves(bottom):
                return self.of(top)
            case Op("pow", (base, Num(exponent))) if exponent >= 0:
                return (tail := self.of(base)) and max(tail, Tail.MOMENTS)
            case Op("exp" | "cosh" | "sinh", (part,)):
                return {Tail.BOUNDED: Tail.BOUNDED, Tail.LIGHT: Tail.MOMENTS}.get(self.of(part), Tail.UNKNOWN)
            case Op(kind, (body, *_)) if kind in EXPECTATIONS or kind == "entry":
                return self.of(body)
            case Op(kind, (function, *points)) if kind in kinds_with(Is.CALL) and self.is_undeclared(function, term):
                return min(self.of_name(term), max(Tail.MOMENTS, *map(self.of, points)))
        return self.of_name(term)

    def is_undeclared(self, function: Term, value: Term) -> bool:
        """A text that takes the mean of such a function of a random variable means it to have one."""
        declaration = self.scope.declared(function) if self.scope.is_random(value) else None
        return bool(declaration and declaration.guess and not self.scope.context.definitions_of(declaration.var))

    def of_set(self, domain: Term | None) -> Tail:
        if domain is None or self.moves(domain):
            return Tail.UNKNOWN
        is_bounded = kind_of(domain) in ("interval", "simplex") and "infinity" not in kinds_in(domain)
        return Tail.BOUNDED if is_bounded or self.scope.is_finite_set(domain) else Tail.UNKNOWN

    def of_law(self, law: Term) -> Tail:
        if isinstance(law, Op) and law.kind == "draws":
            return self.of_law(law.args[0])
        if kind_of(law) in _OF_LAWS:
            return _OF_LAWS[kind_of(law)] if not self.moves(law) else Tail.UNKNOWN
        declaration = self.scope.declared(law)
        laws = declaration and declaration.domain
        return self.of_set(laws.args[0]) if isinstance(laws, Op) and laws.kind == "laws" else Tail.UNKNOWN

    def has_few_outcomes(self, law: Term) -> bool:
        if isinstance(law, Op) and law.kind == "draws":
            return self.has_few_outcomes(law.args[0]) and self.scope.is_finite_set(Op("range", law.args[1:]))
        return (outcomes := support(law)) is not None and self.scope.is_finite_set(outcomes)

    def of_binder(self, binder: Binder) -> Tail:
        if binder.kind in ("inf", "sup") and not has_member(binder.domain, self.scope):
            return Tail.UNKNOWN
        inner, body = self.scope.inside(binder)
        is_finite = self.has_few_outcomes if binder.kind == "mean" else self.scope.is_finite_set
        is_few = not self.moves(binder.domain) and is_finite(binder.domain)
        if is_few and binder.kind in ("sum", "mean", *kinds_with(Is.OPTIMUM)):
            return _Tails(inner, self.bound).of(body)
        if binder.kind not in ("mean", *kinds_with(Is.OPTIMUM)):
            return Tail.UNKNOWN
        tail = self.of_law(binder.domain) if binder.kind == "mean" else self.of_set(binder.domain)
        return _Tails(inner, {**self.bound, inner.variable: tail}).of(body)

    def of_name(self, term: Term) -> Tail:
        """Of a name, an entry of a sequence or the value of a function."""
        head = term.args[0] if isinstance(term, Op) and term.kind in ("at", "apply") else term
        if isinstance(head, Var) and head in self.bound and kind_of(term) != "apply":
            return self.bound[head]
        if isinstance(head, Var) and self.scope.context.definitions_of(head) and not self.recurs(head):
            return Tail.UNKNOWN if (value := self.scope.unfolded(term)) is None else self.of(value)
        if isinstance(term, Op) and term.kind == "apply":
            return self.of_value(term)
        declaration = self.scope.declared(term)
        if declaration is None or self.of_set(declaration.domain) == Tail.BOUNDED:
            return Tail.UNKNOWN if declaration is None else Tail.BOUNDED
        randomness = declaration.randomness
        if isinstance(term, Op) and any(map(self.moves, term.args[1:])):
            return Tail.UNKNOWN
        if randomness is None:
            return self.of_recurrence(declaration.var) if kind_of(term) == "at" else Tail.UNKNOWN
        if randomness.past_of:
            return Tail.UNKNOWN
        if self.scope.has(term, "sub_gaussian"):
            return Tail.LIGHT
        return Tail.MOMENTS if randomness.law is None else self.of_law(randomness.law)

    def of_recurrence(self, name: Var) -> Tail:
        """It starts at a fixed point, so it has all moments if each round keeps that."""
        rules, earlier = self.scope.context.definitions_of(name), _Tails(self.scope, {**self.bound, name: Tail.MOMENTS})
        is_kept = rules and all(not each.parameters and earlier.of(each.body) <= Tail.MOMENTS for each in rules)
        return Tail.MOMENTS if is_kept else Tail.UNKNOWN

    def recurs(self, name: Var) -> bool:
        pending = [name]
        seen: set[Var] = set()
        while pending:
            mentioned = {var for each in self.scope.context.definitions_of(pending.pop()) for var in each.mentions()}
            pending += mentioned - seen
            seen |= mentioned
        return name in seen

    def of_value(self, call: Op) -> Tail:
        function, *arguments = call.args
        declaration = self.scope.declared(function)
        maps = declaration and declaration.domain
        if not isinstance(maps, Op) or maps.kind != "maps":
            return Tail.UNKNOWN
        if self.of_set(maps.args[-1]) == Tail.BOUNDED:
            return Tail.BOUNDED
        if self.moves(function):
            return Tail.UNKNOWN
        sets = (domain for domain, each in zip(maps.args, arguments, strict=False) if self.moves(each))
        if all(map(self.scope.is_finite_set, sets)):
            return Tail.BOUNDED
        return self.of(arguments[0]) if len(arguments) == 1 and self.scope.has(function, "lipschitz") else Tail.UNKNOWN
