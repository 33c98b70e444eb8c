"""A step with a complex name, or with the imaginary unit: one comparison of real parts, and one of imaginary parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from proofsteps.context.modes.complex_parts import NoPartsError, Parts, Splitter
from proofsteps.context.modes.restating import other_readings, written_out
from proofsteps.context.modes.wording import Wording
from proofsteps.context.readings.rivals import may_be_imaginary
from proofsteps.language.build import ONE, TRUE, ZERO, conjunction, op
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Definition, Guess, Hypothesis
from proofsteps.language.messages.readings import Alternative, Guessed, Restated
from proofsteps.language.messages.verdicts import Reason, Unreadable
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.problem import relevant
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import apart, free_variables, free_variables_of, rewrite, subterms
from proofsteps.read.formula.syntax.scope import known_sort


def modes(steps: Sequence[Step], around: Wording) -> Iterator[tuple[int, Mode | None]]:
    for place, step in enumerate(steps):
        is_doubted = _is_left_for_its_unit(step) or any(each.note.kind is Alternative.IMAGINARY for each in step.rivals)
        is_open = not step.corollaries and (not step.preset or _is_left_for_its_unit(step))
        if (is_doubted or step.context.complex_names) and is_open and step.claim and known_sort(step.claim):
            context = relevant(step.context, step.claim.args)
            if context.complex_names or (is_doubted and around.may_mean_the_unit):
                yield place, _mode(step, step.claim, context)


def _is_left_for_its_unit(step: Step) -> bool:
    reason = step.preset.reason if step.preset else None
    why = reason.part("why") if reason and reason.kind is Reason.NOT_READ else None
    return getattr(why, "kind", None) is Unreadable.IMAGINARY


def _mode(step: Step, claim: Op, context: Context) -> Mode | None:
    """Authors differ on the argument in which an inner product is linear: a verdict has to hold for both."""
    units = [each.var for each in context.declarations if each.guess and may_be_imaginary(each.var, claim)]
    if len(units) > 1 or any(map(context.definitions_of, units)):
        return None
    step = replace(step, rivals=tuple(each for each in step.rivals if each.note.kind is not Alternative.IMAGINARY))
    rivals: list[Meaning] = []
    if units and not context.complex_names:
        is_plain = _turns(claim) or bool(step.context.complex_names)
        written = next((part.span for part in subterms(claim) if part == units[0]), step.span)
        doubt = Hypothesis(TRUE, guess=Guess(Guessed.IMAGINARY(name=units[0].name), written))
        step = step if is_plain else replace(step, context=step.context.assuming(doubt))
        rivals.append(Meaning((Part(Restated.AS_WRITTEN(), claim),), context, Alternative.REAL(name=units[0].name)))
    first, second = (_in_parts(units, each, claim, step.context) for each in (1, 2))
    if not (isinstance(first.claim, tuple) and isinstance(second.claim, tuple)):
        return None
    if first != second:
        rivals += [replace(each, note=Alternative.LINEAR_IN(argument=at)) for at, each in ((1, first), (2, second))]
    if claim.kind != "=" and len(first.claim) > 1:
        rivals.append(replace(first, claim=first.claim[-1:], note=Alternative.REAL_PARTS_ALONE()))
    rivals += other_readings(step, partial(_in_parts, units, 1))
    return Mode(replace(first, claim=tuple(dict.fromkeys((*first.claim, *second.claim)))), tuple(rivals))


def _turns(claim: Op) -> bool:
    """Whether an exponential stands beside an angle, a modulus or a mean, as it hardly does with a real i."""
    kinds = {part.kind for part in subterms(claim) if isinstance(part, Op)}
    return bool(kinds & {"e", "exp"}) and bool(kinds & {"pi", "abs", *kinds_with(Is.OF_AN_ANGLE | Is.EXPECTATION)})


def _in_parts(units: Sequence[Var], linear_in: int, claim: Op, context: Context) -> Meaning:
    context = relevant(context, claim.args)
    units = [*units, *(each.var for each in context.declarations if each.is_imaginary_unit)]
    names = {each: Parts(ZERO, ONE) for each in units}
    declarations: list[Declaration] = []
    try:
        for each in context.declarations:
            if each.is_complex and each.var not in units and not context.definitions_of(each.var):
                halves = _halves(each)
                names[each.var] = Parts(*(half.var for half in halves))
                declarations += halves
            elif not each.is_complex and each.var not in units:
                declarations.append(each)
        splitter = Splitter(names, linear_in)
        unreal, gone = list[Definition](), set(names)
        while more := [
            each for each in context.definitions if each not in unreal and gone.intersection(each.mentions())
        ]:
            unreal += more
            gone.update(each.var for each in more)
        opened = partial(_opened, unreal, context)
        declarations = [each for each in declarations if each.var not in gone]
        if not gone.isdisjoint(free_variables_of(term for each in declarations for term in each.terms())):
            raise NoPartsError
        hypotheses = tuple(
            each if gone.isdisjoint(free_variables(each.claim)) else _of_parts(each, splitter, opened)
            for each in context.hypotheses
        )
        parts = _compared(claim.kind, *(splitter.of(opened(each)) for each in claim.args))
    except NoPartsError:
        return Meaning(None, context)
    definitions = tuple(each for each in context.definitions if each not in unreal)
    return Meaning(parts, Context(tuple(declarations), definitions, hypotheses))


def _opened(unreal: Sequence[Definition], context: Context, term: Term) -> Term:
    """With the values of these names, of which each must have one formula for all its indices and arguments."""
    formulas = {each.var: each for each in unreal if each.indices == each.variables}

    def value(part: Term) -> Term:
        head, *rest = part.args if isinstance(part, Op) and part.kind in kinds_with(Is.LOOKUP) else (part,)
        if not isinstance(head, Var) or not (found := formulas.get(head)) or (found.indices and found.parameters):
            return part
        if len(rest) != len(found.indices) + len(found.parameters):
            return part
        return (found.instance(tuple(rest)) if found.indices else found.instance((), tuple(rest)))[1]

    for _ in unreal:
        term = rewrite(apart(term, tuple(context.declared)), value)
    if len(formulas) < len(unreal) or not formulas.keys().isdisjoint(free_variables(term)):
        raise NoPartsError
    return written_out(term, context)


def _halves(declaration: Declaration) -> list[Declaration]:
    """Only of a name that may have any complex value."""
    domain, var = declaration.domain, declaration.var
    is_free = isinstance(domain, Op) and domain.kind in kinds_with(Is.WHOLE_SPACE)
    if not is_free or declaration.properties or declaration.randomness:
        raise NoPartsError
    halves = (Var(rf"\mathrm{{{word}}}({var.name})", var.sort) for word in ("Re", "Im"))
    return [replace(declaration, var=each, is_complex=False) for each in halves]


def _compared(relation: str, left: Parts, right: Parts) -> tuple[Part, ...]:
    """Only real numbers are in order."""
    pairs = (
        [(left.imaginary, right.imaginary)] if relation == "=" else [(left.imaginary, ZERO), (right.imaginary, ZERO)]
    )
    imaginary = (Part(Restated.IMAGINARY_PARTS(), op("=", *each)) for each in pairs if each != (ZERO, ZERO))
    return (*imaginary, Part(Restated.REAL_PARTS(), op(relation, left.real, right.real)))


def _of_parts(hypothesis: Hypothesis, splitter: Splitter, opened: Callable[[Term], Term]) -> Hypothesis:
    def statement(claim: Term) -> Term:
        match claim:
            case Op("!=", sides):
                return op("not", statement(op("=", *sides)))
            case Op(kind, parts) if kind in kinds_with(Is.CONNECTIVE):
                return op(kind, *map(statement, parts))
            case Op(kind, (left, right)) if kind in kinds_with(Is.COMPARISON):
                return conjunction(*(each.claim for each in _compared(kind, splitter.of(left), splitter.of(right))))
        return splitter.real(claim)

    return replace(hypothesis, claim=statement(opened(hypothesis.claim)), name=hypothesis.label)
