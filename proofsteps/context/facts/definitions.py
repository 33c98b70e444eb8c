"""Equations that define a name, a sequence or a function."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofsteps.language.context import Definition, Guess
from proofsteps.language.opaque import is_wholly_opaque
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER
from proofsteps.language.sorts import Sequence as SequenceSort
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, fresh, rewrite, scoped_subterms, subterms

_MOMENTS = ("expectation", "variance")
_PARTICULAR = ("*", "_", r"\hat", r"\tilde", r"\bar")


@dataclass(frozen=True, slots=True)
class Head:
    """The left side of a definition. `variables` are the letters in its indices, which stand for every index."""

    var: Var
    indices: tuple[Term, ...] = ()
    variables: tuple[Var, ...] = ()
    parameters: tuple[Var, ...] = ()

    @property
    def start(self) -> tuple[Term, ...]:
        """The fixed indices, as the 1 of `w_{1,i}`."""
        return tuple(index for index in self.indices if isinstance(index, Num))


def _shift(index: Term) -> tuple[Var, int] | None:
    match index:
        case Var():
            return index, 0
        case Op("add", (Var() as var, Num(value))):
            return var, int(value)
        case Op("add", (Var() as var, Op("neg", (Num(value),)))):
            return var, -int(value)
    return None


def head_of(term: Term) -> Head | None:
    """The parts of `x`, `x_{t+1}`, `f(x, y)` or `f_t(x)`."""
    if is_wholly_opaque(term):
        return None
    arguments: tuple[Term, ...] = ()
    indices: tuple[Term, ...] = ()
    if isinstance(term, Op) and term.kind == "apply":
        arguments, term = term.args[1:], term.args[0]
    if isinstance(term, Op) and term.kind == "at":
        indices, term = term.args[1:], term.args[0]
    parameters = tuple(dict.fromkeys(each for each in arguments if isinstance(each, Var)))
    if not isinstance(term, Var) or len(parameters) < len(arguments):
        return None
    if not all(isinstance(index, Num) or _shift(index) for index in indices):
        return None
    return Head(term, indices, free_variables_of(indices), parameters)


def generalised(equation: Op) -> Op:
    """`f_t(x_t) = x_t - z_t` is meant of every x."""
    left = equation.args[0]
    entries: dict[Term, Term] = {}
    for argument in left.args[1:] if isinstance(left, Op) and left.kind == "apply" else ():
        match argument:
            case Op("at", (Var(name, SequenceSort(element)), Var())):
                entries[argument] = fresh(Var(name, element), free_variables(equation))
    if not entries:
        return equation
    general = Op("=", tuple(rewrite(side, lambda part: entries.get(part, part)) for side in equation.args))
    sequences = free_variables_of(entry.args[0] for entry in entries if isinstance(entry, Op))
    # The t of D(p_t) = S(p_t - t) ties the argument to the rest.
    counters = set(free_variables_of(entries)) - set(free_variables(general.args[0]))
    return general if {*sequences, *counters}.isdisjoint(free_variables(general)) else equation


def is_definable(head: Head, body: Term) -> bool:
    """Whether the equation speaks of every index and argument, as `f(x) = 0` and `f(x^*) = g(x^*)` do not."""
    free = free_variables(body)
    if isinstance(body, Op) and body.kind == "at" and body.args[0] == head.var:
        return False  # x_{t+1} = x_t is one case of a definition, never the whole of it
    if isinstance(body, Op) and body.kind in _MOMENTS and not head.indices and _has_counter(body.args[0]):
        return False  # μ = E[X_i] is said of every i
    is_particular = any(mark in var.name for var in head.parameters for mark in _PARTICULAR)
    needed = (
        [var for var in head.parameters if var.name not in "ija"] if head.start else [*head.variables, *head.parameters]
    )
    if is_particular or not all(var in free for var in needed):
        return False
    return all(
        lag is not None and lag > 0
        for var, lag in _lags(head, body)
        if var.name == head.var.name and var.sort == head.var.sort
    )


def _has_counter(term: Term) -> bool:
    return isinstance(term, Op) and term.kind == "at" and term.args[1] in [Var(name, INTEGER) for name in "ijknt"]


def definition_of(equation: Term, guess: Guess | None = None) -> Definition | None:
    if not isinstance(equation, Op) or equation.kind != "=":
        return None
    equation = generalised(equation)
    head, body = head_of(equation.args[0]), equation.args[1]
    if head is None or not is_definable(head, body):
        return None
    span = guess.span if guess else None
    return Definition(head.var, body, head.indices, head.variables, head.parameters, guess=guess, span=span)


def _lags(head: Head, body: Term) -> Iterator[tuple[Var, int | None]]:
    """Each name in the body, and by how much its index is below the head's; None if that is not plain."""
    indexed = set()
    for part, around in scoped_subterms(body):
        if isinstance(part, Op) and part.kind == "at" and isinstance(var := part.args[0], Var):
            indexed.add(var)
            pairs = zip(
                map(_shift, head.indices), (_shift(_highest(each, around)) for each in part.args[1:]), strict=False
            )
            lags = [own[1] - other[1] for own, other in pairs if own and other and own[0] == other[0]]
            yield var, next((lag for lag in lags if lag), 0) if lags else None
    yield from ((var, None) for var in free_variables(body) if var not in indexed)


def _highest(index: Term, around: Sequence[Binder]) -> Term:
    ranges = (binder.domain for binder in around if binder.var == index)
    return next((each.args[1] for each in ranges if isinstance(each, Op) and each.kind == "range"), index)


def is_circular(new: Definition, earlier: Sequence[Definition]) -> bool:
    """Whether a value would depend on itself, rather than on values at lower indices only."""
    lags: dict[Var, list[tuple[Var, int | None]]] = {}
    for each in (*earlier, new):
        lags.setdefault(each.var, []).extend(_lags(Head(each.var, each.indices), each.body))
    waiting: list[tuple[Var, int | None, int]] = [(new.var, 0, 0)]
    while waiting:
        var, total, depth = waiting.pop()
        for used, lag in dict.fromkeys(lags.get(var, ())):
            summed = None if total is None or lag is None else total + lag
            if used == new.var and (summed is None or summed <= 0):
                return True
            if used not in (new.var, var) and depth < 4:
                waiting.append((used, summed, depth + 1))
    return False


def is_costly(body: Term) -> bool:
    """Whether it holds an optimum, an integral or a limit, for which a world may have no value."""
    return any(isinstance(part, Binder) and part.kind not in kinds_with(Is.ACCUMULATION) for part in subterms(body))
