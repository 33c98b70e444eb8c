"""Walking terms: their free variables, substitution without capture, and equality up to renaming."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from operator import is_

from proofsteps.language.terms import Binder, Num, Op, Term, Var


def children(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Op):
        return term.args
    return (term.domain, term.body) if isinstance(term, Binder) else ()


def with_children(term: Term, parts: Iterable[Term]) -> Term:
    parts = tuple(parts)
    if len(parts) == len(old := children(term)) and all(map(is_, parts, old)):
        return term
    if isinstance(term, Op):
        return Op(term.kind, parts, term.span)
    if isinstance(term, Binder):
        domain, body = parts
        return Binder(term.kind, term.var, domain, body, term.span)
    return term


def subterms(term: Term) -> Iterator[Term]:
    """The term and all inside it, outermost first, left to right."""
    pending = [term]
    while pending:
        current = pending.pop()
        yield current
        if type(current) is Op:
            pending += current.args[::-1]
        elif type(current) is Binder:
            pending += (current.body, current.domain)


def scoped_subterms(term: Term, around: tuple[Binder, ...] = ()) -> Iterator[tuple[Term, tuple[Binder, ...]]]:
    """Each subterm, with the binders whose variables are in scope there, outermost first."""
    yield term, around
    if isinstance(term, Binder):
        yield from scoped_subterms(term.domain, around)
        yield from scoped_subterms(term.body, (*around, term))
    else:
        for child in children(term):
            yield from scoped_subterms(child, around)


def rewrite(term: Term, rule: Callable[[Term], Term]) -> Term:
    """Apply `rule` to every node, innermost first. Capture is the caller's concern."""
    parts = children(term)
    return rule(with_children(term, [rewrite(child, rule) for child in parts]) if parts else term)


@lru_cache(maxsize=1 << 16)
def free_variables(term: Term) -> tuple[Var, ...]:
    """In order of first occurrence. The answer is shared between equal terms, so ignore its spans."""
    if isinstance(term, Var):
        return (term,)
    if isinstance(term, Binder):
        inside = (var for var in free_variables(term.body) if var != term.var)
        return tuple(dict.fromkeys((*free_variables(term.domain), *inside)))
    return free_variables_of(children(term))


def free_variables_of(terms: Iterable[Term]) -> tuple[Var, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(map(free_variables, terms))))


def fresh(var: Var, taken: Iterable[Var]) -> Var:
    """A variable of the same name and sort that is none of `taken`."""
    tags = {other.tag for other in taken if other.name == var.name}
    if var.tag not in tags:
        return var
    return Var(var.name, var.sort, max(0, *tags) + 1, var.span)


def renamed(binder: Binder, var: Var) -> Binder:
    """The same binder over `var`, which must not be free in its body."""
    if var == binder.var:
        return binder
    return Binder(binder.kind, var, binder.domain, substitute(binder.body, {binder.var: var}), binder.span)


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """Put all values in at once, renaming binders that would capture one."""
    if isinstance(term, Var):
        value = values.get(term, term)
        if value is not term and isinstance(value, Var) and value.name == term.name:
            return Var(value.name, value.sort, value.tag, term.span)
        return value
    if isinstance(term, Num) or values.keys().isdisjoint(free_variables(term)):
        return term
    if isinstance(term, Op):
        return Op(term.kind, tuple([substitute(arg, values) for arg in term.args]), term.span)
    inside = {var: values[var] for var in free_variables(term.body) if var in values and var != term.var}
    incoming = free_variables_of(inside.values())
    var = term.var
    if var in incoming:
        var = inside[term.var] = fresh(var, (*incoming, *free_variables(term.body)))
    return Binder(term.kind, var, substitute(term.domain, values), substitute(term.body, inside), term.span)


def instance(binder: Binder, value: Term) -> Term:
    """The body, at one value of its variable."""
    return substitute(binder.body, {binder.var: value})


def apart(term: Term, taken: tuple[Var, ...]) -> Term:
    """Rename bound variables so that none is in `taken` or hides another."""
    if not _binder_height(term):
        return term
    if not isinstance(term, Binder):
        return with_children(term, [apart(child, taken) for child in children(term)])
    others = (*taken, *free_variables(term))
    binder = renamed(term, fresh(term.var, others))
    body = apart(binder.body, (*taken, binder.var))
    return Binder(binder.kind, binder.var, apart(binder.domain, taken), body, binder.span)


@lru_cache(maxsize=1 << 14)
def nameless(term: Term) -> Term:
    """A key that is equal for terms that differ only in the names of their bound variables."""
    if not isinstance(term, Binder):
        return with_children(term, [nameless(child) for child in children(term)])
    height = _binder_height(term)
    binder = renamed(term, Var("", term.var.sort, -height))
    return Binder(binder.kind, binder.var, nameless(binder.domain), nameless(binder.body))


@lru_cache(maxsize=1 << 16)
def _binder_height(term: Term) -> int:
    return isinstance(term, Binder) + max(map(_binder_height, children(term)), default=0)


def alike(left: Term, right: Term) -> bool:
    return left == right or nameless(left) == nameless(right)


def exchanged(term: Term, old: Term, new: Term) -> Term:
    """With `new` for each part that is `old`. Capture is the caller's concern."""
    return rewrite(term, lambda part: new if part == old else part)
