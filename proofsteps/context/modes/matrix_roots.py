"""The square root of a name that is positive semidefinite is a name of its own, and the other is its square."""

from dataclasses import replace

from proofsteps.context.modes.restating import is_plain, mode_of
from proofsteps.language.build import mul, op
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Definition
from proofsteps.language.messages.readings import Guessed, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import apart, free_variables, rewrite
from proofsteps.language.verdicts import opaque_parts


def with_roots(step: Step) -> Step:
    """Also in the comparisons that the step already amounts to."""
    if not step.context.guesses or not _root_functions(step.context):
        return step
    mode = step.mode or (mode_of(step, _as_a_part) if is_plain(step) else None)
    if mode is None:
        return step
    meaning, *rivals = map(_in_roots, (mode.meaning, *mode.rivals))
    return step if meaning == mode.meaning else replace(step, mode=Mode(meaning, tuple(rivals), mode.is_partial))


def _as_a_part(claim: Op, context: Context) -> Meaning:
    return Meaning((Part(Restated.IN_ROOTS(), claim),), context)


def _root_functions(context: Context) -> list[Var]:
    guesses = ((var, guess.reason) for var, guess in opaque_parts(context).items())
    return [var for var, why in guesses if why.kind is Guessed.SOME_FUNCTION and why.part("function") == "sqrt"]


def _in_roots(meaning: Meaning) -> Meaning:
    context, functions = meaning.context, _root_functions(meaning.context)
    if not isinstance(meaning.claim, tuple) or any(each.context for each in meaning.claim):
        return meaning
    roots: dict[Var, Var] = {}

    def named(term: Term) -> Term:
        match term:
            case Op("apply", (function, Var() as matrix)) if function in functions and _has_a_root(matrix, context):
                return roots.setdefault(matrix, Var(f"{matrix.name}^{{1/2}}", matrix.sort))
        return term

    def restated(claim: Op) -> Op:
        return op(claim.kind, *(rewrite(apart(side, tuple(context.declared)), named) for side in claim.args))

    parts = tuple(replace(each, claim=restated(each.claim)) for each in meaning.claim)
    if not roots or any(var in functions for each in parts for var in free_variables(each.claim)):
        return meaning
    declared = (replace(context.declared[matrix], var=root) for matrix, root in roots.items())
    squares = (Definition(matrix, mul(root, root)) for matrix, root in roots.items())
    context = context.declaring(*declared, *(replace(context.declared[each], properties=()) for each in roots))
    return replace(meaning, claim=parts, context=replace(context, definitions=(*context.definitions, *squares)))


def _has_a_root(matrix: Var, context: Context) -> bool:
    """And the root may be any matrix with the same properties."""
    found = context.declared.get(matrix)
    if found is None or found.randomness or context.definitions_of(matrix):
        return False
    is_free = isinstance(found.domain, Op) and found.domain.kind == "matrices"
    return is_free and (found.has("positive_definite") or found.has("positive_semidefinite"))
