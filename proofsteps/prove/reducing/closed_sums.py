"""Binomial and geometric sums."""

from collections.abc import Iterator
from dataclasses import replace

from proofsteps.language.build import add, div, integer_range, mul, op, power, sub
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import free_variables, instance, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.laws import ranges as ranges_laws
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.polynomials import Atom, monomial_of, monomial_term, raised
from proofsteps.prove.conditions.sets import limits
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, kinds_in, open_subterms
from proofsteps.prove.engine.ways import Adding, Deduction, Way
from proofsteps.prove.reducing.moves import changed, equal, family, put_in, right_side
from proofsteps.prove.tactics.sums import finite_sums

BINOMIAL_THEOREM = Rule(
    "binomial-theorem", "Σ C(n, k) aᵏ bⁿ⁻ᵏ = (a + b)ⁿ", ("binomial theorem", "binomial expansion"), weight=Weight.IDEA
)
GEOMETRIC = Rule(
    "geometric-sum",
    "a sum with a constant ratio r, times r - 1, is the term after the last less the first",
    ("geometric series", "geometric sum", "geometric progression"),
    weight=Weight.IDEA,
)


def _binomial_sum(total: Binder, scope: Scope) -> Deduction | None:
    """The closed form, if the summand is C(n, k) aᵏ bⁿ⁻ᵏ times a falling power of k and a constant."""
    ends = limits(total.domain, scope)
    if ends is None or ends[0] or not is_number(total) or not scope.holds(ends[1], ">="):
        return None
    inner, body = scope.inside(total)
    k, n = inner.variable, ends[1].term
    bases: dict[str, list[Term]] = {"a": [], "b": []}
    for part in subterms(body):
        if isinstance(part, Op) and part.kind in ("pow", "exp") and k in free_variables(part.args[-1]):
            base, exponent = part.args if part.kind == "pow" else (op("e"), part.args[0])
            linear = inner.normal(exponent).linear_in(Atom(k))
            if (
                k in free_variables(base)
                or not linear
                or linear[0].mentions(k)
                or set(free_variables(part)) - {k, *free_variables(total)}
            ):
                return None
            is_falling = (linear[0].constant or 0) < 0 and bool(linear[1])
            bases["b" if is_falling else "a"].append(power(base, (-linear[0] if is_falling else linear[0]).term))
    a, b = mul(*bases["a"]), mul(*bases["b"])
    term = mul(op("binomial", n, k), power(a, k), power(b, sub(n, k)))
    if inner.equal(body, term):
        return equal(total, power(add(a, b), n), ranges_laws.BINOMIAL[0].at(x=a, y=b, n=n))
    return _with_polynomial_weight(total, term, (a, b, n), scope)


def _with_polynomial_weight(
    total: Binder, term: Term, parts: tuple[Term, Term, Term], scope: Scope
) -> Deduction | None:
    inner, body = scope.inside(total)
    a, b, n = parts
    k = inner.variable
    (number, factors), (own, model) = factored(inner.normal(body)), factored(inner.normal(term))
    if not own:
        return None
    weight = inner.normal(monomial_term(monomial_of(factors + raised(model, -1)), number / own))
    groups = weight.collected(lambda atom: atom.mentions(k))
    degrees = [0 if not each else (each[0][1] if len(each) == 1 and each[0][0].term == k else -1) for each in groups]
    if not all(degree in (0, 1, 2) for degree in degrees) or not inner.equal(body, mul(weight.term, term)):
        return None
    if max(degrees, default=0) and not (scope.shows(op("!=", add(a, b), 0)) or scope.shows(op(">=", n, max(degrees)))):
        return None
    falling = [mul(*(mul(sub(n, j), a) for j in range(d)), power(add(a, b), sub(n, d))) for d in range(3)]
    moments = falling[0], falling[1], add(falling[2], falling[1])
    scales = [each.term for each in groups.values()]
    closed = add(*(mul(each, moments[int(degree)]) for degree, each in zip(degrees, scales, strict=True)))
    return equal(
        total, closed, Adding(scales), *(ranges_laws.BINOMIAL[int(each)].at(x=a, y=b, n=n) for each in degrees)
    )


@BINOMIAL_THEOREM.reduces("binomial", order=EARLY - 6)
def _expand_binomial(goal: Goal) -> Iterator[Way]:
    parts = (part for part in dict.fromkeys(open_subterms(goal.forms[0])) if "binomial" in kinds_in(part))
    sums = (part for part in parts if isinstance(part, Binder) and part.kind == "sum")
    if equations := [closed for total in sums if (closed := _binomial_sum(total, goal.scope))]:
        yield changed(goal, put_in(goal.forms[0], equations))


@BINOMIAL_THEOREM.suggests("binomial", order=EARLY)
def _part_of_the_expansion(scene: Scene) -> Iterator[Deduction]:
    """The first few terms, if none is negative."""
    scope = scene.scope
    for total in scene.binders("sum"):
        tops = (part.args[0] for part in open_subterms(total.body) if isinstance(part, Op) and part.kind == "binomial")
        n, ends = next(tops, None), limits(total.domain, scope)
        if n is None or total.var in free_variables(n) or not ends or not is_number(total):
            continue
        whole = replace(total, domain=integer_range(0, n))
        if (
            scope.holds(ends[0], ">=")
            and scope.shows(op("<=", ends[1].term, n))
            and (closed := _binomial_sum(whole, scope))
        ):
            inner, body = scope.inside(whole)
            if inner.shows(op(">=", body, 0)):
                fewer = ranges_laws.FEWER_TERMS.at(a=family(total), m=ends[0].term, n=ends[1].term, p=0, k=n)
                yield Deduction(op("<=", total, right_side(closed)), Adding(), (fewer, closed))


def _geometric(total: Binder, scope: Scope) -> tuple[Term, Term, dict[str, Term]] | None:
    """r - 1 for the ratio r, what the sum times that is, and the letters of the law."""
    ends = limits(total.domain, scope)
    if ends is None or not is_number(total) or not scope.holds(ends[1] - ends[0] + 1, ">="):
        return None
    inner, body = scope.inside(total)
    following = instance(total, add(inner.variable, 1))
    (number, factors), (own, model) = factored(inner.normal(following)), factored(inner.normal(body))
    quotient = monomial_of(factors + raised(model, -1))
    if not own or any(atom.mentions(inner.variable) for atom, _ in quotient):
        return None
    ratio = monomial_term(quotient, number / own)
    if not inner.equal(following, mul(ratio, body)):
        return None
    letters: dict[str, Term] = {"a": family(total), "r": ratio, "m": ends[0].term, "n": ends[1].term}
    return sub(ratio, 1), sub(instance(total, (ends[1] + 1).term), instance(total, ends[0].term)), letters


@GEOMETRIC.reduces("sum", order=EARLY - 1)
def _close_geometric(goal: Goal) -> Iterator[Way]:
    equations = []
    for part in dict.fromkeys(open_subterms(goal.difference)):
        is_sum = kind_of(part) == "sum" and kinds_in(part) & {"exp", "pow"}
        found = _geometric(part, goal.scope) if is_sum and isinstance(part, Binder) else None
        if found and goal.scope.shows(op("!=", found[0], 0), hard=True):
            equations.append(equal(part, div(found[1], found[0]), ranges_laws.GEOMETRIC_VALUE.at(**found[2]).hard))
    if equations:
        yield changed(goal, put_in(goal.difference, equations))


def _powers_only(total: Binder, scope: Scope) -> Binder:
    inner, body = scope.inside(total)
    powers = tuple(each for each in factored(inner.normal(body))[1] if each[0].kind in ("exp", "pow"))
    return Binder("sum", inner.variable, total.domain, monomial_term(powers))


@GEOMETRIC.suggests("sum")
def _geometric_identity(scene: Scene) -> Iterator[Deduction]:
    sums = [total for total in finite_sums(scene) if kinds_in(total) & {"exp", "pow"}]
    # Bounding the other factors of a summand leaves its powers.
    for total in dict.fromkeys((*sums, *(_powers_only(total, scene.scope) for total in sums))):
        if found := _geometric(total, scene.scope):
            yield equal(mul(found[0], total), found[1], ranges_laws.GEOMETRIC.at(**found[2]))
