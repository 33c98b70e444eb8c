"""A form as a book would print it: with sequences for its families, and {1, …, n} for its index set."""

from proofsteps.language.applications import Quality, Requirement
from proofsteps.language.build import INTEGERS, ONE, apply, at, integer_range
from proofsteps.language.shapes import shaped
from proofsteps.language.sorts import INTEGER, REAL, Function, Matrix, Sequence, SetOf, Sort, Vector
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import rewrite
from proofsteps.lemmas.entry import Form
from proofsteps.lemmas.filling import Filling, by_name, with_dimensions
from proofsteps.lemmas.notation import INDEX, WIDTH, dimension_names

COUNT = Var("n", INTEGER)
_INDEX, _SECOND = Var("i", INTEGER), Var("j", INTEGER)


def specimen_values(form: Form, *, wide: bool = False) -> dict[str, Term]:
    """An array is a vector, or if `wide` a matrix."""
    sizes = {name for var in form.variables for name in dimension_names(var.sort)}
    return {var.name: _value(var.name, var.sort, wide) for var in form.variables if var.name not in sizes}


def _value(name: str, sort: Sort, wide: bool) -> Term:
    if sort == SetOf(INDEX):
        return integer_range(1, COUNT)
    if not isinstance(sort, Function):
        return Var(name, _concrete(sort, wide))
    argument, result = _concrete(sort.arguments[0], wide), _concrete(sort.result, wide)
    if sort.arguments in ((INDEX,), (INTEGER,)):
        domain = integer_range(1, COUNT) if sort.arguments == (INDEX,) else INTEGERS
        if isinstance(result, Function):
            entry = at(Var(name, Sequence(_concrete(result.result, wide), 2)), _INDEX, _SECOND)
            return Binder("lambda", _INDEX, domain, Binder("lambda", _SECOND, domain, entry))
        return Binder("lambda", _INDEX, domain, at(Var(name, Sequence(result)), _INDEX))
    point = Var("w", argument)
    return Binder(
        "lambda", point, Var(f"dom({name})", SetOf(argument)), apply(Var(name, Function((argument,), REAL)), point)
    )


def _concrete(sort: Sort, wide: bool) -> Sort:
    match sort:
        case Vector(Var(side)):
            return Vector(Var(side, INTEGER))
        case Matrix(Var(rows), Var(columns)):
            return shaped(Var(rows, INTEGER), ONE if columns == WIDTH.name and not wide else Var(columns, INTEGER))
        case SetOf(member):
            return SetOf(_concrete(member, wide))
    return INTEGER if sort == INDEX else sort


def specimen(form: Form) -> tuple[tuple[Term, ...], tuple[Requirement, ...]]:
    """Its claims and its hypotheses."""
    filling = Filling(with_dimensions(form, specimen_values(form).items()), lambda _: False)
    hypotheses = (
        Quality(each.name, tuple(map(by_name, each.args))) if isinstance(each, Quality) else _counted(each)
        for each in map(filling.requirement, form.hypotheses)
    )
    return tuple(_counted(filling.term(claim)) for claim in form.claims), tuple(hypotheses)


def _counted(term: Term) -> Term:
    """With n for the sum of n ones."""

    def short(part: Term) -> Term:
        match part:
            case Binder("sum", _, Op("range", (first, last)), body) if first == body == ONE:
                return last
        return part

    return rewrite(term, short)
