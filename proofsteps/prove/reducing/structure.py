"""Rules that follow the shape of the sides: equal parts, monotone context and common factors."""

from collections.abc import Iterator
from itertools import combinations, islice, permutations

from proofsteps.language.applications import Quality
from proofsteps.language.build import (
    REALS,
    ZERO,
    add,
    apply,
    conjunction,
    div,
    for_every,
    integer_range,
    mul,
    op,
    power,
    sub,
)
from proofsteps.language.context import PropertyKind
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import matches, shape_of, sort_of
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import Filling, listed
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Poly, monomial_term
from proofsteps.prove.conditions.signs import sign_of
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, LAST, LATE, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import (
    EXPECTATIONS,
    combination,
    implies,
    is_number,
    kind_of,
    kinds_in,
    replaced,
    size,
)
from proofsteps.prove.engine.unfolding import argument_domains
from proofsteps.prove.engine.ways import Adding, Congruence, Deduction, Inside, Way
from proofsteps.prove.reducing.moves import added, changed, equal, family, signs_multiplied

CONGRUENCE = Rule("congruence", "terms with equal parts are equal", weight=Weight.ROUTINE)
MONOTONE = Rule(
    "monotone",
    "an increasing function keeps an inequality, and so does a factor that is not negative",
    ("monotonicity", "monotone", "increasing", "decreasing"),
    weight=Weight.STRUCTURE,
)
COMMON_FACTOR = Rule("common-factor", "a factor of known sign can be divided out", ("divide",), weight=Weight.STRUCTURE)
SQUARES = Rule("squares", "a square is not negative", ("square", "AM-GM", "Young", "complete the square"))
SQUARING = Rule(
    "squaring", "numbers that are not negative compare as their squares do", ("squaring",), weight=Weight.STRUCTURE
)

_MOST_PAIRS = 4
_ARITHMETIC = kinds_with(Is.RATIONAL) | {"", "pow", "transpose"}
# Two parts can be equal without having one normal form only if one of these is in them.
_DEEP = EXPECTATIONS | {"sum", "product", "sup", "integral", "mean", "limit", "lambda", "cases", "indicator"}
_DEEP |= {"abs", "min", "max", "norm", "floor", "ceil", "div", "inverse", "matrix", "binomial", "sqrt"}
_MONOTONE = kinds_with(Is.INCREASING | Is.NONDECREASING) | {"pow", "apply", "min", "max", "product"}


def _equal_parts(first: Term, second: Term, scope: Scope) -> list[Term] | None:
    """What is needed for two terms with one head to be equal."""
    if isinstance(first, Binder) and isinstance(second, Binder) and first.kind == second.kind:
        is_plain = first.kind not in kinds_with(Is.OPTIMISER) and matches(sort_of(first), sort_of(second))
        if not is_plain or not matches(first.var.sort, second.var.sort) or not scope.equal(first.domain, second.domain):
            return None
        inner, body = scope.inside(first)
        domain = inner.local[-1].domain or op("reals")
        return [for_every(inner.variable, op("=", body, instance(second, inner.variable)), domain)]
    if not isinstance(first, Op) or not isinstance(second, Op):
        return None
    if first.kind != second.kind or len(first.args) != len(second.args):
        return None
    claims: list[Term] = []
    for position, pair in enumerate(zip(first.args, second.args, strict=True)):
        if key(pair[0]) != key(pair[1]):
            if not matches(*map(sort_of, pair)) or (position and first.kind in EXPECTATIONS):
                return None
            parts = [op("=", *pair)] if shape_of(sort_of(pair[0])) else _equal_parts(*pair, scope)
            if parts is None:
                return None
            claims += parts
    return claims


def _outermost(term: Term) -> list[Term]:
    """The parts that the arithmetic of a normal form is about. A sum of terms below a bar or a root is one."""
    if not isinstance(term, Op) or (term.kind not in _ARITHMETIC and term.kind != "sqrt"):
        return [term]
    parts = [part for arg in term.args for part in _outermost(arg)]
    return [*parts, *(arg for arg in term.args[-1:] if kind_of(arg) == "add" and term.kind in ("div", "sqrt"))]


def _congruent(goal: Goal, *, averages: bool) -> Iterator[Way]:
    def is_worth_it(pair: tuple[Term, Term]) -> bool:
        kind = kind_of(pair[0])
        inside = frozenset().union(*(kinds_in(part) for term in pair for part in children(term)))
        is_average = kind in EXPECTATIONS
        if len({bool(free_variables(term)) for term in pair}) > 1:
            return False
        is_deep = kind in _DEEP - {"norm", "abs", "inverse", "div"} or bool(inside & _DEEP)
        return kind == kind_of(pair[1]) and kind not in ("", "sum", "sup") and is_average == averages and is_deep

    parts = {key(part): part for part in _outermost(goal.difference)}.values()
    ways = ((pair, _equal_parts(*pair, goal.scope)) for pair in combinations(parts, 2) if is_worth_it(pair))
    for (first, second), claims in islice((way for way in ways if way[1]), _MOST_PAIRS):
        rest = goal.scope.simplified(after := replaced(goal.difference, first, second))
        if (
            claims
            and size(rest) < size(goal.difference) - size(first) // 2
            and (len(parts) > 2 or goal.scope.shows(goal.about(rest)))
        ):
            yield changed(goal, equal(goal.difference, after, Congruence()), *claims, written=rest)


@CONGRUENCE.reduces(order=LATE - 5)
def _equal_atoms(goal: Goal) -> Iterator[Way]:
    return _congruent(goal, averages=False)


@CONGRUENCE.reduces(*EXPECTATIONS, order=LATE + 2, averages=True)
def _equal_expectations(goal: Goal) -> Iterator[Way]:
    return _congruent(goal, averages=True)


@CONGRUENCE.reduces(order=EARLY + 2)
def _same_head(goal: Goal) -> Iterator[Way]:
    """As written, the two sides often differ in one place only."""
    left, right = goal.left, goal.right
    kind = kind_of(left)
    is_function = kind not in _ARITHMETIC - {"pow"} and kind not in (*EXPECTATIONS, "sum", *kinds_with(Is.OPTIMUM))
    if goal.relation == "=" and is_function and (claims := _equal_parts(left, right, goal.scope)):
        yield Way(claims, Congruence())


@CONGRUENCE.suggests()
def _equal_arguments(scene: Scene) -> Iterator[Deduction]:
    atoms = scene.normal("apply", "at", "entry", "factorial", "binomial", "pow", "gamma", "derivative")
    has_equations = any(kind_of(fact.claim) == "=" for fact in scene.scope.facts)
    pairs = (pair for pair in combinations(atoms, 2) if pair[0].kind == pair[1].kind)
    ways = ((pair, _equal_parts(pair[0].term, pair[1].term, scene.scope)) for pair in pairs)
    for (first, second), claims in ways:
        is_plain = claims and all(isinstance(each, Op) and is_number(each.args[0]) for each in claims)
        if claims and is_plain and (has_equations or scene.scope.shows(conjunction(*claims))):
            same = equal(first.term, second.term, Congruence())
            yield Deduction(implies(conjunction(*claims), same.claim), Inside(), (same,))


# What has to be proved, and the laws that then compare two terms. The last gives the comparison.
_Comparison = tuple[list[Term], list[Instance]]


def _inner_goals(small: Term, large: Term, relation: str, scope: Scope) -> Iterator[_Comparison]:
    """Ways to show that two terms with one head compare so."""
    match small, large:
        case Op("factorial", (a,)), Op(_, (b,)) if relation == "<=":
            yield [op("in", a, integer_range(0)), op("in", b, integer_range(a))], [order_laws.FACTORIALS.at(x=a, y=b)]
        case Op(kind, (a,)), Op(_, (b,)) if law := order_laws.INCREASING.get((kind, relation)):
            needs = [Filling({"x": a, "y": b}, scope.is_random).requirement(each) for each in law.hypotheses]
            yield [each for each in needs if not isinstance(each, Quality)], [law.at(x=a, y=b)]
        case Op("pow", (a, p)), Op(_, (b, q)) if is_number(a) and is_number(b):
            yield from _powers(a, p, b, q, relation, scope)
        case Op("apply", (f, a)), Op(_, (g, b)) if relation == "<=" and is_number(a) and scope.equal(f, g):
            yield from _declared_monotone(f, a, b, scope)
        case Op("min" | "max" as kind, own), Op(_, other) if len(own) == len(other) > 1:
            law = order_laws.EXTREMES[kind, relation]
            firsts = [
                [side[0] if k == 1 else op(kind, *side[:k]) for k in range(1, len(side))] for side in (own, other)
            ]
            laws = [law.at(x=x, y=y, u=u, v=v) for x, y, u, v in zip(*firsts, own[1:], other[1:], strict=True)]
            yield [op(relation, a, b) for a, b in zip(own, other, strict=True)], laws
        case Binder("product", _, domain), Binder() as other if relation == "<=" and is_number(small):
            if scope.equal(domain, other.domain) and scope.is_finite_set(domain):
                inner, factor = scope.inside(small)
                claims = op(">=", factor, 0), op("<=", factor, instance(other, inner.variable))
                use = order_laws.FACTORWISE.at(I=domain, a=family(small), b=family(other))
                yield [for_every(inner.variable, claim, domain) for claim in claims], [use]


def _declared_monotone(f: Term, a: Term, b: Term, scope: Scope) -> Iterator[_Comparison]:
    domains = argument_domains(f, scope)
    inside = [op("in", each, domain) for domain in domains for each in (a, b)]
    domain = domains[0] if domains else REALS
    x = scope.over(Var("x"), domain).variable
    orders: dict[PropertyKind, Term] = {"increasing": op("<=", a, b), "decreasing": op("<=", b, a)}
    for way, order in orders.items():
        if scope.has(f, way):
            yield [*inside, order], [order_laws.DECLARED[way].at(f=Binder("lambda", x, domain, apply(f, x)), x=a, y=b)]
            return


def _powers(a: Term, p: Term, b: Term, q: Term, relation: str, scope: Scope) -> Iterator[_Comparison]:
    if scope.equal(p, q):
        if scope.shows(op(">=" if relation == "<=" else ">", p, 0)):
            yield [op(">=", a, 0), op(relation, a, b)], [order_laws.RISING[relation].at(x=a, y=b, p=p)]
            if isinstance(p, Num) and p.value % 2 == 0 and not scope.shows(op(">=", a, 0)):
                yield [op(relation, op("abs", a), b)], [order_laws.EVEN[relation].at(x=a, y=b, n=p.value / 2)]
        elif scope.shows(op("<", p, 0)):
            yield [op(">", b, 0), op(relation, b, a)], [order_laws.FALLING[relation].at(x=a, y=b, p=p)]
    elif scope.equal(a, b) and relation == "<=":
        if scope.shows(op(">=", a, 1)):
            yield [op("<=", p, q)], [order_laws.LARGE_BASE.at(x=a, p=p, q=q)]
        elif scope.shows(conjunction(op(">=", a, 0), op("<=", a, 1))):
            yield [op("or", op(">", a, 0), op(">=", q, 0)), op("<=", q, p)], [order_laws.SMALL_BASE.at(x=a, p=p, q=q)]


@MONOTONE.reduces(*_MONOTONE, order=EARLY + 3)
def _monotone_function(goal: Goal) -> Iterator[Way]:
    """c g(a) + r ≤ c g(b) + s, where c ≥ 0 and r ≤ s. Terms that the sides share are part of r and s."""
    if goal.relation == "=":
        return
    scope = goal.scope
    pairs, _ = combination(goal.forms[0], lambda term: kind_of(term) in _MONOTONE and is_number(term))
    for (scale, small), (other, large) in permutations(pairs[:6], 2):
        if kind_of(small) == kind_of(large) and not scope.equal(small, large) and scope.equal(add(scale, other), ZERO):
            rest = scope.simplified(sub(goal.forms[0], mul(scale, sub(small, large))))
            if scope.shows(op(">" if goal.relation == "<" else ">=", scale, 0)) and scope.shows(op("<=", rest, 0)):
                for needs, (*laws, last) in _inner_goals(small, large, goal.relation, scope):
                    compared = Deduction(op(goal.relation, small, large), last, laws)
                    yield Way(needs, Adding((scale, 1)), (compared, op("<=", rest, 0)))


def _factors(term: Term) -> tuple[list[Term], list[Term]]:
    """Those above the bar, and those below."""
    match term:
        case Op("mul", parts) if all(map(is_number, parts)):
            found = [_factors(part) for part in parts]
            return [each for above, _ in found for each in above], [each for _, below in found for each in below]
        case Op("div", (top, bottom)):
            (above, below), (under, over) = _factors(top), _factors(bottom)
            return above + over, below + under
    return [term], []


def _unshared(own: list[Term], other: list[Term], scope: Scope) -> tuple[list[Term], list[Term], list[Term]]:
    """What only the first list has, what only the second has, and what they share."""
    left, other, shared = [], list(other), []
    for term in own:
        if (twin := next((each for each in other if scope.equal(term, each)), None)) is None:
            left.append(term)
        else:
            other.remove(twin)
            shared.append(term)
    return left, other, shared


def _summands(term: Term) -> list[Term]:
    return (
        [each for part in term.args for each in _summands(part)]
        if isinstance(term, Op) and term.kind == "add"
        else [term]
    )


@MONOTONE.reduces(order=LATE - 8)
def _part_by_part(goal: Goal) -> Iterator[Way]:
    """Drop what the sides share as written, and compare the remaining terms or factors in order."""
    if not goal.is_scalar:
        return
    scope, relation = goal.scope, goal.relation
    left, right, _ = _unshared(_summands(goal.left), _summands(goal.right), scope)
    if len(left) == len(right) > 1 and relation != "<":
        yield added(*(op(relation, a, b) for a, b in zip(left, right, strict=True)))
    elif len(left) == len(right) == 1:
        match left[0], right[0]:
            case Op("neg", (a,)), Op("neg", (b,)):
                yield added(op(relation, b, a))
            case a, b if relation != "=":
                yield from _factor_by_factor(a, b, relation, scope)


def _factor_by_factor(left: Term, right: Term, relation: str, scope: Scope) -> Iterator[Way]:
    (own_above, own_below), (other_above, other_below) = _factors(left), _factors(right)
    small, large, shared = _unshared(own_above, other_above, scope)
    large_below, small_below, shared_below = _unshared(own_below, other_below, scope)
    signs = [op(">" if relation == "<" else ">=", each, 0) for each in shared] + [
        op(">", each, 0) for each in shared_below
    ]
    if not scope.shows(conjunction(*signs)):
        return
    scaling = Adding((div(mul(*shared), mul(*shared_below)),))
    if signs and not large_below and not small_below:
        claim = op(relation, mul(*small), mul(*large))
        yield Way([claim], scaling, (claim,))
    elif (
        relation == "<="
        and len(small) == len(large)
        and len(small) + bool(large_below or small_below) + bool(signs) > 1
    ):
        claims = [claim for a, b in zip(small, large, strict=True) for claim in (op(">=", a, 0), op("<=", a, b))]
        x, y, u, v = (mul(*each) for each in (small, large, large_below, small_below))
        products = (signs_multiplied(small), order_laws.FACTORWISE.at(**listed(a=small, b=large))) if small else ()
        quotients = Deduction(op("<=", div(x, u), div(y, v)), order_laws.QUOTIENTS.at(x=x, y=y, u=u, v=v), products)
        yield Way([*claims, op(">", v, 0), op("<=", v, u)], scaling, (quotients,))


@COMMON_FACTOR.reduces(order=LATE - 2)
def _divide_out(goal: Goal) -> Iterator[Way]:
    if not goal.is_scalar or len(goal.gap.terms) < 2:
        return
    number, factors = factored(goal.gap)
    signs = [sign_of((factor,), goal.scope, strict=goal.relation == "<") for factor in factors]
    if goal.relation == "=":
        signs = [int(atom.period != 1 or exponent < 0) for atom, exponent in factors]
    kept = tuple(factor for factor, sign in zip(factors, signs, strict=True) if not sign)
    if 0 < len(kept) < len(factors):
        sign = -1 if (signs.count(-1) + (number < 0)) % 2 else 1
        claim = op(goal.relation, *(side.term for side in Poly.product(kept, sign).sides()))
        common = monomial_term(tuple(each for each in factors if each not in kept), number * sign)
        yield Way([claim], Adding((common,)), (claim,))


@SQUARES.suggests("pow")
def _written_squares(scene: Scene) -> Iterator[Deduction]:
    """Multiplying out hides them."""
    for part in scene.ops("pow"):
        base, exponent = part.args
        if isinstance(exponent, Num) and exponent.value % 2 == 0 and exponent.value > 0 and is_number(base):
            yield Deduction(op(">=", part, 0), order_laws.EVEN_POWER.at(x=base, n=exponent.value / 2))


@SQUARING.reduces("sqrt", "norm", "frobenius", "abs", order=LAST - 5)
def _square_both_sides(goal: Goal) -> Iterator[Way]:
    if not goal.is_scalar or len(goal.gap.terms) != 2:
        return
    smaller, larger = (side.term for side in goal.gap.sides())
    if ZERO not in (smaller, larger) and any(
        atom.period == 2 or e.denominator == 2 for m in goal.gap.terms for atom, e in m
    ):
        signs = [op(">=", side, 0) for side in ((smaller, larger) if goal.relation == "=" else (larger,))]
        law = order_laws.BY_SQUARES[goal.relation].at(x=smaller, y=larger)
        yield Way([*signs, op(goal.relation, power(smaller, 2), power(larger, 2))], law)
