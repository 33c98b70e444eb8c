"""Showing that a lemma applies: at the instance, all that its context asks for has to be proved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from proofsteps.judge.form import require_form
from proofsteps.judge.instances import DoesNotApplyError, Instance, everything
from proofsteps.judge.tasks import Lemma, Statement
from proofsteps.language import sorts
from proofsteps.language.build import TRUE, apply, at, conjunction, for_every, integer_range, op
from proofsteps.language.context import Declaration, Definition, Hypothesis
from proofsteps.language.derived import spelt_out
from proofsteps.language.messages.proofs import Argued
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import text
from proofsteps.language.problem import Problem
from proofsteps.language.shapes import dimensions_in, element_sort, sort_of
from proofsteps.language.source import MalformedError
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import alike, apart, free_variables, free_variables_of, fresh, instance, subterms
from proofsteps.language.verdicts import OpenGoal, Proof
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.work import GIVING_UP
from proofsteps.prove.search.definedness import prove_defined
from proofsteps.prove.search.driver import prove_property, prove_statement, scope_for
from proofsteps.prove.search.premises import with_explicit_indices

_WHOLE_SPACES = kinds_with(Is.WHOLE_SPACE)


@dataclass(frozen=True, slots=True)
class Applied:
    """A lemma as a fact of the citing context, and the proofs that its conditions hold there."""

    fact: Hypothesis
    conditions: tuple[Proof, ...]


def applied(lemma: Lemma, statement: Statement, facts: tuple[Hypothesis, ...] = ()) -> Applied:
    """`facts` are other lemmas, which may meet its conditions. DoesNotApplyError says what could not be shown."""
    source = lemma.statement.posed()
    for side in (source.left, source.right):
        if not prove_defined(side, source):
            raise DoesNotApplyError(f"{text(side)} is not shown to be defined everywhere")
    try:
        return _Application(lemma, source, statement, facts).carried_out()
    except MalformedError as error:
        raise DoesNotApplyError(error.cause) from None
    except GIVING_UP:
        raise DoesNotApplyError("its conditions are too large to check") from None


class _Application:
    def __init__(self, lemma: Lemma, source: Problem, statement: Statement, facts: tuple[Hypothesis, ...]) -> None:
        self.label, self.source = lemma.label, source
        given = {var: spelt_out(value) for var, value in lemma.values}
        own = [var for var in source.context.declared if var in statement.context.declared]
        for value in given.values():
            require_form(value, statement.context)
        # Posing keeps just the names that something mentions.
        target = statement.posed(Hypothesis(op("tuple", *own, *given.values())), *facts)
        self.target = replace(target, lemmas=target.lemmas[1:])
        self.has_partial_function = False
        self.instance = Instance(source.context, self.target.context, given.items())
        mentioned = (*given, *free_variables_of((statement.left, statement.right, *given.values())))
        self.general = [var for var in free_variables(source.claim) if var not in mentioned and self.is_general(var)]
        self.proofs: list[Proof] = []
        self.scope = scope_for(source)
        # To cite a lemma is to read as far as it does.
        sides = (source.left, source.right, *source.reach)
        reach = (self.prepared(self.instance.of(self.over_general("lambda", side))) for side in sides)
        self.target = replace(self.target, reach=(*self.target.reach, *reach))

    def is_general(self, var: Var) -> bool:
        """Whether the lemma can be stated for every value of this name, since nothing else is built on it."""
        context = self.source.context
        declaration = context.declared.get(var)
        if not declaration or declaration.domain is None or declaration.randomness or declaration.properties:
            return False
        users = [free_variables_of(each.terms()) for each in context.declarations]
        users += [(each.var, *each.mentions()) for each in context.definitions]
        users += [free_variables_of(dimensions_in(other.sort)) for other in context.declared]
        return isinstance(var.sort, sorts.Scalar | sorts.Vector) and all(var not in used for used in users)

    def carried_out(self) -> Applied:
        context = self.source.context
        fact = self.instance.of(self.generalised())
        require_form(fact, self.target.context)
        for declaration in context.declarations:
            if declaration.var not in self.general:
                self.meet_declaration(declaration)
                self.meet_definitions(declaration.var)
        for hypothesis in context.hypotheses:
            if not self.is_about_general(hypothesis):
                self.show(hypothesis.claim)
        if self.has_partial_function and not prove_defined(self.prepared(fact), self.target):
            raise DoesNotApplyError(f"{text(fact)} is not shown to be defined everywhere")
        return Applied(Hypothesis(fact, self.label), tuple(self.proofs))

    def is_about_general(self, hypothesis: Hypothesis) -> bool:
        return any(var in self.general for var in free_variables(hypothesis.claim))

    def generalised(self) -> Term:
        claim: Term = self.source.claim
        hypotheses = filter(self.is_about_general, self.source.context.hypotheses)
        conditions = [with_explicit_indices(each.claim, self.scope) for each in hypotheses]
        if any(self.source.context.is_random(each) for each in conditions):
            raise DoesNotApplyError("it has a hypothesis on random variables for a name that was given no value")
        for var in reversed(self.general):
            domain = self.source.context.declared[var].domain or everything(var.sort)
            if conditions:
                domain, conditions = Binder("filter", var, domain, conjunction(*conditions)), []
            claim = for_every(var, claim, domain)
        return claim

    def over_general(self, kind: str, term: Term) -> Term:
        for var in self.general:
            if var in free_variables(term):
                term = Binder(kind, var, self.source.context.declared[var].domain or everything(var.sort), term)
        return term

    def prepared(self, term: Term) -> Term:
        return apart(term, tuple(self.target.context.declared))

    def show(self, source_claim: Term) -> None:
        claim = self.prepared(self.instance.of(source_claim))
        require_form(claim, self.target.context)
        same = next((each for each in self.target.context.hypotheses if alike(each.claim, claim)), None)
        if same:
            self.proofs.append(Proof("hypothesis", Argued.HYPOTHESIS(), claim, uses=(same.label,)))
        else:
            # "Every index" goes as far as the lemma reaches, however little of that is left in the instance.
            explicit = self.over_general("forall", with_explicit_indices(source_claim, self.scope))
            self.record(prove_statement(self.prepared(self.instance.of(explicit)), self.target), text(claim))

    def record(self, outcome: Proof | OpenGoal, wanted: str) -> None:
        if isinstance(outcome, OpenGoal):
            raise DoesNotApplyError(f"it needs {wanted}, which could not be shown")
        self.proofs.append(outcome)

    def meet_declaration(self, declaration: Declaration) -> None:
        var, value = declaration.var, self.instance.value_of(declaration.var)
        if value == var and var not in self.target.context.declared:
            raise DoesNotApplyError(f"its {text(var)} needs a value here")
        theirs = self.target.context.declared.get(value) if isinstance(value, Var) else None
        if var not in self.instance.spelt_out:
            self.meet_randomness(declaration, value, theirs)
        if theirs and theirs.start > declaration.start:
            raise DoesNotApplyError(f"its {text(var)} starts at {declaration.start}, and {text(value)} does not")
        if isinstance(var.sort, sorts.SetOf) and not self.source.context.definitions_of(var):
            self.meet_set(value, theirs)
        if theirs and self.declares_alike(declaration, theirs):
            return
        indices = self.indices_of(declaration)
        entry = at(var, *indices) if indices else var
        declared = declaration.of_entry(indices)
        if _is_any_function(declared):
            # Any total extension would meet the lemma, so the value need only be defined where it is used.
            self.has_partial_function = True
        elif var not in self.instance.spelt_out or declared.domain is not None:
            for claim in _membership(entry, declared.domain):
                for index in reversed(indices):
                    claim = for_every(index, claim, op("indices", declaration.start))
                self.show(claim)
        self.meet_properties(declared, entry, indices)

    def indices_of(self, declaration: Declaration) -> tuple[Var, ...]:
        sort = declaration.var.sort
        indices: list[Var] = []
        for _ in range(sort.arity if isinstance(sort, sorts.Sequence) else 0):
            taken = (*self.source.context.declared, *self.target.context.declared, *indices)
            indices.append(fresh(Var("t", sorts.INTEGER), taken))
        return tuple(indices)

    def declares_alike(self, own: Declaration, theirs: Declaration) -> bool:
        indices = self.indices_of(own)
        own, theirs = own.of_entry(indices).mapped(self.instance.of), theirs.of_entry(indices)
        if own.domain is None:
            is_within = own.var.sort == theirs.var.sort or isinstance(own.var.sort, sorts.SetOf)
        else:
            is_within = theirs.domain is not None and alike(own.domain, theirs.domain)
        return is_within and set(own.properties) <= set(theirs.properties)

    def meet_set(self, value: Term, theirs: Declaration | None) -> None:
        """A set that is declared is not empty, but one that is only defined may be."""
        if not (theirs and theirs.domain) and not has_member(self.prepared(value), scope_for(self.target)):
            raise DoesNotApplyError(f"it needs {text(value)} to be non-empty, which could not be shown")

    def meet_properties(self, declared: Declaration, entry: Term, indices: tuple[Var, ...]) -> None:
        any_entry = [Declaration(index, integer_range(declared.start)) for index in indices]
        problem = replace(self.target, context=self.target.context.declaring(*any_entry))
        subject = apart(self.instance.of(entry), tuple(problem.context.declared))
        carried = declared.mapped(self.instance.of)
        for wanted in carried.properties:
            domain = carried.domain
            within = domain.args[wanted.argument] if isinstance(domain, Op) and domain.kind == "maps" else None
            outcome = prove_property(subject, wanted, within, problem)
            self.record(outcome, f"{text(subject)} to be {wanted.kind.replace('_', ' ')}")

    def meet_randomness(self, declaration: Declaration, value: Term, theirs: Declaration | None) -> None:
        own = declaration.randomness
        if own is None:
            defined = self.source.context.definitions_of(declaration.var)
            # A lemma without randomness holds outcome by outcome.
            if not defined and self.target.context.is_random(value) and self.source_is_probabilistic():
                raise DoesNotApplyError(f"its {text(declaration.var)} is not random, and {text(value)} is")
            return
        other = theirs.randomness if theirs else None
        group = [self.instance.value_of(var) for var in own.independent_group if var in self.source.context.declared]
        if (
            other is None
            or (own.law is not None and self.instance.of(own.law) != other.law)
            or (own.identical and not other.identical)
            or len(set(group)) < len(group)
            or not set(group) <= set(other.independent_group)
            or tuple(map(self.instance.value_of, own.past_of)) != (other.past_of if own.past_of else ())
        ):
            raise DoesNotApplyError(f"{text(value)} is not declared to be drawn as its {text(declaration.var)} is")

    def source_is_probabilistic(self) -> bool:
        context = self.source.context
        terms = (
            self.source.claim,
            *(each.body for each in context.definitions),
            *(h.claim for h in context.hypotheses),
        )
        return any(each.randomness for each in context.declarations) or any(
            isinstance(part, Op) and part.kind.startswith("expectation") for term in terms for part in subterms(term)
        )

    def meet_definitions(self, var: Var) -> None:
        value = self.instance.value_of(var)
        definitions = self.source.context.definitions_of(var)
        if not definitions or var in self.instance.spelt_out:
            return
        if isinstance(value, Var) and self.instance.defines_alike(var, value):
            return
        for position, definition in enumerate(definitions):
            self.show(_as_statement(definition, definitions[:position]))


def _is_any_function(declaration: Declaration) -> bool:
    match declaration.domain:
        case Op("maps", (*_, Op(codomain))):
            return codomain in _WHOLE_SPACES and not declaration.properties
    return False


def _membership(entry: Term, domain: Term | None) -> Iterator[Term]:
    """Statements that put a value in its declared domain, or at least make it defined."""
    match domain:
        case Op("maps", (*sets, codomain)):
            points: list[Var] = []
            for each in sets:
                points.append(fresh(Var("x", element_sort(each)), (*free_variables_of((entry, domain)), *points)))
            claim: Term = op("in", apply(entry, *points), codomain)
            for point, each in zip(points[::-1], sets[::-1], strict=True):
                claim = for_every(point, claim, each)
            yield claim
        case Op("subsets", (whole,)):
            point = fresh(Var("x", element_sort(whole)), free_variables_of((entry, whole)))
            yield for_every(point, op("in", point, whole), entry)
        case None:
            if not isinstance(sort_of(entry), sorts.SetOf):
                yield from _membership(entry, everything(sort_of(entry)))
        case _:
            yield op("in", entry, domain)


def _as_statement(definition: Definition, overriding: tuple[Definition, ...]) -> Term:
    """What a definition says of its name. That of an argmin says only that it is one of the minimisers."""
    head, body = definition.head, definition.body
    claim: Term = op("=", head, body)
    if isinstance(body, Binder) and body.kind in kinds_with(Is.OPTIMISER):
        rival = fresh(body.var, free_variables_of((head, body)))
        is_best = op("<=" if body.kind == "argmin" else ">=", instance(body, head), instance(body, rival))
        claim = op("and", op("in", head, body.domain), for_every(rival, is_best, body.domain))
    exceptions = [each.instance(definition.indices, definition.parameters)[0] for each in overriding]
    if exceptions and TRUE not in exceptions:
        claim = op("or", *exceptions, claim)
    for parameter in reversed(definition.parameters):
        claim = for_every(parameter, claim, everything(parameter.sort))
    for variable, lowest in zip(definition.variables[::-1], definition.lowest[::-1], strict=True):
        claim = for_every(variable, claim, op("indices", lowest))
    return claim
