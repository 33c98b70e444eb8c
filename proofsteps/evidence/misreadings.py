"""Signs that a step may not mean what it was read as. Its failing then counts for less."""

from collections.abc import Iterator, Sequence

from proofsteps.context.facts.reading import Name, name_of
from proofsteps.language.build import ONE, ZERO, neg
from proofsteps.language.context import Context
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Excuse, Guessed
from proofsteps.language.shapes import element_sort_of
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, subterms
from proofsteps.read.formula.syntax.decoration import bare_letter

_IMAGINARY = Var("i", REAL)
_IDENTITY = Var("I", REAL)
_OPERATORS = (r"\delta", r"\Delta", "d", "D", r"\mathcal{L}", r"\mathcal{F}")


def misreading_in(sides: Sequence[Term], context: Context) -> Message[Excuse] | None:
    return next(_signs(sides, context), None)


def _signs(sides: Sequence[Term], context: Context) -> Iterator[Message[Excuse]]:
    kinds: dict[Name, type] = {}
    for var in free_variables_of(sides):
        if kinds.setdefault(name_of(var), type(element_sort_of(var))) is not type(element_sort_of(var)):
            yield Excuse.TWO_SORTS(name=var)
    # An operator is not compared with a number.
    bounds = (each.claim.args for each in context.hypotheses if isinstance(each.claim, Op) and each.claim.kind != "=")
    stated = {side for pair in bounds for side in pair}
    yield from (
        Excuse.OPERATOR(name=var)
        for var in free_variables_of(sides)
        if var not in stated and not context.definitions_of(var) and _may_be_operator(var, sides)
    )
    terms = [part for side in sides for part in subterms(side)]
    powers = [part.args for part in terms if isinstance(part, Op) and part.kind == "pow"]
    raised = {base for base, power in powers if free_variables(power)}
    for part in terms:
        match part:
            case Op("add", parts) if {_IDENTITY, neg(_IDENTITY)} & {*parts} and _may_hold_a_matrix(part):
                yield Excuse.IDENTITY()
            case Op("min", (one, other)) if one != other and Op("min", (other, one)) in terms:
                yield Excuse.EXTERIOR()
            case Op("trace", (inside,)) if name := next(filter(_is_number, _factors(inside)), None):
                yield Excuse.TWO_SORTS(name=name)
            case Op("mul", (*factors, _)) if name := next(filter(None, map(_expectation, factors)), None):
                yield Excuse.OPERATOR(name=name)
            case Op("mul", (*_, Var("f") as name, Op("add"))):
                yield Excuse.OPERATOR(name=name)
            case Op("mul" | "div" | "pow", parts) if _IMAGINARY in parts and _IMAGINARY in context.declared:
                yield Excuse.IMAGINARY()
            case Op("exp", (power,)) | Op("pow", (Op("e"), power)) if any(map(_is_imaginary, subterms(power))):
                yield Excuse.IMAGINARY()
            case Op("pow", (Var() as base, power)) if power in (ZERO, ONE) and base not in raised:
                yield Excuse.UPPER_INDEX(name=base)
            case Op("derivative", (function, _)) if any(
                _is_dependent(var, context) for var in free_variables(function)
            ):
                yield Excuse.DEPENDENCE()


def _is_imaginary(part: Term) -> bool:
    """An engineer's j in an exponent, or an upright i. A counter is whole."""
    return isinstance(part, Var) and part.sort == REAL and bare_letter(part.name) in ("i", "j")


def _factors(term: Term) -> Sequence[Term]:
    return term.args if isinstance(term, Op) and term.kind == "mul" else (term,)


def _is_number(factor: Term) -> bool:
    """Of a capital, which under a trace is more likely a matrix."""
    return isinstance(factor, Var) and factor.sort == REAL and bare_letter(factor.name)[:1].isupper()


def _may_hold_a_matrix(total: Term) -> bool:
    names = (bare_letter(var.name).lstrip("\\") for var in free_variables(total) if var != _IDENTITY)
    return any(name[:1].isupper() for name in names) or any(
        isinstance(each, Op) and each.kind == "transpose" for each in subterms(total)
    )


def _expectation(factor: Term) -> Var | None:
    """An E with an accent or a subscript that was read as a factor."""
    name = factor.args[0] if isinstance(factor, Op) and factor.kind == "at" else factor
    return name if isinstance(name, Var) and bare_letter(name.name) == "E" and factor != Var("E", name.sort) else None


def _may_be_operator(var: Var, sides: Sequence[Term]) -> bool:
    """As the δ of δ(AB) = δA B + A δB, or of δy/δx: a number that stood so would have been cancelled."""
    if var.sort not in (REAL, INTEGER) or var.name not in _OPERATORS:
        return False
    terms = (term for side in sides for term in (side.args if isinstance(side, Op) and side.kind == "add" else (side,)))
    products = (part for side in sides for part in subterms(side) if isinstance(part, Op) and part.kind == "mul")
    is_in_all = all(any(each.name.startswith(var.name) for each in free_variables(term)) for term in terms)
    ratios = (part.args for side in sides for part in subterms(side) if isinstance(part, Op) and part.kind == "div")
    if any(
        all(isinstance(each, Op) and each.kind == "mul" and each.args[0] == var for each in pair) for pair in ratios
    ):
        return True
    return any(var in each.args[:-1] for each in products) and (is_in_all or var.name.startswith(r"\mathcal"))


def _is_dependent(var: Var, context: Context) -> bool:
    guess = context.declared[var].guess if var in context.declared else None
    return guess is not None and guess.reason.kind is Guessed.DEPENDENT
