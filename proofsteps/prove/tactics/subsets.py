"""The sizes of finite sets."""

from collections.abc import Iterator

from proofsteps.language.build import add, for_every, mul, op, sub
from proofsteps.language.shapes import element_sort
from proofsteps.language.spaces import outermost_set
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, instance, rewrite
from proofsteps.prove.conditions.sets import member_count
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import EARLY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, kind_of

SUBSET_SIZE = Rule("subset-size", "a subset of a finite set has at most as many members as that set")
BY_MEMBERS = Rule(
    "by-members",
    "the sizes of subsets of one finite set are compared member by member",
    ("inclusion-exclusion", "double counting"),
)
_SHARES = (0, -1, 1, -2, 2)  # of the size of the whole, among the other terms


@BY_MEMBERS.tactic("cardinality", order=EARLY)
def _member_by_member(goal: Goal) -> Iterator[list[Term]]:
    scope, written = goal.scope, sub(goal.left, goal.right)
    pairs, others = combination(written, lambda part: kind_of(part) == "cardinality")
    sets = [children(size)[0] for _, size in pairs]
    wholes = {outermost_set(each, scope.context) for each in sets}
    if len(wholes) != 1 or goal.relation == "<" or not scope.is_finite_set(whole := wholes.pop()):
        return
    size = member_count(whole, scope).term
    if (share := next((each for each in _SHARES if scope.equal(add(*others), mul(each, size))), None)) is None:
        return
    member = scope.over(Var("v", element_sort(whole)), whole).variable
    counts = (mul(scale, op("indicator", _holds(each, member))) for (scale, _), each in zip(pairs, sets, strict=True))
    yield [for_every(member, op(goal.relation, add(*counts, share), 0), whole)]


def _holds(members: Term, member: Var) -> Term:
    return rewrite(op("in", member, members), _opened)


def _opened(claim: Term) -> Term:
    match claim:
        case Op("in", (member, Binder("filter") as picked)):
            return op("and", _opened(op("in", member, picked.domain)), instance(picked, member))
    return claim


@SUBSET_SIZE.bounds("cardinality")
def _at_most_the_whole(atom: Op, scope: Scope) -> Iterator[Term]:
    declaration = scope.declared(atom.args[0])
    match declaration and declaration.domain:
        case Op("subsets", (whole,)) if scope.is_finite_set(whole):
            yield op("<=", atom, member_count(whole, scope).term)
