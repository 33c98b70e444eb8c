"""Using equations from left to right: recurrences, and hypotheses that can be solved for an atom or a word."""

from collections.abc import Iterator
from functools import partial

from proofsteps.language.build import div, sub
from proofsteps.language.shapes import dimensions_in, shape_of, sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import free_variables, subterms
from proofsteps.prove.algebra.arrays import Array, word_term
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.conditions.instances import instances
from proofsteps.prove.engine.definitions import variables_behind
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.scope import Equation, Scope
from proofsteps.prove.engine.syntax import closed_subterms, is_number, kind_of, kinds_in, size

_MOST_EQUATIONS = 8
_MOST_STEPS = 4
_MOST_BOLD = 2


def rewritten(goal: Goal, *, boldly: bool) -> Scope | None:
    """A scope in which the goal looks simpler.

    At first a recurrence is unfolded only towards an entry that is there already. Boldly, it is unfolded anyway.
    """
    scope, term = goal.scope, goal.difference
    if boldly and (len(scope.equations) > _MOST_BOLD or rewritten(goal, boldly=False)):
        return None
    for _ in range(_MOST_EQUATIONS - len(scope.equations)):
        equation = next(_recurrences(term, scope, boldly), None) or next(_hypotheses(term, scope, boldly), None)
        if equation is None:
            break
        scope, boldly = scope.rewriting(equation), False
        term, _ = scope.work.recorded(partial(scope.simplified, sub(goal.left, goal.right)))
    return None if scope is goal.scope else scope


def _steps_back(entry: Op, other: Op, scope: Scope) -> int:
    """By how much the other entry's index is smaller, if by a small number."""
    if len(entry.args) != len(other.args):
        return 0
    steps = [scope.normal(sub(own, each)).constant for own, each in zip(entry.args[1:], other.args[1:], strict=True)]
    known = [step for step in steps if step is not None and 0 <= step <= _MOST_STEPS]
    return int(max(known)) if len(known) == len(steps) else 0


def _recurrences(term: Term, scope: Scope, boldly: bool) -> Iterator[Equation]:
    parts = closed_subterms(term) if scope.context.definitions else []
    entries = [part for part in parts if isinstance(part, Op) and part.kind == "at"]
    assumed = [part for fact in scope.assumed if entries and not fact.variables for part in closed_subterms(fact.claim)]
    others = [*entries, *(part for part in assumed if isinstance(part, Op) and part.kind == "at")]
    distances = {entry: max(_steps_back(entry, other, scope) for other in others) for entry in entries}
    calls = [part for part in parts if kind_of(part) == "apply"] if boldly else []
    for entry in (*sorted(entries, key=lambda each: -distances[each]), *calls):
        is_wanted = boldly or (isinstance(entry, Op) and distances[entry])
        if is_wanted and scope.work.recorded(partial(scope.unfolded, entry, recurrences=False))[0] is None:
            value, notes = scope.work.recorded(partial(scope.unfolded, entry))
            if value is not None and not _occurs(entry, scope.simplified(value)):
                yield Equation(entry, value, notes)


def _occurs(part: Term, whole: Term) -> bool:
    return any(kind_of(each) == kind_of(part) and key(each) == key(part) for each in subterms(whole))


def _hypotheses(term: Term, scope: Scope, boldly: bool) -> Iterator[Equation]:
    for fact in scope.facts:
        if kind_of(fact.claim) == "=":
            for instance in instances(fact, (term,), scope.variables, scope) if fact.variables else (fact,):
                equation, notes = scope.work.recorded(partial(_solved, instance, term, scope, boldly))
                # Instances could go on for ever, so each must be of use in the goal itself.
                if equation and (not fact.variables or equation.word or _occurs(equation.old, term)):
                    yield Equation(equation.old, equation.new, instance.notes + notes, equation.word)


def _solved(fact: Fact, term: Term, scope: Scope, boldly: bool) -> Equation | None:
    assert isinstance(fact.claim, Op)
    left, right = fact.claim.args
    # Inside E_X the other variables are held fixed, so an equation that ties one of them to X must stay out.
    if ("expectation_over" in kinds_in(term) and scope.is_random(fact.claim)) or not scope.shows(fact.guard):
        return None
    if not (scope.is_finite(left) and scope.is_finite(right)):
        return None
    if is_number(left) and is_number(right):
        return _solved_for_atom(scope.normal(sub(left, right)), term, scope, boldly)
    if shape_of(sort_of(left)):
        return _solved_for_word(scope.array(sub(left, right)), term, scope)
    old, new = sorted((scope.simplified(left), scope.simplified(right)), key=lambda each: (-size(each), key(each)))
    return Equation(old, new, ()) if _occurs(old, term) and not _occurs(old, new) else None


def _lateness(atom: Atom, scope: Scope) -> tuple[bool, float, bool, int, str]:
    """Local variables go first, then later entries, then defined names, then larger terms."""
    indices = [
        arg for part in subterms(atom.term) if isinstance(part, Op) and part.kind == "at" for arg in part.args[1:]
    ]
    closed = [index for index in indices if all(var in free_variables(atom.term) for var in free_variables(index))]
    offset = max((float(scope.normal(index).offset) for index in closed), default=0.0)
    is_defined = any(map(scope.context.definitions_of, free_variables(atom.term)[:1]))
    return atom.term in scope.variables, offset, is_defined, size(atom.term), atom


def _solved_for_atom(zero: Poly, term: Term, scope: Scope, boldly: bool) -> Equation | None:
    for atom in sorted(zero.atoms, key=lambda each: _lateness(each, scope), reverse=True):
        linear = zero.linear_in(atom)
        if linear and not atom.period and not _is_dimension(atom.term, scope) and scope.holds(linear[0], "!="):
            value = scope.simplified(div((-linear[1]).term, linear[0].term))
            is_safe = sort_of(atom.term) != INTEGER or scope.is_integer(value)
            if is_safe and not _occurs(atom.term, value) and (scope.is_random(atom.term) or not scope.is_random(value)):
                if _occurs(atom.term, term):
                    return Equation(atom.term, value, ())
                if not boldly:
                    return None
    return None


def _is_dimension(term: Term, scope: Scope) -> bool:
    return isinstance(term, Var) and any(term in dimensions_in(var.sort) for var in scope.context.declared)


def _solved_for_word(zero: Array, term: Term, scope: Scope) -> Equation | None:
    """For its longest word, so that rewriting comes to an end."""
    if not (candidates := [word for word in zero.terms if word]):
        return None
    word = max(candidates, key=lambda each: (len(each), [_lateness(atom, scope) for atom, _ in each], each))
    rest = Array({each: -number for each, number in zero if each != word}, zero.rows, zero.columns)
    behind = variables_behind(term, scope.context)
    if behind.isdisjoint(free_variables(zero.term)) or not scope.holds(zero.terms[word], "!="):
        return None
    value = scope.simplified(div(rest.term, zero.terms[word].term))
    if len(word) == 1 and _occurs(word[0][0].term, value) and (word[0][0], not word[0][1]) not in sum(rest.terms, ()):
        return None
    if len(word) == 1 and not word[0][1]:
        return None if _occurs(word[0][0].term, value) else Equation(word[0][0].term, value, ())
    return Equation(word_term(word), value, (), word)
