"""Definite matrices, their order, and inverses."""

from collections.abc import Iterator, Sequence

from proofsteps.language.build import ZERO, mul, op, power, sub
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import matrices
from proofsteps.prove.algebra.arrays import Word, word_term
from proofsteps.prove.engine.core import MATRIX_ALGEBRA
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import LATE, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies, is_number
from proofsteps.prove.engine.work import Notes
from proofsteps.prove.normal.words import flipped, is_invertible, is_square, shape

DEFINITE = rule_of(matrices.DEFINITE)
INVERTIBLE = Rule(
    "invertible", "a definite, orthogonal or invertible matrix has a determinant other than 0", weight=Weight.ROUTINE
)


def _is_positive_word(word: Word, scope: Scope, *, strict: bool) -> bool:
    """Of the form WᵀW or WᵀMW."""
    half = len(word) // 2
    outer, middle = word[len(word) - half :], word[half : len(word) - half]
    if word[:half] != flipped(outer, scope):
        return False
    if strict and outer and not (all(map(is_square, outer)) and is_invertible(word_term(outer), scope)):
        return False
    if not middle:
        return True
    atom = middle[0][0]
    match atom.term:
        case Op("inverse", (body,)):
            return scope.shows(op("prec", 0, body)) or (
                scope.shows(op("preceq", 0, body)) and is_invertible(body, scope)
            )
        case Binder("sum") if not strict and scope.is_finite_set(atom.term.domain):
            inner, body = scope.inside(atom.term)
            return inner.shows(op("preceq", 0, body))
        case Op("expectation", (body,)) if not strict:
            return scope.sure.shows(op("preceq", 0, body))
    return bool(
        scope.has(atom.term, "positive_definite") or (not strict and scope.has(atom.term, "positive_semidefinite"))
    )


def _stated_orders(scope: Scope) -> Iterator[tuple[Term, bool, Notes]]:
    """Each matrix that a hypothesis makes positive, whether strictly, and that hypothesis."""
    for fact in scope.facts:
        match fact.claim:
            case Op("preceq" | "prec" as kind, (smaller, larger)) if not fact.variables and scope.shows(fact.guard):
                yield sub(larger, smaller), kind == "prec", fact.notes


def _is_positive(matrix: Term, scope: Scope, *, strict: bool) -> bool:
    if is_number(matrix):
        return scope.shows(op(">" if strict else ">=", matrix, 0))
    array = scope.array(matrix)
    if not all(scope.holds(each, ">=") and _is_positive_word(word, scope, strict=False) for word, each in array):
        return False
    return not strict or any(
        scope.holds(each, ">") and _is_positive_word(word, scope, strict=True) for word, each in array
    )


def _is_congruence(matrix: Term, scope: Scope) -> bool:
    """As written: BᵀB or BᵀMB for a compound B, which multiplying out would hide; or a symmetric idempotent."""
    if isinstance(matrix, Op) and matrix.kind == "mul" and not any(map(is_number, matrix.args)):
        first, *middle, last = matrix.args
        if scope.equal(first, op("transpose", last)) and (not middle or scope.shows(op("preceq", 0, mul(*middle)))):
            return True
    return not is_number(matrix) and scope.equal(matrix, mul(op("transpose", matrix), matrix))


@DEFINITE.condition("preceq", "prec")
def _loewner(claim: Op, scope: Scope) -> bool:
    smaller, larger = claim.args
    gap, strict = larger if smaller == ZERO else sub(larger, smaller), claim.kind == "prec"
    if _is_positive(gap, scope, strict=strict):
        return True
    for known, is_strict, notes in _stated_orders(scope):
        if shape(known) == shape(gap) and _is_positive(sub(gap, known), scope, strict=strict and not is_strict):
            scope.work.trail += notes
            return True
    if isinstance(smaller, Op) and isinstance(larger, Op) and smaller.kind == larger.kind == "inverse":
        return scope.shows(op("prec", 0, larger.args[0])) and scope.shows(op(claim.kind, *larger.args, *smaller.args))
    match smaller, larger:
        case Op("mul", (first, *one, last)), Op("mul", (front, *other, back)) if (first, last) == (front, back):
            if one and other and not strict and _is_congruence(mul(first, sub(mul(*other), mul(*one)), last), scope):
                return True
    return not strict and _is_congruence(gap, scope)


def word_of(atom: Op, scope: Scope) -> Word:
    """The word of which an inner product or a trace is made."""
    first = flipped(next(iter(scope.array(atom.args[0]).terms), ()), scope) if atom.kind == "inner" else ()
    return first + next(iter(scope.array(atom.args[-1]).terms), ())


@DEFINITE.bounds("inner", "trace")
def _positive_form(atom: Op, scope: Scope) -> Iterator[Term]:
    word = word_of(atom, scope)
    turns = [word[k:] + word[:k] for k in range(len(word) if atom.kind == "trace" else 1)]
    is_pair = atom.kind == "trace" and len(word) == 2
    if any(_is_positive_word(turn, scope, strict=False) for turn in turns if len(word) > 2 or atom.kind == "trace") or (
        is_pair and all(_is_positive_word((each,), scope, strict=False) for each in word)
    ):
        yield op(">=", atom, 0)
    is_form = atom.kind == "inner" and len(word) == 3 and word[:1] == flipped(word[2:], scope)
    if is_form and _is_positive_word(word[1:2], scope, strict=True):
        yield implies(op(">", op("inner", atom.args[0], atom.args[0]), 0), op(">", atom, 0))
    if atom.kind == "trace" and _is_positive_word(word, scope, strict=True):
        yield op(">", atom, 0)


@INVERTIBLE.bounds("det")
def _determinant(atom: Op, scope: Scope) -> Iterator[Term]:
    (matrix,) = atom.args
    if scope.has(matrix, "invertible") or scope.has(matrix, "orthogonal"):
        yield op("!=", atom, 0)


@MATRIX_ALGEBRA.rewrites("pow")
def _similar_power(atom: Op, scope: Scope) -> Term | None:
    """(P M P⁻¹)ᵏ is P Mᵏ P⁻¹."""
    base, exponent = atom.args
    match [] if is_number(base) else list(scope.array(base)):
        case [(word, scale)] if len(word) > 2 and all(map(is_square, word)) and scale.constant == 1:
            first, middle, last = word_term(word[:1]), word_term(word[1:-1]), word_term(word[-1:])
            is_natural = scope.is_integer(exponent) and scope.shows(op(">=", exponent, 0))
            if is_natural and scope.equal(mul(last, first), op("identity", shape(base)[0])):
                return mul(first, power(middle, exponent), last)
    return None


@MATRIX_ALGEBRA.tactic(order=LATE - 1)
def _each_coefficient(goal: Goal) -> Iterator[Sequence[Term]]:
    if not goal.is_scalar and all(each.constant is None for _, each in goal.array_gap):
        yield [op("=", each.term, 0) for _, each in goal.array_gap]
