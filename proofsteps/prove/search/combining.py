"""Proving a relation by adding multiples of known ones, as authors do between two displays.

Each known relation is used to cancel one atom of the goal. What is left at the end is the residual.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from proofsteps.language.build import INFINITY, add, op, sub
from proofsteps.language.problem import Problem
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import instance
from proofsteps.language.verdicts import Proof
from proofsteps.prove.algebra.factors import is_zero, reduced
from proofsteps.prove.algebra.polynomials import Poly, raised
from proofsteps.prove.checker.ledger import vouched
from proofsteps.prove.engine.core import COMBINATION
from proofsteps.prove.engine.syntax import is_number
from proofsteps.prove.engine.work import GIVING_UP, Notes, Work
from proofsteps.prove.search.premises import outermost, with_explicit_indices
from proofsteps.prove.search.presenting import presented
from proofsteps.prove.search.strategy import Search, node

_T = TypeVar("_T")
_DEPTH = 5
_WIDTH = 5
_MOST_TERMS = 60
_MOST_RESIDUALS = 3
_MOST_ALGEBRA = 20_000  # terms handled in cancelling, for one budget
_ALLOWANCE = 1200
_CONDITION_ALLOWANCE = 400


@dataclass(frozen=True, slots=True)
class Gap:
    """`poly relation 0`, for >=, > or =. `used` are the places of the known relations that were added to get it."""

    poly: Poly
    relation: str
    used: tuple[int, ...] = ()
    notes: Notes = ()

    @property
    def statement(self) -> Op:
        above, below = self.poly.sides()
        return op(self.relation.replace(">", "<"), below.term, above.term)

    @property
    def weight(self) -> tuple[int, int]:
        return sum(not isinstance(each.term, Var) for each in self.poly.atoms), len(self.poly.terms)


class Desk:
    """One context, in which many small questions share their work. The `defined` terms are taken to be so."""

    def __init__(self, problem: Problem, defined: Sequence[Term], budget: int) -> None:
        self._search, self._work, self._budget = Search(), Work(budget), budget
        self._scope = outermost(
            problem, self._work, self._search.side_condition, defined=tuple(defined), lemmas=problem.lemmas
        )
        self._gaps: dict[tuple[Op, bool], Gap] = {}
        self._algebra = _MOST_ALGEBRA
        self._views = (replace(self._scope, unfolds=False), self._scope)[not problem.context.definitions :]

    def renew(self) -> None:
        """The budget, for a question of another kind."""
        self._work.budget = self._work.limit = self._work.spent + self._budget
        self._algebra = _MOST_ALGEBRA

    @property
    def is_spent(self) -> bool:
        return self._algebra <= 0 or self._work.spent >= self._work.limit

    def shown(self, claim: Term, allowance: int = _CONDITION_ALLOWANCE) -> Proof | None:
        def attempt() -> Proof | None:
            explicit = with_explicit_indices(claim, self._scope)
            is_proper = self._scope.is_defined(explicit) and self._scope.is_finite(explicit)
            return self._proved(explicit) if is_proper else None

        proof = self._within(allowance, attempt)
        return proof and presented(proof)

    def residuals(self, goal: Op, known: Sequence[Op]) -> list[Gap]:
        """Each implies the goal, given the known relations that it used. The plainest come first."""
        found: list[Gap] = []
        for scope in self._views:
            self._scope, outer = scope, self._scope
            found += self._cancelled(goal, known)
            self._scope = outer
            if any(not each.poly for each in found):
                break
        distinct = {each.poly: each for each in sorted(found, key=lambda each: -len(each.used))}
        return sorted(distinct.values(), key=lambda each: (each.weight, len(each.used)))

    def bare_gap(self, claim: Op) -> Gap | None:
        """With no relation used, and no definition."""
        self._scope, outer = self._views[0], self._scope
        found, self._scope = self._gap(claim), outer
        return found

    def proof(self, goal: Op, residuals: Sequence[Gap]) -> tuple[Proof, Gap] | None:
        for number, gap in enumerate(residuals[: 2 * _MOST_RESIDUALS]):
            is_plain, notes = self._work.recorded(lambda gap=gap: self._holds(gap.poly, gap.relation))  # type: ignore[misc]
            rest = None
            if not is_plain and number < _MOST_RESIDUALS:
                rest = self._within(_ALLOWANCE, lambda gap=gap: self._proved(gap.statement))  # type: ignore[misc]
            if is_plain or rest:
                return presented(node(COMBINATION, goal, (*gap.notes, *notes), [rest] if rest else [])), gap
        return None

    def _proved(self, claim: Term) -> Proof | None:
        return vouched(self._search.statement(claim, self._scope), claim, self._scope)

    def _within(self, allowance: int, compute: Callable[[], _T]) -> _T | None:
        try:
            with self._work.at_most(allowance):
                return compute()
        except GIVING_UP:
            return None

    def _holds(self, poly: Poly, relation: str) -> bool:
        if is_zero(poly):
            return relation in (">=", "=")
        return bool(self._within(_CONDITION_ALLOWANCE, lambda: self._scope.holds(poly, relation)))

    def _gap(self, claim: Op) -> Gap | None:
        """A failure is not kept: more budget may mend it."""
        key = claim, self._scope.unfolds
        if gap := self._gaps.get(key) or self._new_gap(claim):
            self._gaps[key] = gap
        return gap

    def _new_gap(self, claim: Op) -> Gap | None:
        """Nothing cancels that may be infinite."""
        left, right = claim.args if claim.kind[0] != "<" else claim.args[::-1]

        def normal() -> Poly | None:
            is_proper = all(is_number(each) and self._scope.is_finite(each) for each in claim.args)
            return self._telescoped(self._scope.normal(sub(left, right))) if is_proper else None

        poly, notes = self._work.recorded(lambda: self._within(_ALLOWANCE, normal))
        return None if poly is None else Gap(poly, claim.kind.replace("<", ">"), (), notes)

    def _telescoped(self, poly: Poly) -> Poly:
        """With the sum of a(t + 1) as that of a(t) and the two ends, where both sums are there."""
        scope, sums = self._scope, [each for each in poly.atoms if each.kind == "sum"]
        for atom in sums if len(sums) > 1 else ():
            match atom.term:
                case Binder("sum", var, Op("range", (low, high)) as domain) as plain if high != INFINITY:
                    later = scope.normal(Binder("sum", var, domain, instance(plain, add(var, 1)))).atom
                    parts = poly.linear_in(later) if later and later in sums and later != atom else None
                    if parts and scope.shows(op("<=", low, add(high, 1))):
                        ends = sub(instance(plain, add(high, 1)), instance(plain, low))
                        poly = parts[0] * (Poly.of(atom) + scope.normal(ends)) + parts[1]
                        scope.note(COMBINATION)
        return poly

    def _cancelled(self, goal: Op, known: Sequence[Op]) -> Iterator[Gap]:
        start = self._gap(goal)
        usable = [(place, each) for place, each in enumerate(known) if goal.kind != "=" or each.kind == "="]
        gaps = [(place, gap) for place, each in usable if start and (gap := self._gap(each)) and gap.poly]
        # The sign of a parameter is used when a residual is proved. Here it would only crowd out the lines.
        gaps = [(place, gap) for place, gap in gaps if gap.relation != ">" or len(gap.poly.terms) > 1]
        level = [start] if start else []
        for _ in range(_DEPTH):
            found = {new.poly: new for old in level for place, gap in gaps for new in self._steps(old, gap, place)}
            level = sorted(found.values(), key=lambda each: each.weight)[:_WIDTH]
            yield from level
            if not level or not level[0].poly:
                return

    def _steps(self, goal: Gap, known: Gap, place: int) -> Iterator[Gap]:
        """With g = a u + … and p = b u + …, g ≥ 0 follows from p ≥ 0 and g - (a/b) p ≥ 0 if a/b ≥ 0."""
        shared = [atom for atom in goal.poly.atoms if atom in known.poly.atoms] if place not in goal.used else []
        for atom in [each for each in shared if not isinstance(each.term, Var)] or shared:
            degree = max(1, *(dict(monomial).get(atom, 0) for monomial in known.poly.terms))
            own, other = goal.poly.linear_in(atom, degree), known.poly.linear_in(atom, degree)
            if own and other and self._algebra > 0:
                self._algebra -= len(goal.poly.terms) * len(other[0].terms) + len(own[0].terms)
                found, notes = self._work.recorded(lambda a=own[0], b=other[0]: self._less(goal, known, a, b))  # type: ignore[misc]
                if found and len(found.poly.terms) <= _MOST_TERMS:
                    yield replace(found, used=(*goal.used, place), notes=(*goal.notes, *known.notes, *notes))

    def _less(self, goal: Gap, known: Gap, wanted: Poly, given: Poly) -> Gap | None:
        sign = next((each for each in (1, -1) if self._holds(given * each, ">")), 0)
        if not sign and not (goal.relation == "=" and self._holds(given, "!=")):
            return None
        wanted, given = wanted * (sign or 1), given * (sign or 1)
        if known.relation != "=" and not self._holds(wanted, ">="):
            return None
        try:
            rest = goal.poly * given - known.poly * wanted
            if len(given.terms) == 1 and all(each.denominator == 1 for _, each in next(iter(given.terms))):
                ((monomial, number),) = given.terms.items()
                rest = rest.times(raised(monomial, -1), 1 / number)
            rest = Poly({}) if is_zero(rest) else reduced(rest)
        except GIVING_UP:
            return None
        is_spent = goal.relation == known.relation == ">" and self._holds(wanted, ">")
        return Gap(rest, ">=" if is_spent else goal.relation)
