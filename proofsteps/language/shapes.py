"""The sort of a term, or the reason why it has none."""

from collections.abc import Callable

from proofsteps.language import sorts
from proofsteps.language.build import ONE, ZERO, mul, num
from proofsteps.language.operators import BINDERS, OPERATORS, Is, kinds_with
from proofsteps.language.printing import describe_sort, text
from proofsteps.language.sorts import (
    INTEGER,
    REAL,
    TRUTH,
    Element,
    Function,
    History,
    Law,
    Matrix,
    Scalar,
    SetOf,
    Sort,
    Tree,
    Truth,
    Vector,
)
from proofsteps.language.source import MalformedError
from proofsteps.language.terms import Binder, Num, Op, Term, Var


def shaped(rows: Term, columns: Term) -> Sort:
    """The sort of an array: 1 by 1 is a number, and one column is a vector."""
    if columns != ONE:
        return Matrix(rows, columns)
    return REAL if rows == ONE else Vector(rows)


def element_sort_of(var: Var) -> Sort:
    return var.sort.element if isinstance(var.sort, sorts.Sequence) else var.sort


def shape_of(sort: Sort) -> tuple[Term, Term] | None:
    """Rows and columns, for the sorts that have arithmetic."""
    match sort:
        case Scalar():
            return ONE, ONE
        case Vector(dimension):
            return dimension, ONE
        case Matrix(rows, columns):
            return rows, columns
    return None


def dimensions_in(sort: Sort) -> tuple[Term, ...]:
    match sort:
        case Scalar():
            return ()
        case Vector(dimension):
            return (dimension,)
        case Matrix(rows, columns):
            return rows, columns
    return tuple(dimension for part in sorts.sorts_in(sort) for dimension in dimensions_in(part))


def matches(one: Sort, other: Sort) -> bool:
    """Whether the sorts agree, taking integers as numbers."""
    if shape_of(one) or shape_of(other):
        return shape_of(one) == shape_of(other)
    if type(one) is not type(other) or isinstance(one, Element):
        return one == other
    if isinstance(one, sorts.Sequence) and isinstance(other, sorts.Sequence) and one.arity != other.arity:
        return False
    return len(sorts.sorts_in(one)) == len(sorts.sorts_in(other)) and all(
        map(matches, sorts.sorts_in(one), sorts.sorts_in(other))
    )


def is_zero(term: Term) -> bool:
    """Whether the term is a 0 that takes any shape."""
    match term:
        case Op(kind, parts) if kind in kinds_with(Is.ADDITIVE):
            return all(map(is_zero, parts))
    return term == ZERO


def fits(term: Term, sort: Sort) -> bool:
    return matches(sort_of(term), sort) or (is_zero(term) and shape_of(sort) is not None)


_KNOWN: dict[Term, Sort] = {}
_MOST_KNOWN = 1 << 16


def sort_of(term: Term) -> Sort:
    """Raises MalformedError at the innermost part that says nothing."""
    if isinstance(term, Num):
        return INTEGER if term.value.denominator == 1 else REAL
    if isinstance(term, Var):
        return term.sort
    if (known := _KNOWN.get(term)) is None:
        if len(_KNOWN) > _MOST_KNOWN:
            _KNOWN.clear()
        known = _KNOWN[term] = _binder_sort(term) if isinstance(term, Binder) else _operator_sort(term)
    return known


def element_sort(domain: Term) -> Sort:
    """The sort of a set's members, or of a law's outcomes."""
    match sort_of(domain):
        case SetOf(element) | Law(element):
            return element
    raise _wrong(domain, "a set")


def _wrong(term: Term, wanted: str) -> MalformedError:
    return MalformedError(f"{text(term)} is {describe_sort(sort_of(term))}, where {wanted} is needed", term.span)


def _require(term: Term, sort: Sort) -> None:
    if not fits(term, sort):
        raise _wrong(term, describe_sort(sort))


def _shape(term: Term) -> tuple[Term, Term]:
    if (shape := shape_of(sort_of(term))) is None:
        raise _wrong(term, "a number, vector or matrix")
    return shape


def _side_of_square(term: Term) -> Term:
    rows, columns = _shape(term)
    if rows != columns:
        raise _wrong(term, "a square matrix")
    return rows


def _length(term: Term) -> Term:
    rows, columns = _shape(term)
    if ONE not in (rows, columns):
        raise _wrong(term, "a vector")
    return columns if rows == ONE else rows


def _common(terms: tuple[Term, ...]) -> Sort:
    """The one sort of terms that are added, compared or listed together."""
    first, *rest = [term for term in terms if not is_zero(term)] or terms
    sort = sort_of(first)
    for term in terms:
        if not fits(term, sort):
            raise MalformedError(
                f"{text(first)} is {describe_sort(sort)}, but {text(term)} is {describe_sort(sort_of(term))}",
                term.span,
            )
    return REAL if isinstance(sort, Scalar) and any(sort_of(term) != INTEGER for term in rest) else sort


def _sum(term: Op) -> Sort:
    for part in term.args:
        _shape(part)
    return _common(term.args)


def _product(term: Op) -> Sort:
    if all(sort_of(factor) == INTEGER for factor in term.args):
        return INTEGER
    for factor in term.args:
        _shape(factor)
    return shaped(*product_shape(term))


def product_shape(term: Op) -> tuple[Term, Term]:
    """Multiply from the left; a number, also one that arises on the way as in x^T y z, scales."""
    shape: tuple[Term, Term] = (ONE, ONE)
    for position, factor in enumerate(term.args):
        rows, columns = _shape(factor)
        if shape == (ONE, ONE):
            shape = rows, columns
        elif (rows, columns) != (ONE, ONE):
            if shape[1] != rows:
                before = text(Op("mul", term.args[:position]))
                raise MalformedError(
                    f"{before} is {describe_sort(shaped(*shape))} and cannot multiply "
                    f"{text(factor)}, {describe_sort(sort_of(factor))}",
                    factor.span or term.span,
                )
            shape = shape[0], columns
    return shape


def _quotient(term: Op) -> Sort:
    _require(term.args[1], REAL)
    return shaped(*_shape(term.args[0]))


def _power(term: Op) -> Sort:
    base, exponent = term.args
    _require(exponent, REAL)
    side = _side_of_square(base)
    natural = isinstance(exponent, Num) and exponent.value.denominator == 1 and exponent.value >= 0
    return INTEGER if natural and sort_of(base) == INTEGER else shaped(side, side)


def _numbers(parts: tuple[Term, ...]) -> Sort:
    for part in parts:
        _require(part, REAL)
    return REAL


def _checked(check: Callable[[Term], object], result: Sort) -> Callable[[Op], Sort]:
    def signature(term: Op) -> Sort:
        check(term.args[0])
        return result

    return signature


def _same_numbers(term: Op) -> Sort:
    _numbers(term.args)
    return _common(term.args)


def _compared(term: Op) -> Sort:
    _common(term.args)
    return TRUTH


def _loewner(term: Op) -> Sort:
    for side in term.args:
        _side_of_square(side)
    return _compared(term)


def _member(term: Op) -> Sort:
    _require(term.args[0], element_sort(term.args[1]))
    return TRUTH


def _cases(term: Op) -> Sort:
    for condition in term.args[::2]:
        _require(condition, TRUTH)
    return _common(term.args[1::2])


def _inner(term: Op) -> Sort:
    _sum(term)
    return REAL


def _square(side: Term) -> Sort:
    return shaped(side, side)


def _matrix(term: Op) -> Sort:
    _numbers(term.args)
    return shaped(*term.args[:2])


def _entry(term: Op) -> Sort:
    array, *indices = term.args
    (_length if len(indices) == 1 else _shape)(array)
    return _numbers(tuple(indices))


def _of_laws_or(of_vectors: Callable[[Op], Sort]) -> Callable[[Op], Sort]:
    return lambda term: REAL if isinstance(_common(term.args), Law) else of_vectors(term)


def _at_place(check: Callable[[Term], object]) -> Callable[[Op], Sort]:
    def signature(term: Op) -> Sort:
        check(term.args[0])
        return _numbers(term.args[1:])

    return signature


def _kronecker(term: Op) -> Sort:
    def times(one: Term, other: Term) -> Term:
        if isinstance(one, Num) and isinstance(other, Num):
            return num(one.value * other.value)
        return mul(*sorted((each for each in (one, other) if each != ONE), key=text))

    return shaped(*map(times, *map(_shape, term.args)))


def _restricted(term: Op) -> Sort:
    _require(term.args[1], SetOf(REAL))
    return shaped(_length(term.args[0]), ONE)


def _project(term: Op) -> Sort:
    _member(Op("in", term.args[::-1]))
    return element_sort(term.args[0])


def _at(term: Op) -> Sort:
    sequence, *indices = term.args
    sort = sort_of(sequence)
    if not isinstance(sort, sorts.Sequence) or sort.arity != len(indices):
        raise _wrong(sequence, describe_sort(sorts.Sequence(REAL, len(indices))))
    _numbers(tuple(indices))
    return sort.element


def _function(term: Term) -> Function:
    sort = sort_of(term)
    if not isinstance(sort, Function):
        raise _wrong(term, "a function")
    return sort


def _apply(term: Op) -> Sort:
    function, *arguments = term.args
    sort = _function(function)
    if len(arguments) != len(sort.arguments):
        cause = f"{text(function)} takes {len(sort.arguments)} argument(s), not {len(arguments)}"
        raise MalformedError(cause, term.span)
    for argument, wanted in zip(arguments, sort.arguments, strict=True):
        _require(argument, wanted)
    return sort.result


def _derivative(term: Op) -> Sort:
    result = _apply(term)
    _require(term.args[1], REAL)
    return REAL if result == INTEGER else result


def _gradient(term: Op) -> Sort:
    if not matches(_apply(term), REAL):
        raise _wrong(term.args[0], "a function with numbers for values")
    return shaped(*(shape_of(_function(term.args[0]).arguments[0]) or _shape(term.args[1])))


def _hessian(term: Op) -> Sort:
    return _square(_length(Var(text(term.args[1]), _gradient(term), span=term.span)))


def _part(term: Op) -> Sort:
    match sort_of(term.args[0]), term.args[1]:
        case sorts.Tuple(parts), Num(position) if 1 <= position <= len(parts):
            return parts[int(position) - 1]
    raise _wrong(term.args[0], f"a tuple with a part {text(term.args[1])}")


def _slice(term: Op) -> Sort:
    _require(term.args[2], REAL)
    return History(_at(Op("at", term.args[:2])))


def _item(history: Term) -> Sort:
    sort = sort_of(history)
    if not isinstance(sort, History):
        raise _wrong(history, "a history")
    return sort.element


def _node(term: Op) -> Sort:
    tree, level, path = term.args
    sort = sort_of(tree)
    if not isinstance(sort, Tree):
        raise _wrong(tree, "a tree")
    _require(level, REAL)
    _require(path, History(REAL))
    return sort.node


def _averaged(term: Op) -> Sort:
    for part in term.args[1:]:
        sort_of(part)
    return shaped(*_shape(term.args[0]))


def _maps(term: Op) -> Sort:
    *arguments, result = map(element_sort, term.args)
    return SetOf(Function(tuple(arguments), result))


def _expectation_if(term: Op) -> Sort:
    _require(term.args[1], TRUTH)
    return _averaged(term)


def _normal(term: Op) -> Sort:
    mean, variance = term.args
    side = _side_of_square(variance)
    _require(mean, shaped(side, ONE))
    return Law(shaped(side, ONE))


# For the operators whose records have no plain signature.
_SIGNATURES: dict[str, Callable[[Op], Sort]] = {
    **dict.fromkeys(("abs", "min", "max", "mod"), _same_numbers),
    **dict.fromkeys(("add", "neg"), _sum),
    **dict.fromkeys(("conjugate", "real_part", "imaginary_part"), _sum),
    "mul": _product,
    "div": _quotient,
    "pow": _power,
    "cases": _cases,
    "inner": _inner,
    "kl": _of_laws_or(_inner),
    "entropy": _of_laws_or(_checked(_length, REAL)),
    "rank": _checked(_shape, INTEGER),
    **dict.fromkeys(("norm", "frobenius"), _checked(_shape, REAL)),
    "pnorm": _checked(_length, REAL),
    **dict.fromkeys(kinds_with(Is.OF_A_SQUARE_MATRIX), _checked(_side_of_square, REAL)),
    "transpose": lambda term: shaped(*_shape(term.args[0])[::-1]),
    "inverse": lambda term: _square(_side_of_square(term.args[0])),
    "diag": lambda term: _square(_length(term.args[0])),
    "identity": lambda term: _square(term.args[0]),
    "ones": lambda term: shaped(term.args[0], ONE),
    "matrix": _matrix,
    "entry": _entry,
    "eigenvalue": _at_place(_side_of_square),
    "singular_value": _at_place(_shape),
    "kronecker": _kronecker,
    "hadamard": _sum,
    "restricted": _restricted,
    "project": _project,
    "at": _at,
    "apply": _apply,
    "derivative": _derivative,
    "gradient": _gradient,
    "hessian": _hessian,
    "tuple": lambda term: sorts.Tuple(tuple(map(sort_of, term.args))),
    "part": _part,
    "slice": _slice,
    "history": lambda term: History(_common(term.args)),
    "concat": lambda term: History(_item(Var(text(term), _common(term.args), span=term.span))),
    "length": _checked(_item, INTEGER),
    "item": lambda term: _item(term.args[0]),
    "node": _node,
    **dict.fromkeys(("=", "!="), _compared),
    **dict.fromkeys(kinds_with(Is.MATRIX_ORDER), _loewner),
    "in": _member,
    "interval": lambda term: SetOf(_numbers(term.args[:2])),
    "finite_set": lambda term: SetOf(_common(term.args)),
    **dict.fromkeys(("space", "simplex"), lambda term: SetOf(shaped(term.args[0], ONE))),
    "matrices": lambda term: SetOf(shaped(*term.args)),
    "cartesian": lambda term: SetOf(sorts.Tuple(tuple(map(element_sort, term.args)))),
    "subsets": lambda term: SetOf(SetOf(element_sort(term.args[0]))),
    "maps": _maps,
    "laws": lambda term: SetOf(Law(element_sort(term.args[0]))),
    "histories": lambda term: SetOf(History(element_sort(term.args[0]))),
    "trees": lambda term: SetOf(Tree(element_sort(term.args[0]))),
    "subdifferential": lambda term: SetOf(_gradient(term)),
    "cardinality": _checked(element_sort, INTEGER),
    **dict.fromkeys(kinds_with(Is.EXPECTATION), _averaged),
    "expectation_if": _expectation_if,
    **dict.fromkeys(("variance", "covariance"), lambda term: shaped(_length(term.args[0]), _length(term.args[-1]))),
    "variance_given": lambda term: _square(_length(term.args[0])),
    "normal": _normal,
    "draws": lambda term: Law(sorts.Sequence(element_sort(term.args[0]))),
}


def _operator_sort(term: Op) -> Sort:
    if (signature := OPERATORS[term.kind].signature) is None:
        return _SIGNATURES[term.kind](term)
    for part in term.args:
        _require(part, signature.argument)
    return signature.result


def _binder_sort(term: Binder) -> Sort:
    record = BINDERS[term.kind]
    if record.has(Is.LIMIT):
        _require(term.domain, REAL)
    elif not matches(element_sort(term.domain), term.var.sort):
        raise _wrong(term.domain, describe_sort(SetOf(term.var.sort)))
    body = sort_of(term.body)
    match term.kind:
        case "lambda" if isinstance(term.body, Binder) and isinstance(body, Function):
            return Function((term.var.sort, *body.arguments), body.result)
        case "lambda":
            return Function((term.var.sort,), body)
        case "sequence":
            return sorts.Sequence(body)
        case _ if record.has(Is.OF_A_STATEMENT):
            if not isinstance(body, Truth):
                raise _wrong(term.body, "a statement")
            return SetOf(term.var.sort) if term.kind == "filter" else TRUTH
        case _ if record.has(Is.OPTIMUM | Is.OPTIMISER):
            _require(term.body, REAL)
            return term.var.sort if record.has(Is.OPTIMISER) else REAL
        case "product":
            return _square(_side_of_square(term.body))
    return shaped(*_shape(term.body))
