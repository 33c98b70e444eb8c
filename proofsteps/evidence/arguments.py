"""Evidence from a step's place in an argument: it fails under all that the text says, or follows only if edited."""

from dataclasses import replace
from itertools import islice

from proofsteps.evidence.doubts import is_short
from proofsteps.evidence.skeleton import LARGE, POSITIVE, SMALL, Skeleton, only
from proofsteps.judge.form import is_well_formed
from proofsteps.judge.inference.carrying import behind, connected
from proofsteps.judge.inference.moves import oriented
from proofsteps.judge.inference.reasoning import Derived, Reasoning
from proofsteps.judge.inference.search import reasoning_for
from proofsteps.judge.tasks import Standing, Statement
from proofsteps.judge.wording import refuted
from proofsteps.language.build import INFINITY, MINUS_INFINITY, ZERO, mul, op, sub
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Guess, Hypothesis
from proofsteps.language.evidence import Evidence, Feature, present
from proofsteps.language.messages import Message
from proofsteps.language.messages.proofs import Argued
from proofsteps.language.messages.verdicts import Reason, Sign
from proofsteps.language.printing import text
from proofsteps.language.problem import relevant
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER, REAL, Scalar
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import alike, children, free_variables, substitute, subterms
from proofsteps.language.verdicts import Judgement
from proofsteps.mend.edits import SmallEdit, small_edits
from proofsteps.mend.likelihood import cancels
from proofsteps.refute.search.sampler import sample
from proofsteps.refute.search.sampling import Sampling

_MOST_EDITS = 40
_MOST_COST = 1.8
_MOST_CONDITIONS = 2
_LEAST_NAMES = 3
_ENOUGH_WORLDS = 12
_INDICES, _SIZES = ("i", "j"), ("n", "N", "m")


def against_the_argument(step: Step, alone: Judgement, standing: Standing, seed: int) -> Evidence | None:
    if not (standing.in_proof or (standing.is_derived and standing.task.inference.premises)):
        return None
    reasoning = reasoning_for(standing.task)
    goal = reasoning.goal
    if standing.in_proof and (failure := _fails_under_all(reasoning, alone, standing, seed)):
        reason = Reason.SUSPECT_AND_FAILS(sign=Sign.ALL_IS_SAID(), failure=failure.reason)
        verdict = replace(failure, verdict="suspect", reason=reason, guesses=_guesses(goal))
        return Evidence(Sign.ALL_IS_SAID(), (Feature.ALL_IS_SAID,), verdict=verdict)
    skeleton = Skeleton(goal.context, standing.open_names)
    reasoning.move()
    fails_in_a_proof = standing.in_proof and alone.verdict == "refuted"
    found = (
        _edited(step, reasoning, skeleton, seed)
        or _determined_otherwise(reasoning, skeleton, seed)
        or (_unlike_what_is_shown(reasoning, skeleton, standing, seed) if step.theorem else None)
        or _unlike_the_line_before(step, reasoning, skeleton, standing, seed)
        or (_in_spite_of_the_text(step, reasoning, skeleton, seed) if fails_in_a_proof else None)
        or (_opposite(reasoning, standing) if step.circumstances.is_lone and not step.theorem else None)
    )
    return found and _as_suspect(found, goal)


def by_an_edit(step: Step, standing: Standing, seed: int) -> Evidence | None:
    """For a step with an opaque part, of which no world can say anything."""
    reasoning = reasoning_for(standing.task)
    reasoning.move()
    found = _edited(step, reasoning, Skeleton(reasoning.goal.context, standing.open_names), seed)
    return found and _as_suspect(found, reasoning.goal).under(present(few_terms=is_short(step) and not step.theorem))


def _guesses(goal: Statement) -> tuple[Guess, ...]:
    return relevant(connected(goal.context, [goal.claim]), (goal.claim,)).guesses


def _as_suspect(found: Evidence, goal: Statement) -> Evidence:
    return replace(found, verdict=Judgement("suspect", Reason.SUSPECT(sign=found.sign), guesses=_guesses(goal)))


def _fails_under_all(reasoning: Reasoning, alone: Judgement, standing: Standing, seed: int) -> Judgement | None:
    """In a world that meets the hypotheses and the unproved lines, where the text leaves none of its names open."""
    goal = reasoning.goal
    names = set(behind(goal.context, [goal.claim]))
    if alone.verdict != "refuted" or not names.isdisjoint(standing.open_names):
        return None
    if not (children(goal.left) or children(goal.right)):
        return None  # to compare two bare names is to choose them, not to claim something
    lines = [Hypothesis(each.claim) for each in reasoning.facts if not set(each.lines) <= set(standing.sound)]
    context = goal.context.assuming(*lines, *map(Hypothesis, _within_sizes(names, goal.context)))
    found = _sampled(replace(goal, context=connected(context, [goal.claim]), reach=()), seed)
    # If no world can be built for the other names they are left out, unless a hypothesis ties them to a sequence here.
    sequences = {var for var in names if not isinstance(var.sort, Scalar)}
    stated = (set(behind(goal.context, [each.claim])) for each in goal.context.hypotheses)
    if not found.allowed and all(each <= names or each.isdisjoint(sequences) for each in stated):
        found = _sampled(replace(goal, context=only(names, context), reach=()), seed)
    return refuted(goal.relation, found.counterexample) if found.counterexample else None


def _within_sizes(names: set[Var], context: Context) -> list[Term]:
    """That the i of "the i-th panel" is below their number n goes without saying."""
    counters = sorted((var for var in names if var.sort == INTEGER and not context.definitions_of(var)), key=text)
    sizes = [var for var in counters if var.name in _SIZES]
    return [op("<", var, size) for var in counters if var.name in _INDICES for size in sizes]


def _sampled(statement: Statement, seed: int) -> Sampling:
    found = sample(statement.posed(), seed=seed, effort="quick")
    return (
        sample(statement.posed(), seed=seed, effort="middling") if found.allowed and not found.counterexample else found
    )


def _edited(step: Step, reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """After one small edit the known relations give the step with nothing to spare, and it says more than that."""
    goal = reasoning.goal
    edits = _edits(reasoning, skeleton)
    for (on_right, edit, claim), used in zip(edits, reasoning.exactly([claim for *_, claim in edits]), strict=False):
        if all(map(_is_a_sign, used)):
            continue
        own, exact = (sub(*each.args) for each in (goal.claim, claim))
        compared = skeleton.sampled(op(goal.relation.rstrip("=") + "=", own, exact), (), POSITIVE, seed)
        if compared.counterexample if compared else goal.relation == "=":
            if reasoning.is_contradictory():  # then something was misread, and anything follows
                return None
            mend = edit.as_mend(on_right=on_right)
            if step.theorem and any(each.lines for each in used):
                return Evidence(Sign.NOT_WHAT_IS_SHOWN(edit=edit.said), (Feature.FOLLOWS_IF_EDITED,), mend=mend)
            # Another formula for the same name may be another case or example.
            is_variant = goal.relation == "=" and any(alike(each.claim, claim) and not each.how for each in used)
            sign = Sign.FOLLOWS_IF_EDITED(facts=tuple(text(each.claim) for each in used), edit=edit.said)
            return Evidence(sign, present(follows_if_edited=True, like_a_hypothesis=is_variant), mend=mend)
    return None


def _is_a_sign(fact: Derived) -> bool:
    """From the signs of its terms alone, any sum follows once its own signs are changed to suit."""
    sides = children(fact.claim)
    return ZERO in sides and not any(isinstance(each, Op) and each.kind == "add" for each in sides)


def _not_following(sign: Message[Sign]) -> Evidence:
    return Evidence(sign, (Feature.DOES_NOT_FOLLOW,))


def _determined_otherwise(reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """Equations turn an equation into an equivalent one. If that is about plain parameters, a world decides it."""
    goal = reasoning.goal
    if goal.relation != "=":
        return None
    for gap, used in reasoning.residuals(goal.claim)[:1]:
        rest = gap.statement
        if any(each.lines for each in used) and not skeleton.quantities(rest):
            found = skeleton.sampled(rest, [each.claim for each in reasoning.facts], POSITIVE, seed)
            if found and found.counterexample:
                return _not_following(Sign.COMES_TO(facts=tuple(text(each.claim) for each in used), rest=rest))
    turned = op("=", goal.left, op("neg", goal.right))
    if (
        goal.right != ZERO
        and goal.left != ZERO
        and reasoning.with_the_lines(turned)
        and not reasoning.is_contradictory()
    ):
        return _not_following(Sign.OPPOSITE_SIGN())
    return None


def _in_spite_of_the_text(step: Step, reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """Ways for a step of a proof to fail that nothing unread is likely to make up for."""
    return (
        _lacks_a_condition(reasoning, skeleton, seed)
        or _no_solution(reasoning, skeleton, seed)
        or _unlike_its_fact(reasoning, skeleton, seed)
        or _wrong_factor(reasoning, skeleton, seed)
        or (None if step.circumstances.is_lone else _always_reversed(reasoning, skeleton, seed))
    )


def _lacks_a_condition(reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """It is an earlier line at a value for which that line was not shown."""
    goal = reasoning.goal
    for unmet in reasoning.unmet[:_MOST_CONDITIONS]:
        condition = _as_a_bound(unmet)
        if condition is None or skeleton.quantities(condition) or sort_of(condition.args[0]) != REAL:
            continue
        found = skeleton.sampled(condition, [], POSITIVE, seed)
        if found and found.counterexample and (shown := reasoning.assuming(unmet).by_combining()) and shown.lines:
            spelt = (value for part in free_variables(condition) for value in goal.context.definitions_of(part))
            needed = substitute(condition, {each.var: each.body for each in spelt if each.head == each.var})
            return _not_following(Sign.LACKS_CONDITION(condition=needed))
    return None


def _as_a_bound(condition: Term) -> Op | None:
    """Never strict: authors pass over the edge of a range."""
    match condition:
        case Op("in", (member, Op("interval", (low, high, *_)))) if high == INFINITY:
            return op(">=", member, low)
        case Op("in", (member, Op("interval", (low, high, *_)))) if low != MINUS_INFINITY:
            return op(">=", mul(sub(member, low), sub(high, member)), ZERO)
        case Op("<" | "<=" | ">" | ">=" as relation, sides):
            return op(relation[0] + "=", *sides)
    return None


def _no_solution(reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """It solves the line before for a name, but that line fails at this value."""
    claim = reasoning.goal.claim
    name, value = claim.args
    line = next((each.relation for each in reasoning.facts if each.lines), None)
    if claim.kind != "=" or not isinstance(name, Var) or line is None or line.kind != "=" or name in line.args:
        return None
    is_alike = set(free_variables(line)) == set(free_variables(claim)) and not skeleton.quantities(value)
    filled = op("=", *(substitute(side, {name: value}) for side in line.args))
    found = skeleton.sampled(filled, [], POSITIVE, seed) if is_alike and not skeleton.quantities(filled) else None
    return _not_following(Sign.NO_SOLUTION(line=line)) if found and found.counterexample else None


def _unlike_its_fact(reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """A hypothesis or an equation relates these very names, so that is what the step leans on."""
    claim = reasoning.goal.claim
    own, names = skeleton.quantities(claim), set(free_variables(claim))
    lines = [each.claim for each in reasoning.facts]
    stated = [each.claim for each in reasoning.goal.context.hypotheses]
    stated += [each for each in lines if isinstance(each, Op) and each.kind == "=" and not children(each.args[0])]
    defined = [op("=", each.head, each.body) for each in reasoning.goal.context.definitions if each.head == each.var]
    like = (each for each in (*stated, *defined) if set(free_variables(each)) == names)
    fact = next((each for each in like if isinstance(each, Op) and skeleton.quantities(each) == own), None)
    if fact is None or not own or len(names) < _LEAST_NAMES:
        return None
    # Between several quantities the text may well know more than one inequality.
    if not (claim.kind == fact.kind == "=" or (len(own) == 1 and claim.kind != "=")):
        return None
    fails = _fails_at_any_size(claim, [*lines, fact], skeleton, seed)
    return _not_following(Sign.NOT_FROM(line=fact)) if fails else None


def _fails_at_any_size(claim: Op, known: list[Term], skeleton: Skeleton, seed: int) -> bool:
    """Of a probability the text may know that it is small, and of a count that it is large."""
    tries = [skeleton.sampled(claim, known, within, seed) for within in (SMALL, LARGE)]
    failing = [each.counterexample for each in tries if each and each.allowed]
    return bool(failing) and all(failing)


def _always_reversed(reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """Whatever else is known of the names that its sides share, it could at best make them equal."""
    goal = reasoning.goal
    left, right = (set(behind(goal.context, [side])) for side in goal.claim.args)
    unshared = (var for var in left ^ right if not goal.context.definitions_of(var))
    if goal.relation not in ("<=", ">=") or not left & right or any(map(skeleton.quantities, unshared)):
        return None
    drawn = set(filter(goal.context.is_random, left & right))
    if not all(drawn <= set(free_variables(side)) for side in goal.claim.args):
        return None  # a name for a probability hides what the text knows of the law
    turned = replace(goal, relation=">=" if goal.relation == "<=" else "<=", reach=())
    wide = connected(goal.context, [goal.claim])
    # Without the hypotheses worlds are easier to find.
    for context in dict.fromkeys((replace(wide, hypotheses=()), wide)):
        found = sample(replace(turned, context=context).posed(), seed=seed, effort="middling")
        if not found.counterexample and found.decided >= _ENOUGH_WORLDS:
            return _not_following(Sign.OPPOSITE_HOLDS())
    return None


def _wrong_factor(reasoning: Reasoning, skeleton: Skeleton, seed: int) -> Evidence | None:
    """a Q ≤ b Q compares a with b, whatever the text may know of a positive Q."""
    goal = reasoning.goal
    own = skeleton.quantities(goal.left)
    gap = reasoning.bare_gap() if own and own == skeleton.quantities(goal.right) else None
    if gap is None:
        return None
    factors = gap.poly.collected(lambda atom: bool(skeleton.quantities(atom.term)))
    if len(factors) != 1 or () in factors or not (factor := next(iter(factors.values()))).atoms:
        return None
    rest = replace(gap, poly=factor).statement
    found = skeleton.sampled(rest, [each.claim for each in reasoning.facts], POSITIVE, seed)
    return _not_following(Sign.WRONG_FACTOR(rest=rest)) if found and found.counterexample else None


def _edits(reasoning: Reasoning, skeleton: Skeleton) -> list[tuple[bool, SmallEdit, Op]]:
    """None puts one quantity for another: that is how the use of a fact that was not read would look."""
    goal = reasoning.goal
    residuals = reasoning.residuals(goal.claim)
    others = [side for _, used in residuals[:2] for each in used for side in children(each.claim)]
    edits = [
        (on_right, edit, op(goal.relation, *((other, edit.side) if on_right else (edit.side, other))))
        for on_right, side, other in ((True, goal.right, goal.left), (False, goal.left, goal.right))
        for edit in (small_edits(side, goal.context, (other, *others)) if residuals else ())
        if edit.cost <= _MOST_COST and not cancels(edit)
    ]
    own = [skeleton.quantities(side) for side in (goal.left, goal.right)]
    is_summed = any(each.how is Argued.SUMMED for _, used in residuals[:1] for each in used)

    def is_apt(edit: SmallEdit, before: frozenset[Term]) -> bool:
        after = skeleton.quantities(edit.side)
        changed = before ^ after
        # A telescoped sum that ends one round off has the wrong entry of the right sequence.
        return not changed or (is_summed and len(changed) == 2 and len(set(map(_sequence_of, changed)) - {None}) == 1)

    apt = (
        (on_right, edit, claim)
        for on_right, edit, claim in sorted(edits, key=lambda each: each[1].cost)
        if is_well_formed(op("=", *claim.args), goal.context) and is_apt(edit, own[on_right])
    )
    return sorted(islice(apt, _MOST_EDITS), key=lambda each: skeleton.quantities(each[1].side) == own[each[0]])


def _sequence_of(quantity: Term) -> Term | None:
    return next((part.args[0] for part in subterms(quantity) if isinstance(part, Op) and part.kind == "at"), None)


def _from_the_nearest(reasoning: Reasoning, standing: Standing) -> list[Derived]:
    """The facts that come from the lines that the step cites, or that stand just before it."""
    inference = standing.task.inference
    nearest = [each.label for each in inference.premises[: inference.near]]
    return [each for each in reasoning.facts if each.lines and each.lines[0] in nearest]


def _unlike_what_is_shown(reasoning: Reasoning, skeleton: Skeleton, standing: Standing, seed: int) -> Evidence | None:
    """The proof ends in another bound on the theorem's very quantity, in the same names."""
    low, relation, high = oriented(reasoning.goal.claim)
    lines = (each.relation for each in _from_the_nearest(reasoning, standing) if not each.how)
    for line in filter(None, lines):
        below, own, above = oriented(line)
        if line.kind in ("<", ">") or (relation == "=" and own != "=") or not isinstance(sort_of(below), Scalar):
            continue
        for (one, same), (less, more) in (((low, below), (above, high)), ((high, above), (low, below))):
            is_alike = set(free_variables(less)) == set(free_variables(more)) and free_variables(one)
            is_comparable = is_alike and skeleton.quantities(less) == skeleton.quantities(more)
            shared = op("=", one, same)
            if is_comparable and is_well_formed(shared, reasoning.goal.context) and reasoning.shown(shared):
                fails = _fails_at_any_size(op(relation, less, more), [], skeleton, seed)
                return _not_following(Sign.NOT_FROM_THE_PROOF(line=line)) if fails else None
    return None


def _unlike_the_line_before(
    step: Step, reasoning: Reasoning, skeleton: Skeleton, standing: Standing, seed: int
) -> Evidence | None:
    """It has the very quantities of the line that it is said to come from, so arithmetic alone should give it."""
    claim = reasoning.goal.claim
    own, lines = skeleton.quantities(claim), reasoning.facts
    like = [each for each in _from_the_nearest(reasoning, standing) if skeleton.quantities(each.claim) == own]
    if not own:
        names = set(free_variables(claim))
        like = [each for each in like if step.theorem and len(names) > 1 and set(free_variables(each.claim)) == names]
    if not (like and standing.is_derived) or not (step.theorem or step.circumstances.is_lone):
        return None
    if not step.theorem and any(_is_reversed(claim, each.claim) for each in like):
        return None  # nobody turns a line round by mistake: it belongs to another case
    is_used = any(like[0] in used for _, used in reasoning.residuals(claim))
    if (
        len(own) == 1
        and not is_used
        and not all(_bounds_above(each, own, skeleton) for each in (claim, like[0].relation))
    ):
        return None  # it bounds the quantity from the other side
    if not _fails_at_any_size(claim, [each.claim for each in lines], skeleton, seed):
        return None
    return _not_following((Sign.NOT_FROM_THE_PROOF if step.theorem else Sign.NOT_FROM)(line=like[0].claim))


def _is_reversed(claim: Op, line: Term) -> bool:
    if not isinstance(line, Op) or not all(each.kind[0] in "<>" for each in (claim, line)):
        return False
    return list(map(text, oriented(claim)[::2])) == list(map(text, oriented(line)[::-2]))


def _bounds_above(claim: Op | None, quantities: frozenset[Term], skeleton: Skeleton) -> bool:
    return claim is not None and claim.kind != "=" and skeleton.quantities(oriented(claim)[0]) == quantities


def _opposite(reasoning: Reasoning, standing: Standing) -> Evidence | None:
    """The lines that it is said to come from give the inequality the other way round."""
    goal = reasoning.goal
    if goal.relation == "=" or not (standing.is_derived and standing.task.inference.premises):
        return None
    if any(_is_reversed(goal.claim, each.claim) for each in reasoning.facts if len(each.lines) == 1):
        return None
    turned = replace(goal, relation=">=" if goal.relation[0] == "<" else "<=")
    opposite = reasoning_for(replace(standing.task, statement=turned))
    shown = opposite.by_combining() or opposite.by_search(None)
    is_telling = shown and shown.lines and not opposite.is_contradictory()
    return _not_following(Sign.OPPOSITE_FOLLOWS()) if is_telling else None
