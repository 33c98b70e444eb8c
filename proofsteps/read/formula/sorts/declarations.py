"""Declarations for undeclared names whose sorts are known: their domains, and whether they are random."""

from collections.abc import Iterator, Sequence

from proofsteps.language import sorts
from proofsteps.language.build import FALSE, INFINITY, REALS, TRUE, integer_range, interval, op
from proofsteps.language.context import Declaration, Guess, Property, Randomness
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.opaque import is_opaque, names_under
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import dimensions_in, element_sort_of
from proofsteps.language.sorts import INTEGER, REAL, TRUTH, Element, Function, Law, SetOf
from proofsteps.language.spaces import abstract_sets_in
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, subterms
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.notation.operands.brackets import SOME_NORM
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.scope import Met, Scope
from proofsteps.read.formula.syntax.spelling import words

_AVERAGES = kinds_with(Is.AVERAGE)
_CONDITIONAL = kinds_with(Is.CONDITIONAL)
_USUALLY_RANDOM = frozenset((*"XYZ", r"\xi"))
_USUALLY_FIXED = words(r"""
    a b c d k m n p q r s t u C L M K T N G \lambda \delta \eta \alpha \beta \gamma \mu \epsilon \varepsilon
    \sigma \tau \rho \theta
""")
_FIXED_SEQUENCES = words(r"\mu \alpha \beta \gamma \lambda \Delta \Sigma")
_REGULARITY = (
    (Property("continuous"),),
    (Property("differentiable"),),
    (Property("differentiable"), Property("twice_differentiable")),
)


def guessed_declarations(scope: Scope, terms: Sequence[Term]) -> list[Declaration]:
    """One for each free name of the terms that the context lacks, and for the dimensions and sets of their sorts."""
    declared = scope.context.declared
    new = [var for var in free_variables_of(terms) if var not in declared]
    parts = [part for term in terms for part in subterms(term)]
    binders = [part for part in parts if isinstance(part, Binder)]
    bound = [binder.var for binder in binders]
    implied = free_variables_of(
        each for var in (*new, *bound) for each in (*dimensions_in(var.sort), *abstract_sets_in(var.sort))
    )
    random = _Randomness(scope, terms, parts, new)
    summed = {_head(binder.domain) for binder in binders if binder.kind in kinds_with(Is.ACCUMULATION)}
    logarithms = (part for part in parts if isinstance(part, Op) and part.kind in kinds_with(Is.LOGARITHM))
    positive = {var for each in logarithms for var in _applied_factors(each.args[0]) if not is_opaque(var.name)}
    supports = dict(each for binder in binders for each in _supports(binder))
    orders = _orders(terms)
    found = []
    first = (each for each in (*implied, *supports.values()) if isinstance(each, Var) and each not in declared)
    for var in dict.fromkeys((*first, *new)):
        met = scope.guessed.get(var, Met())
        randomness = random.of(var)
        is_weight = var in scope.weights and isinstance(getattr(var.sort, "element", var.sort), sorts.Matrix)
        of_sort = Guessed.SORT(name=var, sort=var.sort, is_random=bool(randomness), is_weight=is_weight)
        guess = Guess(met.reason or of_sort, met.span)
        properties = (Property("finite"),) if var in summed else (Property("positive_definite"),) * is_weight
        properties += _REGULARITY[min(orders[var], 2)] if var in orders and not is_opaque(var.name) else ()
        if var in orders and not met.reason:
            guess = Guess(Guessed.REGULAR(name=var, order=min(orders[var], 2), is_random=bool(randomness)), met.span)
        domain = supports.get(var) or _domain(var)
        if var in positive and isinstance(domain, Op) and domain.kind == "maps" and domain.args[-1] == REALS:
            domain = op("maps", *domain.args[:-1], interval(0, INFINITY, low_closed=False, high_closed=False))
            guess = Guess(met.reason or Guessed.UNDER_LOGARITHM(name=var), met.span)
        found.append(Declaration(var, domain, properties, randomness, guess=guess, span=met.span))
    return found


def _orders(terms: Sequence[Term]) -> dict[Var, int]:
    """How often each function of one number is differentiated; 0 if it is only integrated.

    That the derivative of an integral is its integrand needs continuity, so there the text has to say it.
    """
    found: dict[Var, int] = {}

    def meet(function: Term, order: int) -> None:
        if isinstance(head := _head(function), Var) and element_sort_of(head) == Function((REAL,), REAL):
            found[head] = max(order, found.get(head, 0))

    def visit(term: Term, orders: dict[Var, int]) -> None:
        """`orders` has the variables by which all around the term is differentiated or integrated."""
        match term:
            case Op("derivative", (Binder("lambda", var, _, body), point)):
                visit(body, orders | {var: 1 + _order_at(point, orders, 0)})
                return
            case Op("derivative", (function, point)):
                meet(function, 1 + _order_at(point, orders, 0))
            case Op("apply", (function, point)) if (order := _order_at(point, orders, -1)) >= 0:
                meet(function, order)
            case Binder("integral", var):
                orders = orders | {var: 0}
        for child in children(term):
            visit(child, orders)

    for each in terms:
        visit(each, {})
    slopes = (part for term in terms for part in subterms(term) if isinstance(part, Op) and part.kind == "derivative")
    is_fundamental = any(
        isinstance(part, Binder) and part.kind == "integral" for each in slopes for part in subterms(each)
    )
    return {var: order for var, order in found.items() if order or not is_fundamental}


def _order_at(point: Term, orders: dict[Var, int], otherwise: int) -> int:
    return max((orders[var] for var in free_variables(point) if var in orders), default=otherwise)


def _supports(binder: Binder) -> Iterator[tuple[Var, Term]]:
    """A sum of Pr(X = x) over an x without a written range is over all the values of X."""
    whole = binder.domain
    if binder.kind == "sum" and isinstance(whole, Var) and whole.name == f"S_{{{bare_letter(binder.var.name)}}}":
        for part in subterms(binder.body):
            match part:
                case Op("=", (Var() as var, value)) if value == binder.var and var.name == binder.var.name.upper():
                    yield from [(var, whole)] * (whole.sort == SetOf(var.sort))


def _applied_factors(term: Term) -> Iterator[Var]:
    """The functions whose values are multiplied, divided or added up in the term, as densities are."""
    match term:
        case Op("apply", (function, *_)) if isinstance(head := _head(function), Var):
            yield head
        case Op(kind, factors) if kind in kinds_with(Is.MULTIPLICATIVE):
            for factor in factors:
                yield from _applied_factors(factor)
        case Binder(kind, _, _, body) if kind in kinds_with(Is.AGGREGATE):
            yield from _applied_factors(body)


def _head(term: Term) -> Term:
    return term.args[0] if isinstance(term, Op) and term.kind == "at" else term


def _domain(var: Var) -> Term | None:
    sort = var.sort.element if isinstance(var.sort, sorts.Sequence) else var.sort
    if var.sort == SetOf(Element(var.name)):
        return None
    if isinstance(sort, Function) and sort.result == TRUTH:
        domain = whole_set(Function(sort.arguments, REAL))
        return op("maps", *domain.args[:-1], op("finite_set", TRUE, FALSE)) if isinstance(domain, Op) else None
    domain = whole_set(sort)
    if var.name.startswith(SOME_NORM) and isinstance(domain, Op):
        return op("maps", *domain.args[:-1], interval(0, INFINITY, high_closed=False))
    if isinstance(sort, Function) and sort.result == INTEGER and isinstance(domain, Op):
        return op("maps", *domain.args[:-1], integer_range(1))
    if sort in (Law(INTEGER), SetOf(INTEGER)) and isinstance(domain, Op):
        return op(domain.kind, integer_range(1))
    return integer_range(1) if sort == INTEGER else domain


class _Randomness:
    """A name under an expectation is random unless it also stands outside all of them, or is named like a constant."""

    def __init__(self, scope: Scope, terms: Sequence[Term], parts: Sequence[Term], new: Sequence[Var]) -> None:
        self.scope = scope
        self.new = set(new)
        self.random: dict[Var, None] = {}
        self.sources: dict[Var, None] = {}
        measures = [part for part in parts if isinstance(part, Op) and part.kind in _AVERAGES]
        outside = {var for term in terms for var in _outside_measures(term)} if measures else set()
        for measure in sorted(measures, key=lambda each: each.kind not in _CONDITIONAL):  # a condition is surely random
            self._add(measure, outside)

    def of(self, var: Var) -> Randomness | None:
        if var in self.sources:
            return Randomness(independent_group=tuple(self.sources))
        is_event = var.sort in (TRUTH, sorts.Sequence(TRUTH))
        return Randomness() if var in self.random or is_event or self._hides_randomness(var) else None

    def _add(self, measure: Op, outside: set[Var]) -> None:
        if measure.kind in _CONDITIONAL:
            named = [var for var in free_variables_of(measure.args[1:]) if var in self.new and var.sort != INTEGER]
            (self.sources if measure.kind == "expectation_over" else self.random).update(dict.fromkeys(named))
            if measure.kind == "expectation_over":
                return
        names = [var for var in free_variables(measure) if var in self.new and not isinstance(var.sort, SetOf | Law)]
        ranked = sorted(names, key=lambda var: self._rank(var, outside))
        self.random.update(dict.fromkeys(var for var in ranked if self._rank(var, outside) <= 1))
        if (
            ranked
            and not self.scope.context.is_random(measure.args[0])
            and not set(free_variables(measure.args[0])) & set(self.random)
        ):
            inside = [var for var in ranked if var in free_variables(measure.args[0]) and var.sort != INTEGER]
            self.random.update(dict.fromkeys(inside[:1]))

    def _hides_randomness(self, var: Var) -> bool:
        names = names_under(var.name) if is_opaque(var.name) else ()
        hidden = (self.scope.declared(name, indexed=indexed) for name in names for indexed in (False, True))
        return any(each and self.scope.context.is_random(each) for each in hidden)

    def _rank(self, var: Var, outside: set[Var]) -> int:
        """How unlikely the name is to be random; up to 1 it is taken to be."""
        letter = bare_letter(var.name)
        element = var.sort.element if isinstance(var.sort, sorts.Sequence) else var.sort
        if letter in _USUALLY_RANDOM or is_opaque(var.name) or element == TRUTH:
            return 0
        is_fixed = var.sort == INTEGER or (
            letter in (_USUALLY_FIXED if element == var.sort else _FIXED_SEQUENCES) and not var.name.startswith(r"\hat")
        )
        if var.name.startswith(r"\hat") and any(each.name == letter for each in self.new):
            return 1  # an estimate, beside what it estimates
        is_tally = var.name.startswith(r"\hat") or (element != var.sort and letter in ("N", "T", "R", "S"))
        return 1 + (isinstance(element, Function) and not is_tally) + 2 * is_fixed + 3 * (var in outside)


def _outside_measures(term: Term) -> Iterator[Var]:
    if isinstance(term, Var):
        yield term
    elif not (isinstance(term, Op) and term.kind in _AVERAGES):
        for child in children(term):
            yield from _outside_measures(child)
