"""What a step may lean on besides its own context: all the facts in force, and the lines that the text proposes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from proofsteps.context.facts.conventions import is_some_length
from proofsteps.context.facts.definitions import head_of
from proofsteps.context.facts.reading import Fact, Name, is_range, name_of
from proofsteps.context.outline.lines import Line
from proofsteps.context.prose.sayings import Saying, letters_in, split_at
from proofsteps.context.symbols import Known
from proofsteps.language.build import TRUE
from proofsteps.language.chains import Grounds, Source, Step, Trust, Variant
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Alternative, Excuse, Guessed
from proofsteps.language.opaque import is_opaque
from proofsteps.language.printing import text
from proofsteps.language.sorts import INTEGER, Scalar
from proofsteps.language.sorts import Sequence as Indexed
from proofsteps.language.terms import Num, Op, Var
from proofsteps.language.variables import free_variables, free_variables_of
from proofsteps.read.document import signs
from proofsteps.read.document.tokens import texts

_STATED = (Guessed.IN_TEXT, Guessed.DESCRIBED, Guessed.IN_WORDS, Guessed.IN_DISPLAY, Guessed.INDUCTION)


def grounds_of(line: Line, context: Context, facts: Sequence[Fact], known: Sequence[Known]) -> Grounds:
    theorem = line.states or line.proves
    is_conclusion = bool(line.states) or line.role == "goal" or line.sums_up
    earlier = [each for each in line.earlier[::-1] if not (_is_premise(line) and _is_premise(each))]
    sources = [_source(each, is_cited=each in line.cited) for each in dict.fromkeys((*line.cited, *earlier))]
    return Grounds(
        context,
        tuple(sources),
        _trust(context, facts, known, line),
        in_proof=theorem is not None,
        is_derived=line.is_derived or bool(line.cited) or bool(line.states and line.states.has_proof),
        by_induction=bool(theorem and theorem.by_induction and is_conclusion),
        is_conclusion=is_conclusion,
    )


def _is_premise(line: Line) -> bool:
    """What one implication supposes is no reason for what another does."""
    return bool(line.chain.no_claim and line.chain.no_claim.kind is Excuse.PREMISE)


def _trust(context: Context, facts: Sequence[Fact], known: Sequence[Known], line: Line) -> Trust:
    manners = {(fact.saying.guess, fact.saying.guess.span): fact.saying.manner for fact in facts}
    stated = [(each.claim, manners.get((each.guess, each.span))) for each in context.hypotheses if each.guess]
    supposed = {name for fact in facts if fact.saying.manner == "supposed" for name in fact.subjects}
    restricted = {
        name: fact.saying.guess.span for fact in facts[::-1] if fact.saying.is_restricted for name in fact.subjects
    }
    return Trust(
        tuple(var for var in context.declared if _is_open(var, context, facts, known, line)),
        tuple(claim for claim, manner in stated if manner == "granted"),
        tuple(claim for claim, manner in stated if manner == "chosen"),
        tuple(var for var in context.declared if name_of(var) in supposed),
        tuple((var, restricted[name_of(var)]) for var in context.declared if name_of(var) in restricted),
    )


def _source(line: Line, *, is_cited: bool) -> Source:
    return Source(tuple(link.span for link in line.chain.links), is_cited)


def _is_open(var: Var, context: Context, facts: Sequence[Fact], known: Sequence[Known], line: Line) -> bool:
    """Whether the text may know more of a name than was read."""
    if context.declared[var].guess is None and not is_opaque(var.name):
        return False
    name, letters = name_of(var), letters_in([var.name])
    read = {each.fact for each in known}
    own = [fact for fact in facts if name in fact.subjects or (fact.kind == "hypothesis" and name in fact.names)]
    definitions = context.definitions_of(var)
    if any(len(each.variables) == len(each.indices) for each in definitions):
        return False
    if definitions and _has_only_given_entries(var, own, line):
        return False
    unread = (fact.saying for fact in facts if fact.kind == "unread" or fact not in read)
    if any(letters <= _spoken_of(each) and not _is_only_an_index(var, each) for each in unread):
        return True
    if is_some_length(context.declared[var]):
        return True
    if is_opaque(var.name) or any(is_opaque(each) for fact in own for each, _ in fact.names):
        return True
    drawn = context.declared[var].randomness
    if any(fact.kind == "law" for fact in own) and not (drawn and drawn.law):
        return True
    is_number = isinstance(var.sort, Scalar)
    # Whatever a number measures, "for all n" leaves it free.
    is_free = is_number and any(each.kind == "hypothesis" and each.saying.role == "bound" for each in own)
    for mention in (fact.saying for fact in own if fact.kind == "mention"):
        is_narrowed = mention.is_restricted and mention.role != "given"
        if (mention.is_described and not is_free) or is_narrowed or (mention.has_epithet and not is_number):
            return True
    # A bound says where a number lies. Of a function or a sequence it is only one of the things that are so.
    about = [fact for fact in facts if fact.saying.role != "claim" and not fact.saying.is_particular]
    about = [fact for fact in about if not _only_names(fact)]
    is_placed = any(
        name in fact.names | {*fact.subjects} if is_number else _introduces(fact, name)
        for fact in about
        if not fact.head
    )
    is_counter = is_number and var.sort == INTEGER
    return not (is_placed or is_counter or _has_only_given_entries(var, own, line))


def _only_names(fact: Fact) -> bool:
    """As "a tree of height h" does, which leaves open what h may be."""
    return fact.kind == "mention" and fact.saying.has_epithet and fact.saying.role != "bound"


def _has_only_given_entries(var: Var, facts: Sequence[Fact], line: Line) -> bool:
    """As where p_1 and p_2 are two prices, and no sequence."""
    heads = (
        head_of(side)
        for fact in facts
        if isinstance(fact.term, Op) and fact.saying.role != "claim"
        for side in fact.term.args
    )
    given = {text(index) for head in heads if head and name_of(head.var) == name_of(var) for index in head.start}
    written = "".join(each for side in line.chain.sides for each in texts(side.tokens) if each not in ("{", "}"))
    used = set(re.findall(re.escape(var.name.partition("^")[0].partition("_")[0]) + "_(.)", written))
    return isinstance(var.sort, Indexed) and bool(used) and used <= given


def _spoken_of(saying: Saying) -> frozenset[str]:
    r"""`f \in C^2[0, h]` says nothing of h, and `t = 1, \dots, T` matters only to a step that has T."""
    parts, between = split_at(saying.tokens, signs.RELATIONS)
    if texts(between) == ("=",) and len(parts[0]) == 1 and not signs.DOTS.isdisjoint(texts(parts[1])):
        is_a_count = parts[1][0].text.isdigit()
        return letters_in(texts(parts[1])) if is_a_count else saying.letters
    is_membership = texts(between) == (r"\in",) and len(parts[0]) == 1
    return letters_in(texts(parts[0])) if is_membership else saying.letters


def _is_only_an_index(var: Var, saying: Saying) -> bool:
    """What is said of x_n says nothing of n."""
    outside = re.sub(r"_ (?:\{[^{}]*\}|\S+)", "", " ".join(texts(saying.tokens)))
    return var.sort == INTEGER and var.name not in outside.split()


def _introduces(fact: Fact, name: Name) -> bool:
    if fact.kind != "hypothesis" or fact.is_listed:
        return name in fact.subjects
    if not isinstance(fact.term, Op):
        return False
    match fact.term:
        case Op("<" | "<=", (Op("abs", (inside,)), Num())) if head := head_of(inside):
            return name_of(head.var) == name and not (head.start or head.parameters)
    heads = [head_of(side) for side in fact.term.args]
    if any(head and head.start for head in heads):
        return False  # of x_0 alone
    if fact.saying.is_lasting and name[1] and all(head and not head.parameters for head in heads):
        return name in fact.names  # a theorem's m ≤ x_i
    return name in fact.subjects and (fact.term.kind == "in" or is_range(fact.term))


def under_stated_facts(step: Step, wide: Context) -> Step:
    """A sentence may narrow what the directives declare, so a step is wrong only if it fails under that too."""
    names = set(free_variables_of(step.sides or ()))
    stated = tuple(
        each
        for each in wide.hypotheses
        if each.guess and each.guess.reason.kind in _STATED and each.claim != TRUE
        if not names.isdisjoint(own := free_variables(each.claim)) and step.context.declared.keys() >= set(own)
    )
    if not stated:
        return step
    rival = Variant(Alternative.REMARKED(conditions=tuple(each.label for each in stated)), step.claim, assuming=stated)
    return replace(step, rivals=(*step.rivals, rival))
