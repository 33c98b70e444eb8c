"""Exponentials, logarithms, powers, and the circular and hyperbolic functions."""

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("Elementary functions")

TANGENT = SUBJECT.lemma(
    "tangent-line",
    "the tangent bound",
    "exp lies above its tangents and log below, so 1 + x ≤ exp x and log x ≤ x - 1",
    cited=(
        "tangent",
        "concavity of log",
        "convexity of exp",
        "concavity of the logarithm",
        "convexity of the exponential",
    ),
    tight="where the tangent touches",
)
EXP_ABOVE_LINE = TANGENT.states("exp(x) >= 1 + x")
EXP_STRICTLY_ABOVE_LINE = TANGENT.states("exp(x) > 1 + x", "x != 0")
EXP_ABOVE_TANGENT = TANGENT.states("exp(x) >= exp(a) * (1 + x - a)")
LOG_BETWEEN = TANGENT.states("log(x) <= x - 1 and log(x) >= 1 - 1/x", "x > 0")
LOG_STRICTLY_BELOW_LINE = TANGENT.states("log(x) < x - 1", "x > 0", "x != 1")
LOG_BELOW_TANGENT = TANGENT.states("log(x) - log(a) <= x/a - 1", "x > 0", "a > 0")

INCREASING = SUBJECT.lemma(
    "exp-increasing",
    "monotonicity",
    "the exponential and the logarithm are increasing",
    cited=("monotonicity", "increasing"),
    tight="where the arguments are equal",
    is_routine=True,
)
_SAME_ORDER = "(x < y and {0}(x) < {0}(y)) or (x == y and {0}(x) == {0}(y)) or (x > y and {0}(x) > {0}(y))"
EXP_KEEPS_ORDER = INCREASING.states(_SAME_ORDER.format("exp"))
LOG_KEEPS_ORDER = INCREASING.states(_SAME_ORDER.format("log"), "x > 0", "y > 0")

BERNOULLI = SUBJECT.lemma(
    "bernoulli-inequality",
    "Bernoulli's inequality",
    "(1 + x)ⁿ ≥ 1 + nx for x ≥ -1, and the other way round for an exponent between 0 and 1",
    cited=("Bernoulli's inequality",),
    tight="at base 1, and for the exponents 0 and 1",
)
WHOLE_POWER_ABOVE_LINE = BERNOULLI.states("x**n >= 1 + n*(x - 1)", "whole(n)", "n >= 0", "x >= 0")
POWER_ABOVE_LINE = BERNOULLI.states("x**p >= 1 + p*(x - 1)", "x >= 0", "p >= 1 or p == 0")
ROOT_BELOW_LINE = BERNOULLI.states("x**p <= 1 + p*(x - 1)", "x >= 0", "p >= 0", "p <= 1")

POWER_OF_SUM = SUBJECT.lemma(
    "power-of-sum",
    "the power of a sum",
    "(a + b)ᵖ lies between aᵖ + bᵖ and 2ᵖ⁻¹ (aᵖ + bᵖ)",
    cited=("subadditivity", "convexity", "concavity"),
    tight="on one side where a = b, and on the other where ab = 0",
)
HIGH_POWER_OF_SUM = POWER_OF_SUM.states(
    "a**p + b**p <= (a + b)**p <= 2**(p - 1) * (a**p + b**p)", "a >= 0", "b >= 0", "p >= 1"
)
LOW_POWER_OF_SUM = POWER_OF_SUM.states(
    "2**(p - 1) * (a**p + b**p) <= (a + b)**p <= a**p + b**p", "a >= 0", "b >= 0", "p > 0", "p <= 1"
)

ABSOLUTE = SUBJECT.lemma(
    "absolute-value",
    "the absolute value",
    "|x| is the larger of x and -x, so |x + y| ≤ |x| + |y|",
    cited=("triangle inequality", "absolute value"),
    tight="where all the terms have one sign",
    is_routine=True,
)
ABSOLUTE.states("abs(x) >= x and abs(x) >= -x", on="abs(x)")

ROUNDING = SUBJECT.lemma(
    "rounding",
    "rounding",
    "⌊x⌋ and ⌈x⌉ are the integers next to x",
    cited=("floor", "ceiling", "rounding"),
    tight="between two integers",
    is_routine=True,
)
ROUNDING.states("floor(x) <= floor(y)", "x <= y", on="floor(x); floor(y)")
ROUNDING.states("ceil(x) <= ceil(y)", "x <= y", on="ceil(x); ceil(y)")

CIRCULAR = SUBJECT.lemma(
    "trigonometric-bounds",
    "the bounds on sine and cosine",
    "their ranges and signs, their first Taylor bounds, and that their slopes are at most 1",
    tight="at 0, and for the chord also at π/2",
)
COSINE_ABOVE_PARABOLA = CIRCULAR.states("cos(x) >= 1 - x**2/2")
SINE_RIGHT_OF_ZERO = CIRCULAR.states("-x <= sin(x) <= x", "x >= 0")
SINE_LEFT_OF_ZERO = CIRCULAR.states("x <= sin(x) <= -x", "x <= 0")
SINE_ABOVE_CHORD = CIRCULAR.states("pi*sin(x) >= 2*x", "x >= 0", "x <= pi/2")
TAYLOR_REMAINDERS = CIRCULAR.states("abs(sin(x) - x) <= abs(x)**3/6 and cos(x) <= 1 - x**2/2 + x**4/24")
CIRCULAR.states("abs(sin(x) - sin(y)) <= abs(x - y)", on="abs(sin(x) - sin(y))")
CIRCULAR.states("abs(cos(x) - cos(y)) <= abs(x - y)", on="abs(cos(x) - cos(y))")

INVERSES = SUBJECT.lemma(
    "inverse-trigonometric",
    "the inverse circular functions",
    "arcsin, arccos and arctan undo their functions, and arcsin lies between its tangent and its chord",
    tight="at 0, and for the chord also at 1",
    is_routine=True,
)
INVERSES.states("x <= arcsin(x) <= pi/2 * x", "x >= 0", "x <= 1", on="arcsin(x)")

COSH = SUBJECT.lemma(
    "cosh-bound",
    "the bound on cosh",
    "cosh x is at most exp(x²/2)",
    cited=("cosh", "Hoeffding's lemma", "Taylor series"),
    let="I: indices; a: family(real)",
    tight="at 0",
)
COSH_BELOW_BELL = COSH.states("cosh(x) <= exp(x**2/2) and log(cosh(x)) <= x**2/2")
PRODUCT_OF_COSH = COSH.states("product(cosh(a(i)) for i in I) <= exp(sum(a(i)**2/2 for i in I))", "finite(I)")

ERROR_FUNCTION = SUBJECT.lemma(
    "error-function",
    "the Gaussian tail",
    "erf is odd, and its tail is at most exp(-x²)",
    cited=("Gaussian tail", "Mills"),
    tight="the first at 0, the second as x grows",
)
ERROR_FUNCTION.states("1 - erf(x) <= exp(-x**2) and sqrt(pi) * x * (1 - erf(x)) <= exp(-x**2)", "x >= 0", on="erf(x)")
ERROR_FUNCTION.states(
    "1 + erf(x) <= exp(-x**2) and -(sqrt(pi) * x * (1 + erf(x))) <= exp(-x**2)", "x <= 0", on="erf(x)"
)
