import pytest

from proofsteps.language.names import legible


@pytest.mark.parametrize(
    ("key", "shown"),
    [("ell(0, 1)", "ℓ(0, 1)"), (r"(X, \xi_1)", "(X, ξ_1)"), ("(z_1, theta_2)", "(z_1, θ_2)"), (r"\eta_1", "η_1")],
)
def test_a_counterexample_has_the_names_that_formulas_show(key, shown):
    assert legible(key) == shown
