"""A baseline's entry against the text of a step that is now read in another way."""

import pytest

from proofsteps.run.project.printings import says_the_same


@pytest.mark.parametrize(
    ("stored", "typed", "printed"),
    [
        (r"J_{Q}^{2}", r"J_Q^2", r"J\left(Q\right)^{2}"),
        (r"\sum_{i=1}^{N_{i}} a_{i}", r"\sum_i a_i", r"\sum_{i=1}^{n} a_{i}"),
        (r"\int_{a}^{b} g\left(x\right) \, dx", r"\int_a^b g", r"\int_a^b g"),
        (r"q^{\mathrm{given}}_{u,v}\left(u, v\right) + 2", r"q(u \mid v) + 2", r"q_{u|v}\left(u, v\right) + 2"),
    ],
)
def test_another_reading_of_the_same_text_matches(stored, typed, printed):
    assert says_the_same(stored, typed, printed)


@pytest.mark.parametrize("edited", ["a^2 - b^2", "a^2 + b^3", "a^2 + c^2", "b^2 + a^2", "a^2 + b^2 + 1", "a^2"])
def test_an_edited_side_does_not(edited):
    assert not says_the_same("a^{2} + b^{2}", edited, edited)
