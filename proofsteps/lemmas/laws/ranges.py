"""Sums and products over ranges of integers, and induction."""

from proofsteps.lemmas.entry import Subject
from proofsteps.lemmas.laws.order import SIGNS

SUBJECT = Subject("Ranges")

RANGES = SUBJECT.law(
    "ranges",
    "a range may be split, shifted and reversed, and two may change places",
    "m, n, k, p: integer; x: sequence(array(d)); a: sequence(real); y: sequence(sequence(array(d)));"
    "I, J: indices; z: family(family(array(d)))",
)
# By the binder: the letter for its terms, and what joins two of them.
_KINDS = {"sum": ("x", "+"), "product": ("a", "*")}


def _over(kind: str, ends: str, index: str = "i") -> str:
    return f"{kind}({_KINDS[kind][0]}({index}) for i in range({ends}))"


SPLIT = {
    f: RANGES.states(f"{_over(f, 'm, n')} == {_over(f, 'm, k')} {sign} {_over(f, 'k + 1, n')}", "m - 1 <= k", "k <= n")
    for f, (_, sign) in _KINDS.items()
}
SHIFT = {f: RANGES.states(f"{_over(f, 'm, n')} == {_over(f, 'm - k, n - k', 'i + k')}") for f in _KINDS}
REVERSE = {f: RANGES.states(f"{_over(f, 'm, n')} == {_over(f, 'k - n, k - m', 'k - i')}") for f in _KINDS}
FEWER_TERMS = RANGES.states(
    "sum(a(i) for i in range(m, n)) <= sum(a(i) for i in range(p, k))",
    "p <= m",
    "n <= k",
    "all(a(i) >= 0 for i in range(p, k))",
)
RECTANGLE = RANGES.states(
    "sum(sum(z(i, j) for j in J) for i in I) == sum(sum(z(i, j) for i in I) for j in J)", "finite(I)", "finite(J)"
)
UP_TO_THE_INDEX = RANGES.states(
    "sum(sum(y(i, j) for j in range(p, i + k)) for i in range(m, n))"
    "== sum(sum(y(i, j) for i in range(max(m, j - k), n)) for j in range(p, n + k))"
)
FROM_THE_INDEX = RANGES.states(
    "sum(sum(y(i, j) for j in range(i + k, p)) for i in range(m, n))"
    "== sum(sum(y(i, j) for i in range(m, min(n, j - k))) for j in range(m + k, p))"
)

SQUARES = SUBJECT.law(
    "symmetric-terms",
    "a symmetric term has half of its sum off the diagonal on either side",
    "m, n: integer; c: sequence(sequence(real))",
)
_OFF = "sum(sum(c(i, j) for j in range(m, n)) - c(i, i) for i in range(m, n))"
_SYMMETRIC = (f"real({_OFF})", "all(all(c(i, j) == c(j, i) for j in range(m, n)) for i in range(m, n))")
# By whether j lies above i, and how many empty rows are left out.
HALF = {
    (is_above, empty): SQUARES.states(
        f"sum(sum(c(i, j) for j in range({js})) for i in range({rows})) == {_OFF}/2", *_SYMMETRIC
    )
    for empty in (0, 1)
    for is_above, js, rows in ((True, "i + 1, n", f"m, n - {empty}"), (False, "m, i - 1", f"m + {empty}, n"))
}

CLOSED = SUBJECT.law("closed-sums", "the geometric and the binomial sum", "m, n: integer; a: sequence(real)")
GEOMETRIC = CLOSED.states(
    "(r - 1)*sum(a(i) for i in range(m, n)) == a(n + 1) - a(m)",
    *("m <= n + 1", "all(a(i + 1) == r*a(i) for i in range(m, n))"),
)
GEOMETRIC_VALUE = CLOSED.states(
    "sum(a(i) for i in range(m, n)) == (a(n + 1) - a(m))/(r - 1)",
    *("m <= n + 1", "r - 1 != 0", "all(a(i + 1) == r*a(i) for i in range(m, n))"),
)
_BINOMIAL = "sum({}*binomial(n, k)*x**k*y**(n - k) for k in range(0, n))"
BINOMIAL = [
    CLOSED.states(f"{_BINOMIAL.format(weight)} == {value}", "n >= 0", *given)
    for weight, value, given in (
        ("1", "(x + y)**n", ()),
        ("k", "n*x*(x + y)**(n - 1)", ("x + y != 0 or n >= 1",)),
        ("k**2", "n*(n - 1)*x**2*(x + y)**(n - 2) + n*x*(x + y)**(n - 1)", ("x + y != 0 or n >= 2",)),
    )
]

STAGES = SUBJECT.law(
    "induction-on-a-range",
    "what holds at the start, and is kept, holds at the end",
    "m, n: integer; a: sequence(real); x: sequence(array(d))",
)
INDUCTION = {
    r: STAGES.states(
        f"{a}(n) {s} 0",
        "m <= n",
        f"{a}(m) {s} 0",
        f"all(not {a}(i - 1) {s} 0 or {a}(i) {s} 0 for i in range(m + 1, n))",
    )
    for (r, s), a in zip(SIGNS.items(), "aax", strict=True)
}


ZERO_APART = {
    r: STAGES.states(f"a(n) {r} 0", "n >= 0", f"a(0) {r} 0", f"all(a(i) {r} 0 for i in range(1, n))")
    for r in ("<=", "<")
}
