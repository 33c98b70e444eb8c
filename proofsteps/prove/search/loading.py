"""The prover put together: its rules, and the procedures that answer a scope's questions."""

import importlib
import pkgutil
from functools import cache

from proofsteps.prove import picking, reducing, rewriting, tactics
from proofsteps.prove.checker import solving
from proofsteps.prove.conditions import domains, finiteness, sets, signs
from proofsteps.prove.engine import unfolding
from proofsteps.prove.engine.registry import REGISTRY, Registry
from proofsteps.prove.engine.scope import Procedures
from proofsteps.prove.normal import matrices, others, scalars


@cache
def registry() -> Registry:
    """With every rule in it."""
    for package in (tactics, picking, reducing, rewriting):
        for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
            importlib.import_module(module.name)
    return REGISTRY


@cache
def procedures() -> Procedures:
    registry()  # they consult the rules
    return Procedures(
        normal=scalars.normal,
        array=matrices.array,
        simplified=others.simplified,
        unfolded=unfolding.unfolded,
        shows=signs.shows,
        solves=solving.shows,
        holds=signs.holds,
        is_whole=sets.is_whole,
        is_finite=finiteness.is_finite,
        is_defined=domains.is_defined,
        is_finite_set=sets.is_finite_set,
    )
