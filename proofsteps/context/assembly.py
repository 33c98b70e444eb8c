"""A context from the facts in force: all of them for a block, or those that bear on one step."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from proofsteps.context.facts import traits
from proofsteps.context.facts.conventions import (
    among_the_rivals,
    counts_from_zero,
    dual_bounds,
    is_some_length,
    ordered_limits,
    usual_ranges,
)
from proofsteps.context.facts.definitions import Head, definition_of, head_of, is_circular
from proofsteps.context.facts.reading import Fact, Name, is_range, name_of, names_of
from proofsteps.context.facts.relevance import at_points, bears_on, matters, reached, speaks_of
from proofsteps.context.quantifiers import general_names, quantified
from proofsteps.context.steps import guesses_for
from proofsteps.context.symbols import Known
from proofsteps.language import sorts
from proofsteps.language.build import REALS, ZERO, integer_range
from proofsteps.language.chains import FLIPPED, RELATIONS
from proofsteps.language.context import Context, Declaration, Definition, Guess, Hypothesis, Randomness
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER, Function, SetOf
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, subterms

_SHAPES = ("convex", "concave", "strongly_convex", "smooth", "lipschitz", "increasing", "decreasing")


def assembled(
    claims: Sequence[Op],
    known: Sequence[Known],
    context: Context,
    guesses: Mapping[Var, Declaration],
    *,
    block: Sequence[Term],
    is_focused: bool,
) -> Context:
    """`context` with the facts, newest first, whose names `guesses` declare. If it `is_focused`, there is one claim,
    and it gets only what bears on it. `block` has the sides of all the lines around."""
    builder = _Builder(claims, context, guesses, claims[0] if is_focused else None)
    builder.start_counters([*block, *(each.term for each in known if each.term is not None)])
    shaped = {
        name for each in known if each.fact.trait and each.fact.trait.word in _SHAPES for name in each.fact.subjects
    }
    undefined = builder.define(
        [each for each in known if each.fact.kind == "definition"], shaped if claims[0].kind != "=" else ()
    )
    for each in reversed(known):
        if each.term is not None and (each.fact.kind == "hypothesis" or each in undefined):
            builder.suppose(each, each.term)
        elif each.term is not None and each.fact.kind == "sort":
            builder.restrict(each.fact, each.term)
    for each in known:
        if each.fact.kind in ("trait", "law"):
            builder.describe(each.fact, each.term)
        elif each.fact.kind == "length" and isinstance(each.term, Var):
            builder.measure(each.fact, each.term)
    builder.assume_conventions()
    return builder.built()


class _Builder:
    def __init__(
        self, claims: Sequence[Op], context: Context, guesses: Mapping[Var, Declaration], focus: Op | None
    ) -> None:
        self._claims, self._context, self._guesses, self._focus = claims, context, guesses, focus
        self._declarations = {**guesses, **context.declared}
        self._definitions: list[Definition] = []
        self._hypotheses: list[Hypothesis] = []
        self._names = dict.fromkeys(free_variables_of(claims))
        self._present = set(self._names)
        self._bound = {part.var.name for part in subterms(focus) if isinstance(part, Binder)} if focus else set()

    def _is_guessed(self, var: Var) -> bool:
        return var in self._guesses

    def _is_defined(self, var: Var) -> bool:
        return any(each.var == var for each in self._definitions)

    def _place(self, var: Var | None) -> None:
        if var and self._is_guessed(var):
            self._declarations[var] = replace(self._declarations[var], is_placed=True)

    def start_counters(self, terms: Sequence[Term]) -> None:
        for var in counts_from_zero(terms):
            if self._is_guessed(var) and self._declarations[var].domain == integer_range(1):
                self._declarations[var] = replace(self._declarations[var], domain=integer_range(0))

    def define(self, known: Sequence[Known], described: Container[Name]) -> list[Known]:
        """Gives those that cannot be definitions here, though the text states them.

        A step that has none of a formula's names is about the shape that the function is `described` to have.
        """
        found = {
            each: made for each in known if each.term and (made := definition_of(each.term, each.fact.saying.guess))
        }
        # What is stated goes before what is derived, which may only say the same the other way round.
        ordered = sorted(found, key=lambda each: each.fact.saying.role == "claim" and each.fact.saying.place.in_proof)
        for _ in range(3):
            for definition in map(found.__getitem__, ordered):
                is_wanted = definition.var in self._names or not self._focus
                if is_wanted and definition not in self._definitions and self._may_define(definition):
                    self._definitions.append(definition)
                    self._names |= dict.fromkeys((definition.var, *definition.mentions()))
        refused = [
            each for each in known if found.get(each) not in self._definitions and each.fact.saying.role != "claim"
        ]
        if self._focus:
            for definition in reversed(self._definitions[:]):
                is_alone = bool(definition.mentions()) and set(free_variables(self._focus)).isdisjoint(
                    definition.mentions()
                )
                is_described = is_alone and name_of(definition.var) in described
                if is_described or not matters(definition, self._focus, self._definitions):
                    self._definitions.remove(definition)
            self._names = dict.fromkeys(reached(self._focus, self._definitions))
        return [each for each in refused if each.fact.head and not each.fact.head.parameters]

    def _may_define(self, definition: Definition) -> bool:
        """A letter that the step binds is not the one that the definition speaks of."""
        captured = any(var.name in self._bound and var not in self._names for var in definition.mentions())
        return self._is_guessed(definition.var) and not captured and not is_circular(definition, self._definitions)

    def suppose(self, known: Known, claim: Term) -> None:
        fact = known.fact
        present = [var for var in self._present if var.name not in self._bound]
        general = general_names(known, claim, present)
        if (placed := traits.placed_by(claim)) not in general:
            self._place(placed)
        self._bound_a_size(claim, fact, general)
        if isinstance(claim, Op) and self._narrow(fact, claim, general):
            return
        claim = quantified(known, claim, general)
        self._share_range(claim, fact)
        if not self._focus:
            self._assume(claim, fact.saying.guess)
            self._names |= dict.fromkeys(free_variables(claim))
            return
        for each in at_points(claim, [self._focus, *(each.body for each in self._definitions if not each.variables)]):
            if bears_on(each, self._focus, list(self._names)):
                self._assume(each, fact.saying.guess)

    def _bound_a_size(self, claim: Term, fact: Fact, general: Sequence[Var]) -> None:
        """The M of |f(x)| ≤ M is not negative, also for a step without f."""
        match claim:
            case Binder("forall", var, _, body):
                self._bound_a_size(body, fact, [*general, var])
            case Op("<=" | "<", (Op("abs" | "norm"), Var() as var)) if var not in general and self._is_guessed(var):
                if self._declarations[var].domain == REALS and not self._is_defined(var):
                    self._revise(traits.bounded(self._declarations[var], ">=", ZERO), fact)

    def _share_range(self, claim: Term, fact: Fact) -> None:
        """After "for all t in [0, T]", a t of which nothing else is said lies there."""
        while isinstance(claim, Binder) and claim.kind == "forall":
            var, domain = claim.var, claim.domain
            is_unplaced = var in self._present and self._is_guessed(var) and not self._declarations[var].is_placed
            is_plain = isinstance(domain, Op) and domain.kind == "interval" and var not in free_variables(domain)
            if is_unplaced and is_plain and self._declarations[var].domain == REALS and not self._is_defined(var):
                self._revise(traits.within(self._declarations[var], domain), fact)
            claim = claim.body

    def _narrow(self, fact: Fact, claim: Op, general: Sequence[Var]) -> bool:
        """Put a bound on one name, or the set that it lies in, into its declaration."""
        if len(claim.args) != 2:
            return False
        relation, (name, bound) = claim.kind, claim.args
        if relation in FLIPPED and not free_variables(name):
            relation, name, bound = FLIPPED[relation], bound, name
        bound = traits.number(bound) or bound
        if relation == "in" and head_of(name) and bound == whole_space(sort_of(name)) and not isinstance(name, Var):
            return True
        head = head_of(name)
        if head is None or not self._is_guessed(head.var) or head.var in general or self._is_defined(head.var):
            return False
        if head.parameters:
            return is_range(claim) and self._narrow_values(fact, head, relation, bound)
        if head.indices != head.variables or any(var not in general for var in head.variables):
            return False
        if relation == "in" and not any(var in general or var == head.var for var in free_variables(bound)):
            self._place(head.var)
            is_named = isinstance(bound, Var) or (isinstance(bound, Op) and bound.kind == "subdifferential")
            if not (self._focus and is_named and not speaks_of(bound, list(self._names))):
                self._revise(traits.within(self._declarations[head.var], bound), fact)
            return True
        if relation not in RELATIONS[1:] or not isinstance(bound, Num):
            return False
        # A bound that leaves nothing of an older one takes its place.
        old = self._declarations[head.var]
        narrowed = traits.bounded(old, relation, bound) or traits.bounded(self._guesses[head.var], relation, bound)
        return self._revise(narrowed, fact)

    def _narrow_values(self, fact: Fact, head: Head, relation: str, bound: Term) -> bool:
        """A bound on f(x) is meant of every x, unless the step has an x of its own that is no counter."""
        own = {var.name for var in self._present}
        is_general = all(len(var.name) == 1 and (var.name not in own or var.name in "ija") for var in head.parameters)
        if not is_general or head.indices != head.variables or fact.saying.quantifiers:
            return False
        return self._revise(traits.valued(self._declarations[head.var], relation, bound), fact)

    def restrict(self, fact: Fact, claim: Term) -> None:
        """Of all that shows a sort, only the set in which a function has its values says more."""
        match claim:
            case Binder("forall", _, _, Op("in", (Op("apply") as value, whole))):
                head = head_of(value)
                if head and self._is_guessed(head.var) and not self._is_defined(head.var) and not free_variables(whole):
                    self._revise(traits.valued(self._declarations[head.var], "in", whole), fact)

    def _revise(self, declaration: Declaration | None, fact: Fact) -> bool:
        if declaration is not None and declaration != self._declarations[declaration.var]:
            self._declarations[declaration.var] = traits.noting(declaration, fact.saying.guess)
            if declaration.var in self._names:
                self._names |= dict.fromkeys(free_variables_of(declaration.terms()))
        return declaration is not None

    def describe(self, fact: Fact, term: Term | None) -> None:
        group = tuple(var for var in self._names if name_of(var) in fact.subjects and self._is_guessed(var))
        group = tuple(var for var in group if not self._is_defined(var))
        if term is not None and not all(var in self._declarations and var not in group for var in free_variables(term)):
            return
        for var in group:
            old = self._declarations[var]
            if fact.trait is not None and fact.trait.word == "real":
                self._place(var)
            elif fact.trait is not None:
                self._revise(traits.with_trait(old, fact.trait.word, term, group), fact)
            elif term is not None and not any(
                each.sort == INTEGER and each.name in self._bound for each in free_variables(term)
            ):
                # The mean of a defined name is over the names that it is made of.
                is_behind = any(
                    self._declarations[each.var].randomness for each in self._definitions if var in each.mentions()
                )
                drawn = replace(old, randomness=old.randomness or Randomness()) if is_behind else old
                self._revise(traits.with_law(drawn, term), fact)
            is_constant = fact.trait and isinstance(term, Var) and self._is_guessed(term) and not self._is_defined(term)
            if is_constant and isinstance(term, Var) and self._declarations[term].domain == REALS:
                self._revise(traits.bounded(self._declarations[term], ">", ZERO), fact)

    def measure(self, fact: Fact, length: Var) -> None:
        """After "x_1, …, x_n", a sum of x_i over all i ends at n."""
        for part in (part for term in (*self._claims, *self._stated()) for part in subterms(term)):
            match part:
                case Binder(_, _, Op("range", (_, Var() as end)), body) if is_some_length(self._declarations.get(end)):
                    is_listed = length.sort == INTEGER and not names_of(body).isdisjoint(fact.subjects)
                    if is_listed and length in self._declarations and not self._is_defined(end):
                        self._definitions.append(Definition(end, length, guess=fact.saying.guess))
                        self._names |= dict.fromkeys((end, length))

    def assume_conventions(self) -> None:
        for each in self._context.hypotheses:
            self._place(traits.placed_by(each.claim))
        self._assume_signs()
        for claim in self._claims:
            place = claim.args[0].span
            # Whoever sums from k + 1 to n means k to be at most n.
            for order in dict.fromkeys(ordered_limits(claim)):
                if all(var in self._names and self._is_guessed(var) for var in free_variables(order)):
                    self._assume(order, Guess(Guessed.ORDERED_LIMITS(claim=order), place))
            for member in dict.fromkeys(among_the_rivals(claim, [*self._claims, *self._stated()])):
                if all(var in self._declarations for var in free_variables(member)) and self._is_guessed(
                    free_variables(member)[0]
                ):
                    self._assume(member, Guess(Guessed.IN_RANGE(claim=member), place))
            for bound in dict.fromkeys(dual_bounds(claim)):
                self._assume(bound, Guess(Guessed.DUAL_NORM(), place))

    def _stated(self) -> list[Term]:
        return [*(each.claim for each in self._hypotheses), *(each.body for each in self._definitions)]

    def _assume(self, claim: Term, guess: Guess) -> None:
        if all(each.claim != claim for each in self._hypotheses):
            self._hypotheses.append(Hypothesis(claim, guess=guess, span=guess.span))

    def _assume_signs(self) -> None:
        """For a number of which the text says nothing, or whose letter is always positive."""
        stated = free_variables_of(each.claim for each in (*self._hypotheses, *self._context.hypotheses))
        terms = (*self._claims, *(each.body for each in self._definitions))
        is_inequality = any(claim.kind != "=" for claim in self._claims)
        for var, (domain, why) in usual_ranges(terms, is_inequality=is_inequality).items():
            is_open = var not in stated or why is Guessed.USUALLY_POSITIVE
            if var in self._names and self._is_guessed(var) and not self._is_defined(var) and is_open:
                old = self._declarations[var]
                if old.domain == REALS and not (old.randomness or old.is_placed):
                    self._declarations[var] = replace(old, domain=domain, guess=Guess(why(name=var), old.span))

    def built(self) -> Context:
        for definition in self._definitions:
            self._hand_over(definition)
        stated = [
            *self._stated(),
            *self._context.declared,
            *(() if self._focus else self._names),
        ]
        pool = {var: each for var, each in self._declarations.items() if self._is_guessed(var)}
        own = {var for each in self._definitions for var in (*each.variables, *each.parameters)} - self._names.keys()
        needed = [
            each for each in guesses_for(stated, pool) if each.var not in own or each.var in self._context.declared
        ]
        context = self._context.declaring(*needed).assuming(*self._hypotheses)
        return replace(context, definitions=(*context.definitions, *self._definitions))

    def _hand_over(self, definition: Definition) -> None:
        """A defined name has its values, and any randomness, from its body."""
        old = self._declarations[definition.var]
        behind = [var for var in reached(definition.body, self._definitions) if var in self._declarations]
        sources = [var for var in definition.mentions() if var != definition.var and self._is_guessed(var)]
        if old.randomness and not any(self._declarations[var].randomness for var in behind if var != definition.var):
            varying = [var for var in sources if var.sort != INTEGER and not isinstance(var.sort, SetOf | Function)]
            likely = [var for var in varying if isinstance(var.sort, sorts.Sequence) or var.name.isupper()]
            for var in likely or varying:
                self._declarations[var] = replace(self._declarations[var], randomness=Randomness())
        is_partial = definition.var in definition.mentions() or len(definition.variables) < len(definition.indices)
        if not is_partial:
            self._declarations[definition.var] = Declaration(definition.var, guess=old.guess, span=old.span)
        elif any(self._declarations[var].randomness for var in behind if var != definition.var):
            self._declarations[definition.var] = replace(old, randomness=None)  # it starts at a fixed point
