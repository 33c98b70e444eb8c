"""The identities and the signs of named functions."""

from math import comb

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("Functions")
_SIGNS = (">", ">=", "<", "<=")
_WITHIN_ONE = ("x >= -1", "x <= 1")

HYPERBOLIC = SUBJECT.law("hyperbolic-functions", "sinh, cosh and tanh are made of exponentials")
AS_EXPONENTIALS = {
    "sinh": HYPERBOLIC.states("sinh(x) == (exp(x) - exp(-x))/2"),
    "cosh": HYPERBOLIC.states("cosh(x) == (exp(x) + exp(-x))/2"),
    "tanh": HYPERBOLIC.states("tanh(x) == (exp(x) - exp(-x))/(exp(x) + exp(-x))"),
}

CIRCULAR = SUBJECT.law(
    "circular-functions", "the addition formulas, and the values and signs of sin and cos", "n: integer"
)
OF_A_SUM = {
    "sin": CIRCULAR.states("sin(x + y) == sin(x)*cos(y) + cos(x)*sin(y)"),
    "cos": CIRCULAR.states("cos(x + y) == cos(x)*cos(y) - sin(x)*sin(y)"),
}
OF_THE_OPPOSITE = {"sin": CIRCULAR.states("sin(-x) == -sin(x)"), "cos": CIRCULAR.states("cos(-x) == cos(x)")}


def _de_moivre(times: int, first: int) -> str:
    terms = (f"{(-1) ** (k // 2) * comb(times, k)}*sin(x)**{k}*cos(x)**{times - k}" for k in range(first, times + 1, 2))
    return " + ".join(terms)


OF_A_MULTIPLE = {
    (f, times): CIRCULAR.states(f"{f}({times}*x) == {_de_moivre(times, first)}")
    for f, first in (("sin", 1), ("cos", 0))
    for times in range(2, 9)
}
# By the angle, in twelfths of π.
_SINES = {0: "0", 2: "1/2", 3: "sqrt(2)/2", 4: "sqrt(3)/2", 6: "1"}
_VALUES = {("sin", k): value for own, value in _SINES.items() for k in (own, 12 - own)}
_VALUES |= {("cos", 6 + side * own): f"{-side}*{value}" for own, value in _SINES.items() for side in (1, -1)}
AT_AN_ANGLE = {
    (f, k): CIRCULAR.states(f"{f}(pi*n + {k}*pi/12) == (-1)**n * ({value})")
    for (f, k), value in _VALUES.items()
    if k < 12
}
WHOLE_TURNS = CIRCULAR.states("cos(2*pi*n) == 1")
WITHIN_ONE = {f: CIRCULAR.states(f"-1 <= {f}(x) <= 1") for f in ("sin", "cos")}
# By the function and its sign.
HALF_TURN = {
    (f, r): CIRCULAR.states(f"{f}(x) {r} 0", f"{angle} >{r[1:]} ({start})*pi", f"{angle} <{r[1:]} ({start} + 1)*pi")
    for f, angle in (("sin", "x"), ("cos", "x + pi/2"))
    for r, start in zip(_SIGNS, ("2*n", "2*n", "2*n + 1", "2*n + 1"), strict=True)
}

INVERSES = SUBJECT.law("inverse-circular-functions", "the values, ranges and signs of arcsin, arccos and arctan")
UNDONE = {
    (f, g): INVERSES.states(f"{f}({g}(x)) == {value}", *(() if g == "arctan" else _WITHIN_ONE))
    for f, g, value in (
        ("sin", "arcsin", "x"),
        ("cos", "arccos", "x"),
        ("sin", "arccos", "sqrt(1 - x**2)"),
        ("cos", "arcsin", "sqrt(1 - x**2)"),
        ("sin", "arctan", "x/sqrt(1 + x**2)"),
        ("cos", "arctan", "1/sqrt(1 + x**2)"),
    )
}
COMPLEMENT = INVERSES.states("arccos(x) == pi/2 - arcsin(x)", *_WITHIN_ONE)
SIMPLE_ANGLES = {
    "arcsin": [INVERSES.states(f"arcsin({value}) == {k}*pi/12") for k, value in _SINES.items()],
    "arctan": [INVERSES.states(f"arctan(({_SINES[k]})/({_SINES[6 - k]})) == {k}*pi/12") for k in _SINES if k < 6],
}
_INSIDE = {"arcsin": _WITHIN_ONE, "arctan": ()}
ODD = {f: INVERSES.states(f"{f}(-x) == -{f}(x)", *given) for f, given in _INSIDE.items()}
INVERSE_RANGE = {
    "arcsin": INVERSES.states("-pi/2 <= arcsin(x) <= pi/2", *_WITHIN_ONE),
    "arctan": INVERSES.states("-pi/2 < arctan(x) < pi/2"),
}
INVERSE_SIGNS = {
    "arcsin": {r: INVERSES.states(f"arcsin(x) {r} 0", f"x {r} 0", _WITHIN_ONE[">" in r]) for r in _SIGNS},
    "arctan": {r: INVERSES.states(f"arctan(x) {r} 0", f"x {r} 0") for r in _SIGNS},
}

SPECIAL = SUBJECT.law("special-functions", "the values of Γ and erf, and Euler's integrals", "n: integer")
GAMMA_OF_A_COUNT = SPECIAL.states("gamma(n) == factorial(n - 1)", "n > 0")
GAMMA_OF_A_HALF = SPECIAL.states("gamma(1/2) == sqrt(pi)")
GAMMA_DOWNWARDS = SPECIAL.states("gamma(x) == (x - 1)*gamma(x - 1)", "x > 1")
GAMMA_UPWARDS = SPECIAL.states("gamma(x) == gamma(x + 1)/x", "x > 0")
GAMMA_IS_POSITIVE = SPECIAL.states("gamma(x) > 0", "x > 0")
GAMMA_INTEGRAL = SPECIAL.states(
    "integral(c*x**(s - 1)*exp(-t*x) for x in between(0, infinity)) == c*gamma(s)/t**s", "s > 0", "t > 0"
)
BETA_INTEGRAL = SPECIAL.states(
    "integral(c*x**(s - 1)*(1 - x)**(t - 1) for x in between(0, 1)) == c*gamma(s)*gamma(t)/gamma(s + t)",
    "s > 0",
    "t > 0",
)
ERF_OF_ZERO = SPECIAL.states("erf(0) == 0")
ODD["erf"] = SPECIAL.states("erf(-x) == -erf(x)")
ERF_RANGE = SPECIAL.states("-1 < erf(x) < 1")

COUNTS = SUBJECT.law("factorials", "factorials and binomial coefficients as products", "m, n, k: integer")
_BETWEEN = "product(i for i in range(k + 1, n))"
FROM_A_SMALLER = COUNTS.states(f"factorial(n) == factorial(k)*{_BETWEEN}", "k >= 0", "k <= n")
FROM_A_LARGER = COUNTS.states(f"factorial(k) == factorial(n)/{_BETWEEN}", "k >= 0", "k <= n")
AT_LEAST_ONE = COUNTS.states("factorial(n) >= 1 and factorial(n) >= n and (not n <= 1 or factorial(n) == 1)", "n >= 0")
CONSECUTIVE = {
    slope: COUNTS.states(
        f"product({term} for i in range(m, n)) == factorial({high})/factorial({low} - 1)", f"{low} >= 1", "m <= n + 1"
    )
    for slope, term, low, high in ((1, "k + i", "k + m", "k + n"), (-1, "k - i", "k - n", "k - m"))
}
NONE_BELOW_ZERO = COUNTS.states("binomial(x, k) == 0", "k < 0")
FALLING = COUNTS.states("binomial(x, k) == product(x - i for i in range(0, k - 1))/factorial(k)", "k >= 0")
NONE_ABOVE = COUNTS.states("binomial(n, k) == 0", "n >= 0", "k > n")
BY_FACTORIALS = COUNTS.states("binomial(n, k) == factorial(n)/(factorial(k)*factorial(n - k))", "k >= 0", "k <= n")
BINOMIAL_SIGN = COUNTS.states("binomial(n, k) >= 0", "n >= 0")

WHOLE_PARTS = SUBJECT.law("whole-parts", "⌊x⌋ and ⌈x⌉ are the integers next to x", "n: integer")
ROUNDED = {
    "floor": WHOLE_PARTS.states("floor(x) == n", "n <= x", "x < n + 1"),
    "ceil": WHOLE_PARTS.states("ceil(x) == n", "n - 1 < x", "x <= n"),
}
WHOLE_PART_OUT = {f: WHOLE_PARTS.states(f"{f}(n + x) == n + {f}(x)") for f in ROUNDED}
ROUNDED_ONCE = {f: WHOLE_PARTS.states(f"{f}({f}(x)/n) == {f}(x/n)", "n > 0") for f in ROUNDED}
NEXT_TO = {
    "floor": WHOLE_PARTS.states("floor(x) <= x and x < floor(x) + 1"),
    "ceil": WHOLE_PARTS.states("x <= ceil(x) and ceil(x) < x + 1"),
}
AT_LEAST = {
    "floor": WHOLE_PARTS.states("floor(x) >= n", "x >= n"),
    "ceil": WHOLE_PARTS.states("ceil(x) >= n", "x > n - 1"),
}

POWERS = SUBJECT.law("signs-of-powers", "a power lies on the same side of 0 and of 1 as its base", "m, n: integer")
POWER_BOUNDS = POWERS.states(
    "(not (x >= 0 and p >= 0) or x**p >= 0) and (not x > 0 or x**p > 0) and (not (x != 0 and whole(p)) or x**p != 0)"
    " and (not (x >= 1 and p >= 0) or x**p >= 1)"
    " and (not (x <= 1 and x >= -1 and p >= 0 and (whole(p) or x >= 0)) or -1 <= x**p <= 1)"
    " and (not p == 0 or x**p == 1) and (not (x == 0 and p > 0) or x**p == 0)"
)
RATIONAL_POWER = POWERS.states("not x >= 0 or (x**(m/n))**n == x**m", "m > 0", "n > 0")
ODD_ROOTS = {degree: POWERS.states(f"root(x, {degree})**{degree} == x") for degree in (3, 5, 7)}
