"""Expectations and tails. In a form with E or P, only the letters that are declared random may be."""

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("Expectation and concentration")

_TAILS = (">=", ">")

JENSEN = SUBJECT.lemma(
    "jensen-expectation",
    "Jensen's inequality",
    "a convex function of a mean is at most the mean of the function",
    cited=("Jensen", "convexity", "concavity", "triangle inequality"),
    let="f: function(array(d)); X: random(array(d)); Y: random(real); I: indices; Z: random(family(array(d)))",
    tight="where the variable is constant, or the function affine",
)
CONVEX_OF_MEAN = JENSEN.states("f(E(X)) <= E(f(X))", "convex(f)", "X in domain(f)")
CONCAVE_OF_MEAN = JENSEN.states("f(E(X)) >= E(f(X))", "concave(f)", "X in domain(f)")
LOG_OF_MEAN = JENSEN.states("E(Y) <= log(E(exp(Y)))")
MEAN_SIZE_OF_SUM = JENSEN.states("E(norm(sum(Z(i) for i in I))) <= sum(E(norm(Z(i))) for i in I)", "finite(I)")

CAUCHY_SCHWARZ = SUBJECT.lemma(
    "cauchy-schwarz-expectation",
    "the Cauchy-Schwarz inequality",
    "E[XY]² is at most E[X²] E[Y²], and so for covariances",
    cited=("Cauchy-Schwarz", "Minkowski", "Jensen", "variance"),
    let="X, Y: random(array(d))",
    tight="where one variable is a fixed multiple of the other",
)
_XX, _YY = "E(squared(X))", "E(squared(Y))"
SQUARE_OF_MEAN = CAUCHY_SCHWARZ.states(f"squared(E(X)) <= {_XX}")
SQUARE_OF_MEAN_SIZE = CAUCHY_SCHWARZ.states(f"E(length(X))**2 <= {_XX}")
MEAN_PRODUCT = CAUCHY_SCHWARZ.states(f"E(inner(X, Y))**2 <= {_XX} * {_YY}")
MEAN_SIZE_OF_PRODUCT = CAUCHY_SCHWARZ.states(f"E(abs(inner(X, Y)))**2 <= {_XX} * {_YY}")
COVARIANCE = CAUCHY_SCHWARZ.states(
    f"(E(inner(X, Y)) - inner(E(X), E(Y)))**2 <= ({_XX} - squared(E(X))) * ({_YY} - squared(E(Y)))"
)
MINKOWSKI = CAUCHY_SCHWARZ.states(f"sqrt(E(squared(X + Y))) <= sqrt({_XX}) + sqrt({_YY})")

EXCHANGE = SUBJECT.lemma(
    "optimum-of-mean",
    "exchanging an optimum and a mean",
    "the best mean is at most the mean of the best, so sup E ≤ E sup and E min ≤ min E",
    cited=("Jensen",),
    let="I: indices; X: random(family(real))",
    tight="where one choice is best for every outcome",
)
BEST_MEAN = EXCHANGE.states("sup(E(X(i)) for i in I) <= E(sup(X(i) for i in I))")

UNION_BOUND = SUBJECT.lemma(
    "union-bound",
    "the union bound",
    "a union is at most as likely as its parts together",
    cited=("union bound", "Boole"),
    let="I: indices; A: random(family(event)); X: random(family(real))",
    tight="where the events are disjoint",
)
CHANCE_OF_UNION = UNION_BOUND.states("P(any(A(i) for i in I)) <= sum(P(A(i)) for i in I)", "countable(I)")
INDICATOR_OF_UNION = UNION_BOUND.states(
    "indicator(any(A(i) for i in I)) <= sum(indicator(A(i)) for i in I)", "finite(I)"
)
_SOME = ("finite(I)", "inhabited(I)")
EQUAL_SHARES = UNION_BOUND.states("P(any(A(i) for i in I)) <= p", *_SOME, "all(P(A(i)) <= p/count(I) for i in I)")
ONE_LARGE_TERM = UNION_BOUND.states(
    "P(sum(X(i) for i in I) > t) <= p", *_SOME, "all(P(X(i) > t/count(I)) <= p/count(I) for i in I)"
)

MARKOV = SUBJECT.lemma(
    "markov",
    "Markov's inequality",
    "a tail is at most the mean of a function that is at least 1 there and nowhere negative",
    cited=("Markov", "Chebyshev", "Chernoff"),
    let="X: random(real); A: random(event)",
    tight="where the function is 1 on the tail and 0 off it",
)
TAIL_BY_MEAN = {r: MARKOV.states(f"t*P(X {r} t) <= E(X)", "X >= 0") for r in _TAILS}
TAIL_BY_SQUARE = {r: MARKOV.states(f"t**2 * P(X {r} t) <= E(X**2)", "t >= 0") for r in _TAILS}
NO_TAIL = MARKOV.states("E(X) > 0 or P(X > t) <= 0", "X >= 0", "t >= 0")
NO_TAIL_BY_SQUARE = MARKOV.states("E(X**2) > 0 or P(X > t) <= 0", "t >= 0")
TAIL_BY_EXPONENTIAL = {r: MARKOV.states(f"P(X {r} t) <= exp(-s*t) * E(exp(s*X))", "s >= 0") for r in _TAILS}
CHANCE_BY_MEAN = MARKOV.states("t*P(A) <= E(X)", "t*indicator(A) <= X")

HOEFFDING = SUBJECT.lemma(
    "hoeffding",
    "Hoeffding's inequality",
    "a sum of independent bounded or normal terms is sub-Gaussian",
    cited=("Hoeffding", "Hoeffding's lemma", "Azuma", "Chernoff", "sub-Gaussian"),
    let="X: random(real)",
    tight="the bound on E exp X, for a normal variable",
)
_PROXY = "subgaussian(X, v)"
ONE_TAIL = {
    r: HOEFFDING.states(f"P(X {r} t) <= exp(-(t - E(X))**2/(2*v))", _PROXY, "v > 0", "t >= E(X)") for r in _TAILS
}
TWO_TAILS = {
    r: HOEFFDING.states(
        f"P(abs(X) {r} t) <= exp(-(t - E(X))**2/(2*v)) + exp(-(t + E(X))**2/(2*v))",
        *(_PROXY, "v > 0", "t >= E(X)", "t >= -E(X)"),
    )
    for r in _TAILS
}
TAIL_FROM_MEAN = {
    r: HOEFFDING.states(f"P(X {r} t) <= exp(-(t - m)**2/(2*v))", _PROXY, "v > 0", "t >= m", "E(X) <= m") for r in _TAILS
}
CENTRED_TAILS = {
    r: HOEFFDING.states(f"P(abs(X) {r} t) <= 2*exp(-t**2/(2*v))", _PROXY, "v > 0", "t >= 0", "E(X) == 0")
    for r in _TAILS
}
_BEYOND = {">=": ">", ">": ">="}  # a variable that is constant is never above its mean, but always at it
_OF_LOGARITHM = {"p > 0": "otherwise the logarithm in the last hypothesis is undefined"}
LEVEL_OF_TAIL = {
    r: HOEFFDING.states(
        f"P(X {r} t) <= p",
        *(_PROXY, "p > 0", f"t {_BEYOND[r]} E(X)", "(t - E(X))**2 >= 2*v*log(1/p)"),
        unrefuted=_OF_LOGARITHM,
    )
    for r in _TAILS
}
LEVEL_OF_TAILS = {
    r: HOEFFDING.states(
        f"P(abs(X) {r} t) <= p",
        *(_PROXY, "p > 0", f"t {_BEYOND[r]} 0", "E(X) == 0", "t**2 >= 2*v*log(2/p)"),
        unrefuted=_OF_LOGARITHM,
    )
    for r in _TAILS
}
GENERATING_FUNCTION = HOEFFDING.states("E(exp(X)) <= exp(E(X) + v/2) and log(E(exp(X))) <= E(X) + v/2", _PROXY)
_EXPONENT = "E(s*X) + (s*(b - a))**2/8"
HOEFFDING_LEMMA = HOEFFDING.states(
    f"E(exp(s*X)) <= exp({_EXPONENT}) and log(E(exp(s*X))) <= {_EXPONENT}", "a <= X", "X <= b"
)

MAXIMAL = SUBJECT.lemma(
    "maximal-inequality",
    "the maximal inequality",
    "the largest of n centred variables with variance proxy v has a mean of at most √(2 v log n)",
    cited=("maximal inequality", "Massart", "sub-Gaussian"),
    let="I: indices; X: random(family(real))",
    tight="for many independent normal variables",
)
_CENTRED = ("finite(I)", "inhabited(I)", "all_subgaussian(X, v)", "all(E(X(i)) == 0 for i in I)")
MEAN_OF_LARGEST = MAXIMAL.states("E(sup(X(i) for i in I)) <= sqrt(2*v*log(count(I)))", *_CENTRED)
MEAN_OF_LARGEST_SIZE = MAXIMAL.states("E(sup(abs(X(i)) for i in I)) <= sqrt(2*v*log(2*count(I)))", *_CENTRED)
