"""A place in a proof: the variables that are bound there and all that is known there."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, TypeVar, cast

from proofsteps.language.applications import Assuming, Over, Place, Rewriting, Surely
from proofsteps.language.build import interval, op, sub
from proofsteps.language.context import Context, Declaration, Property, PropertyKind
from proofsteps.language.messages.proofs import Called, Label
from proofsteps.language.printing import text
from proofsteps.language.shapes import element_sort, fits, shape_of, sort_of
from proofsteps.language.sorts import INTEGER, REAL, Scalar
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance, substitute, subterms
from proofsteps.prove.algebra.arrays import Array, Word
from proofsteps.prove.algebra.factors import is_zero
from proofsteps.prove.algebra.keys import FIRST_LOCAL, key
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.engine.definitions import variables_behind
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.indices import Reading, within
from proofsteps.prove.engine.membership import in_order
from proofsteps.prove.engine.syntax import (
    EXPECTATIONS,
    is_number,
    kind_of,
    kinds_in,
    name_and_indices,
    shaped_like,
    size,
)
from proofsteps.prove.engine.work import Memory, Note, Notes, Work

_T = TypeVar("_T")
_SPARE_NAMES = "jklmrsuvw"


class Named(Protocol):
    @property
    def name(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Procedures:
    """What answers a scope's questions.

    Normal forms need side conditions, and side conditions need normal forms. So each procedure puts its own questions
    to the scope, which remembers the answers, and the search hands the scope the whole set.
    """

    normal: Callable[[Term, Scope], Poly]
    array: Callable[[Term, Scope], Array]
    simplified: Callable[[Term, Scope], Term]
    unfolded: Callable[[Term, Scope, bool], Term | None]
    shows: Callable[[Term, Scope], bool]
    solves: Callable[[Term, Scope], bool]
    holds: Callable[[Poly, str, Scope], bool]
    is_whole: Callable[[Term, Scope], bool]
    is_finite: Callable[[Term, Scope], bool]
    is_defined: Callable[[Term, Scope], bool]
    is_finite_set: Callable[[Term, Scope], bool]


@dataclass(frozen=True)
class Equation:
    """`old`, an atom or a word, is always written as `new`."""

    old: Term
    new: Term
    notes: Notes
    word: Word = ()


@dataclass(frozen=True, eq=False)
class Scope:
    """`bound` is what this scope adds to `parent`, if that is one variable and its domain.

    Without `unfolds`, the normaliser leaves defined names as they are.
    """

    context: Context
    work: Work
    procedures: Procedures
    prover: Callable[[Term, Scope], bool]
    reach: list[Reading]
    facts: tuple[Fact, ...] = ()
    unfolds: bool = True
    parent: Scope | None = None
    bound: Declaration | None = None
    local: tuple[Declaration, ...] = ()
    assumed: tuple[Fact, ...] = ()
    equations: tuple[Equation, ...] = ()
    place: Place = ()
    _memory: Memory = field(default_factory=dict, init=False)
    _bodies: dict[Binder, Term] = field(default_factory=dict, init=False)
    _mentioned: dict[Fact, frozenset[Var]] = field(default_factory=dict, init=False)
    _instances: dict[tuple[Fact, tuple[Term, ...]], Fact | None] = field(default_factory=dict, init=False)

    def remembered(self, question: Hashable, compute: Callable[[], _T]) -> _T:
        return self.work.remembered(self._memory, question, compute)

    def note(self, rule: Named | None, uses: tuple[Label, ...] = ()) -> None:
        """Record that the proof in hand needs this rule, and these labelled facts."""
        name = rule.name if rule else None
        self.work.trail += [Note(name, label) for label in uses] or [Note(name)]

    # Normal forms.

    def normal(self, term: Term) -> Poly:
        """Of a number."""
        home = self.home(term) if self.bound else self
        if known := home._memory.get(term):  # as `remembered` would, without its calls
            self.work.trail += known[1]
            return cast("Poly", known[0])
        return self.work.remembered(home._memory, term, lambda: self.procedures.normal(term, home))

    def array(self, term: Term) -> Array:
        """Of a vector or a matrix."""
        home = self.home(term)
        return self.work.remembered(home._memory, ("array", term), lambda: self.procedures.array(term, home))

    def simplified(self, term: Term) -> Term:
        """The normal form of a term of any sort, as a term."""
        home = self.home(term)
        return self.work.remembered(home._memory, ("simplified", term), lambda: self.procedures.simplified(term, home))

    def equal(self, left: Term, right: Term) -> bool:
        def compute() -> bool:
            if is_number(left) and is_number(right):
                return is_zero(self.normal(sub(left, right)))
            if shape_of(sort_of(left)):
                return all(is_zero(each) for _, each in self.array(sub(left, right)))
            return key(self.simplified(left)) == key(self.simplified(right))

        return left == right or self.work.attempt(compute)

    def home(self, term: Term) -> Scope:
        """The outermost scope that knows as much about the term, so that its normal form is shared."""
        if self.bound is None:
            return self
        scope, variables = self, free_variables(term)
        while scope.bound and scope.parent and scope.bound.var not in variables:
            scope = scope.parent
        return scope

    # Side conditions.

    def shows(self, claim: Term, *, hard: bool = False) -> bool:
        """By signs and linear arithmetic; if `hard`, by the solver too."""
        if self.work.remembered(self._memory, ("shows", claim), lambda: self.procedures.shows(claim, self)):
            return True
        return hard and self.remembered(("solved", claim), lambda: self.procedures.solves(claim, self))

    def holds(self, poly: Poly, relation: str, *, hard: bool = False) -> bool:
        """Whether `poly relation 0` is shown, for >=, >, = or !=."""
        if self.procedures.holds(poly, relation, self):
            return True
        return hard and bool(poly.atoms) and self.shows(op(relation, poly.term, 0), hard=True)

    def proves(self, claim: Term) -> bool:
        """With every rule."""
        return self.shows(claim) or self.remembered(("proves", claim), lambda: self.prover(claim, self))

    def is_integer(self, term: Term) -> bool:
        return sort_of(term) == INTEGER or (is_number(term) and self.procedures.is_whole(term, self))

    def is_finite(self, term: Term) -> bool:
        """Whether no part of the term, as written, can be infinite."""
        return self.remembered(("finite", term), lambda: self.procedures.is_finite(term, self))

    def is_defined(self, term: Term) -> bool:
        return self.remembered(("defined", term), lambda: self.procedures.is_defined(term, self))

    def is_finite_set(self, domain: Term) -> bool:
        return self.remembered(("finite set", domain), lambda: self.procedures.is_finite_set(domain, self))

    def is_random(self, term: Term) -> bool:
        return self._has_randomness and self.context.is_random(term)

    @cached_property
    def _has_randomness(self) -> bool:
        return any(each.randomness for each in self.context.declarations)

    def reaches(self, index: Term) -> Term:
        """The statement that the chain reaches this index."""
        return within(index, self.reach)

    # What is declared and defined.

    def declared(self, term: Term) -> Declaration | None:
        """Of a name, an entry of a sequence, or a local variable."""
        if (named := name_and_indices(term)) is None:
            return None
        var, indices = named
        declaration = self.context.declared.get(var) or next((each for each in self.local if each.var == var), None)
        return declaration.of_entry(indices) if declaration and indices else declaration

    def has(self, term: Term, kind: PropertyKind, argument: int = 0) -> Property | None:
        declaration, named = self.declared(term), name_and_indices(term)
        for each in declaration.properties if declaration and named else ():
            if named and each.kind == kind and each.argument == argument:
                size = None if each.parameter is None else text(each.parameter)
                self.note(None, (Called.PROPERTY(name=text(named[0]), quality=kind, size=size),))
                return each
        return None

    def unfolded(self, term: Term, *, recurrences: bool = True) -> Term | None:
        """The value of a defined name, entry or call, if it is shown which definition applies."""
        if not self.context.definitions:
            return None
        return self.work.attempt(lambda: self.procedures.unfolded(term, self, recurrences))

    def mentioned(self, fact: Fact) -> frozenset[Var]:
        known = self.root._mentioned
        if (found := known.get(fact)) is None:
            found = known[fact] = variables_behind(fact.claim, self.context)
        return found

    # Substitution.

    def is_captured(self, value: Term, body: Term) -> bool:
        """Whether the value is random, and the body may average over it."""
        if not self.is_random(value):
            return False
        bodies = [each.body for each in self.context.definitions if each.var in free_variables(body)]
        return any(kinds_in(each) & EXPECTATIONS for each in (body, *bodies))

    def substituted(self, term: Term, values: Mapping[Var, Term]) -> Term | None:
        """None if an expectation would capture a random value: E[f(w)] at w = W is not E[f(W)]."""
        random = [var for var, value in values.items() if self.is_random(value)]
        for part in subterms(term) if random else ():
            if kind_of(part) in EXPECTATIONS and any(var in free_variables(part) for var in random):
                return None
        return substitute(term, {var: shaped_like(value, var) for var, value in values.items()})

    def instance(self, binder: Binder, value: Term) -> Term | None:
        return self.substituted(binder.body, {binder.var: value})

    def can_take(self, variables: tuple[Var, ...], values: tuple[Term, ...]) -> bool:
        pairs = zip(variables, values, strict=True)
        return all(fits(value, var.sort) and (var.sort != INTEGER or self.is_integer(value)) for var, value in pairs)

    def fact_at(self, fact: Fact, values: tuple[Term, ...]) -> Fact | None:
        """The fact at these values of its variables. It depends on the context alone, so all scopes share it."""
        known = self.root._instances
        if (fact, values) not in known:
            both = self.substituted(fact.claim_and_guard, dict(zip(fact.variables, values, strict=True)))
            known[fact, values] = Fact(both.args[0], fact.notes, (), both.args[1]) if isinstance(both, Op) else None
        return known[fact, values]

    # Inner scopes.

    @cached_property
    def root(self) -> Scope:
        return self.parent.root if self.parent else self

    @cached_property
    def variables(self) -> tuple[Var, ...]:
        return tuple(each.var for each in self.local)

    def can_name(self, term: Term) -> bool:
        """Whether the term has no variable of a scope further in."""
        return all(var.tag < FIRST_LOCAL + len(self.local) for var in free_variables(term))

    @property
    def variable(self) -> Var:
        return self.local[-1].var

    def over(self, var: Var, domain: Term | None) -> Scope:
        """With a new `variable` like `var`, which lies in the domain or in the support of the law."""
        sort = var.sort
        if isinstance(sort, Scalar):
            sort = INTEGER if domain is not None and element_sort(domain) == INTEGER else REAL

        def compute() -> Scope:
            taken = {each.name for each in (*self.variables, *self.context.declared)}
            name = next((each for each in (var.name, *_SPARE_NAMES) if each not in taken), var.name)
            bound = Declaration(Var(name, sort, FIRST_LOCAL + len(self.local)), domain)
            facts = () if domain is None else tuple(Fact(op("in", bound.var, domain)).parts())
            return self._with(facts, Over(bound.var, domain), bound=bound, local=(*self.local, bound))

        return self.remembered(("over", sort, domain and key(domain)), compute)

    def inside(self, binder: Binder) -> tuple[Scope, Term]:
        """The scope of the body, and the body at that scope's variable."""
        # The domain of a limit is a point, and the ends of an integral may be reversed.
        domain: Term | None = binder.domain
        if binder.kind.startswith("limit") or kind_of(binder.domain) == "indices":
            domain = whole_space(binder.var.sort)
        elif binder.kind == "integral":
            # The values at the ends do not count, and without them more is known of signs.
            between = interval(*children(binder.domain)[:2], low_closed=False, high_closed=False)
            domain = between if self.shows(in_order(binder.domain)) else None
        inner = self.over(binder.var, domain)
        if (body := inner._bodies.get(binder)) is None:
            body = inner._bodies[binder] = instance(binder, inner.variable)
        return inner, body

    def assuming(self, *claims: Term) -> Scope:
        def compute() -> Scope:
            return self._with(tuple(part for claim in claims for part in Fact(claim).parts()), Assuming(claims))

        return self.remembered(("assuming", claims), compute)

    def rewriting(self, equation: Equation) -> Scope:
        place = (*self.place, Rewriting(equation.old, equation.new, bool(equation.word)))
        return replace(self, parent=self, bound=None, equations=(*self.equations, equation), place=place)

    def _with(
        self,
        facts: tuple[Fact, ...],
        step: Over | Assuming,
        bound: Declaration | None = None,
        local: tuple[Declaration, ...] = (),
    ) -> Scope:
        plainest_first = tuple(sorted(facts, key=lambda fact: size(fact.claim)))
        return replace(
            self,
            facts=plainest_first + self.facts,
            parent=self,
            bound=bound,
            local=local or self.local,
            assumed=self.assumed + facts,
            place=(*self.place, step),
        )

    @cached_property
    def sure(self) -> Scope:
        """Without the local assumptions that hold for some outcomes only. An expectation must not rely on those."""
        chancy = [fact for fact in self.assumed if self.is_random(fact.statement)]
        if not chancy:
            return self
        return replace(
            self,
            facts=tuple(fact for fact in self.facts if fact not in chancy),
            assumed=tuple(fact for fact in self.assumed if fact not in chancy),
            equations=(),
            place=(*self.place, Surely()),
            bound=None,
        )
