"""What a step may take for granted: declarations, definitions and hypotheses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from proofsteps.language.build import TRUE, add, apply, at, conjunction, num, op
from proofsteps.language.messages import Message
from proofsteps.language.messages.proofs import Called, Label
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import text
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import apart, free_variables, free_variables_of, substitute

PropertyKind = Literal[
    # Of a function; "convex" also of a set, which is then closed too.
    "convex",
    "concave",
    "continuous",
    "differentiable",
    "twice_differentiable",  # declared along with "differentiable"
    "increasing",
    "decreasing",
    "lipschitz",
    "smooth",
    "strongly_convex",
    # Of a matrix.
    "symmetric",
    "positive_definite",
    "positive_semidefinite",
    "invertible",
    "orthogonal",
    "diagonal",
    # Of a set.
    "finite",
    # Of a random number X: E exp(s (X - E X)) is at most exp(s² σ²/2) for every s.
    "sub_gaussian",
]


@dataclass(frozen=True, slots=True)
class Guess:
    """Why a piece of context that no directive gave was assumed, and the place that suggested it."""

    reason: Message[Guessed]
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Property:
    """`parameter` is the G, β or μ. For a function of several arguments, `argument` says in which, from 0."""

    kind: PropertyKind
    parameter: Term | None = None
    argument: int = 0


@dataclass(frozen=True, slots=True)
class Randomness:
    """How a random variable, or each entry of a random sequence, is drawn. With no field set, in any way at all.

    `law` is a named law or a variable of sort Law. The members of `independent_group` (this variable among them), and
    all their entries, are mutually independent; others may depend on them. `identical`: all those share one law.
    With `past_of`, entry t is any function of the entries before t of those sequences.
    """

    law: Term | None = None
    independent_group: tuple[Var, ...] = ()
    identical: bool = False
    past_of: tuple[Var, ...] = ()


@dataclass(frozen=True, slots=True)
class Declaration:
    """`var` lies in `domain`; for a sequence, each entry does, and the properties are each entry's.

    A function's domain is a `maps` term and a subset's a `subsets` term. Without one, only the sort is known: so for
    an abstract set, an event and most defined names. `indices` are the variables that stand for a sequence's indices in
    its domain, properties and law. `start` is its first index, which `problem.py` works out.
    """

    var: Var
    domain: Term | None = None
    properties: tuple[Property, ...] = ()
    randomness: Randomness | None = None
    indices: tuple[Var, ...] = ()
    start: int = 1
    is_complex: bool = False  # its sort is that of its real counterpart, and the judges get only its two parts
    is_placed: bool = False  # the text says where it lies, so no guess may narrow that
    guess: Guess | None = None
    span: Span | None = field(default=None, compare=False, repr=False)

    def terms(self) -> Iterator[Term]:
        law = self.randomness.law if self.randomness else None
        parts = (self.domain, law, *(each.parameter for each in self.properties))
        return (part for part in parts if part is not None)

    def mapped(self, change: Callable[[Term], Term]) -> Declaration:
        def changed(term: Term | None) -> Term | None:
            return None if term is None else change(term)

        properties = tuple(replace(each, parameter=changed(each.parameter)) for each in self.properties)
        randomness = self.randomness and replace(self.randomness, law=changed(self.randomness.law))
        return replace(self, domain=changed(self.domain), properties=properties, randomness=randomness)

    def of_entry(self, indices: tuple[Term, ...]) -> Declaration:
        """What is declared of the entry at these indices."""
        values = dict(zip(self.indices, indices, strict=False))
        return replace(self.mapped(lambda term: substitute(term, values)), indices=())

    @property
    def is_imaginary_unit(self) -> bool:
        return self.is_complex and self.domain is None

    def has(self, kind: PropertyKind) -> bool:
        return any(each.kind == kind for each in self.properties)


@dataclass(frozen=True, slots=True)
class Definition:
    """`var`, at `indices` and applied to `parameters`, is `body`. A defined name also has a Declaration.

    Each index is one of `variables`, one of them plus a whole number, or a fixed term without them. The definition
    holds where each variable is at least its `lowest`, which `problem.py` works out. Where no definition holds, as at
    the start of a recurrence, the value is arbitrary. A declared domain also binds the defined values.
    """

    var: Var
    body: Term
    indices: tuple[Term, ...] = ()
    variables: tuple[Var, ...] = ()
    parameters: tuple[Var, ...] = ()
    lowest: tuple[int, ...] = ()
    name: str | None = None
    guess: Guess | None = None
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def head(self) -> Term:
        head = at(self.var, *self.indices) if self.indices else self.var
        return apply(head, *self.parameters) if self.parameters else head

    @property
    def label(self) -> Label:
        return self.name or Called.DEFINITION(head=text(self.head))

    def mentions(self) -> tuple[Var, ...]:
        own = (*self.variables, *self.parameters)
        return tuple(var for var in free_variables_of((*self.indices, self.body)) if var not in own)

    def shift(self, index: Term) -> tuple[Var, int] | None:
        """(t, 1) for the index t + 1; None for a fixed index."""
        offset = 0
        match index:
            case Op("add", (Var() as var, Num(value)) | (Num(value), Var() as var)):
                index, offset = var, int(value)
            case Op("add", (Var() as var, Op("neg", (Num(value),)))):
                index, offset = var, -int(value)
        return (index, offset) if isinstance(index, Var) and index in self.variables else None

    def instance(self, indices: tuple[Term, ...] = (), arguments: tuple[Term, ...] = ()) -> tuple[Term, Term]:
        """The condition under which this definition applies there, and the value that it then gives."""
        values: dict[Var, Term] = {}
        conditions: list[Term] = []
        for pattern, index in zip(self.indices, indices, strict=True):
            shift = self.shift(pattern)
            if shift is None or shift[0] in values:
                conditions.append(op("=", index, substitute(pattern, values)))
            else:
                values[shift[0]] = add(index, num(-shift[1])) if shift[1] else index
        conditions += [op(">=", values[var], low) for var, low in zip(self.variables, self.lowest, strict=False)]
        values.update(zip(self.parameters, arguments, strict=True))
        return conjunction(*conditions) if conditions else TRUE, substitute(self.body, values)


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """A statement, under a `forall` for each letter that stands for every index. A random one holds almost surely."""

    claim: Term
    name: Label | None = None
    guess: Guess | None = None
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def label(self) -> Label:
        return self.name or text(self.claim)


@dataclass(frozen=True)
class Context:
    declarations: tuple[Declaration, ...] = ()
    definitions: tuple[Definition, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        return Context, (self.declarations, self.definitions, self.hypotheses)

    @cached_property
    def declared(self) -> dict[Var, Declaration]:
        return {declaration.var: declaration for declaration in self.declarations}

    @cached_property
    def complex_names(self) -> frozenset[str]:
        """Those that are declared complex, or defined by such."""
        names = {each.var.name for each in self.declarations if each.is_complex}
        for each in self.definitions if names else ():
            if any(var.name in names for var in each.mentions()):
                names.add(each.var.name)
        return frozenset(names)

    @cached_property
    def guesses(self) -> tuple[Guess, ...]:
        parts: tuple[Declaration | Definition | Hypothesis, ...] = (
            *self.declarations,
            *self.definitions,
            *self.hypotheses,
        )
        return tuple(part.guess for part in parts if part.guess)

    def definitions_of(self, var: Var) -> tuple[Definition, ...]:
        """The first of these that applies gives the value: those at a fixed index come first."""
        return self._defining.get(var, ())

    @cached_property
    def _defining(self) -> dict[Var, tuple[Definition, ...]]:
        found: dict[Var, tuple[Definition, ...]] = {}
        for each in sorted(self.definitions, key=lambda definition: len(definition.variables)):
            found[each.var] = (*found.get(each.var, ()), each)
        return found

    def assuming(self, *hypotheses: Hypothesis) -> Context:
        return replace(self, hypotheses=(*self.hypotheses, *hypotheses))

    def declaring(self, *declarations: Declaration) -> Context:
        """With these added, each in the place of any earlier declaration of its variable."""
        return replace(self, declarations=tuple((self.declared | {each.var: each for each in declarations}).values()))

    def mapped(self, change: Callable[[Term], Term]) -> Context:
        """With `change` applied to every term."""
        return Context(
            tuple(declaration.mapped(change) for declaration in self.declarations),
            tuple(replace(definition, body=change(definition.body)) for definition in self.definitions),
            tuple(replace(hypothesis, claim=change(hypothesis.claim)) for hypothesis in self.hypotheses),
        )

    def random_variables(self, term: Term) -> tuple[Var, ...]:
        """The declared random variables on which the value may depend, also through definitions."""
        found: dict[Var, None] = {}
        self._collect_random(term, found, set())
        return tuple(found)

    def is_random(self, term: Term) -> bool:
        return bool(self.random_variables(term))

    def _collect_random(self, term: Term, found: dict[Var, None], seen: set[Var]) -> None:
        match term:
            case Var() if term not in seen:
                seen.add(term)
                if (declaration := self.declared.get(term)) and declaration.randomness:
                    found[term] = None
                for definition in self.definitions_of(term):
                    self._collect_random(definition.body, found, seen)
            case Op(kind, parts) if kind not in _NEVER_RANDOM:
                for part in parts:
                    self._collect_random(part, found, seen)
            case Binder():
                if term.var in self.declared and term.var in free_variables(term.body):
                    self._collect_random(apart(term, tuple(self.declared)), found, seen)
                else:
                    self._collect_random(term.domain, found, seen)
                    self._collect_random(term.body, found, seen)


_NEVER_RANDOM = kinds_with(Is.AVERAGE) - kinds_with(Is.CONDITIONAL)
