"""Expectations, what is made of them, and the named laws."""

from proofsteps.language.build import conjunction, integer_range, interval, op
from proofsteps.language.operators.notation import Notation, call, named
from proofsteps.language.operators.record import (
    AS_DECLARED,
    AS_SPELT_OUT,
    EVERYWHERE,
    IF_IT_EXISTS,
    OWN_SORTS,
    Is,
    Operator,
    Signature,
)
from proofsteps.language.sorts import INTEGER, REAL, TRUTH, Law
from proofsteps.language.terms import Term

_OF_EVENTS = Signature(TRUTH, REAL)
_ON_THE_LINE = Signature(REAL, Law(REAL))
_ON_THE_INTEGERS = Signature(REAL, Law(INTEGER))
_EXPECTATION = Is.AVERAGE | Is.EXPECTATION | Is.POSSIBLY_INFINITE | Is.INFINITE_WITH_A_PART
_CONTINUOUS_LAW = Is.LAW | Is.WITH_DENSITY | Is.WITH_INFINITE_SUPPORT


def _is_chance(p: Term) -> Term:
    return op("in", p, interval(0, 1))


def _are_positive(first: Term, second: Term) -> Term:
    return conjunction(op(">", first, 0), op(">", second, 0))


RECORDS = (
    # Over all that is random.
    Operator(
        "expectation",
        Notation(r"\mathbb{E}\left[#1\right]", "E[#1]"),
        OWN_SORTS,
        IF_IT_EXISTS,
        _EXPECTATION | Is.EASILY_LEFT_IN,
        mistaken_for="variance",
    ),
    # Given random terms.
    Operator(
        "expectation_given",
        Notation(r"\mathbb{E}\left[#1 \mid #+\right]", "E[#1 | #+]"),
        OWN_SORTS,
        IF_IT_EXISTS,
        _EXPECTATION | Is.CONDITIONAL,
    ),
    # Over the listed independent variables, entries, slices or sequences; every other source is held fixed.
    Operator(
        "expectation_over",
        Notation(r"\mathbb{E}_{#+}\left[#1\right]", "E_{#+}[#1]"),
        OWN_SORTS,
        IF_IT_EXISTS,
        _EXPECTATION | Is.CONDITIONAL,
    ),
    # Given an event.
    Operator(
        "expectation_if",
        Notation(r"\mathbb{E}\left[#1 \mid #2\right]", "E[#1 | #2]"),
        OWN_SORTS,
        AS_SPELT_OUT,
        Is.AVERAGE | Is.GIVEN_AN_EVENT,
    ),
    Operator("probability", call(r"\Pr", "Pr"), _OF_EVENTS, AS_SPELT_OUT, Is.AVERAGE, spellings=r"\Pr Pr Prob prob"),
    Operator(
        "probability_if",
        Notation(r"\Pr\left(#1 \mid #2\right)", "Pr(#1 | #2)"),
        _OF_EVENTS,
        AS_SPELT_OUT,
        Is.AVERAGE | Is.GIVEN_AN_EVENT,
    ),
    # Of a vector: its covariance matrix.
    Operator(
        "variance",
        named("Var"),
        OWN_SORTS,
        AS_SPELT_OUT,
        Is.AVERAGE,
        spellings=r"\Var Var var \var",
        mistaken_for="expectation",
    ),
    Operator(
        "variance_given",
        Notation(r"\operatorname{Var}\left(#1 \mid #+\right)", "Var(#1 | #+)"),
        OWN_SORTS,
        AS_SPELT_OUT,
        Is.AVERAGE | Is.CONDITIONAL,
    ),
    Operator("covariance", named("Cov"), OWN_SORTS, AS_SPELT_OUT, Is.AVERAGE, spellings=r"\Cov Cov cov \cov"),
    # Of probability vectors, or of the named laws that `information.py` has.
    Operator("entropy", call("H", "H"), OWN_SORTS, AS_SPELT_OUT),
    Operator(
        "kl",
        Notation(r"\operatorname{KL}\left(#1 \,\|\, #2\right)", "KL(#1 ‖ #2)"),
        OWN_SORTS,
        AS_SPELT_OUT,
        Is.EASILY_REVERSED,
        spellings=r"\KL KL",
    ),
    # (mean, variance); the variance of a vector is a matrix.
    Operator("normal", call(r"\mathcal{N}", "N"), OWN_SORTS, AS_DECLARED, _CONTINUOUS_LAW),
    Operator("uniform", named("Uniform"), _ON_THE_LINE, lambda low, high: op("<", low, high), _CONTINUOUS_LAW),
    Operator("exponential", named("Exp"), _ON_THE_LINE, lambda rate: op(">", rate, 0), _CONTINUOUS_LAW),
    # (shape, rate)
    Operator("gamma_law", named("Gamma"), _ON_THE_LINE, _are_positive, _CONTINUOUS_LAW),
    Operator("beta_law", named("Beta"), _ON_THE_LINE, _are_positive, _CONTINUOUS_LAW),
    # The number of trials up to and including the first success.
    Operator(
        "geometric",
        named("Geometric"),
        _ON_THE_INTEGERS,
        lambda p: op("in", p, interval(0, 1, low_closed=False)),
        Is.LAW | Is.WITH_INFINITE_SUPPORT,
    ),
    Operator("bernoulli", named("Bernoulli"), _ON_THE_INTEGERS, _is_chance, Is.LAW),
    Operator(
        "binomial_law",
        named("Binomial"),
        _ON_THE_INTEGERS,
        lambda n, p: conjunction(op("in", n, integer_range(0)), _is_chance(p)),
        Is.LAW,
    ),
    Operator(
        "poisson", named("Poisson"), _ON_THE_INTEGERS, lambda rate: op(">=", rate, 0), Is.LAW | Is.WITH_INFINITE_SUPPORT
    ),
    Operator(
        "uniform_index",
        Notation(r"\operatorname{Uniform}\left(\left[#1\right]\right)", "Uniform([#1])"),
        _ON_THE_INTEGERS,
        lambda n: op("in", n, integer_range(1)),
        Is.LAW,
    ),
    Operator("rademacher", Notation(r"\operatorname{Rademacher}", "Rademacher"), _ON_THE_INTEGERS, EVERYWHERE, Is.LAW),
    # (law, first, last): the law of a sequence of i.i.d. entries.
    Operator("draws", Notation("{#1}^{#2:#3}", "#1^{#2:#3}"), OWN_SORTS, EVERYWHERE, Is.OF_A_LENGTH),
)
