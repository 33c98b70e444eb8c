"""Polynomial and rational inequalities, by a sum of squares that is confirmed exactly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import lcm

from flint import fmpq, fmpq_mpoly_ctx

from proofsteps.language.build import ONE, add, div, mul, neg, num, op, power
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Num, Term, Var
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.prove.algebra.factors import without_content
from proofsteps.prove.algebra.formulas import Constraint, certain_leaves
from proofsteps.prove.algebra.polynomials import Atom, Poly, monomial_of, monomial_term
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import LAST, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import formula
from proofsteps.prove.engine.syntax import kind_of, kinds_in
from proofsteps.prove.engine.ways import Adding, Deduction, Way
from proofsteps.prove.engine.work import Note, Notes
from proofsteps.prove.guessing.certificates import Polynomial, Square, System, certifies, excess
from proofsteps.prove.reducing.moves import Given, signs_multiplied
from proofsteps.prove.reducing.structure import SQUARES, SQUARING

SUM_OF_SQUARES = Rule(
    "sum-of-squares",
    "without denominators, the difference of the sides is a sum of squares, each times factors that are not negative",
    ("sum of squares", "SOS", "Schur", "Muirhead"),
)

_MOST_UNKNOWNS = 7
_MOST_DEGREE = 12
_MOST_SIGNS = 8
_MOST_EXTRA_DEGREE = 2
_MOST_SEARCHES = 3
_LEAST_BUDGET = 500  # a glance is not worth loading the solver


class _Unknowns:
    """Each is an atom, or the root of one of which all its powers are whole powers."""

    def __init__(self, roots: dict[Atom, int]) -> None:
        self.roots = roots
        self.ring = fmpq_mpoly_ctx.get(("x", len(roots)), "deglex")

    def polynomial(self, poly: Poly) -> Polynomial | None:
        if not self.roots.keys() >= set(poly.atoms):
            return None
        terms = {}
        for monomial, weight in poly:
            row = [dict(monomial).get(atom, 0) * root for atom, root in self.roots.items()]
            if any(each < 0 or each.denominator != 1 for each in row):
                return None
            terms[tuple(map(int, row))] = fmpq(weight.numerator, weight.denominator)
        return self.ring.from_dict(terms)

    def term(self, polynomial: Polynomial) -> Term:
        def exponents(row: Sequence[int]) -> Iterator[tuple[Atom, Fraction]]:
            return (
                (atom, Fraction(int(each), root)) for (atom, root), each in zip(self.roots.items(), row, strict=True)
            )

        return Poly({monomial_of(exponents(row)): _fraction(each) for row, each in polynomial.to_dict().items()}).term


def _fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _is_algebraic(atom: Atom) -> bool:
    if atom.value is not None and atom.period == 1:
        return all(map(_is_algebraic, atom.value.atoms))
    return isinstance(atom.term, Var) or atom.kind in ("at", "entry")


def _hypotheses(scope: Scope) -> Iterator[tuple[Constraint, Notes]]:
    for fact in scope.facts:
        if not fact.variables and not kinds_in(fact.statement) & kinds_with(Is.AGGREGATE | Is.AVERAGE | Is.OPTIMUM):
            found, notes = scope.work.recorded(partial(formula, fact.statement, scope))
            leaves = (each for each in certain_leaves(found) if isinstance(each, Constraint))
            yield from ((each, fact.notes + notes) for each in leaves if each.relation != "!=")


def _unknowns(target: Poly, hypotheses: Sequence[Poly]) -> _Unknowns | None:
    """Those of the target, and of the hypotheses that are linked to it."""
    polys, atoms = [target], set[Atom]()
    while new := {atom for poly in polys for atom in poly.atoms} - atoms:
        atoms |= new
        polys += [atom.value for atom in new if atom.value is not None]
        polys += [each for each in hypotheses if not new.isdisjoint(each.atoms) and all(map(_is_algebraic, each.atoms))]
    if len(atoms) > _MOST_UNKNOWNS:
        return None
    powers = [factor for poly in polys for monomial, _ in poly for factor in monomial]
    ordered = sorted(atoms, key=lambda atom: (atom.value is None, atom))
    return _Unknowns({atom: lcm(*(each.denominator for own, each in powers if own == atom)) for atom in ordered})


def _cleared(poly: Poly, scope: Scope, relation: str) -> tuple[Poly, Term] | None:
    """Without denominators, and the factor of that sign by which it gives the polynomial back."""
    if all(exponent > 0 for monomial, _ in poly for _, exponent in monomial):
        return poly, ONE
    content, rest = without_content(poly)
    signs = (sign for sign in (1, -1) if scope.shows(op(relation, mul(sign, monomial_term(content)), 0)))
    return next(((rest * sign, mul(sign, monomial_term(content))) for sign in signs), None)


def _without_factor(known: Constraint, rest: Poly, factor: Term) -> Deduction:
    given = op(known.relation, known.poly.term, 0)
    return Deduction(op(known.relation, rest.term, 0), Adding((div(1, factor),)), (given,))


def _system(target: Poly, scope: Scope) -> tuple[System, _Unknowns, Notes, dict[str, Deduction]] | None:
    """With the reason for each constraint that comes from a hypothesis, under its text."""
    cleared = ((_cleared(each.poly, scope, ">"), each, notes) for each, notes in _hypotheses(scope))
    known = [(found[0], _without_factor(each, *found), notes) for found, each, notes in cleared if found and found[0]]
    unknowns = _unknowns(target, [poly for poly, _, _ in known])
    if unknowns is None or (goal := unknowns.polynomial(target)) is None:
        return None
    signs: list[Polynomial] = []
    equations: list[Polynomial] = []
    used: list[Note] = []
    reasons: dict[str, Deduction] = {}
    for (atom, root), unknown in zip(unknowns.roots.items(), unknowns.ring.gens(), strict=True):
        if scope.shows(op(">=", atom.term, 0)):
            signs.append(unknown)
        elif root > 1:
            return None
        if atom.value is not None and (value := unknowns.polynomial(atom.value)) is not None:
            equations.append(unknown ** (root * atom.period) - value)
    for poly, reason, notes in known:
        if (found := unknowns.polynomial(poly)) is not None and found not in signs:
            (equations if kind_of(reason.claim) == "=" else signs).append(found)
            reasons[str(found)] = reason
            used += notes
    return System(goal, signs[:_MOST_SIGNS], equations), unknowns, tuple(used), reasons


def _multipliers(system: System, unknowns: _Unknowns, scope: Scope) -> Iterator[Polynomial]:
    """Some polynomials are sums of squares only after a positive factor is put to them."""
    yield unknowns.ring.constant(1)
    names = unknowns.ring.gens()
    for each in (sum(names), sum(name**2 for name in names), 1 + sum(name**2 for name in names)):
        if not system.equations and scope.shows(op(">", unknowns.term(each), 0)):
            yield each
            return


def _certified(target: Poly, scope: Scope, *, is_strict: bool) -> Deduction | None:
    """That the target is at least 0, or more."""
    if not (found := _system(target, scope)):
        return None
    # Imported late, since NumPy and SciPy take longer to load than most steps take to prove.
    from proofsteps.prove.guessing.semidefinite import is_homogeneous, squares_for

    system, unknowns, notes, reasons = found
    for multiplier in _multipliers(system, unknowns, scope):
        scaled = replace(system, target=system.target * multiplier)
        least = int(scaled.target.total_degree())
        extra = 0 if is_homogeneous(scaled) or multiplier != 1 else _MOST_EXTRA_DEGREE
        for degree in range(least, min(least + extra, _MOST_DEGREE) + 1):
            squares = squares_for(scaled, degree, scope.work.spend)
            if squares and certifies(squares, scaled):
                terms = [_term_of(each, scaled, unknowns) for each in squares]
                left = target.term if multiplier == 1 else mul(unknowns.term(multiplier), target.term)
                scope.work.trail += [*notes, Note(SQUARES.name, None, op("=", left, add(*terms)))]
                simplest = (term for term, each in zip(terms, squares, strict=True) if len(each.root) == 1)
                positive = next((each for each in simplest if is_strict and scope.shows(op(">", each, 0))), None)
                if is_strict and positive is None:
                    return None
                parts = _parts(squares, scaled, unknowns, reasons, positive)
                claim = op(">" if is_strict else ">=", target.term, 0)
                whole = Deduction(
                    op(claim.kind, left, 0), Adding([each for each, _ in parts]), [why for _, why in parts]
                )
                return Deduction(claim, Adding((div(1, unknowns.term(multiplier)),)), (whole,))
    return None


def _parts(
    squares: Sequence[Square], system: System, unknowns: _Unknowns, reasons: dict[str, Deduction], positive: Term | None
) -> list[tuple[Term, Given]]:
    """Relations that add up to the target's, each with its factor."""
    parts: list[tuple[Term, Given]] = []
    for each in squares:
        term, root = _term_of(each, system, unknowns), unknowns.term(each.root)
        signs = [system.signs[place] for place in each.factors]
        given: list[Given] = [
            order_laws.EVEN_POWER.at(x=root, n=1),
            *(reasons[str(sign)] for sign in signs if str(sign) in reasons),
        ]
        law = signs_multiplied([num(_fraction(each.weight)), *map(unknowns.term, signs), power(root, 2)])
        parts.append((ONE, op(">", term, 0) if term == positive else Deduction(op(">=", term, 0), law, given)))
    multiples = zip(system.divided(excess(squares, system))[0], map(str, system.equations), strict=True)
    return parts + [(neg(unknowns.term(each)), reasons[name]) for each, name in multiples if name in reasons]


def _term_of(square: Square, system: System, unknowns: _Unknowns) -> Term:
    factors = [num(_fraction(square.weight)), *(unknowns.term(system.signs[each]) for each in square.factors)]
    factors += [] if square.root == 1 else [power(unknowns.term(square.root), 2)]
    return mul(*(each for each in factors if each != ONE))


@SUM_OF_SQUARES.reduces(order=LAST + 5)
def _by_certificate(goal: Goal) -> Iterator[Way]:
    scope = goal.scope
    if goal.relation == "=" or not goal.is_scalar or (scope, goal.claim) in scope.work.too_weak:
        return
    if len(goal.gap.terms) < 2 or not all(map(_is_algebraic, goal.gap.atoms)) or scope.local:
        return
    if scope.work.budget < _LEAST_BUDGET:
        return
    is_strict = goal.relation == "<"
    target, factor = _cleared(-goal.gap, scope, ">" if is_strict else ">=") or (None, ONE)
    searched = scope.work.sought_squares
    if target and (target in searched or len(searched) < _MOST_SEARCHES):
        searched.add(target)
        with scope.work.overdraft(scope.work.budget // 4):
            certificate = scope.remembered(
                ("squares", target, is_strict), lambda: _certified(target, scope, is_strict=is_strict)
            )
        if certificate:
            yield Way([], Adding((factor,)), (certificate,))


@SQUARING.reduces("sqrt", "pow", order=LAST + 4)
def _without_roots(goal: Goal) -> Iterator[Way]:
    """The square of a sum of n roots is at most n times the sum of their squares."""
    if goal.relation != "<=" or not goal.is_scalar or not all(map(_is_algebraic, goal.gap.atoms)) or goal.scope.local:
        return
    roots = [
        Poly({monomial: weight})
        for monomial, weight in goal.gap
        if weight > 0 and any(each.denominator == 2 and not isinstance(atom.term, Num) for atom, each in monomial)
    ]
    rest = Poly.total(roots) - goal.gap
    if roots and rest and all(each.denominator == 1 for monomial, _ in rest * rest for _, each in monomial):
        squares = Poly.total(each * each for each in roots) * len(roots)
        bound, total = op("<=", squares.term, (rest * rest).term), Poly.total(roots).term
        law = order_laws.SQUARE_OF_SUM.at(**listed(a=[each.term for each in roots]))
        squared = Deduction(op("<=", power(total, 2), power(rest.term, 2)), Adding(), (law, bound))
        yield Way([op(">=", rest.term, 0), bound], order_laws.BY_SQUARES["<="].at(x=total, y=rest.term), (squared,))
