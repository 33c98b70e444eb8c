"""Putting values for the letters of an entry."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from proofsteps.language.applications import Quality, Requirement
from proofsteps.language.build import FALSE, ONE, add, conjunction, mul, num, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import element_sort, shape_of, sort_of
from proofsteps.language.sorts import INTEGER, REAL, Function, Scalar, SetOf, Sort, Vector
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, fresh, instance, subterms
from proofsteps.lemmas.entry import Form
from proofsteps.lemmas.notation import INDEX

_EXPECTATIONS = kinds_with(Is.EXPECTATION)
_WRITTEN_OUT: dict[str, Callable[..., Term]] = {
    "sum": add,
    "product": mul,
    "forall": conjunction,
    "exists": lambda *claims: op("or", *claims) if claims[1:] else claims[0] if claims else FALSE,
}
# No variable of a document has this tag.
_OWN_TAG = -2


class MisfitError(Exception):
    """The values make no instance of the form."""


def listed(**families: Sequence[Term]) -> dict[str, Term]:
    """Values for families over I that are given member by member. Sums over I are then written out."""
    values: dict[str, Term] = {name: op("tuple", *members) for name, members in families.items()}
    return values | {"I": _first_numbers(len(next(iter(families.values()))))}


def _first_numbers(count: int) -> Op:
    return op("finite_set", *range(1, count + 1))


def _expected(value: Term) -> Term:
    return op("expectation", value)


@dataclass(frozen=True)
class Filling:
    """`values` has the dimensions too. `mean` stands for E."""

    values: dict[str, Term]
    is_random: Callable[[Term], bool]
    mean: Callable[[Term], Term] = _expected

    def requirement(self, pattern: Requirement) -> Requirement:
        if isinstance(pattern, Quality):
            return Quality(pattern.name, tuple(map(self.term, pattern.args)))
        return self.term(pattern)

    def term(self, pattern: Term) -> Term:
        match pattern:
            case Num():
                return pattern
            case Var(name):
                return self.values[name]
            case Binder():
                return self._binder(pattern)
        parts = [self.term(arg) for arg in pattern.args]
        match pattern.kind, parts:
            case "apply", [function, *arguments]:
                return reduce(self._called, arguments, function)
            case "domain", [Binder("lambda", _, domain)]:
                return domain
            case "expectation", [value]:
                return self.mean(value)
            case "gradient", [function, point]:
                return op("derivative" if _is_number(point) else "gradient", by_name(function), point)
            case "subdifferential", [function, point]:
                return op("subdifferential", by_name(function), point)
            case "frobenius" | "norm", [value] if _is_number(value) or isinstance(sort_of(value), Vector):
                return op("abs" if _is_number(value) else "norm", value)
            case "inner", _ if all(map(_is_number, parts)):
                return mul(*parts)
        return Op(pattern.kind, tuple(parts))

    def _binder(self, pattern: Binder) -> Term:
        domain = self.term(pattern.domain)

        def body(point: Term) -> Term:
            return replace(self, values=self.values | {pattern.var.name: point}).term(pattern.body)

        if pattern.kind in _WRITTEN_OUT and isinstance(domain, Op) and domain == _first_numbers(len(domain.args)):
            return _WRITTEN_OUT[pattern.kind](*(body(num(k + 1)) for k in range(len(domain.args))))
        own = (each.var.name for each in self.values.values() if isinstance(each, Binder) and each.domain == domain)
        var = Var(next(own, pattern.var.name), REAL if pattern.kind == "integral" else element_sort(domain), _OWN_TAG)
        var = fresh(var, free_variables_of(self.values.values()))
        return Binder(pattern.kind, var, domain, body(var))

    def _called(self, function: Term, argument: Term) -> Term:
        match function, argument:
            case Op("tuple", members), Num(place) if sort_of(argument) == INTEGER and 1 <= place <= len(members):
                return members[int(place) - 1]
            case Binder("lambda", var, _, body) as whole, _:
                # E[f(w)] at w = W is not E[f(W)].
                if self.is_random(argument) and any(var in free_variables(each) for each in _expectations(body)):
                    raise MisfitError
                return instance(whole, argument)
        raise MisfitError


def _expectations(term: Term) -> Iterable[Term]:
    return (part for part in subterms(term) if isinstance(part, Op) and part.kind in _EXPECTATIONS)


def _is_number(term: Term) -> bool:
    return isinstance(sort_of(term), Scalar)


def by_name(function: Term) -> Term:
    """f, for x ↦ f(x)."""
    match function:
        case Binder("lambda", var, _, Op("apply", (name, point))) if point == var and var not in free_variables(name):
            return name
    return function


def with_dimensions(form: Form, values: Iterable[tuple[str, Term]]) -> dict[str, Term]:
    """The values, if each letter has one of its sort, and with them those of the dimensions."""
    given, sizes = dict(values), dict[str, Term]()
    for var in form.variables:
        for sort in _sorts_of(given[var.name], var.sort) if var.name in given else ():
            _unify(var.sort, sort, sizes)
    if not sizes.keys().isdisjoint(given) or given.keys() != {var.name for var in form.variables} - sizes.keys():
        raise MisfitError
    return given | sizes


def _sorts_of(value: Term, wanted: Sort) -> list[Sort]:
    if not isinstance(wanted, Function):
        return [sort_of(value)]
    if isinstance(value, Op) and value.kind == "tuple":
        return [Function((INTEGER,), sort_of(member)) for member in value.args]
    if not isinstance(value, Binder) or value.kind != "lambda":
        raise MisfitError
    return [Function((value.var.sort,), sort_of(value.body))]


def _unify(wanted: Sort, found: Sort, sizes: dict[str, Term]) -> None:
    """A number is also a vector of length 1, and a vector a matrix of one column."""
    match wanted, found:
        case Function((argument,), result), Function((own_argument,), own_result):
            _unify(argument, own_argument, sizes)
            _unify(result, own_result, sizes)
        case SetOf(member), SetOf(own_member):
            _unify(member, own_member, sizes)
        case _ if (shape := shape_of(wanted)) and (own := shape_of(found)):
            for side, size in zip(shape, own, strict=True):
                if (sizes.setdefault(side.name, size) if isinstance(side, Var) else ONE) != size:
                    raise MisfitError
        case _ if wanted not in (INDEX, found):
            raise MisfitError
