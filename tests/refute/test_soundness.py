"""A slice of the soundness campaign."""

from collections import Counter

import pytest

from tests.generate_campaign import FAULTS, examined, listed_steps, rate_examined, restated_steps
from tests.naive_replay import refute_and_replay
from tests.reading import problem


def test_no_step_is_both_proved_and_refuted_and_every_counterexample_replays():
    found = [examined(listed_steps(), number, budget=150) for number in range(100, 200)]
    assert [details for finding, details in found if finding in FAULTS] == []
    tally = Counter(finding for finding, _ in found)
    assert tally["proved"] > 10
    assert tally["replayed"] > 30


def test_nor_is_any_of_the_comparisons_that_other_statements_amount_to():
    found = [examined(restated_steps(), number, budget=150) for number in range(1, 41)]
    assert [details for finding, details in found if finding in FAULTS] == []
    assert {"proved", "replayed"} <= {finding for finding, _ in found}


def test_no_rate_has_both_a_constant_and_a_path_along_which_it_fails():
    found = list(map(rate_examined, range(30)))
    assert [details for finding, details in found if finding in FAULTS] == []
    assert {"proved", "refuted"} <= {finding for finding, _ in found}


@pytest.mark.parametrize(
    ("directives", "step", "expected"),
    [
        (r"let x \in \{0\}", r"x \log_2 x = 1", "replayed"),
        (r"let x \in \{0\}", r"x \cdot (-\log x) = 1", "replayed"),
        (r"let x \ge 1000", r"1/e^{-x} \le 1", "refuted"),
    ],
)
def test_the_naive_evaluator_does_not_call_a_defined_side_undefined(directives, step, expected):
    assert refute_and_replay(problem(directives, step)) == expected
