"""What is counted as untrusted cannot give a proof, however wrong it is."""

import inspect
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from benchmarks.trusted import is_trusted
from proofsteps.language.build import ONE, add, mul, op
from proofsteps.language.verdicts import OpenGoal, Proof
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import functions
from proofsteps.prove.checker import entering, ledger
from proofsteps.prove.conditions import instances
from proofsteps.prove.engine.core import ALGEBRA
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import Registry
from proofsteps.prove.engine.syntax import is_number
from proofsteps.prove.engine.ways import Adding, Deduction
from proofsteps.prove.search.driver import prove, scope_for
from proofsteps.prove.search.loading import registry
from proofsteps.prove.tactics.calculus import integrals, optima
from tests.prove.tactics.examples import FUTILE_BUDGET, all_examples
from tests.reading import problem, term

NAMES = r"let x, y \in \mathbb{R}; let n \in \mathbb{N}"


def _is_open(directives, step):
    return isinstance(prove(problem(directives, step), budget=FUTILE_BUDGET), OpenGoal)


def test_untrusted_code_registers_nothing_that_is_believed():
    uses = [use for each in vars(registry()).values() if isinstance(each, list) for use in each]
    homes = {Path(inspect.getfile(use.run)) for use in uses if not use.is_checked}
    assert len(homes) > 20
    assert all(map(is_trusted, homes))


def test_a_goal_has_to_be_turned_the_way_that_tactics_expect():
    (use,) = (each for each in registry().tactics if each.rule.name == "constants")
    goal = Goal(ONE, "<=", op("pi"), scope_for(problem(NAMES, r"x \le y")))
    assert [close() for _, close in ledger.reductions(use, goal)][:1] == [True]
    assert not list(ledger.reductions(use, replace(goal, relation=">=")))


WRONG_REWRITES = {
    "another argument": (
        lambda atom: functions.ODD["erf"].at(x=atom.args[0]),
        r"\operatorname{erf}(x) = -\operatorname{erf}(x)",
    ),
    "another function": (
        lambda atom: functions.AS_EXPONENTIALS["sinh"].at(x=atom.args[0]),
        r"\operatorname{erf}(x) = \sinh x",
    ),
    "no whole number": (
        lambda atom: functions.ROUNDED["floor"].at(x=atom.args[0], n=atom.args[0]),
        r"\lfloor x \rfloor = x",
    ),
    "a hypothesis unmet": (lambda atom: functions.ROUNDED["floor"].at(x=atom.args[0], n=0), r"\lfloor x \rfloor = 0"),
    "an inequality": (lambda atom: functions.AT_LEAST["floor"].at(x=atom.args[0], n=0), r"\lfloor x^2 \rfloor = 0"),
    "a bare claim": (lambda atom: Deduction(op("=", atom, 0), Adding()), r"\lfloor x \rfloor = 0"),
}


@pytest.mark.parametrize(("pick", "step"), WRONG_REWRITES.values(), ids=WRONG_REWRITES)
def test_a_wrong_rewrite_changes_nothing(monkeypatch, pick, step):
    asked, own = [], Registry()
    monkeypatch.setattr(entering, "REGISTRY", own)
    entering.rewrites_by(ALGEBRA, "erf", "floor")(lambda atom, scope: asked.append(atom) or [pick(atom)])
    monkeypatch.setattr(registry(), "rewrites", [*own.rewrites, *registry().rewrites])
    monkeypatch.setattr(registry(), "rewrites_by_kind", {})
    assert _is_open(NAMES, step)
    assert asked


def _shifted(derived, use, known, scope):
    """Each number that was chosen for a law is off by one."""
    if isinstance(use, Instance):
        use = replace(use, values=tuple((name, add(each, 1) if is_number(each) else each) for name, each in use.values))
    return derived(use, known, scope)


def test_no_false_neighbour_is_proved_once_the_rewrites_choose_wrongly(monkeypatch):
    chosen = {use.rule.name for use in (*registry().rewrites, *registry().bounds) if use.is_checked}
    examples = {each.rule: each for each in all_examples().values() if each.rule in chosen}
    monkeypatch.setattr(entering, "derived", partial(_shifted, entering.derived))
    assert len(examples) > 10
    assert all(_is_open(each.weakened or each.directives, each.neighbour or each.step) for each in examples.values())


def test_a_wrong_antiderivative_gives_no_value(monkeypatch):
    assert isinstance(prove(problem(NAMES, r"\int_0^1 t^2 \, dt = \frac13")), Proof)
    monkeypatch.setattr(integrals, "antiderivative", lambda body, var, scope: mul(var, var))
    assert _is_open(NAMES, r"\int_0^1 t^2 \, dt = 1")


def test_a_wrong_stationary_point_gives_no_optimum(monkeypatch):
    monkeypatch.setattr(optima, "flat_or_kinked", lambda *_: [ONE])
    assert _is_open(NAMES, r"\inf_{t \in \mathbb{R}} t^2 = 1")


def test_a_fact_about_whole_numbers_is_not_taken_at_a_fraction(monkeypatch):
    scope = scope_for(problem(NAMES + r"; let a_i \ge 0", r"a_n \le x"))
    fact = next(each for each in scope.facts if each.variables)
    for value, count in (("n", 1), ("x", 0)):
        monkeypatch.setattr(instances, "values_for", lambda *_, value=value: [(term(NAMES, value),)])
        assert len(list(instances.instances(fact, (), (), scope))) == count
