"""One task's way to its verdict: a short sample, then the proof, and the deep search only for what is still open."""

from collections.abc import Callable
from dataclasses import replace

from proofsteps.judge.adequacy import has_values, missing_hypothesis, weakness
from proofsteps.judge.inference.search import infer
from proofsteps.judge.instances import DoesNotApplyError
from proofsteps.judge.lemmas import Applied, applied
from proofsteps.judge.opaque import decisive_part
from proofsteps.judge.rates import judge_rate
from proofsteps.judge.suppositions import is_met_at_its_root, more_general
from proofsteps.judge.tasks import Lemma, Statement, Task
from proofsteps.judge.wording import conflict, proved, refuted, tested
from proofsteps.language.build import FALSE, INFINITY, op
from proofsteps.language.context import Guess, Hypothesis
from proofsteps.language.messages import Message
from proofsteps.language.messages.proofs import Argued, Stopped
from proofsteps.language.messages.verdicts import Reason, Warned
from proofsteps.language.operators import OPERATORS, Is, kinds_with
from proofsteps.language.problem import Problem
from proofsteps.language.shapes import dimensions_in
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, substitute, subterms
from proofsteps.language.verdicts import Counterexample, Judgement, OpenGoal, Proof, Weight, not_understood
from proofsteps.prove.engine.syntax import kind_of
from proofsteps.prove.search.definedness import definedness_needs, prove_defined
from proofsteps.prove.search.driver import BUDGET, prove, prove_statement
from proofsteps.prove.search.reasons import lemmas_in, rules_for
from proofsteps.prove.search.undefined import show_undefined
from proofsteps.refute.search.sampler import plainly_fails, sample
from proofsteps.refute.search.sampling import Sampling
from proofsteps.refute.worlds.randomness import LAWS_WITH_DENSITY

_MOST_TIES = 3
_FEW_WORLDS = 4
_CHEAP_BINDERS = kinds_with(Is.ACCUMULATION | Is.OPTIMUM) - {"inf"}
_SHORT_SEARCH = 1500  # the prover's budget where a long search seldom pays


def judge(task: Task, *, seed: int = 0, progress: Callable[[Judgement], None] | None = None) -> Judgement:
    """`progress` hears the best verdict so far, which stands if the work is stopped."""
    match task.job:
        case "proof":
            return _by_proof_alone(task, seed)
        case "inference":
            return infer(task)
        case "rate" if task.rate:
            return judge_rate(task.statement, task.rate, seed)
        case "defined":
            return _definedness(task)
        case "instance":
            _, refusals = _applied_lemmas(task)
            if refusals:
                return Judgement("unchecked", Reason.SEVERAL(reasons=tuple(refusals)))
            return Judgement("proved", Reason.APPLIES())
    if part := decisive_part(task.statement):
        return _around(part, task, seed)
    found = _verdict(task, seed, progress or (lambda _: None))
    return _without_suppositions(task, found, seed) or found


def _around(part: Guess, task: Task, seed: int) -> Judgement:
    """Only a proof can settle a step that hangs on an opaque part."""
    if plainly_fails(task.statement.posed()):
        return not_understood(part)
    found = _verdict(task, seed, lambda _: None, may_test=False)
    found = _without_suppositions(task, found, seed) or found
    return found if found.verdict == "proved" else replace(not_understood(part), open_goal=found.open_goal)


def _without_suppositions(task: Task, found: Judgement, seed: int) -> Judgement | None:
    is_vacuous = found.reason.kind in (Reason.NO_WORLD, Reason.CONTRADICTORY)
    if not is_vacuous or not task.statement.context.hypotheses or task.lemmas:
        return None
    if is_met_at_its_root(task.statement):
        attempt = _by_proof(task)
        return attempt if attempt.proof else None
    others = (_verdict(replace(task, statement=each), seed, lambda _: None) for each in more_general(task.statement))
    return next((each for each in others if each.verdict == "proved"), None)


def _verdict(task: Task, seed: int, progress: Callable[[Judgement], None], *, may_test: bool = True) -> Judgement:
    problem = task.statement.posed()
    sampling = sample(problem, seed=seed, effort="quick")
    if sampling.counterexample:
        return _warned(refuted(problem.relation, sampling.counterexample), sampling)
    if sampling.allowed and not sampling.defined and (never := _never_defined(task.statement, problem)):
        return never
    was_examined = bool(sampling.defined) and not sampling.is_edge
    incomplete = _with_gap(task, problem, sampling, seed) if was_examined else None
    if sampling.decided:
        so_far = incomplete or _by_testing(problem, sampling)
        if task.job == "sample":
            return so_far
        progress(so_far)

    deep = sample(problem, seed=seed, effort="deep") if task.job == "doubted step" else None
    if task.statement.is_guessed:
        if not sampling.allowed:
            return _undecided(problem, sampling, explain=False)
        if not sampling.decided:
            deep = deep or sampling
    elif not deep and 0 < sampling.decided < _FEW_WORLDS and not sampling.is_complete:
        longer = sample(problem, seed=seed, effort="middling")  # far cheaper than a search for a proof that fails
        deep = longer if longer.counterexample else None
    if deep and deep.counterexample:
        return _warned(refuted(problem.relation, deep.counterexample), _better(sampling, deep))
    attempt = _by_proof(task)
    if attempt.proof and has_values(problem, sampling):
        return incomplete or _confirmed(attempt, problem, sampling)
    if not (attempt.proof or may_test):
        return attempt

    if not deep and task.statement.is_guessed and _needs_analysis(problem):
        deep = sample(problem, seed=seed, effort="middling") if weakness(problem, sampling) else sampling
    sampling = _better(sampling, deep or sample(problem, seed=seed, effort="deep"))
    counterexample = sampling.counterexample or (None if attempt.proof else _proved_tie(problem, sampling))
    if counterexample:
        if attempt.proof and not attempt.leans_on:
            return conflict(attempt, counterexample)
        return _warned(refuted(problem.relation, counterexample), sampling)
    is_just_unknown = sampling.allowed and not (attempt.proof or sampling.defined or sampling.undefined)
    if not is_just_unknown and not has_values(problem, sampling):
        return replace(_undecided(problem, sampling), open_goal=attempt.open_goal, warnings=attempt.warnings)
    if sampling.gap or not (was_examined or is_just_unknown):
        incomplete = incomplete or _with_gap(task, problem, sampling, seed)
    if incomplete:
        return incomplete
    if attempt.proof:
        return _confirmed(attempt, problem, sampling)
    outcome = _by_testing(problem, sampling)
    return replace(outcome, open_goal=attempt.open_goal, warnings=(*attempt.warnings, *outcome.warnings))


def _with_gap(task: Task, problem: Problem, sampling: Sampling, seed: int) -> Judgement | None:
    """Of names whose range nobody has given, it is guessed that they lie where both sides have a value."""
    if not (gap := missing_hypothesis(problem, sampling, seed)):
        return None
    context = task.statement.context
    guessed = {each.var for each in context.declarations if each.guess and not each.is_placed}
    if gap.hypothesis is None or not set(free_variables(gap.hypothesis)) <= guessed:
        return gap.verdict
    supposed = Hypothesis(gap.hypothesis)
    if supposed in context.hypotheses:
        return gap.verdict
    narrower = replace(task, statement=replace(task.statement, context=context.assuming(supposed)))
    found = _verdict(narrower, seed, lambda _: None)
    return replace(found, warnings=(*found.warnings, Warned.GUESSED_DOMAIN(condition=supposed.label)))


def _by_testing(problem: Problem, sampling: Sampling) -> Judgement:
    if sampling.is_edge:
        return _undecided(problem, sampling)
    if not sampling.decided:
        cause = sampling.obstacle or Reason.TOO_CLOSE()
        reason = Reason.NOTHING_DECIDED(why=cause)
    elif weak := weakness(problem, sampling):
        reason = weak
    else:
        return _warned(tested(sampling.decided, sampling.sizes), sampling)
    return _warned(Judgement("unchecked", reason, obstacle="beyond reach"), sampling)


def _confirmed(proved_step: Judgement, problem: Problem, sampling: Sampling) -> Judgement:
    """A hypothesis that only makes a side defined is in use too."""
    guarded = _guarded_names(problem)
    spare = [
        each.label
        for each in problem.context.hypotheses
        if each.label not in proved_step.uses and not guarded.isdisjoint(free_variables(each.claim))
    ]
    needs = [definedness_needs(side, problem) or () for side in (problem.left, problem.right)] if spare else []
    uses = (*proved_step.uses, *(label for label in spare if any(label in each for each in needs)))
    return _warned(replace(proved_step, worlds=sampling.decided, uses=uses), sampling)


def _guarded_names(problem: Problem) -> set[Var]:
    """The names that an operator's domain restricts, as under a root, but for the counts that are positive anyway."""
    terms = (problem.left, problem.right, *(each.body for each in problem.context.definitions))
    operands = (each for term in terms for part in subterms(term) if isinstance(part, Op) for each in _restricted(part))
    return set(free_variables_of(each for each in operands if not (isinstance(each, Var) and each.sort == INTEGER)))


def _restricted(term: Op) -> set[Term]:
    domain = OPERATORS[term.kind].domain
    return set(term.args).intersection(subterms(domain(*term.args))) if callable(domain) else set()


def _needs_analysis(problem: Problem) -> bool:
    """Whether each world costs an enclosure, which makes a deep search dear."""
    return any(
        part == INFINITY or (isinstance(part, Binder) and part.kind not in _CHEAP_BINDERS)
        for part in subterms(problem.claim)
    )


def _better(quick: Sampling, deep: Sampling) -> Sampling:
    best = deep if deep.counterexample or (deep.decided, deep.allowed) >= (quick.decided, quick.allowed) else quick
    return replace(
        best,
        undefined=quick.undefined or deep.undefined,
        ties=deep.ties or quick.ties,
        gap=quick.gap or deep.gap,
        is_edge=all(each.is_edge or not each.defined for each in (quick, deep)) and best.is_edge,
    )


def _warned(judgement: Judgement, sampling: Sampling) -> Judgement:
    if not sampling.undefined or not sampling.defined:
        return judgement
    return replace(judgement, warnings=(*judgement.warnings, sampling.undefined))


def _never_defined(statement: Statement, problem: Problem) -> Judgement | None:
    if event := _exact_observation(statement):
        reason = Reason.NULL_CONDITION(event=event)
        return Judgement("unchecked", reason, obstacle="no world")
    for name, side in (("left", problem.left), ("right", problem.right)):
        if shown := show_undefined(side, problem):
            return Judgement("malformed", Reason.NEVER_DEFINED(side=name, cause=shown[0]))
    return None


def _exact_observation(statement: Statement) -> Term | None:
    """A condition that gives the value of a continuous variable. That is no slip, though its probability is 0."""
    context = statement.context
    for term in (statement.claim, *(each.body for each in context.definitions)):
        for part in subterms(term):
            if isinstance(part, Op) and part.kind in kinds_with(Is.GIVEN_AN_EVENT):
                for event in (each for each in subterms(part.args[1]) if kind_of(each) == "="):
                    sources = (context.declared[var].randomness for var in context.random_variables(event))
                    if any(each and each.law and kind_of(each.law) in LAWS_WITH_DENSITY for each in sources):
                        return event
    return None


def _undecided(problem: Problem, sampling: Sampling, *, explain: bool = True) -> Judgement:
    """For a step that is not seen to say anything."""
    if not sampling.allowed:
        if explain and isinstance(contradiction := prove_statement(FALSE, problem), Proof):
            reason = Reason.CONTRADICTORY(facts=contradiction.facts)
        else:
            reason = Reason.NO_WORLD(cause=sampling.obstacle)
        return Judgement("unchecked", reason, obstacle="no world")
    if sampling.is_edge:
        reason = Reason.ONLY_AT_EDGE(undefined=sampling.undefined)
    elif sampling.undefined:
        reason = Reason.NO_VALUES(undefined=sampling.undefined)
    else:
        reason = Reason.VALUES_NOT_SHOWN(cause=sampling.obstacle)
        return Judgement("unchecked", reason, obstacle="beyond reach")
    return Judgement("unchecked", reason, obstacle="no world")


def _proved_tie(problem: Problem, sampling: Sampling) -> Counterexample | None:
    """Enclosures never show a tie, so a strict step fails where its sides are proved equal."""
    if problem.relation not in kinds_with(Is.STRICT):
        return None
    dimensions = free_variables_of(each for var in problem.context.declared for each in dimensions_in(var.sort))
    for tie in sampling.ties[:_MOST_TIES]:
        values = {var: value for var, value in tie.values if var not in dimensions}
        fixed = problem.context.assuming(*(Hypothesis(op("=", var, value)) for var, value in tie.values))
        left, right = substitute(problem.left, values), substitute(problem.right, values)
        reach = (problem.left, problem.right, *problem.reach)
        if isinstance(prove(Problem(left, "=", right, fixed, reach)), Proof):
            shorter = min(tie.shown.left, tie.shown.right, key=len)
            return replace(tie.shown, left=shorter, right=shorter)
    return None


def _applied_lemmas(task: Task) -> tuple[list[Applied], list[Message[Warned]]]:
    """Those that apply, and why the rest do not. Those that ask least go first, and may help the others apply."""
    usable: list[Applied] = []
    refused = dict.fromkeys(sorted(task.lemmas, key=lambda lemma: len(lemma.statement.context.hypotheses)), "")
    helped_by: dict[Lemma, int] = {}
    for _ in range(2):
        for lemma in [each for each in refused if helped_by.get(each) != len(usable)]:
            facts, helped_by[lemma] = tuple(each.fact for each in usable), len(usable)
            try:
                usable.append(applied(lemma, task.statement, facts))
                del refused[lemma]
            except DoesNotApplyError as error:
                refused[lemma] = error.cause
    return usable, [Warned.UNUSABLE_LEMMA(lemma=lemma.label, cause=cause) for lemma, cause in refused.items()]


def _by_proof_alone(task: Task, seed: int) -> Judgement:
    attempt, problem = _by_proof(task), task.statement.posed()
    if not attempt.proof or has_values(problem, sample(problem, seed=seed, effort="quick")):
        return attempt
    sampling = sample(problem, seed=seed, effort="deep")
    return attempt if has_values(problem, sampling) else _undecided(problem, sampling)


def _by_proof(task: Task) -> Judgement:
    usable, refusals = _applied_lemmas(task)
    budget = _SHORT_SEARCH if task.statement.is_guessed or task.job in ("doubted step", "aside") else BUDGET
    outcome = prove(task.statement.posed(*(each.fact for each in usable)), hint=task.by, budget=budget)
    if isinstance(outcome, OpenGoal):
        faults = [Warned.FAULTY_PROOF(why=note) for note in (outcome.note,) if note and note.kind == Stopped.FAULTY_USE]
        return Judgement("unchecked", Reason.NO_PROOF(), open_goal=outcome, warnings=(*refusals, *faults))
    for each in reversed(usable):  # the conditions of a later one may need an earlier one
        if each.conditions and each.fact.label in outcome.facts:
            sentence = Argued.INSTANCE(lemma=each.fact.label)
            met = Proof("instance of a lemma", sentence, each.fact.claim, each.conditions, weight=Weight.IDEA)
            outcome = replace(outcome, premises=(*outcome.premises, met))
    needed = tuple(dict.fromkeys(each.fact.label for each in usable if each.fact.label in outcome.facts))
    if len(needed) < len(usable):
        # The prover's record of what it used is not trusted: a lemma is idle only if the proof can be had without it.
        fewer = _by_proof(replace(task, lemmas=tuple(each for each in task.lemmas if each.label in needed)))
        if fewer.verdict == "proved":
            return fewer
        needed = tuple(dict.fromkeys(each.fact.label for each in usable))
    cited = rules_for(task.by) if task.by else frozenset()
    is_idle = cited and cited.isdisjoint(outcome.rules)
    warnings = (Warned.IDLE_REASON(words=task.by, needed=lemmas_in(outcome)),) if is_idle else ()
    return replace(proved(outcome), leans_on=needed, warnings=warnings)


def _definedness(task: Task) -> Judgement:
    problem = task.statement.posed()
    if not prove_defined(problem.right, problem, given=problem.left):
        return Judgement("unchecked", Reason.NOT_SHOWN_DEFINED(side=problem.right))
    return Judgement("proved", Reason.DEFINED())
