from dataclasses import replace

from flint import fmpq, fmpq_mpoly_ctx

from proofsteps.prove.guessing.certificates import Square, System, certifies
from proofsteps.prove.guessing.semidefinite import squares_for

x, y = fmpq_mpoly_ctx.get(("x", 2), "deglex").gens()


def test_a_tight_inequality_gets_an_exact_certificate():
    system = System(x**3 + y**3 - x * y * (x + y), [x, y], [])
    squares = squares_for(system, 3, lambda _: None)
    assert certifies(squares, system)
    assert not certifies(squares, replace(system, target=system.target - x**3 / 10**30))


def test_equations_may_be_used():
    system = System(x**2 + y**2 - 2, [], [x + y - 2])
    squares = squares_for(system, 2, lambda _: None)
    assert certifies(squares, system)
    assert not certifies(squares, replace(system, equations=[]))


def test_a_negative_weight_certifies_nothing():
    assert not certifies([Square(fmpq(-1), (), x)], System(-(x**2), [], []))
