import pytest

from proofsteps.cli import run
from proofsteps.lemmas.library import LEMMAS


def test_without_words_all_are_listed(capsys):
    assert run(["lemmas"]) == 0
    assert set(LEMMAS) <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("words", "name"), [(["Holder"], "hoelder"), (["descent", "lemma"], "smooth"), (["[markov]"], "markov")]
)
def test_a_lemma_is_found_by_what_authors_call_it(words, name, capsys):
    assert run(["lemmas", *words]) == 0
    assert f"[{name}]" in capsys.readouterr().out


def test_a_lemma_is_printed_with_its_hypotheses(capsys):
    run(["lemmas", "Chebyshev"])
    assert "t Pr(X ≥ t) ≤ E[X], if X ≥ 0" in capsys.readouterr().out


@pytest.mark.parametrize("words", ["geometric series", "[series-geometric]"])
def test_a_rule_is_found_where_no_lemma_is(words, capsys):
    assert run(["lemmas", words]) == 0
    assert "for a ratio below 1 in size.  [series-geometric]" in capsys.readouterr().out


@pytest.mark.parametrize("words", ["Fermat", "12", "[tangent]", ""])
def test_words_that_name_nothing_are_an_error(words, capsys):
    assert run(["lemmas", words]) == 2
    assert "no lemma goes by" in capsys.readouterr().err
