"""One step of the soundness campaign: a varied step, given to each judge alone."""

import traceback
from dataclasses import replace
from functools import cache
from random import Random
from typing import get_args

from proofsteps.judge.form import is_well_formed
from proofsteps.judge.rates import path_against, proof_of
from proofsteps.language.chains import RELATIONS, Step
from proofsteps.language.messages.proofs import Stopped
from proofsteps.language.modes import Comparison, Manner
from proofsteps.language.printing import text
from proofsteps.language.problem import relevant
from proofsteps.language.terms import Op
from proofsteps.language.verdicts import Proof, opaque_parts
from proofsteps.prove.search.driver import prove
from proofsteps.report.sentences import say
from tests.generate import slip, varied, weakened
from tests.judge.rates_and_chances import LIKELY, RATES
from tests.judge.restated_steps import NEIGHBOURS
from tests.naive_replay import refute_and_replay
from tests.reading import steps
from tests.refute.steps import FALSE_STEPS, TRUE_STEPS

FAULTS = ("proved and refuted", "refused by the checker", "failed replay", "crash")
SHORT_BUDGET = 400  # most proofs need less, and the prover spends all that it has on a false step
_ONE_DEEP_SEARCH_IN = 25  # a proof that is wrong only on a thin set needs it


@cache
def listed_steps():
    return [steps(directives, step)[0] for directives, step in (*TRUE_STEPS, *FALSE_STEPS)]


def parts_of(step):
    """The plain comparisons that a step with a mode amounts to, each as a step."""
    meaning = step.mode and step.mode.meaning
    claims = meaning.claim if meaning and isinstance(meaning.claim, tuple) else ()
    found = [(each.claim, each.context or meaning.context) for each in claims]
    found += [(meaning.claim, meaning.context)] if meaning and isinstance(meaning.claim, Op) else []
    plain = ((claim, relevant(context, claim.args)) for claim, context in found)
    return [
        Step(claim.args[0], claim.kind, claim.args[1], context, step.span)
        for claim, context in plain
        if claim.kind in RELATIONS and not opaque_parts(context) and is_well_formed(claim, context)
    ]


@cache
def restated_steps():
    written = [(directives, step) for directives, *pair in (*NEIGHBOURS, *LIKELY) for step in pair]
    read = (steps(directives or "let n > 0", step)[-1] for directives, step in written)
    return [part for step in read for part in parts_of(step)]


@cache
def rate_steps():
    return [steps(directives, step)[-1] for directives, *pair in RATES for step in pair]


def varied_rate(number):
    """A comparison of growth with a slip in it, or in another manner; with its rate and its context."""
    rng = Random(number)
    meaning = rng.choice(rate_steps()).mode.meaning
    original = rng.choice(meaning.claim.comparisons)
    step = Step(original.small, "<=", original.large, meaning.context, None)
    for _ in range(rng.choice((1, 1, 2, 3))):
        step = rng.choice((slip, slip, slip, weakened))(rng, step)
    manner = rng.choice((original.manner, original.manner, *get_args(Manner)))
    comparison = Comparison(step.left, manner, step.right)
    return comparison, replace(meaning.claim, comparisons=(comparison,), scales=(step.right,)), step.context


def rate_examined(number):
    comparison, rate, context = varied_rate(number)
    details = f"{text(comparison.small)} against {text(comparison.large)}: {comparison.manner}, {rate.limits}"
    if not all(is_well_formed(each, context) for each in rate.sides):
        return "malformed", ""
    try:
        context = relevant(context, rate.sides)
        rate = replace(rate, limits=tuple(each for each in rate.limits if each.var in context.declared))
        is_proved = bool(proof_of(comparison, rate, context, number))
        is_refuted = bool(path_against(comparison, rate, context, number))
    except Exception:
        return "crash", f"{details}\n{traceback.format_exc(limit=-4)}"
    if is_proved and is_refuted:
        return "proved and refuted", details
    return "proved" if is_proved else "refuted" if is_refuted else "undecided", ""


def problem_number(originals, number):
    rng = Random(number)
    while (problem := varied(rng, rng.choice(originals))) is None:
        pass
    return problem


def described(problem):
    context = problem.context
    declared = (
        " ".join([text(each.var), "∈", text(each.domain) if each.domain else "?", *(p.kind for p in each.properties)])
        + (f" {each.randomness}" if each.randomness else "")
        for each in context.declarations
    )
    defined = (f"{text(each.head)} := {text(each.body)}" for each in context.definitions)
    return (
        "; ".join([*declared, *defined, *(say(each.label) for each in context.hypotheses)])
        + "\n  ⊢ "
        + text(problem.claim)
    )


def examined(originals, number, budget=SHORT_BUDGET):
    """What was found, and for a fault the details."""
    problem = problem_number(originals, number)
    try:
        proof = prove(problem, budget=budget)
        is_proved = isinstance(proof, Proof)
        efforts = ("quick", "deep") if is_proved and number % _ONE_DEEP_SEARCH_IN == 0 else ("quick",)
        verdict = refute_and_replay(problem, seed=number, efforts=efforts)
    except Exception as error:
        is_replay = (
            isinstance(error, AssertionError) and "naive" in traceback.extract_tb(error.__traceback__)[-1].filename
        )
        return "failed replay" if is_replay else "crash", f"{described(problem)}\n{traceback.format_exc(limit=-4)}"
    if not is_proved and proof.note and proof.note.kind == Stopped.FAULTY_USE:
        return "refused by the checker", f"{described(problem)}\n  by {proof.note.part('lemma')}"
    if not is_proved:
        return verdict, ""
    if verdict in ("refuted", "replayed"):
        return "proved and refuted", f"{described(problem)}\n  by {', '.join(proof.rules)}"
    return "proved" if verdict == "tested" else "proved but not sampled", ""
