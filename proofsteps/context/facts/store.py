"""The facts in force at a line that bear on some names. They are chosen by scope, never by their effect."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from proofsteps.context.facts.reading import Fact, FactReader, Name, is_range
from proofsteps.context.outline.lines import Line
from proofsteps.context.prose.sayings import Place, Saying, letters_in, split_at
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.read.document.tokens import texts
from proofsteps.read.formula.syntax.spelling import LETTERS

_MOST_PARSED = 80
_MOST_FACTS = 40
_DEPTH = 3
_CHANCE = re.compile(r"\\Pr|\bP r\b|\b[PE]\b")


def facts_in_force(reader: FactReader, said: Sequence[Saying], line: Line, names: frozenset[Name]) -> list[Fact]:
    """Newest first, for the names and for those that their definitions and hypotheses bring in."""
    found: list[Fact] = []
    place = line.place
    said = [each for each in said if not (each.is_event or each.is_attained) or _applies(each, line)]
    for _ in range(_DEPTH):
        letters = letters_in(spelling for spelling, _ in names)
        near = islice((each for each in reversed(said) if not letters.isdisjoint(each.letters)), _MOST_PARSED)
        reaching = [
            fact
            for each in near
            for fact in reader.facts_of(each)
            if _reaches(fact, place, bool(line.proves or line.states))
        ]
        found = [fact for fact in _unrenewed(reaching, place) if _concerns(fact, names)][:_MOST_FACTS]
        wider = names.union(*(fact.names for fact in found if fact.head or _is_near(fact, place)))
        if wider == names:
            break
        names = wider
    return found


def _applies(saying: Saying, line: Line) -> bool:
    """After "it is least at x = a", the x of f(x) ≥ f(a) is still any."""
    written = " ".join(text for side in line.chain.sides[:2] for text in texts(side.tokens))
    if saying.is_event:
        return not _CHANCE.search(written)
    parts, _ = split_at(saying.tokens, {"="})
    return len(parts) != 2 or not all(f"( {' '.join(texts(each))} )" in written for each in parts)


def _is_near(fact: Fact, place: Place) -> bool:
    return fact.saying.place.passage == place.passage or fact.saying.place.sections == place.sections


def _reaches(fact: Fact, place: Place, in_theorem: bool) -> bool:
    """A value lasts for its passage, and a lone letter for its section. Other names, and properties, stand."""
    saying, head = fact.saying, fact.head
    if fact.kind == "hypothesis" and saying.role == "claim" and not in_theorem and not _places_a_name(fact):
        return False
    if saying.role == "goal":
        return saying.place.passage == place.passage or (saying.is_step and saying.is_lasting)
    if saying.place.passage == place.passage or saying.is_lasting:
        return True
    in_section = saying.place.sections == place.sections[: len(saying.place.sections)]
    if head is None:
        is_standing = fact.kind in ("trait", "law", "sort") or any(is_indexed for _, is_indexed in fact.names)
        return saying.role != "claim" and (in_section or (is_standing and not _is_equation(fact)))
    assert isinstance(fact.term, Op)
    is_plain = not head.indices and not head.parameters
    is_letter = is_plain and (len(head.var.name) == 1 or head.var.name in LETTERS)
    if is_plain and (isinstance(fact.term.args[1], Num | Var) or len(fact.names) == 1):
        return False
    return in_section or (not is_letter and saying.role == "given")


def _places_a_name(fact: Fact) -> bool:
    """Other things that a sentence mentions are taken on trust only as the setting of a theorem."""
    return bool(fact.subjects) and isinstance(fact.term, Op) and (fact.term.kind in ("=", "in") or is_range(fact.term))


def _is_equation(fact: Fact) -> bool:
    return isinstance(fact.term, Op) and fact.term.kind == "="


def _unrenewed(facts: Sequence[Fact], place: Place) -> Iterator[Fact]:
    """A new "let x" ends the old x. A claim never takes the place of a definition of its own passage."""
    renewed: dict[Name, Saying] = {}
    bounded: set[tuple[Name, ...]] = set()
    compared: dict[frozenset[Term], Saying] = {}
    speaker: dict[object, Saying] = {}
    rules = [each for each in reversed(facts) if each.head and not each.head.start]
    defined = {each.subjects: each.saying for each in rules if each.saying.role != "claim"}
    in_setting = {each.subjects for each in rules if not each.saying.place.in_proof}
    for fact in facts:
        saying = fact.saying
        if any(renewed[name].breath is not saying.breath for name in fact.subjects if name in renewed):
            continue
        if saying.role == "bound" and (fact.subjects, ()) in speaker:
            continue  # the name has since been given a value
        if fact.head and len(fact.names) == 1 and fact.subjects in bounded:
            continue  # a value, which a later "let n ≥ 2" has replaced
        if fact.kind == "hypothesis" and saying.role in ("given", "bound") and len(fact.names) == 1:
            bounded |= {fact.subjects} if not any(is_indexed for _, is_indexed in fact.names) else set()
        if fact.head and saying.role == "claim":
            stated = defined.get(fact.subjects)
            is_derived = saying.place.in_proof and (stated or fact.subjects in in_setting)
            if is_derived or (stated and stated.place.passage == saying.place.passage):
                continue
        if (sides := _compared(fact)) and compared.setdefault(sides, saying).breath is not saying.breath:
            continue  # "if r ≤ 1 there is nothing to do, so let r > 1"
        topic = _topic(fact, place)
        if topic in speaker and (fact.head or speaker[topic].breath is not saying.breath):
            continue
        speaker |= {topic: saying} if topic else {}
        if not (fact.trait and fact.trait.is_denied):
            yield fact
        if renews(fact):
            renewed |= {name: saying for name in fact.subjects if not name[1] and name not in renewed}


def _compared(fact: Fact) -> frozenset[Term]:
    """The sides of an inequality that is supposed, or that gives one name its range by another."""
    sides = fact.term.args if isinstance(fact.term, Op) and fact.term.kind[0] in "<>" else ()
    is_range_of_a_name = fact.saying.is_outright and all(isinstance(each, Var) for each in sides)
    return frozenset(sides if fact.saying.manner == "supposed" or is_range_of_a_name else ())


def renews(fact: Fact) -> bool:
    if fact.saying.role not in ("given", "bound"):
        return False
    is_membership = isinstance(fact.term, Op) and fact.term.kind == "in" and fact.saying.role == "given"
    is_definition = fact.head is not None and not fact.saying.place.in_proof
    is_named = fact.kind == "mention" and fact.saying.is_described and not fact.saying.is_mention
    return is_membership or is_definition or is_named


def _topic(fact: Fact, place: Place) -> object:
    """Of what is said on one topic, only the newest sentence counts."""
    if fact.head:
        return fact.subjects, fact.head.start
    if fact.trait:
        return fact.subjects, fact.trait.word
    if fact.kind == "law":
        return fact.subjects, "law"
    if not isinstance(fact.term, Op) or fact.saying.is_particular:
        return None
    if fact.saying.place.passage != place.passage or fact.term.kind == "in":
        return fact.subjects, fact.names, fact.term.kind == "in"
    is_bound = len(fact.names) == 1 and fact.saying.role in ("given", "bound") and fact.term.kind[0] in "<>"
    return (fact.names, (fact.term.kind[0] == "<") == isinstance(fact.term.args[0], Num)) if is_bound else None


def _concerns(fact: Fact, names: frozenset[Name]) -> bool:
    if fact.kind == "unread":
        return True
    if fact.kind != "hypothesis":
        return not names.isdisjoint(fact.subjects)
    is_simplex = isinstance(fact.term, Op) and isinstance(whole := fact.term.args[-1], Op) and whole.kind == "simplex"
    return not names.isdisjoint(fact.names) or (is_simplex and any((each, True) in names for each, _ in fact.subjects))
