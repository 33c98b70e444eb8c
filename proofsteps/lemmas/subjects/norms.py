"""Lengths, angles and projections. An array is a number, a vector or a matrix, and its length is the Euclidean one."""

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("Norms and inner products")

NORM_SIGN = SUBJECT.lemma(
    "norm-positive",
    "the sign of a length",
    "a length is not negative, nor is its square",
    cited=("square", "non-negativity"),
    let="u: array(d)",
    tight="at u = 0",
    is_routine=True,
)
SQUARED_LENGTH = NORM_SIGN.states("squared(u) >= 0")

CAUCHY_SCHWARZ = SUBJECT.lemma(
    "cauchy-schwarz",
    "the Cauchy-Schwarz inequality",
    "|⟨u, v⟩| ≤ ‖u‖ ‖v‖",
    cited=("Cauchy-Schwarz", "Cauchy", "Schwarz", "Hölder", "Hoelder", "triangle inequality"),
    let="u, v: array(d)",
    tight="where one is a multiple of the other",
)
INNER_BY_LENGTHS = CAUCHY_SCHWARZ.states("inner(u, v) <= length(u)*length(v) and -inner(u, v) <= length(u)*length(v)")
INNER_BY_SQUARES = CAUCHY_SCHWARZ.states("inner(u, v)**2 <= squared(u) * squared(v)")
CAUCHY_SCHWARZ.states(
    "abs(a*c + b*e) <= sqrt(a**2 + b**2)*sqrt(c**2 + e**2) and abs(a*e - b*c) <= sqrt(a**2 + b**2)*sqrt(c**2 + e**2)"
    " and sqrt((a + c)**2 + (b + e)**2) <= sqrt(a**2 + b**2) + sqrt(c**2 + e**2)"
    " and sqrt((a - c)**2 + (b - e)**2) >= sqrt(a**2 + b**2) - sqrt(c**2 + e**2)",
    on="sqrt(a**2 + b**2); sqrt(c**2 + e**2)",
)

YOUNG = SUBJECT.lemma(
    "young",
    "Young's inequality",
    "2 |⟨u, v⟩| ≤ ‖u‖² + ‖v‖², since ‖u ± v‖² ≥ 0",
    cited=("Young", "AM-GM", "Peter-Paul", "triangle inequality"),
    let="u, v: array(d)",
    tight="where u = ±v",
)
INNER_BY_SUM = YOUNG.states("-2*inner(u, v) <= squared(u) + squared(v) and 2*inner(u, v) <= squared(u) + squared(v)")

TRIANGLE = SUBJECT.lemma(
    "triangle",
    "the triangle inequality",
    "‖u + v‖ ≤ ‖u‖ + ‖v‖, for any norm and any number of terms",
    cited=("triangle inequality", "Minkowski"),
    let="N: function(array(d)); u, v: array(d); I: indices; x: family(array(d))",
    tight="where all the terms point one way",
)
NORM_OF_SUM = TRIANGLE.states("N(sum(x(i) for i in I)) <= sum(N(x(i)) for i in I)", "is_norm(N)", "finite(I)")
SIDES_WITH_SUM, SIDES_WITH_DIFFERENCE = (
    TRIANGLE.states(f"N(u) <= N(v) + N({w}) and N(v) <= N(u) + N({w}) and N({w}) <= N(u) + N(v)", "is_norm(N)")
    for w in ("u + v", "u - v")
)

MEAN_IN_BALL = SUBJECT.lemma(
    "mean-in-ball",
    "Jensen's inequality for the squared length",
    "the squared length of a mean is at most the mean of the squared lengths",
    cited=("Jensen", "convexity", "triangle inequality"),
    let="I: indices; x: family(array(d))",
    tight="where all the points coincide",
)
SQUARE_OF_SUM = MEAN_IN_BALL.states(
    "squared(c*sum(x(i) for i in I)) <= c**2 * count(I) * sum(squared(x(i)) for i in I)", "finite(I)"
)

HOELDER = SUBJECT.lemma(
    "hoelder",
    "Hölder's inequality",
    "|⟨u, v⟩| ≤ ‖u‖ₚ ‖v‖_q where 1/p + 1/q = 1",
    cited=("Hölder", "Hoelder", "dual norm"),
    let="u, v: vector(d)",
    tight="where the |uᵢ|ᵖ are proportional to the |vᵢ|^q, and the signs agree",
)
HOELDER.states(
    "abs(inner(u, v)) <= pnorm(u, 1) * pnorm(v, infinity)",
    on="pnorm(u, 1); pnorm(v, infinity)",
)
CONJUGATE_NORMS = HOELDER.states("abs(inner(u, v)) <= pnorm(u, p) * pnorm(v, q)", "p >= 1 and q >= 1", "1/p + 1/q == 1")

NORM_ORDER = SUBJECT.lemma(
    "norm-order",
    "the order of the norms",
    "‖u‖_∞ ≤ ‖u‖₂ ≤ ‖u‖₁ ≤ √d ‖u‖₂ ≤ d ‖u‖_∞",
    cited=("equivalence of norms",),
    let="u: vector(d)",
    tight="at a unit vector of one axis, or where all the entries have one size",
)
NORMS_IN_ORDER = NORM_ORDER.states(
    "pnorm(u, infinity) <= norm(u) <= pnorm(u, 1) <= sqrt(d)*norm(u) <= d*pnorm(u, infinity)"
    " and norm(u) <= sqrt(d)*pnorm(u, infinity) and norm(u)**2 <= pnorm(u, 1)*pnorm(u, infinity)"
)

SPARSE = SUBJECT.lemma(
    "sparse-vector",
    "the norms of a sparse vector",
    "on s places ‖u‖₁ ≤ √s ‖u‖₂ ≤ s ‖u‖_∞, and a part of a vector is no longer than the whole",
    cited=("Cauchy-Schwarz", "sparsity"),
    let="u: vector(d); S: set(real)",
    tight="where the entries that are not 0 have one size",
)
_PART, _COUNT = "restricted(u, S)", "sum(indicator(entry(u, k) != 0) for k in range(1, d))"
SPARSE.states(
    f"pnorm({_PART}, 1) <= sqrt(cardinality(S))*norm({_PART})"
    f" and norm({_PART}) <= sqrt(cardinality(S))*pnorm({_PART}, infinity)"
    f" and pnorm({_PART}, 1) <= cardinality(S)*pnorm({_PART}, infinity)",
    "finite(S)",
    on=_PART,
)
SPARSE.states(
    f"norm({_PART}) <= norm(u) and pnorm({_PART}, 1) <= pnorm(u, 1) and pnorm({_PART}, infinity) <= pnorm(u, infinity)",
    on=_PART,
)
BY_SUPPORT = SPARSE.states(
    f"pnorm(u, 1) <= sqrt({_COUNT})*norm(u) and norm(u) <= sqrt({_COUNT})*pnorm(u, infinity)"
    f" and pnorm(u, 1) <= {_COUNT}*pnorm(u, infinity)"
)

PROJECTION = SUBJECT.lemma(
    "projection",
    "the projection inequality",
    "the projection onto a convex set makes an obtuse angle, so it brings points closer",
    cited=("projection", "Pythagorean", "Pythagoras", "non-expansive", "nonexpansive"),
    let="K: set(array(d)); x, y, u: array(d)",
    tight="for points that are in the set already",
)
_ONTO = "closed_convex(K)"
_ONLY_ONTO = {_ONTO: "the refuter projects only onto convex sets"}
OBTUSE_ANGLE = PROJECTION.states(
    "inner(x - project(K, x), u - project(K, x)) <= 0", _ONTO, "u in K", unrefuted=_ONLY_ONTO
)
BRINGS_CLOSER = PROJECTION.states(
    "length(project(K, x) - u) <= length(x - u) and length(project(K, x) - x) <= length(x - u)",
    _ONTO,
    "u in K",
    unrefuted=_ONLY_ONTO,
)
SHORTENS = PROJECTION.states(
    "length(project(K, x) - project(K, y)) <= length(x - y)", _ONTO, "inhabited(K)", unrefuted=_ONLY_ONTO
)
SHORTENS_SQUARE = PROJECTION.states(
    "squared(project(K, x) - project(K, y)) <= squared(x - y)", _ONTO, "inhabited(K)", unrefuted=_ONLY_ONTO
)
