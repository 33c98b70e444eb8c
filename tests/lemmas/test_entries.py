"""Tests that come from the entries: the refuter attacks each form, whole and without each hypothesis in turn."""

import pytest

from proofsteps.language.applications import Quality
from proofsteps.language.shapes import dimensions_in
from proofsteps.lemmas.library import ENTRIES, LAWS, SUBJECTS
from proofsteps.lemmas.notation import QUALITIES, WIDTH, letters
from proofsteps.refute.search.sampler import sample
from tests.lemmas.posing import ALWAYS_MET, problems
from tests.prove.tactics.examples import IS_LONG_RUN

FORMS = {f"{lemma.name}-{form.number}": form for lemma in ENTRIES.values() for form in lemma.forms}
for_each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
DROPPED = {
    f"{name}-without-{source}": (form, source)
    for name, form in FORMS.items()
    for source, each in zip(form.given, form.hypotheses, strict=True)
    if source not in form.unrefuted and not (isinstance(each, Quality) and each.name in ALWAYS_MET)
}


@for_each_form
def test_a_form_is_defined_and_true_in_the_worlds_of_its_hypotheses(form):
    # The refuter has too few functions of matrices.
    has_arrays = any(WIDTH in dimensions_in(var.sort) for var in form.variables)
    has_arrays &= all(var.name != "f" for var in form.variables)
    for posed in (*problems(form), *(problems(form, wide=True) if has_arrays else ())):
        found = sample(posed, seed=0, effort="deep" if IS_LONG_RUN else "middling")
        assert not found.counterexample
        assert not found.undefined
        assert found.decided, found.obstacle


@pytest.mark.parametrize(("form", "hypothesis"), DROPPED.values(), ids=DROPPED)
def test_without_a_hypothesis_a_form_is_false_or_undefined(form, hypothesis):
    weaker = problems(form, without=hypothesis)
    searches = (sample(posed, seed=0, effort=effort) for effort in ("quick", "deep") for posed in weaker)
    assert any(found.counterexample or found.undefined for found in searches)


def test_an_excuse_names_a_hypothesis():
    assert all(set(form.unrefuted) <= set(form.given) for form in FORMS.values())


def test_names_are_distinct_and_each_lemma_states_something():
    assert len(ENTRIES) == len(LAWS) + sum(len(subject.lemmas) for subject in SUBJECTS)
    assert all(lemma.forms for lemma in ENTRIES.values())


def test_each_quality_is_asked_for():
    asked = {each.name for form in FORMS.values() for each in form.hypotheses if isinstance(each, Quality)}
    assert asked == set(QUALITIES)


@pytest.mark.parametrize("source", ["x.real", "open(x)", "[x]", "x if y else z", "1.5"])
def test_what_is_not_in_the_notation_is_refused(source):
    with pytest.raises(ValueError, match="not in the notation"):
        letters("").term(source)
