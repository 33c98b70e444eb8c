"""Nothing that the search or an untrusted tactic does can put a false statement in the ledger."""

from dataclasses import replace

import pytest

from proofsteps.language.build import ONE, ZERO, add, for_every, integer_range, op
from proofsteps.language.messages.proofs import Stopped
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.terms import Binder, Var
from proofsteps.language.verdicts import OpenGoal, Proof
from proofsteps.lemmas.entry import Instance, Subject
from proofsteps.lemmas.filling import MisfitError
from proofsteps.lemmas.laws import order, ranges
from proofsteps.prove.algebra.keys import FIRST_LOCAL
from proofsteps.prove.checker import ledger
from proofsteps.prove.checker.deductions import RefusedError, confirm
from proofsteps.prove.engine.core import ALGEBRA
from proofsteps.prove.engine.registry import FIRST, Use
from proofsteps.prove.engine.syntax import implies, is_number, negated
from proofsteps.prove.engine.ways import Adding, Cases, Congruence, Deduction, Inside, Way
from proofsteps.prove.engine.work import GIVING_UP
from proofsteps.prove.search.driver import prove, scope_for
from proofsteps.prove.search.loading import registry
from proofsteps.prove.search.strategy import Search
from tests.prove.tactics.examples import all_examples
from tests.reading import problem, term

NAMES = r"let x, y, c \in \mathbb{R}; let n \in \mathbb{N}; let a_i \in \mathbb{R}; let X, Y \in \mathbb{R} random"
FALSE_STEP = (NAMES, r"x \le y")


def _read(*sources):
    return [term(NAMES, each) for each in sources]


def _is_confirmed(step, *known):
    try:
        confirm(step, known, scope_for(problem(NAMES, r"x + y + c \le a_{n+1} + \mathbb{E}[X + Y]")))
    except (RefusedError, MisfitError):
        return False
    return True


def test_adding_needs_the_signs_of_its_factors():
    x, y, c = _read("x", "y", "c")
    known, scaled = op("<=", x, y), op("<=", op("mul", c, x), op("mul", c, y))
    assert _is_confirmed(Deduction(scaled, Adding((c,)), (known,)), known, op(">=", c, 0))
    assert not _is_confirmed(Deduction(scaled, Adding((c,)), (known,)), known)
    assert not _is_confirmed(Deduction(op("<=", y, x), Adding((-1,)), (known,)), known)
    assert not _is_confirmed(Deduction(scaled, Adding((c,)), (known,)), op(">=", c, 0))


def test_adding_makes_nothing_strict_and_no_equation():
    x, y, c = _read("x", "y", "c")
    weak, strict = op("<=", x, y), op("<", x, y)
    assert not _is_confirmed(Deduction(strict, Adding(), (weak,)), weak)
    assert not _is_confirmed(Deduction(op("=", x, y), Adding(), (weak,)), weak)
    scaled = Deduction(op("<", op("mul", c, x), op("mul", c, y)), Adding((c,)), (strict,))
    assert _is_confirmed(scaled, strict, op(">", c, 0))
    assert not _is_confirmed(scaled, strict, op(">=", c, 0))


def test_cases_have_to_cover_everything():
    x, y = _read("x", "y")
    claim, above, below = op("<=", x, y), op(">", x, 0), op("<", x, 0)
    known = [implies(each, claim) for each in (above, below, negated(above))]
    assert _is_confirmed(Deduction(claim, Cases((above, negated(above)))), *known)
    assert not _is_confirmed(Deduction(claim, Cases((above, below))), *known[:2])
    assert not _is_confirmed(Deduction(claim, Cases((above, negated(above)))), known[0])
    assert not _is_confirmed(Deduction(claim, Cases(())), *known)


def test_what_holds_in_one_case_does_not_enter_a_mean():
    x, y = _read("X", "Y")
    same, means = op("=", x, y), op("=", op("expectation", x), op("expectation", y))
    for by in (Congruence(), order.ON_AVERAGE["="].at(Y=op("add", x, op("neg", y)))):
        assert _is_confirmed(Deduction(means, by), same)
        assert not _is_confirmed(Deduction(implies(same, means), Inside(), (Deduction(means, by),)))


def test_a_fact_about_some_terms_is_none_about_all():
    (whole,) = _read(r"\sum_{i=0}^{n} a_{i+1}")
    law = order.TERMWISE["<="].at(I=whole.domain, a=replace(whole, kind="lambda"))
    each = for_every(whole.var, op("<=", whole.body, 0), whole.domain)
    assert _is_confirmed(Deduction(op("<=", whole, 0), law), each)
    assert not _is_confirmed(Deduction(op("<=", whole, 0), law), replace(each, domain=integer_range(1, *_read("n"))))


def test_a_variable_from_further_in_is_refused():
    stray = Var("k", REAL, FIRST_LOCAL)
    claim = for_every(Var("z", REAL, -1), op("=", Var("z", REAL, -1), stray), op("reals"))
    assert not _is_confirmed(Deduction(claim, Inside()))


def test_an_integer_letter_takes_no_fraction():
    (whole,) = _read(r"\sum_{i=1}^{n} a_i")
    for offset, is_right in ((ONE, True), (op("div", 1, 2), False)):
        law = ranges.SHIFT["sum"].at(x=replace(whole, kind="lambda"), m=1, n=whole.domain.args[1], k=offset)
        assert _is_confirmed(Deduction(op("=", ZERO, ZERO), Adding((0,)), (law,))) == is_right


def test_a_law_has_to_be_in_the_library():
    x, y = _read("x", "y")
    forged = Subject("").law("order-of-numbers", "").states("x <= y")
    assert not _is_confirmed(Deduction(op("<=", x, y), forged.at(x=x, y=y)))


def test_two_minimisers_are_not_equal_by_congruence():
    (x,) = _read("x")
    i = Var("i", INTEGER, -1)
    one, other = (Binder("argmin", i, integer_range(1, 3), body) for body in (x, op("abs", x)))
    assert not _is_confirmed(Deduction(op("=", one, other), Congruence()), op("=", x, op("abs", x)))


LIES = {
    "a bare list, as trusted tactics give": lambda goal: [],
    "nothing to add": lambda goal: Way([], Adding()),
    "the goal itself as given": lambda goal: Way([], Adding(), (goal.claim,)),
    "an easier goal": lambda goal: Way([op("<=", 0, 1)], Adding(), (op("<=", 0, 1),)),
    "a law without its hypotheses": lambda goal: Way([], order.BOTH_WAYS.at(x=goal.left, y=goal.right)),
}


@pytest.mark.parametrize("lie", LIES.values(), ids=LIES)
def test_a_tactic_that_lies_gives_a_fault_and_no_proof(monkeypatch, lie):
    liar = Use(ALGEBRA, lambda goal: [lie(goal)], frozenset(), FIRST, is_checked=True)
    monkeypatch.setattr(registry(), "tactics", [liar])
    outcome = prove(problem(*FALSE_STEP))
    assert isinstance(outcome, OpenGoal)
    assert outcome.note == Stopped.FAULTY_USE(lemma="algebra")


def test_a_false_fact_for_the_solver_gives_a_fault_and_no_proof(monkeypatch):
    liar = Use(ALGEBRA, lambda scene: [Deduction(scene.sources[0], Adding())], frozenset(), is_checked=True)
    monkeypatch.setattr(registry(), "facts", [liar])
    assert prove(problem(*FALSE_STEP)).note == Stopped.FAULTY_USE(lemma="algebra")


def test_a_search_that_claims_a_proof_is_not_believed(monkeypatch):
    monkeypatch.setattr(Search, "statement", lambda *_: Proof("algebra", ""))
    posed = problem(*FALSE_STEP)
    assert isinstance(prove(posed), OpenGoal)
    assert not scope_for(posed).proves(posed.claim)


def test_a_search_that_skips_a_subgoal_is_not_believed(monkeypatch):
    monkeypatch.setattr(Search, "_all", lambda *_: [])
    assert isinstance(prove(problem(NAMES, r"\sum_{i=1}^n a_i \le \sum_{i=1}^n 2 a_i")), OpenGoal)


def test_a_hypothesis_is_listed_though_the_search_forgets_it(monkeypatch):
    posed, honest = problem(NAMES + r"; assume x \le y", r"e^x \le e^y"), Search.statement
    labels = prove(posed).facts
    monkeypatch.setattr(Search, "statement", lambda *args: honest(*args) and Proof("algebra", ""))
    assert labels
    assert prove(posed).facts == labels


def _corruptions(step):
    """Each claims more than the step can give."""
    left, right = step.claim.args
    if is_number(left):
        yield replace(step, claim=op("=", add(left, 1), add(right, op("pi"))))
        yield replace(step, claim=op("<", right, left))
    if isinstance(step.by, Instance):
        yield replace(step, by=replace(step.by, values=step.by.values[1:]))


def _checked_examples():
    checked = {use.rule.name for use in registry().tactics if use.is_checked}
    return {name: each for name, each in all_examples().items() if each.rule in checked}


def test_each_way_of_a_real_proof_is_refused_once_it_is_corrupted(monkeypatch):
    seen, refused = [], 0
    monkeypatch.setattr(ledger, "confirm", lambda *args: seen.append(args) or confirm(*args))
    for example in {each.rule: each for each in _checked_examples().values()}.values():
        assert isinstance(prove(problem(example.directives, example.step), hint=f"[{example.rule}]"), Proof)
    for step, known, scope in seen:
        for corrupt in _corruptions(step) if step.claim.kind in ("=", "<=", "<") else ():
            with scope.work.apart(2_000), pytest.raises((RefusedError, MisfitError, *GIVING_UP)):
                confirm(corrupt, known, scope)
            refused += 1
    assert refused > 50
