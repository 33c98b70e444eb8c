"""The checker passes real proofs, and refuses each way of corrupting one."""

import pickle
from dataclasses import replace

import pytest

from proofsteps.language.applications import Application, Condition
from proofsteps.language.build import ONE, add, integer_range, op
from proofsteps.language.messages.proofs import Stopped
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.source import MalformedError
from proofsteps.language.terms import Binder, Var
from proofsteps.language.variables import free_variables
from proofsteps.language.verdicts import OpenGoal, Proof
from proofsteps.lemmas.filling import MisfitError
from proofsteps.lemmas.notation import QUALITIES
from proofsteps.lemmas.subjects import convexity, elementary, probability, sums
from proofsteps.prove.algebra.keys import FIRST_LOCAL
from proofsteps.prove.checker import admitting
from proofsteps.prove.checker.qualities import TESTS
from proofsteps.prove.checker.reading import read
from proofsteps.prove.checker.uses import is_instance
from proofsteps.prove.search.driver import prove, scope_for
from tests.reading import problem, term

LOGARITHM = (r"let T \in \mathbb{N}; let a_t > 0", r"\sum_{t=1}^T \log a_t \le \sum_{t=1}^T (a_t - 1)")
STEPS = {
    "under a sum": LOGARITHM,
    "vectors": (r"let u, v \in \mathbb{R}^d", r"\langle u, v \rangle \le \|u\| \|v\|"),
    "a function": (
        r"let f : \mathbb{R}^d \to \mathbb{R} convex, differentiable; let x, y \in \mathbb{R}^d",
        r"f(x) - f(y) \le \langle \nabla f(x), x - y \rangle",
    ),
    "a tail": (r"let X \ge 0 random; let t > 0", r"\Pr(X \ge t) \le \mathbb{E}[X]/t"),
}
CORRUPTIONS = {
    "another statement": lambda use: use._replace(statement=op("false")),
    "the converse": lambda use: use._replace(statement=op(use.statement.kind, *use.statement.args[::-1])),
    "a value left out": lambda use: use._replace(values=use.values[1:]),
    "a value too many": lambda use: use._replace(values=(*use.values, ("d", ONE))),
    "another value": lambda use: use._replace(
        values=(*use.values[:-1], (use.values[-1][0], add(use.values[-1][1], use.values[-1][1])))
    ),
    "another lemma": lambda use: use._replace(lemma="stirling"),
    "no such lemma": lambda use: use._replace(lemma="wishful-thinking"),
    "no such form": lambda use: use._replace(form=-1),
    "no such part": lambda use: use._replace(part=9),
    "a condition too many": lambda use: use._replace(conditions=(*use.conditions, Condition(op("true"), True))),
}


def _faulty_use(proof, scope):
    return next((each for each in proof.walk() if each.application and not _passes(each.application, scope)), None)


def _passes(use, scope):
    try:
        return is_instance(use, scope.root)
    except (MisfitError, MalformedError):
        return False


def _use_in(directives, step):
    posed = problem(directives, step)
    proof = pickle.loads(pickle.dumps(prove(posed, hint="Markov")))
    return proof, next(each for each in proof.walk() if each.application), posed


def _is_refused(node, use, posed):
    return _faulty_use(replace(node, application=use), scope_for(posed)) is not None


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_proof_is_rechecked_from_its_data_alone(step):
    proof, _, posed = _use_in(*step)
    assert _faulty_use(proof, scope_for(posed)) is None


@pytest.mark.parametrize("corrupt", CORRUPTIONS.values(), ids=CORRUPTIONS)
@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_corrupted_use_is_refused(step, corrupt):
    _, node, posed = _use_in(*step)
    assert _is_refused(node, corrupt(node.application), posed)


def test_a_condition_may_not_be_dropped_changed_or_shown_elsewhere():
    _, node, posed = _use_in(*LOGARITHM)
    use = node.application
    assert _is_refused(node, use._replace(conditions=()), posed)
    assert _is_refused(node, use._replace(conditions=(Condition(op("true"), True),)), posed)
    assert _is_refused(node, use._replace(conditions=(use.conditions[0]._replace(is_shown=False),)), posed)
    assert _is_refused(node, use._replace(place=()), posed)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("under a sum", "a_t > 0", r"a_t \in \mathbb{R}"),
        ("a function", "convex, ", ""),
        ("a tail", r"\ge 0", r"\in \mathbb{R}"),
    ],
)
def test_a_proof_fails_in_a_context_that_lacks_a_hypothesis(name, old, new):
    directives, step = STEPS[name]
    proof, node, _ = _use_in(directives, step)
    assert _faulty_use(proof, scope_for(problem(directives.replace(old, new), step))) == node


def _forged(instance, scope, *, is_shown):
    """With the right statement for its values, so that only its conditions can be at fault."""
    form = instance.form
    reading = read(form, instance.values, None, scope)
    conditions = tuple(Condition(reading.hypothesis(k), is_shown) for k in range(len(form.hypotheses)))
    use = Application(form.lemma.name, form.number, 0, instance.values, conditions, reading.statement(0, conditions))
    return Proof(use.lemma, "", application=use._replace(place=scope.place))


RANDOM = r"let X, Y \in \mathbb{R} random; let t > 0"


def _random_scope():
    return scope_for(problem(RANDOM, r"\mathbb{E}[X + Y] \le t")), *(term(RANDOM, name) for name in "XYt")


@pytest.mark.parametrize("is_shown", [True, False])
def test_a_case_of_one_outcome_is_no_hypothesis_on_a_mean(is_shown):
    scope, x, _, t = _random_scope()
    case = scope.assuming(op(">=", x, 0))
    assert _faulty_use(_forged(probability.TAIL_BY_MEAN[">="].at(X=x, t=t), case, is_shown=is_shown), scope)


def test_a_quality_may_not_be_left_open():
    directives, step = STEPS["a function"]
    _, node, posed = _use_in(directives, step)
    instance = convexity.ABOVE_TANGENT.at(**dict(node.application.values))
    assert _faulty_use(_forged(instance, scope_for(posed), is_shown=True), scope_for(posed)) is None
    assert _faulty_use(_forged(instance, scope_for(posed), is_shown=False), scope_for(posed))


def test_a_mean_does_not_capture_a_letter_that_has_to_be_fixed():
    scope, x, y, t = _random_scope()
    assert admitting.applications(probability.TAIL_BY_SQUARE[">="].at(X=x, t=t).guarded, scope)
    assert not admitting.applications(probability.TAIL_BY_SQUARE[">="].at(X=x, t=y).guarded, scope)


def test_a_mean_inside_a_function_does_not_capture_its_argument():
    scope, x, y, _ = _random_scope()
    w = Var("w", REAL, -1)
    f = Binder("lambda", w, op("reals"), op("expectation", op("abs", add(w, y))))
    with pytest.raises(MisfitError):
        read(probability.CONVEX_OF_MEAN, (("f", f), ("X", x)), None, scope).statement(0, ())


def test_a_sum_does_not_capture_a_variable_of_its_terms():
    scope, *_ = _random_scope()
    index, outer = Var("i", INTEGER), Var("i", INTEGER, -2)
    terms = Binder("lambda", index, integer_range(1, 3), add(index, outer))
    ((use, _),) = admitting.applications(sums.SIZE_OF_SUM.at(I=terms.domain, a=terms), scope)
    assert free_variables(use.statement) == (outer,)


def test_a_local_variable_does_not_leave_its_scope():
    scope, *_ = _random_scope()
    assert not admitting.applications(elementary.EXP_ABOVE_LINE.at(x=Var("k", REAL, FIRST_LOCAL)), scope)


def test_a_search_that_cheats_gives_a_fault_and_no_proof(monkeypatch):
    false = problem(r"let X \in \mathbb{R} random; let t > 0", r"\Pr(X \ge t) \le \mathbb{E}[X]/t")
    monkeypatch.setattr(admitting, "is_met", lambda *_, **__: True)
    outcome = prove(false, hint="Markov", budget=3000)
    assert isinstance(outcome, OpenGoal)
    assert outcome.note == Stopped.FAULTY_USE(lemma="markov")


def test_each_quality_has_a_test():
    assert set(TESTS) == set(QUALITIES)
