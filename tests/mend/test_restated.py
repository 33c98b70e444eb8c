"""Repairs of rates, likely bounds and other statements."""

import pytest

from proofsteps import check
from tests.reading import document


def repairs(tmp_path, directives, step):
    (path := tmp_path / "notes.tex").write_text(document(directives, step))
    (checked,) = check(path, cache=False, jobs=1).steps
    assert checked.verdict == "refuted"
    assert not any(each["safe"] for each in checked.suggestions)
    return [each["message"] for each in checked.suggestions]


@pytest.mark.parametrize(
    ("directives", "step", "new"),
    [
        (r"let x \in \mathbb{R}", r"\int x \cos x \, dx = x \sin x - \cos x + C", "(a wrong sign)"),
        (r"let n \in \mathbb{N}", r"\sum_{k=1}^n k^2 = O(n^2)", "`n³` for `n²`"),
    ],
)
def test_one_edit_that_makes_it_proved_is_suggested(tmp_path, directives, step, new):
    (text,) = repairs(tmp_path, directives, step)
    assert new in text


def test_an_edit_that_holds_by_chance_is_not(tmp_path):
    assert repairs(tmp_path, "let n > 0", r"3^{100} \equiv 3^2 \pmod{7}") == []
