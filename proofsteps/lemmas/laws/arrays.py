"""Vectors and matrices: entries, definiteness, determinants and eigenvalues."""

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("Arrays")
_LET = "A, B: matrix(d, d); u, v: vector(d); X: matrix(d, k); Y: matrix(k, d); i, j: integer"
_ORDERS = {">": "prec(0, A)", ">=": "preceq(0, A)"}

ENTRIES = SUBJECT.law("entries", "inner products, norms and traces, entry by entry", _LET)
_EACH = "for k in range(1, d)"
BY_ENTRIES = {
    "inner": ENTRIES.states(f"inner(u, v) == sum(entry(u, k)*entry(v, k) {_EACH})"),
    "trace": ENTRIES.states(f"trace(A) == sum(entry(A, k, k) {_EACH})"),
    "norm": ENTRIES.states(f"norm(u) == sqrt(sum(entry(u, k)*entry(u, k) {_EACH}))"),
    "pnorm": ENTRIES.states(f"pnorm(u, p) == sum(abs(entry(u, k))**p {_EACH})**(1/p)", "p >= 1"),
}
LARGEST_ENTRY = ENTRIES.states(f"pnorm(u, infinity) == max(abs(entry(u, k)) {_EACH})")
NO_LENGTH = ENTRIES.states("u == 0", "inner(u, u) <= 0")

DEFINITE = SUBJECT.law("definite-matrices", "the signs that a definite matrix gives", _LET)
POSITIVE_FORMS = DEFINITE.states("inner(u, A*u) < inner(u, B*u)", "prec(A, B)", "0 < inner(u, u)")
DIAGONAL = [DEFINITE.states(f"entry(A, i, i) {r} 0", order, "i in range(1, d)") for r, order in _ORDERS.items()]
OFF_THE_DIAGONAL = DEFINITE.states(
    "entry(A, i, j)**2 <= entry(A, i, i)*entry(A, j, j)", "preceq(0, A)", "i in range(1, d)", "j in range(1, d)"
)
DETERMINANT_SIGNS = [
    DEFINITE.states("det(A) > 0", "prec(0, A)"),
    DEFINITE.states("det(A) != 0", "prec(A, 0)"),
    DEFINITE.states("det(A) >= 0", "preceq(0, A)"),
]

PRODUCTS = SUBJECT.law("products-of-matrices", "what a product keeps: determinants, equations and norms", _LET)
DETERMINANTS = PRODUCTS.states("det(A*B) == det(A)*det(B)")
CANCELLED_ON_THE_LEFT = PRODUCTS.states("X == 0", "invertible(A)", "A*X == 0")
CANCELLED_ON_THE_RIGHT = PRODUCTS.states("Y == 0", "invertible(A)", "Y*A == 0")
ROTATION = PRODUCTS.states("norm(A) == 1", "orthogonal(A)")
ROTATED_AFTER = PRODUCTS.states("norm(A*X) == norm(X)", "orthogonal(A)")
ROTATED_BEFORE = PRODUCTS.states("norm(Y*A) == norm(Y)", "orthogonal(A)")

SPECTRA = SUBJECT.law("extreme-eigenvalues", "how the least and the greatest eigenvalue move with the matrix", _LET)
_OTHER_END = {"eigenvalue_min": "eigenvalue_max", "eigenvalue_max": "eigenvalue_min"}
SHIFTED = {f: SPECTRA.states(f"{f}(A + c*identity(d)) == c + {f}(A)", "symmetric(A)") for f in _OTHER_END}
OF_THE_IDENTITY = {f: SPECTRA.states(f"{f}(A) == c", "A == c*identity(d)") for f in _OTHER_END}
SCALED = {
    f: [SPECTRA.states(f"{f}(c*A) == c*{end}(A)", "symmetric(A)", sign) for end, sign in ((f, "c >= 0"), (g, "c <= 0"))]
    for f, g in _OTHER_END.items()
}
INVERTED = {f: SPECTRA.states(f"{f}(inverse(A)) == 1/{g}(A)", "prec(0, A)") for f, g in _OTHER_END.items()}
ENDS_IN_ORDER = SPECTRA.states("eigenvalue_min(A) <= eigenvalue_max(A)", "symmetric(A)")
END_SIGNS = {f: [SPECTRA.states(f"{f}(A) {r} 0", order) for r, order in _ORDERS.items()] for f in _OTHER_END}
