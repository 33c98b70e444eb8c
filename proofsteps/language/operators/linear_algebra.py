"""Vectors and matrices."""

from proofsteps.language.build import INFINITY, TRUE, conjunction, integer_range, mul, op
from proofsteps.language.operators.images import NONNEGATIVE
from proofsteps.language.operators.notation import OWN_PRINTING, Level, Notation, call, command, infix, named, postfix
from proofsteps.language.operators.record import (
    AS_DECLARED,
    AS_SPELT_OUT,
    EVERYWHERE,
    IF_IT_EXISTS,
    OWN_SORTS,
    Is,
    Operator,
)
from proofsteps.language.terms import Term

_NORM = Is.NORM | Is.CONVEX | Is.EVEN
_KEEPS_SIZE = Is.LOCALLY_BOUNDED | Is.INFINITE_WITH_A_PART


def _is_symmetric(matrix: Term) -> Term:
    return op("=", matrix, op("transpose", matrix))


def _has_eigenvalue(matrix: Term, place: Term) -> Term:
    side = op("trace", op("pow", matrix, 0))  # the records know no sorts
    return conjunction(_is_symmetric(matrix), op("in", place, integer_range(1, side)))


def _singular_value(matrix: Term, place: Term) -> Term:
    return op("sqrt", op("eigenvalue", mul(op("transpose", matrix), matrix), place))


RECORDS = (
    # Of matrices: the trace of A^T B.
    Operator(
        "inner",
        Notation(r"\left\langle #1, #2 \right\rangle", "⟨#1, #2⟩"),
        OWN_SORTS,
        EVERYWHERE,
        _KEEPS_SIZE | Is.COMMUTATIVE,
        sympy="DotProduct",
    ),
    # The 2-norm of a vector, the operator norm of a matrix.
    Operator(
        "norm",
        Notation(r"\left\|#1\right\|", "‖#1‖"),
        OWN_SORTS,
        EVERYWHERE,
        _NORM | _KEEPS_SIZE | Is.AT_MOST_LINEAR | Is.SQUARE_ROOT,
        image=NONNEGATIVE,
        mistaken_for="frobenius",
    ),
    Operator(
        "pnorm",
        Notation(r"\left\|#1\right\|_{#2}", "‖#1‖_#2"),
        OWN_SORTS,
        lambda _, order: TRUE if order == INFINITY else op(">=", order, 1),
        _NORM | Is.OPEN_ENDED,
        image=NONNEGATIVE,
    ),
    Operator(
        "frobenius",
        Notation(r"\left\|#1\right\|_F", "‖#1‖_F"),
        OWN_SORTS,
        EVERYWHERE,
        _NORM | Is.AT_MOST_LINEAR | Is.SQUARE_ROOT,
        image=NONNEGATIVE,
        mistaken_for="norm",
    ),
    Operator(
        "transpose",
        postfix(r"^{\top}", "ᵀ"),
        OWN_SORTS,
        EVERYWHERE,
        Is.LINEAR | Is.AT_MOST_LINEAR | Is.INFINITE_WITH_A_PART | Is.EASILY_LEFT_IN | Is.SELF_INVERSE | Is.POSTFIX,
        sympy="Transpose Adjoint transpose adjoint",
        mistaken_for="inverse",
    ),
    Operator(
        "inverse",
        postfix("^{-1}", "⁻¹"),
        OWN_SORTS,
        lambda matrix: op("!=", op("det", matrix), 0),
        Is.EASILY_LEFT_IN | Is.PLAINLY_MISSED | Is.SELF_INVERSE | Is.POSTFIX,
        mistaken_for="transpose",
    ),
    Operator(
        "trace",
        named("tr"),
        OWN_SORTS,
        EVERYWHERE,
        Is.PREFIX | Is.LINEAR | Is.AT_MOST_LINEAR | Is.OF_A_SQUARE_MATRIX,
        spellings=r"\tr tr Tr trace Trace \Tr \trace",
        sympy="Trace",
        mistaken_for="det",
    ),
    Operator(
        "det",
        command("det"),
        OWN_SORTS,
        EVERYWHERE,
        Is.PREFIX | Is.OF_A_SQUARE_MATRIX,
        spellings=r"\det det",
        sympy="Determinant",
        mistaken_for="trace",
    ),
    # The diagonal matrix of a vector.
    Operator(
        "diag",
        named("diag"),
        OWN_SORTS,
        EVERYWHERE,
        Is.PREFIX | Is.LINEAR,
        spellings=r"\diag diag Diag",
        sympy="DiagMatrix",
    ),
    Operator(
        "eigenvalue_min",
        call(r"\lambda_{\min}", "λ_min"),
        OWN_SORTS,
        _is_symmetric,
        Is.OF_A_SQUARE_MATRIX,
        mistaken_for="eigenvalue_max",
    ),
    Operator(
        "eigenvalue_max",
        call(r"\lambda_{\max}", "λ_max"),
        OWN_SORTS,
        _is_symmetric,
        Is.OF_A_SQUARE_MATRIX,
        mistaken_for="eigenvalue_min",
    ),
    # (symmetric matrix, place from 1), with the largest first.
    Operator("eigenvalue", Notation(r"\lambda_{#2}\left(#1\right)", "λ_{#2}(#1)"), OWN_SORTS, _has_eigenvalue),
    Operator(
        "singular_value",
        Notation(r"\sigma_{#2}\left(#1\right)", "σ_{#2}(#1)"),
        OWN_SORTS,
        AS_SPELT_OUT,
        meaning=_singular_value,
    ),
    Operator("rank", named("rank"), OWN_SORTS, EVERYWHERE, image=NONNEGATIVE),
    Operator("kronecker", infix(r"\otimes", "⊗", Level.BINDER), OWN_SORTS, EVERYWHERE),
    # Of two matrices, entry by entry.
    Operator("hadamard", infix(r"\odot", "⊙", Level.BINDER), OWN_SORTS, EVERYWHERE, Is.COMMUTATIVE),
    # (vector, set of places): it is 0 at the other places.
    Operator("restricted", Notation("{#1}_{#2}", "#1_{#2}", operands=Level.ATOM), OWN_SORTS, EVERYWHERE),
    Operator(
        "identity", Notation("I_{#1}", "I_#1", operands=Level.ATOM), OWN_SORTS, EVERYWHERE, Is.SIZED, sympy="Identity"
    ),
    Operator("ones", Notation(r"\mathbf{1}_{#1}", "1_#1", operands=Level.ATOM), OWN_SORTS, EVERYWHERE, Is.SIZED),
    # (rows, columns, entries by rows...); the first two are literals.
    Operator("matrix", OWN_PRINTING, OWN_SORTS, EVERYWHERE),
    # (vector, i) or (matrix, i, j), from 1.
    Operator(
        "entry",
        OWN_PRINTING,
        OWN_SORTS,
        AS_DECLARED,
        Is.INDEXING | Is.LOCALLY_BOUNDED | Is.EASILY_REVERSED | Is.ELEMENT,
    ),
    # (closed convex set, point)
    Operator(
        "project",
        Notation(r"\Pi_{#1}\left(#2\right)", "Π_#1(#2)"),
        OWN_SORTS,
        IF_IT_EXISTS,
        spellings=r"\proj proj Proj",
    ),
)
