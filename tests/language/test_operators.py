"""Whatever a record states is checked against the evaluator, and no table may miss a record."""

from fractions import Fraction
from itertools import combinations, pairwise, product

import mpmath
import pytest
import sympy as sp
from flint import ctx

from proofsteps.language import shapes
from proofsteps.language.build import INFINITY, MINUS_INFINITY, ZERO, add, div, mul, neg, num, op, sub
from proofsteps.language.context import Context
from proofsteps.language.derived import spelt_out
from proofsteps.language.operators import BINDERS, OPERATORS, RECORDS, Defined, Is, Operator, kinds_with
from proofsteps.language.operators.notation import OWN_PRINTING
from proofsteps.language.printing import _Printer, latex
from proofsteps.language.problem import pose
from proofsteps.language.sorts import REAL, TRUTH, Tree
from proofsteps.language.terms import Binder, Op, Var
from proofsteps.language.variables import subterms
from proofsteps.mend.edits import small_edits
from proofsteps.prove.algebra import differentiation
from proofsteps.prove.conditions.domains import requirement
from proofsteps.prove.search.driver import scope_for
from proofsteps.prove.tactics.calculus import intervals
from proofsteps.refute.analysis.tracing import operators as traced
from proofsteps.refute.evaluate import world
from proofsteps.refute.numbers.reals import UndefinedError, ball
from tests.reading import term
from tests.refute.analysis.evaluating import value_of_term

_POINTS = [
    num(Fraction(each))
    for each in ["-7", "-5/2", "-1", "-2/3", "-1/10", "0", "1/10", "1/2", "1", "3/2", "2", "3", "13/2", "9"]
]
_FEW = [num(Fraction(each)) for each in ["-2", "-1/2", "0", "1/3", "1", "3"]]
_FAR = 10**9
_SLACK = 1e-20
_OF_TWO = {
    "div",
    "root",
    "binomial",
    "log_base",
    "mod",
    "gcd",
    "lcm",
    "beta",
    "gamma_law",
    "beta_law",
    "min",
    "max",
    "uniform",
    "binomial_law",
    *kinds_with(Is.COMPARISON),
}
_OF_ONE = kinds_with(Is.OF_NUMBERS) - _OF_TWO
_X = Var("x")

_VECTORS = [op("matrix", 2, 1, a, b) for a, b in ((1, -2), (0, 0), (3, 5))]
_MATRICES = [op("matrix", 2, 2, *entries) for entries in ((1, 2, 2, 4), (1, 2, 3, 4), (2, 1, 1, -3))]
_SAMPLES = {
    **{kind: [(x,) for x in _POINTS] for kind in (*_OF_ONE, "neg", "bernoulli", "poisson", "exponential", "geometric")},
    **{kind: [(x,) for x in _FEW] for kind in ("conjugate", "real_part", "imaginary_part")},
    "uniform_index": [(x,) for x in _FEW],
    **{kind: list(product(_FEW, repeat=2)) for kind in (*_OF_TWO, "add")},
    **{kind: [(each,) for each in _VECTORS] for kind in ("norm", "diag")},
    **{
        kind: [(each,) for each in _MATRICES]
        for kind in ("rank", "frobenius", "transpose", "trace", "inverse", "det", "eigenvalue_min", "eigenvalue_max")
    },
    "pnorm": list(product(_VECTORS, (num(1), num(3), num(Fraction(1, 2)), INFINITY))),
    **{kind: list(product(_MATRICES, map(num, range(4)))) for kind in ("eigenvalue", "singular_value")},
    "hadamard": list(product(_MATRICES, repeat=2)),
    "inner": list(product(_VECTORS, repeat=2)),
    "item": [(op("history", 4, 5), position) for position in _FEW],
    "cases": [(op("<", x, 0), x, op(">", x, 1), x) for x in _FEW],
    "indicator": [(op("<", x, 0),) for x in _FEW],
    **{kind: list(product((op("true"), op("false")), repeat=2)) for kind in ("and", "or")},
}


def each_that(wanted):
    records = [record for record in OPERATORS.values() if wanted(record)]
    assert records
    return pytest.mark.parametrize("record", records, ids=lambda record: record.kind)


def each_sampled(traits):
    return each_that(lambda record: record.has(traits) and record.kind in _SAMPLES)


def is_defined(closed):
    try:
        value_of_term(closed)
    except UndefinedError:
        return False
    return True


def number(closed):
    with ctx.workprec(128):
        return float(ball(value_of_term(closed)))


def is_same(one, other):
    return number(op("frobenius", sub(one, other))) < _SLACK


def inside(record):
    return [parts for parts in _SAMPLES[record.kind] if is_defined(Op(record.kind, parts))]


def test_a_record_cannot_leave_out_its_domain():
    with pytest.raises(TypeError, match="domain"):
        Operator("mystery", OWN_PRINTING, None)


def test_no_spelling_has_two_meanings():
    spellings = [each for record in RECORDS for each in record.spellings.split()]
    names = [each for record in RECORDS for each in record.sympy.split()]
    assert len(set(spellings)) == len(spellings)
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("table", [OPERATORS, BINDERS], ids=["operators", "binders"])
def test_records_name_each_other_rightly(table):
    for kind, record in table.items():
        assert all(kind in table[other].mistaken_for.split() for other in record.mistaken_for.split())
        assert {record.inverse, record.converse, record.negation, record.folds} <= {None, *OPERATORS}


@each_that(lambda record: callable(record.domain) or record.image or record.has(Is.OF_NUMBERS))
def test_what_has_a_condition_or_an_image_is_sampled(record):
    assert inside(record)


@each_that(lambda record: record.kind in _SAMPLES and record.domain is not Defined.AS_SPELT_OUT)
def test_the_domain_is_just_where_the_evaluator_gives_a_value(record):
    for parts in _SAMPLES[record.kind]:
        stated = record.domain is Defined.EVERYWHERE or value_of_term(record.domain(*parts))
        assert is_defined(Op(record.kind, parts)) == stated, parts


@each_that(lambda record: record.has(Is.OF_AN_ANGLE))
def test_poles_lie_outside_the_domain(record):
    for quarter_turns in range(4):
        angle = div(mul(quarter_turns, op("pi")), 2)
        is_pole = abs(number(op(record.kind, add(angle, div(1, _FAR))))) > _FAR / 2
        assert is_pole == (callable(record.domain) and abs(number(record.domain(angle).args[0])) < _SLACK)


@each_that(lambda record: record.image)
def test_values_lie_in_the_image(record):
    low, high, *closed = record.image.args
    for parts in inside(record):
        value = Op(record.kind, parts)
        for small, large, is_closed in ((low, value, closed[0]), (value, high, closed[1])):
            if large != INFINITY:
                assert number(sub(large, small)) > (-_SLACK if value_of_term(is_closed) else 0), parts


@each_that(lambda record: record.has(Is.INCREASING | Is.NONDECREASING | Is.DECREASING))
def test_monotonicity(record):
    for a, b in pairwise(inside(record)):
        rise = number(sub(Op(record.kind, b), Op(record.kind, a)))
        assert rise < 0 if record.has(Is.DECREASING) else rise > 0 if record.has(Is.INCREASING) else rise >= 0


@each_that(lambda record: record.has(Is.CONVEX | Is.CONCAVE))
def test_curvature(record):
    for (a, *rest), (b, *others) in combinations(inside(record), 2):
        if rest == others:
            chord = div(add(op(record.kind, a, *rest), op(record.kind, b, *rest)), 2)
            height = number(sub(chord, op(record.kind, div(add(a, b), 2), *rest)))
            assert height > -_SLACK if record.has(Is.CONVEX) else height < _SLACK


@each_sampled(Is.LINEAR)
def test_linearity(record):
    for one, other in pairwise(inside(record)):
        mixed = (add(mul(-3, a), b) for a, b in zip(one, other, strict=True))
        assert is_same(op(record.kind, *mixed), add(mul(-3, Op(record.kind, one)), Op(record.kind, other)))


@each_that(lambda record: record.has(Is.ODD | Is.EVEN))
def test_parity(record):
    for x, *rest in inside(record):
        mirrored = op(record.kind, neg(x), *rest)
        assert is_same(op(record.kind, x, *rest), neg(mirrored) if record.has(Is.ODD) else mirrored)


@each_sampled(Is.COMMUTATIVE)
def test_commutativity(record):
    for parts in inside(record):
        assert value_of_term(Op(record.kind, parts)) == value_of_term(Op(record.kind, parts[::-1]))


@each_that(lambda record: any(record.limits))
def test_limits_at_infinity(record):
    for side, limit in zip((-1, 1), record.limits, strict=True):
        value = op(record.kind, side * _FAR)
        if limit in (INFINITY, MINUS_INFINITY):
            assert value_of_term(op(">", value if limit == INFINITY else neg(value), 20))
        elif limit:
            assert abs(number(sub(value, limit))) < 1e-8


@each_that(lambda record: record.has(Is.CONTINUOUS | Is.STEPPED) and record.kind in _OF_ONE)
def test_continuity_and_jumps(record):
    near = ((x, add(x, div(side, _FAR))) for (x,) in inside(record) for side in (-1, 1))
    changes = [
        abs(number(sub(op(record.kind, x), op(record.kind, y)))) for x, y in near if is_defined(op(record.kind, y))
    ]
    assert max(changes) < 1e-4 if record.has(Is.CONTINUOUS) else set(changes) == {0, 1}


@each_that(lambda record: record.has(Is.AT_MOST_LINEAR) and record.kind in _OF_ONE)
def test_growth(record):
    assert abs(number(op(record.kind, _FAR))) <= _FAR + 1


@each_that(lambda record: record.inverse)
def test_the_inverse_undoes_the_function(record):
    assert is_same(op(record.inverse, op(record.kind, div(2, 3))), div(2, 3))


@each_that(lambda record: record.other_convention)
def test_the_other_convention_is_another_branch(record):
    (undone,) = (kind for kind, each in OPERATORS.items() if each.inverse == record.kind)
    for x in (num(-2), num(2)):
        assert is_same(op(undone, record.other_convention(x)), x)
        assert is_same(record.other_convention(x), op(record.kind, x)) == (x.value > 0)


@each_that(lambda record: record.converse)
def test_converse_and_negation(record):
    for a, b in _SAMPLES[record.kind]:
        truth = value_of_term(op(record.kind, a, b))
        assert value_of_term(op(record.converse, b, a)) == truth != value_of_term(op(record.negation, a, b))


@each_that(lambda record: record.has(Is.ORDER))
def test_the_direction_and_strictness_of_an_order(record):
    assert record.direction == (1 if value_of_term(op(record.kind, 2, 1)) else -1)
    assert record.has(Is.STRICT) != value_of_term(op(record.kind, 1, 1))


@each_that(lambda record: record.has(Is.SELF_INVERSE))
def test_what_is_its_own_inverse(record):
    for (matrix,) in inside(record):
        assert is_same(op(record.kind, op(record.kind, matrix)), matrix)


@pytest.mark.parametrize("kind", sorted(kinds_with(Is.OPTIMUM)))
def test_only_an_optimum_that_need_not_be_attained_has_a_value_over_nothing(kind):
    assert is_defined(Binder(kind, _X, op("range", 1, 0), _X)) != BINDERS[kind].has(Is.ATTAINED)


@pytest.mark.parametrize("kind", [kind for kind, record in BINDERS.items() if record.folds or record.direction])
def test_binders_over_a_finite_set(kind):
    record, found = BINDERS[kind], Binder(kind, _X, op("finite_set", 2, 5), _X)
    assert not record.folds or is_same(found, op(record.folds, 2, 5))
    assert not record.direction or number(found) == (5 if record.direction > 0 else 2)


@each_that(lambda record: record.sympy and record.kind in _OF_ONE)
def test_values_agree_with_sympy(record):
    """Both judges take a shorthand's meaning from its record, so it needs a witness that is neither."""
    for (x,) in inside(record):
        theirs = getattr(sp, record.sympy)(sp.Rational(x.value)).evalf(30)
        assert number(op(record.kind, x)) == pytest.approx(complex(theirs), rel=1e-12), x


def test_arccot_agrees_with_the_angle_of_a_point():
    assert all(number(op("arccot", x)) == pytest.approx(mpmath.atan2(1, float(x.value))) for x in _POINTS)


@each_that(lambda record: record.has(Is.PREFIX) and record.kind in _OF_ONE)
def test_every_spelling_is_read_and_so_is_what_is_printed(record):
    expected = op(record.kind, _X)
    written = [each if each[0] == "\\" else rf"\operatorname{{{each}}}" for each in record.spellings.split()]
    for source in (*(f"{each} x" for each in written), latex(expected)):
        assert term(r"let x \in \mathbb{R}", source) == expected, source


# The tables


def test_each_operator_has_just_one_rule_for_its_sort_and_one_way_to_print():
    assert set(shapes._SIGNATURES) == {kind for kind, record in OPERATORS.items() if record.signature is None}
    for kind, record in OPERATORS.items():
        assert (record.notation == OWN_PRINTING) == hasattr(_Printer, f"print_{kind}"), kind


def test_the_evaluator_has_every_operator_that_is_no_shorthand():
    world.load_plugins()
    core = {(Op, kind) for kind, record in OPERATORS.items() if not record.is_shorthand}
    assert set(world._COMPILERS) >= core | {(Binder, kind) for kind in BINDERS}


@each_that(lambda record: record.meaning)
def test_a_meaning_has_no_shorthand_in_it(record):
    found = spelt_out(Op(record.kind, _SAMPLES[record.kind][0]))
    assert not any(OPERATORS[part.kind].is_shorthand for part in subterms(found) if isinstance(part, Op))


@each_that(lambda record: record.has(Is.OF_NUMBERS) and not record.is_shorthand)
def test_both_judges_have_each_function_of_numbers(record):
    assert record.kind in traced.OPERATORS
    if record.has(Is.CONTINUOUS):
        assert record.kind in intervals._OPERATIONS
    if record.has(Is.SMOOTH):
        assert record.kind in differentiation._SLOPES
        assert record.kind in traced.ELEMENTARY


def test_the_prover_knows_each_domain_that_rests_on_declarations():
    scope = scope_for(pose(ZERO, "=", ZERO, Context()))
    context = r"let x_t \in \mathbb{R}; let f : [0, 1] \to \mathbb{R}; let v \in \mathbb{R}^2; let y \in \mathbb{R}"
    uses = [term(context, source) for source in ("x_1", "x_{1:2}", "f(y)", "v_1", "y^y")]
    uses += [op("normal", 0, _X), op("node", Var("z", Tree(REAL)), 1, op("history", 1))]
    assert {each.kind for each in uses} == {
        kind for kind, each in OPERATORS.items() if each.domain is Defined.AS_DECLARED
    }
    assert all(shapes.sort_of(requirement(each, scope)) == TRUTH for each in uses)


def test_an_operator_without_a_record_is_not_taken_as_defined():
    with pytest.raises(KeyError):
        requirement(op("mystery", _X), scope_for(pose(ZERO, "=", ZERO, Context())))


# The repairs


def edits_of(side):
    return {edit.side for edit in small_edits(side, Context())}


@each_that(lambda record: record.mistaken_for and record.kind in _SAMPLES)
def test_an_operator_is_exchanged_with_those_that_it_is_mistaken_for(record):
    parts = inside(record)[-1]
    assert edits_of(Op(record.kind, parts)) >= {Op(other, parts) for other in record.mistaken_for.split()}


@each_sampled(Is.EASILY_LEFT_IN)
def test_what_is_easily_left_in_is_taken_out(record):
    parts = inside(record)[-1]
    assert parts[0] in edits_of(Op(record.kind, parts))
