"""Definite matrices, eigenvalues, operator norms, traces and determinants."""

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("Matrices")

_SQUARE = "A, B: matrix(d, d); u, v: vector(d)"

DEFINITE = SUBJECT.lemma(
    "definite",
    "positive semidefiniteness",
    "AᵀA, and sums, inverses and congruences of positive semidefinite matrices, give forms that are not negative",
    cited=("positive semidefinite", "positive definite", "PSD", "Cauchy-Schwarz"),
    let=_SQUARE,
    tight="on the null space",
)
FORM_KEEPS_ORDER = DEFINITE.states("inner(u, A*u) <= inner(u, B*u)", "preceq(A, B)")
FORM_IS_POSITIVE = DEFINITE.states("inner(u, A*u) >= 0", "preceq(0, A)")
FORM_CAUCHY_SCHWARZ = DEFINITE.states("inner(u, A*v)**2 <= inner(u, A*u) * inner(v, A*v)", "preceq(0, A)")
TRACE_KEEPS_ORDER = DEFINITE.states("trace(A) <= trace(B)", "preceq(A, B)")
FORM_BY_TRACE = DEFINITE.states("inner(u, A*u) <= trace(A)*squared(u)", "preceq(0, A)")
_BELOW = ("prec(0, A)", "preceq(A, B)")
TRACE_OF_INVERSES = DEFINITE.states("trace(inverse(B)) <= trace(inverse(A))", *_BELOW)
FORM_OF_INVERSES = DEFINITE.states("inner(u, inverse(B)*u) <= inner(u, inverse(A)*u)", *_BELOW)
ROOTS_KEEP_ORDER = DEFINITE.states(
    "inner(u, A*u) <= inner(u, B*u)",
    "symmetric(A)",
    "preceq(0, B)",
    "preceq(A*A, B*B)",
    unrefuted={"symmetric(A)": "few other matrices have a symmetric square"},
)

EIGENVALUES = SUBJECT.lemma(
    "eigenvalues",
    "the Rayleigh bounds",
    "a symmetric form lies between its least and greatest eigenvalue, times the squared length",
    cited=("Rayleigh", "eigenvalue", "Courant-Fischer"),
    let=_SQUARE + "; I: indices; M: family(matrix(d, d)); G: matrix(m, d)",
    tight="at an eigenvector, and for multiples of the identity",
)
_LOW, _HIGH = "eigenvalue_min(A)", "eigenvalue_max(A)"
RAYLEIGH = EIGENVALUES.states(f"{_LOW}*squared(u) <= inner(u, A*u) <= {_HIGH}*squared(u)", "symmetric(A)")
RAYLEIGH_OF_INVERSE = EIGENVALUES.states(
    f"squared(u)/{_HIGH} <= inner(u, inverse(A)*u) <= squared(u)/{_LOW}", "prec(0, A)"
)
TRACE_BY_EIGENVALUES = EIGENVALUES.states(f"{_LOW}*d <= trace(A) <= {_HIGH}*d", "symmetric(A)")
WEIGHTED_TRACE = EIGENVALUES.states(
    f"{_LOW}*trace(B) <= trace(A*B) <= {_HIGH}*trace(B)", "symmetric(A)", "preceq(0, B)"
)
WEYL = EIGENVALUES.states(
    "eigenvalue_min(sum(M(i) for i in I)) >= sum(eigenvalue_min(M(i)) for i in I)"
    " and eigenvalue_max(sum(M(i) for i in I)) <= sum(eigenvalue_max(M(i)) for i in I)",
    "finite(I)",
    "all(M(i) == M(i).T for i in I)",
)
LARGEST_IS_NORM = EIGENVALUES.states(f"{_HIGH} == norm(A) and {_HIGH} <= trace(A)", "preceq(0, A)")
LEAST_OF_GAP = EIGENVALUES.states("eigenvalue_min(B - A) >= 0", "preceq(A, B)")
SPECTRAL_RADIUS = EIGENVALUES.states(f"norm(A) == max({_HIGH}, -{_LOW})", "symmetric(A)")
_GRAM = "eigenvalue_max(G.T*G)"
EIGENVALUES.states(f"{_GRAM} == norm(G)**2", on=f"{_GRAM}; norm(G)")
EIGENVALUES.states(
    f"{_LOW} <= entry(A, k, k) <= {_HIGH}", "symmetric(A)", "k in range(1, d)", on=f"{_LOW}; entry(A, k, k)"
)
EIGENVALUES.states(f"eigenvalue_max(A*A) == {_HIGH}**2", "preceq(0, A)", on=f"eigenvalue_max(A*A); {_HIGH}")
EIGENVALUES.states(f"det(A) <= {_HIGH}**d", "preceq(0, A)", on=f"{_HIGH}; det(A)")
_TURNED = "transpose(B)*A*B"
for _end in ("eigenvalue_min", "eigenvalue_max"):
    EIGENVALUES.states(
        f"{_end}({_TURNED}) == {_end}(A)", "symmetric(A)", "B.T*B == identity(d)", on=f"{_end}({_TURNED})"
    )

SPECTRUM = SUBJECT.lemma(
    "spectrum",
    "the spectral theorem",
    "the eigenvalues of a symmetric matrix give its traces and its determinant, and grow with the matrix",
    cited=("spectral theorem", "eigenvalue", "min-max", "Courant-Fischer", "Weyl"),
    let=_SQUARE,
    tight="always, for the identities",
)
# Each holds whichever eigenvalue is counted first, since authors differ on that.
_KTH, _PLACE = "eigenvalue(A, k)", "k in range(1, d)"
SPECTRUM.states(f"{_LOW} <= {_KTH} <= {_HIGH}", "symmetric(A)", _PLACE, on=_KTH)
SPECTRUM.states(f"{_KTH} <= eigenvalue(B, k)", "symmetric(A)", "preceq(A, B)", _PLACE, on=f"{_KTH}; eigenvalue(B, k)")
SPECTRUM.states(
    f"{_KTH} + eigenvalue_min(B) <= eigenvalue(A + B, k) <= {_KTH} + eigenvalue_max(B)",
    *("symmetric(A)", "symmetric(B)", _PLACE),
    on="eigenvalue(A + B, k)",
)
_EACH = "for k in range(1, d)"
OF_ALL_EIGENVALUES = SPECTRUM.states(
    f"trace(A) == sum({_KTH} {_EACH}) and trace(A*A) == sum({_KTH}**2 {_EACH}) and det(A) == product({_KTH} {_EACH})",
    "symmetric(A)",
)
TRACE_OF_POWER = SPECTRUM.states(f"trace(A**p) == sum({_KTH}**p {_EACH})", "symmetric(A)", "whole(p)", "p >= 1")
OF_POSITIVE_EIGENVALUES = SPECTRUM.states(
    f"trace(inverse(A)) == sum(1/{_KTH} {_EACH}) and log(det(A)) == sum(log({_KTH}) {_EACH})", "prec(0, A)"
)

RANK = SUBJECT.lemma(
    "rank",
    "the rules for ranks",
    "a product has at most the rank of each factor, a sum at most that of its terms together, and AᵀA that of A",
    cited=("rank", "Sylvester"),
    let="A, C: matrix(m, d); B: matrix(d, k)",
    tight="for invertible matrices, and for the sum where the ranges are apart",
)
RANK.states("rank(A) <= m and rank(A) <= d and rank(A.T) == rank(A) and rank(A.T*A) == rank(A)", on="rank(A)")
RANK.states("rank(A) + rank(B) - d <= rank(A*B) <= rank(A) and rank(A*B) <= rank(B)", on="rank(A*B)")
RANK.states("rank(A + C) <= rank(A) + rank(C)", on="rank(A + C)")

KRONECKER = SUBJECT.lemma(
    "kronecker",
    "the rules for Kronecker products",
    "the trace, the norms and the determinant of A ⊗ B are products of those of A and B",
    cited=("Kronecker",),
    let="A: matrix(d, d); B: matrix(k, k); U: matrix(m, d); V: matrix(n, k)",
    tight="always: these are identities",
)
KRONECKER.states("trace(kronecker(A, B)) == trace(A)*trace(B)", on="trace(kronecker(A, B))")
KRONECKER.states("det(kronecker(A, B)) == det(A)**k * det(B)**d", on="det(kronecker(A, B))")
KRONECKER.states("norm(kronecker(U, V)) == norm(U)*norm(V)", on="norm(kronecker(U, V))")
KRONECKER.states("frobenius(kronecker(U, V)) == frobenius(U)*frobenius(V)", on="frobenius(kronecker(U, V))")

OPERATOR_NORM = SUBJECT.lemma(
    "operator-norm",
    "the operator norm",
    "‖Ax‖ ≤ ‖A‖ ‖x‖, and ‖A‖ is at most the Frobenius norm",
    cited=("operator norm", "submultiplicativity"),
    let="A: matrix(m, d); B: matrix(d, k); u: vector(m); v: vector(d)",
    tight="at a leading singular vector",
)
BELOW_FROBENIUS = OPERATOR_NORM.states("norm(A) <= frobenius(A)")
OPERATOR_NORM.states("frobenius(A) <= sqrt(d)*norm(A) and frobenius(A) <= sqrt(m)*norm(A)", on="frobenius(A); norm(A)")
OPERATOR_NORM.states("frobenius(A) <= sqrt(rank(A))*norm(A)", on="rank(A); frobenius(A)")
NORM_OF_GRAM = OPERATOR_NORM.states("norm(A.T*A) == norm(A)**2")
BILINEAR_FORM = OPERATOR_NORM.states("abs(inner(u, A*v)) <= norm(A) * norm(u) * norm(v)")
STRETCH = OPERATOR_NORM.states("norm(A*B) <= norm(A)*norm(B) and norm(A*B)**2 <= norm(A)**2 * norm(B)**2")
STRETCH_BY_FROBENIUS = OPERATOR_NORM.states(
    "norm(A*B) <= frobenius(A)*norm(B) and norm(A*B) <= frobenius(A)*frobenius(B)"
)
FROBENIUS_OF_PRODUCT = OPERATOR_NORM.states(
    "frobenius(A*B) <= norm(A)*frobenius(B) and frobenius(A*B) <= frobenius(A)*norm(B)"
    " and frobenius(A*B) <= frobenius(A)*frobenius(B) and frobenius(A*B)**2 <= norm(A)**2 * frobenius(B)**2"
)

TRACE_BOUND = SUBJECT.lemma(
    "trace-bound",
    "the Cauchy-Schwarz inequality for traces",
    "|tr(AᵀB)| ≤ ‖A‖_F ‖B‖_F",
    cited=("Cauchy-Schwarz",),
    let="A, B: matrix(d, d); U: matrix(d, k); V: matrix(k, d)",
    tight="where one factor is a multiple of the other's transpose",
)
TRACE_BY_LENGTHS = TRACE_BOUND.states("-frobenius(U)*frobenius(V) <= trace(U*V) <= frobenius(U)*frobenius(V)")
SQUARE_OF_TRACE = TRACE_BOUND.states("trace(A)**2 <= d*frobenius(A)**2")
TRACE_BY_TRACES = TRACE_BOUND.states("trace(A*B) <= trace(A) * trace(B)", "preceq(0, A)", "preceq(0, B)")

RANK_ONE = SUBJECT.lemma(
    "rank-one-update",
    "the update formulas",
    "det(A + uvᵀ) = det(A) (1 + vᵀA⁻¹u), det(I + UV) = det(I + VU), and (A + uvᵀ)⁻¹ = A⁻¹ - A⁻¹uvᵀA⁻¹/(1 + vᵀA⁻¹u)",
    cited=("matrix determinant lemma", "Sylvester", "Sherman-Morrison"),
    let=_SQUARE + "; U: matrix(d, k); V: matrix(k, d)",
    tight="always: these are identities",
)
DETERMINANT_LEMMA = RANK_ONE.states("det(A + u*v.T) == det(A) * (1 + trace(inverse(A)*u*v.T))", "invertible(A)")
_FACTOR = "(1 + trace(inverse(A)*u*v.T))"
SHERMAN_MORRISON = RANK_ONE.states(
    f"inverse(A + u*v.T) == inverse(A) - inverse(A)*u*v.T*inverse(A)/{_FACTOR}",
    "invertible(A)",
    f"{_FACTOR} != 0",
    unrefuted={"invertible(A)": "the last hypothesis is defined only then"},
)
SYLVESTER = RANK_ONE.states("det(identity(d) + U*V) == det(identity(k) + V*U)")

DETERMINANT_BOUND = SUBJECT.lemma(
    "determinant-bound",
    "the trace-determinant inequality",
    "among positive semidefinite matrices the determinant is increasing, and at most (tr A/d)ᵈ",
    cited=("AM-GM", "trace-determinant inequality"),
    let=_SQUARE,
    tight="at the identity",
)
DETERMINANT_GROWS = DETERMINANT_BOUND.states("det(A) <= det(B)", "preceq(0, A)", "preceq(A, B)")
DETERMINANT_BOUND.states("det(A) + det(B) <= det(A + B)", "preceq(0, A)", "preceq(0, B)", on="det(A + B); det(A)")
DETERMINANT_BOUND.states("d**2 <= trace(A)*trace(inverse(A))", "prec(0, A)", on="trace(inverse(A)); trace(A)")
DETERMINANT_BOUND.states("1 + trace(A) <= det(B + A)", "B == identity(d)", "preceq(0, A)", on="det(B + A); trace(A)")
DETERMINANT_BY_TRACE = DETERMINANT_BOUND.states("det(A) <= (trace(A)/d)**d", "preceq(0, A)")
LOG_DETERMINANT = DETERMINANT_BOUND.states(
    "log(det(A)) <= d*log(trace(A)/d) and log(det(A)) <= trace(A) - d", "prec(0, A)"
)
