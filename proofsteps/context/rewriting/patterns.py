"""An equation as a way to rewrite: where its one side occurs in a term, and what that becomes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from proofsteps.context.facts.definitions import head_of, is_definable
from proofsteps.language.build import add, mul, neg, num
from proofsteps.language.opaque import names_under, opaque_in
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import (
    children,
    free_variables,
    free_variables_of,
    renamed,
    substitute,
    subterms,
    with_children,
)

Values = dict[Var, Term]
_MEMBERS = ("i", "j")  # what is said of the mean of X_i is said of each


@dataclass(frozen=True)
class Pattern:
    """`old` is `new`, for all values of the `general` names."""

    old: Term
    new: Term
    general: tuple[Var, ...] = ()

    def at(self, term: Term, bound: Sequence[str]) -> Term | None:
        """What the term becomes, where these names are bound. It may be a product that has `old` among its factors."""
        own = (var.name for var in free_variables_of((self.old, self.new)) if var not in self.general)
        for before, part, after in _stretches(term, self.old):
            if (values := _matched(self.old, part, self.general, {})) is not None:
                return None if any(name in bound for name in own) else mul(*before, _put(self.new, values), *after)
        return None

    def instances(self, side: Term) -> set[Term]:
        """The parts of the side that look like `old`, whatever the sorts of their names."""
        stretches = (part for term in subterms(side) for _, part, _ in _stretches(term, self.old))
        return {part for part in stretches if _matched(self.old, part, self.general, {}) is not None}


def pattern_of(old: Term, new: Term, *, may_be_general: bool) -> Pattern | None:
    """None unless `old` is one quantity. A sum or a quotient is for the prover to find."""
    if not is_quantity(old):
        return None
    head = head_of(old)
    if head and is_definable(head, new):
        general = (*head.variables, *head.parameters)
    elif isinstance(old, Op) and old.kind in kinds_with(Is.AVERAGE):
        counters = [var for var in free_variables(old) if var.sort == INTEGER]
        general = tuple(counters) if len(counters) == 1 and counters[0].name in _MEMBERS else ()
    else:
        general = ()
    is_hidden = any(_may_hide(var.name, general) for var in opaque_in((old, new)))
    return Pattern(old, new, general if may_be_general and not is_hidden else ())


def _may_hide(operator: str, general: Sequence[Var]) -> bool:
    """Whether it may depend on a name at a place where no value can be put in, as words may."""
    names = names_under(operator)
    return r"\text" in operator or any(var.name in names for var in general)


def is_quantity(term: Term) -> bool:
    match term:
        case Op("mul", factors):
            return all(map(is_quantity, factors))
        case Op("pow", (base, exponent)):
            return is_quantity(base) and not free_variables(exponent)
    return bool(free_variables(term)) and not (isinstance(term, Op) and term.kind in kinds_with(Is.RATIONAL))


def rewritten(term: Term, change: Callable[[Term, Sequence[str]], Term | None], bound: Sequence[str] = ()) -> Term:
    """Outermost first, and not again in what is put in. The name of a sequence or function is no quantity."""
    if (new := change(term, bound)) is not None:
        return new
    if isinstance(term, Binder):
        inside = rewritten(term.body, change, (*bound, term.var.name))
        return with_children(term, (rewritten(term.domain, change, bound), inside))
    parts = children(term)
    kept = int(isinstance(term, Op) and term.kind in kinds_with(Is.LOOKUP))
    return with_children(term, (*parts[:kept], *(rewritten(each, change, bound) for each in parts[kept:])))


def _stretches(term: Term, old: Term) -> Iterator[tuple[Sequence[Term], Term, Sequence[Term]]]:
    match term, old:
        case Op("mul", factors), Op("mul", wanted):
            for start in range(len(factors) - len(wanted) + 1):
                end = start + len(wanted)
                yield factors[:start], mul(*factors[start:end]), factors[end:]
        case _:
            yield (), term, ()


def _matched(pattern: Term, term: Term, general: Sequence[Var], values: Values) -> Values | None:
    if isinstance(pattern, Var) and pattern in general:
        is_early = pattern.sort == INTEGER and isinstance(term, Num) and term.value < 0
        return values | {pattern: term} if values.get(pattern, term) == term and not is_early else None
    base, offset = _shifted(pattern)
    if offset and base in general:
        return _matched(base, _plus(term, -offset), general, values)
    match pattern, term:
        case Var(), Var():
            return values if pattern.name == term.name else None
        case Op(), Op() if (pattern.kind, len(pattern.args)) == (term.kind, len(term.args)):
            pass
        case Binder(), Binder() if pattern.kind == term.kind and term.var not in free_variables(pattern):
            if any(var in general for var in free_variables(pattern.body)):
                return None
            pattern = renamed(pattern, term.var)
        case _:
            return values if pattern == term else None
    found: Values | None = values
    for own, other in zip(children(pattern), children(term), strict=True):
        found = None if found is None else _matched(own, other, general, found)
    return found


def _shifted(index: Term) -> tuple[Term, int]:
    match index:
        case Op("add", (base, Num(value))) if value.denominator == 1:
            return base, int(value)
        case Op("add", (base, Op("neg", (Num(value),)))) if value.denominator == 1:
            return base, -int(value)
    return index, 0


def _plus(index: Term, offset: int) -> Term:
    base, own = _shifted(index)
    if isinstance(base, Num):
        return num(base.value + own + offset)
    return add(base, total if total > 0 else neg(-total)) if (total := own + offset) else base


def _put(term: Term, values: Values) -> Term:
    """With each index as an author would write it, so that the next equation is seen to fit."""

    def tidied(part: Term, _: Sequence[str]) -> Term | None:
        is_entry = isinstance(part, Op) and part.kind == "at"
        whole, *indices = children(part) if is_entry else (part,)
        return with_children(part, (whole, *(_plus(*_shifted(each)) for each in indices))) if is_entry else None

    return rewritten(substitute(term, values), tidied) if values else term
