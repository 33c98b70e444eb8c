"""Order: what keeps an inequality, from products and powers to sums, optima and means."""

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("Order")
_ORDERS = ("<=", "<")
# Each relation of a goal, as an entry writes it.
SIGNS = {"<=": "<=", "<": "<", "=": "=="}

NUMBERS = SUBJECT.law(
    "order-of-numbers", "numbers compare as their squares and their logarithms do", "I: indices; a, p: family(real)"
)
BOTH_WAYS = NUMBERS.states("x == y", "x <= y", "y <= x")
BY_SQUARES = {r: NUMBERS.states(f"x {r} y", "y >= 0", f"x**2 {r} y**2") for r in _ORDERS}
BY_SQUARES["="] = NUMBERS.states("x == y", "x >= 0", "y >= 0", "x**2 == y**2")
_NEEDED = dict.fromkeys(("x > 0", "y > 0"), "the last hypothesis is defined only then")
BY_LOGARITHMS = {
    r: NUMBERS.states(f"x {s} y", "x > 0", "y > 0", f"log(x) {s} log(y)", unrefuted=_NEEDED) for r, s in SIGNS.items()
}
LOGARITHMS = {r: NUMBERS.states(f"log(x) {s} log(y)", "x > 0", f"x {s} y") for r, s in SIGNS.items()}
LOG_OF_PRODUCT = NUMBERS.states(
    "log(product(a(i)**p(i) for i in I)) == sum(p(i)*log(a(i)) for i in I)", "finite(I)", "all(a(i) > 0 for i in I)"
)
QUOTIENTS = NUMBERS.states("x/u <= y/v", "x >= 0", "x <= y", "v > 0", "v <= u")

MONOTONE = SUBJECT.law("increasing-functions", "an increasing function keeps an inequality", "f: function(real)")
# What each asks of the smaller and the larger argument.
INSIDE = {"log": ("x > 0",), "sqrt": ("x >= 0",), "arcsin": ("x >= -1", "y <= 1")}
INSIDE |= dict.fromkeys(("exp", "sinh", "tanh", "arctan", "erf"), ())
INCREASING = {
    (f, r): MONOTONE.states(f"{f}(x) {r} {f}(y)", *inside, f"x {r} y") for f, inside in INSIDE.items() for r in _ORDERS
}
INCREASING |= {(f, "<="): MONOTONE.states(f"{f}(x) <= {f}(y)", "x <= y") for f in ("floor", "ceil", "sign")}
FACTORIALS = MONOTONE.states("factorial(x) <= factorial(y)", "whole(x)", "whole(y)", "x >= 0", "x <= y")
DECLARED = {
    way: MONOTONE.states("f(x) <= f(y)", f"{way}(f)", "x in domain(f)", "y in domain(f)", order)
    for way, order in (("increasing", "x <= y"), ("decreasing", "y <= x"))
}
EXTREMES = {
    (f, r): MONOTONE.states(f"{f}(x, u) {r} {f}(y, v)", f"x {r} y", f"u {r} v") for f in ("min", "max") for r in _ORDERS
}

POWERS = SUBJECT.law("order-of-powers", "a power moves with its base, and with its exponent", "n: integer")
_POWER = (("<=", ">="), ("<", ">"))
RISING = {r: POWERS.states(f"x**p {r} y**p", f"p {sign} 0", "x >= 0", f"x {r} y") for r, sign in _POWER}
EVEN = {r: POWERS.states(f"x**(2*n) {r} y**(2*n)", f"n {sign} 0", f"abs(x) {r} y") for r, sign in _POWER}
FALLING = {r: POWERS.states(f"x**p {r} y**p", "p < 0", "y > 0", f"y {r} x") for r in _ORDERS}
LARGE_BASE = POWERS.states("x**p <= x**q", "x >= 1", "p <= q")
SMALL_BASE = POWERS.states("x**p <= x**q", "x >= 0", "x <= 1", "x > 0 or q >= 0", "q <= p")
EVEN_POWER = POWERS.states("x**(2*n) >= 0", "n >= 0")

TERMS = SUBJECT.law(
    "order-of-sums",
    "sums and products compare term by term",
    "I: indices; a, b: family(real); x: family(array(d)); c: family(family(real))",
)
_OFF_THE_DIAGONAL = "sum(sum(c(i, j) for j in I) - c(i, i) for i in I)"
TERMWISE = {
    "<=": TERMS.states("sum(a(i) for i in I) <= 0", "finite(I)", "all(a(i) <= 0 for i in I)"),
    "<": TERMS.states("sum(a(i) for i in I) < 0", "finite(I)", "inhabited(I)", "all(a(i) < 0 for i in I)"),
    "=": TERMS.states("sum(x(i) for i in I) == 0", "finite(I)", "all(x(i) == 0 for i in I)"),
}
FACTORWISE = TERMS.states(
    "product(a(i) for i in I) <= product(b(i) for i in I)",
    *("finite(I)", "all(a(i) >= 0 for i in I)", "all(a(i) <= b(i) for i in I)"),
)
EQUAL_FACTORS = TERMS.states(
    "product(a(i) for i in I) == product(b(i) for i in I)", "finite(I)", "all(a(i) == b(i) for i in I)"
)
PAIRED = {
    r: TERMS.states(
        f"sum(sum(c(i, j) for j in I) for i in I) {SIGNS[r]} 0",
        *("finite(I)", f"all(all(c(i, j) + c(j, i) {SIGNS[r]} 0 for j in I) for i in I)"),
    )
    for r in ("<=", "=")
}
DIAGONAL = TERMS.states(
    f"{_OFF_THE_DIAGONAL} == 0",
    *("finite(I)", f"real({_OFF_THE_DIAGONAL})", "all(all(not i != j or c(i, j) == 0 for j in I) for i in I)"),
)
SQUARE_OF_SUM = TERMS.states("sum(a(i) for i in I)**2 <= count(I) * sum(a(i)**2 for i in I)", "finite(I)")
SIZE_OF_SUM = TERMS.states("norm(sum(x(i) for i in I)) <= sum(norm(x(i)) for i in I)", "finite(I)")

OPTIMA = SUBJECT.law(
    "order-of-optima",
    "an optimum is a bound on the values, and the best one",
    "I: indices; a, b: family(real); k: index; g: function(real)",
)
AT_A_POINT = {f: OPTIMA.states(f"a(k) {r} {f}(a(i) for i in I)", "k in I") for f, r in (("sup", "<="), ("inf", ">="))}
# By the optimum, the relation, and what is known: that there is a member, the sign of c, or that there are few.
EVERYWHERE = {
    (f, r, why): OPTIMA.states(
        f"c*{f}(a(i) for i in I) + t {r} 0",
        *given,
        f"all(c*a(i) + t {r} 0 for i in I)",
        unrefuted=dict.fromkeys(given[:1], "it is needed only for a set that is empty or infinite"),
    )
    for f, outwards, inwards in (("sup", "c > 0", "c <= 0"), ("inf", "c < 0", "c >= 0"))
    for r, why, given in (
        ("<=", "member", ("inhabited(I)",)),
        ("<=", "sign", (outwards,)),
        ("<", "member", (inwards, "inhabited(I)")),
        ("<", "few", ("finite(I)", "inhabited(I)")),
    )
}
SIGN_OF_SUP = {
    r: OPTIMA.states(
        f"sup(a(i) for i in I) {r} 0", *["finite(I)"] * (r == "<"), "inhabited(I)", f"all(a(i) {r} 0 for i in I)"
    )
    for r in (">", ">=", "<", "<=")
}
# By the function, and its sign under the supremum.
THROUGH_SUP = {
    (f, sign): OPTIMA.states(
        f"sup({sign}*{of.format('a(i)')} for i in I) == {sign}*{of.format(f'{best}(a(i) for i in I)')}",
        *("inhabited(I)", *given, *["finite(I)"] * (f == "log" and sign < 0)),
    )
    for f, of, given in (
        ("exp", "exp({})", ()),
        ("log", "log({})", ("all(a(i) > 0 for i in I)",)),
        ("pow", "{}**p", ("p > 0", "all(a(i) >= 0 for i in I)")),
    )
    for sign, best in ((1, "sup"), (-1, "inf"))
}
ATTAINED = {
    r: OPTIMA.states(
        f"g(sup(a(i) for i in I)) {s} 0",
        *("finite(I)", "inhabited(I)"),
        f"all(not all(a(j) <= a(i) for j in I) or g(a(i)) {s} 0 for i in I)",
    )
    for r, s in SIGNS.items()
}

ONE_OF_MANY = {
    f: OPTIMA.states(
        f"g({f}(a(i) for i in I)) <= sum(b(i) for i in I)",
        *("finite(I)", "inhabited(I)", "all(b(i) >= 0 for i in I)", "all(g(a(i)) <= b(i) for i in I)"),
    )
    for f in ("sup", "inf")
}

MEANS = SUBJECT.law(
    "order-of-means", "what holds for every outcome holds on average", "X: random(real); Y: random(array(d))"
)
ON_AVERAGE = {r: MEANS.states(f"E(X) {r} 0", f"X {r} 0") for r in _ORDERS}
ON_AVERAGE["="] = MEANS.states("E(Y) == 0", "Y == 0")
