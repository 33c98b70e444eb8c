"""Linearity, monotonicity and the tower rule."""

from collections.abc import Iterator

from proofsteps.language.build import ONE, ZERO, add, div, mul, op
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import children, free_variables, rewrite, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.arrays import word_term
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import monomial_of, monomial_term
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import FIRST, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, is_number, kind_of, open_subterms
from proofsteps.prove.tactics.linear import spread
from proofsteps.prove.tactics.probability.averages import AVERAGES, average, expected, is_known
from proofsteps.prove.tactics.probability.sources import covered, independent, mutually_independent, reads

LINEARITY = Rule(
    "expectation-linear",
    "expectation is linear",
    cited=("linearity", "linearity of expectation"),
    weight=Weight.REWRITING,
)
MONOTONE = Rule(
    "expectation-monotone",
    "what holds for every outcome holds in expectation",
    cited=("monotonicity", "Markov", "Chebyshev", "Chernoff", "union bound"),
    weight=Weight.STRUCTURE,
)
TOWER = Rule(
    "tower",
    "the mean of a conditional mean is the mean",
    cited=("tower", "total expectation", "iterated expectation", "total variance"),
    weight=Weight.IDEA,
)
FUBINI = Rule("fubini", "independent draws may be averaged in either order", cited=("Fubini", "symmetrisation"))


@LINEARITY.rewrites(*AVERAGES)
def _linear(term: Term, scope: Scope) -> Term | None:
    linear = average(term, scope)
    if (split := spread(linear)) is not None:
        return split
    match linear.monomial:
        case ((atom, 1),) if atom.kind in ("inner", "entry", "trace"):
            moving = [place for place, part in enumerate(atom.args) if linear.moves(part)]
            if len(moving) == 1 and _has_one_moving_letter(atom.args[moving[0]], term, linear.scope):
                parts = (linear.wrap(part) if place in moving else part for place, part in enumerate(atom.args))
                return op(atom.kind, *parts)
    for atom, times in linear.monomial or ():
        for part in atom.args if atom.kind == "inner" and times in (1, 2) else ():
            if (opened := _opened_sum(atom.term, part, linear.scope)) and not linear.moves(opened.domain):
                rest = monomial_term(monomial_of((*(linear.monomial or ()), (atom, -1))))
                return Binder("sum", opened.var, opened.domain, linear.wrap(mul(opened.body, rest)))
    return None


def _opened_sum(product: Term, side: Term, scope: Scope) -> Binder | None:
    """An inner product with a finite sum on one side, as a sum of inner products."""
    if not isinstance(side, Binder) or side.kind != "sum" or not scope.is_finite_set(side.domain):
        return None
    inner, body = scope.inside(side)
    left, right = children(product)
    return Binder("sum", inner.variable, side.domain, op("inner", body, right if left == side else left))


def _has_one_moving_letter(array: Term, operator: Term, scope: Scope) -> bool:
    if is_number(array):
        return False
    moves = average(operator, scope).moves if isinstance(operator, Op) else None
    letters = [atom.term for word, _ in scope.array(array) for atom, _ in word]
    return sum(moves(each) if moves else scope.variable in subterms(each) for each in letters) == 1


@LINEARITY.rewrites("inner", "trace", "entry")
def _into_second_moment(term: Op, scope: Scope) -> Term | None:
    """The mean of a product of arrays has no rules of its own, so what is linear in it moves inside."""
    if "expectation" not in map(kind_of, open_subterms(term)) or scope.is_random(term):
        return None
    letters = [
        atom.term for part in term.args if not is_number(part) for word, _ in scope.array(part) for atom, _ in word
    ]
    for letter in letters:
        if isinstance(letter, Op) and letter.kind == "expectation" and letters.count(letter) == 1:
            words = [word for word, _ in scope.sure.array(letter.args[0])]
            is_product = len(words) == 1 and len(words[0]) > 1 and key(word_term(words[0])) == key(letter.args[0])
            if is_product and sum(key(part) == key(letter) for part in subterms(term)) == 1:
                return expected(swapped(term, letter, letter.args[0]))
    return None


@TOWER.rewrites("expectation", "expectation_given", "expectation_over")
def _tower(term: Op, scope: Scope) -> Term | None:
    outer = average(term, scope)
    factors = outer.monomial or ()
    choices = [(atom.term, monomial_term(monomial_of((*factors, (atom, -1))))) for atom, times in factors if times == 1]
    for inner, rest in choices if is_number(term) else [(outer.body, ONE)]:
        if not isinstance(inner, Op) or inner.kind not in EXPECTATIONS:
            continue
        if _is_finer(inner, term, scope) and not average(inner, scope).moves(rest):
            return outer.wrap(mul(inner.args[0], rest))
    return None


def _is_finer(inner: Op, outer: Op, scope: Scope) -> bool:
    """Whether all that the outer average holds fixed, the inner one does too."""
    if inner.kind == "expectation_over" and not mutually_independent(reads(scope, *inner.args), scope):
        return False
    if outer.kind == "expectation_over":
        return inner.kind == outer.kind and covered(reads(scope, *inner.args[1:]), outer.args[1:], scope)
    return not any(map(average(inner, scope).moves, outer.args[1:]))


@TOWER.facts("expectation_given")
def _projection(scene: Scene) -> Iterator[Term]:
    """The error of a conditional mean is uncorrelated with all that it is given, and so with itself."""
    inside = (part for atom in scene.normal("expectation") for part in open_subterms(atom.args[0]))
    for mean in dict.fromkeys(part for part in inside if kind_of(part) == "expectation_given" and is_number(part)):
        body = children(mean)[0]
        yield op("=", expected(mul(body, mean)), expected(mul(mean, mean)))


@TOWER.rewrites("expectation_given")
def _given_nothing_of_use(term: Op, scope: Scope) -> Term | None:
    body, *given = term.args
    useful = [each for each in given if not independent(reads(scope, each), reads(scope, body), scope)]
    if not useful and independent(reads(scope, *given), reads(scope, body), scope):
        return expected(body)
    return body if is_known(body, given, scope) else None


@TOWER.rewrites("expectation_over")
def _over_all(term: Op, scope: Scope) -> Term | None:
    body, *listed = term.args
    return expected(body) if covered(reads(scope, body), listed, scope) else None


@MONOTONE.bounds(*AVERAGES)
def _within_bounds(term: Term, scope: Scope) -> Iterator[Term]:
    if is_number(term):
        linear = average(term, scope)
        for bound in _likely_bounds(linear.body, linear.scope):
            for relation in (">", ">=") if bound == ZERO else (">=",):
                if not linear.moves(bound) and linear.scope.shows(op(relation, linear.body, bound)):
                    yield op(relation, term, bound)
                    break
            if not linear.moves(bound) and linear.scope.shows(op("<=", linear.body, bound)):
                yield op("<=", term, bound)


def _likely_bounds(body: Term, scope: Scope) -> list[Term]:
    found: list[Term] = [ZERO, ONE]
    domain = (declaration := scope.declared(body)) and declaration.domain
    if isinstance(body, Op) and body.kind == "apply" and (function := scope.declared(body.args[0])):
        domain = function.domain.args[-1] if isinstance(function.domain, Op) else None
    if isinstance(domain, Op) and domain.kind in ("interval", "range", "finite_set"):
        found += [end for end in domain.args[:2] if "infinity" not in map(kind_of, subterms(end))]
    return list(dict.fromkeys(found))


@FUBINI.facts("mean")
def _either_order(scene: Scene) -> Iterator[Term]:
    for atom in scene.normal("mean"):
        outer = average(atom.term, scene.scope)
        for inner, times in outer.monomial or ():
            second = inner.term
            if isinstance(second, Binder) and second.kind == "mean" and times == 1 and not outer.moves(second.domain):
                inside, body = outer.scope.inside(second)
                rest = monomial_term(monomial_of((*(outer.monomial or ()), (inner, -1))))
                yield op("=", atom.term, Binder("mean", inside.variable, second.domain, outer.wrap(mul(body, rest))))


@FUBINI.tactic("mean", order=FIRST)
def _symmetrised(goal: Goal) -> Iterator[list[Term]]:
    """Two draws in a row are averaged over both their orders, however deep they stand."""

    def both_orders(term: Term) -> Term:
        match term:
            case Binder("mean", first, law, Binder("mean", second, other, body)):
                if first not in free_variables(other) and second not in free_variables(law) and first != second:
                    return div(add(term, Binder("mean", second, other, Binder("mean", first, law, body))), 2)
        return term

    symmetric = rewrite(goal.difference, both_orders) if goal.relation == "=" else goal.difference
    if symmetric != goal.difference and goal.scope.equal(symmetric, ZERO):
        yield []
