"""Why a step holds, as a lecturer would say it: the one or two facts that do the work."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from proofsteps.language.applications import Application
from proofsteps.language.build import at, op
from proofsteps.language.messages import Message
from proofsteps.language.messages.proofs import Argued, Called, Label
from proofsteps.language.printing import text
from proofsteps.language.sorts import Sequence
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.verdicts import Proof, Weight
from proofsteps.lemmas.filling import by_name
from proofsteps.lemmas.library import LEMMAS
from proofsteps.lemmas.notation import INDEX
from proofsteps.lemmas.specimen import specimen
from proofsteps.prove.search.presenting import legible
from proofsteps.report.content.wording import sentence
from proofsteps.report.sentences import say
from proofsteps.report.sentences.proofs import BY_ALGEBRA, BY_ARITHMETIC, BY_HYPOTHESIS

_MOST_REASONS = 2
_MOST_INSTANCES = 2
# In any other rule, a hypothesis only meets a side condition.
_APPLYING = ("hypothesis", "arithmetic", "substitution", "combining")
_COMPARING = ("arithmetic", "hypothesis", "combining")
# These only join the parts of a proof.
_UNSAID = ("hypothesis", "chain")
_CITED_CLAIM = "instance of a lemma"


@dataclass(frozen=True, slots=True)
class Reason:
    """`instances` say at what a lemma was used, or else what the rule gave."""

    rule: str
    sentence: str
    instances: tuple[str, ...] = ()


def leading(proof: Proof) -> list[Reason]:
    """A claim is told by the argument that follows it, and a step by its ideas."""
    if is_induction(proof):
        return [Reason(proof.rule, sentence(say(proof.sentence)))]
    if proof.rule == "chain":
        return [Reason(proof.rule, sentence(say(proof.sentence))), *ideas(proof)]
    return ideas(proof)


def ideas(proof: Proof) -> list[Reason]:
    """The weightiest first. A bound that is assumed comes after a lemma, and before what only rewrites."""
    weights = _weights(proof)
    top = min(max(weights.values(), default=Weight.ROUTINE), Weight.IDEA)
    rules = sorted((rule for rule in weights if weights[rule] >= top), key=weights.__getitem__, reverse=True)
    if not _is_equation(proof):
        rules.sort(key=lambda rule: not _gives_something(rule, proof))
    found = [_reason(rule, proof) for rule in rules]
    if _bounds(proof) or (top < Weight.METHOD and _hypotheses(proof)):
        stated = Reason("hypothesis", BY_HYPOTHESIS, tuple(_bounds(proof) or _hypotheses(proof))[:_MOST_INSTANCES])
        if top >= Weight.METHOD and _gives_something(rules[0], proof):
            return [found[0], stated]
        return [stated, *found[: top >= Weight.MINOR]]
    if top <= Weight.STRUCTURE and not any(part.is_cited and part.rule in weights for part in proof.walk()):
        return [Reason("algebra", BY_ALGEBRA) if _is_equation(proof) else Reason("arithmetic", BY_ARITHMETIC)]
    return found[:_MOST_REASONS]


def _own_parts(proof: Proof) -> Iterator[Proof]:
    """How the conditions of a cited claim are met is no reason for the step."""
    yield proof
    for premise in () if proof.rule == _CITED_CLAIM else proof.premises:
        yield from _own_parts(premise)


def _weights(proof: Proof) -> dict[str, int]:
    """Of the rules that are worth a word. What the author cited counts for a little more."""
    idle = (Weight.ROUTINE, Weight.SIGN if _is_equation(proof) else Weight.REWRITING)
    weights: dict[str, int] = {}
    for part in (each for each in _own_parts(proof) if each.rule not in _UNSAID):
        if part.weight not in idle or (part.is_cited and part.weight != Weight.ROUTINE):
            weights[part.rule] = max(weights.get(part.rule, 0), part.weight + part.is_cited)
    if weights.keys() >= {"bound-everywhere", "value-at-a-point"}:
        # A pair of them only compares two optima point by point.
        counts = Counter(part.rule for part in _own_parts(proof))
        weights["bound-everywhere"] = Weight.SIGN
        if counts["value-at-a-point"] <= counts["bound-everywhere"]:
            del weights["value-at-a-point"]
    return weights


def _gives_something(rule: str, proof: Proof) -> bool:
    """Whether it is more than a way to write a term, or the sign of one."""
    parts = (part for part in proof.walk() if part.rule == rule)
    return any(part.conclusion or part.premises or part.application or part.is_cited for part in parts)


def _bounds(proof: Proof) -> list[str]:
    """The hypotheses that the prover found worth naming, each with its name if it has one."""
    found = []
    for part in _own_parts(proof):
        if part.rule == "hypothesis" and isinstance(part.sentence, Message) and part.uses:
            name, claim = say(part.uses[0]), part.conclusion and text(part.conclusion)
            is_a_formula = not name.replace(" ", "").replace("-", "").isalnum()
            found.append(name if not claim else claim if is_a_formula else f"{name}: {claim}")
    return [] if _CITED_CLAIM in proof.rules else list(dict.fromkeys(found))


def _is_equation(proof: Proof) -> bool:
    """Also if ≤ was written for one."""
    is_written_so = isinstance(proof.conclusion, Op) and proof.conclusion.kind == "="
    return is_written_so or ("algebra" in proof.rules and all(rule not in proof.rules for rule in _COMPARING))


def fitting(proof: Proof) -> list[str]:
    """The sentence of each reason that one might rightly give, the leading ones first."""
    others = (sentence(say(part.sentence)) for part in proof.walk() if _is_a_reason(part))
    stated = [BY_HYPOTHESIS] * bool(_hypotheses(proof))
    is_plain = not stated and all(part.weight < Weight.METHOD or part.rule == "squares" for part in proof.walk())
    plain = [BY_ALGEBRA if _is_equation(proof) else BY_ARITHMETIC] * is_plain
    return list(dict.fromkeys((*(each.sentence for each in leading(proof)), *others, *stated, *plain)))


def _is_a_reason(part: Proof) -> bool:
    return part.weight > Weight.ROUTINE and part.rule not in _UNSAID


def is_induction(proof: Proof) -> bool:
    """Whether it is the author's own, with a base and a step."""
    return isinstance(proof.sentence, Message) and proof.sentence.kind == Argued.INDUCTION


def assumed(proof: Proof) -> tuple[Label, ...]:
    """The facts that it needs from outside. An induction supplies its own hypothesis."""
    labels = dict.fromkeys((*proof.uses, *(label for part in proof.premises for label in assumed(part))))
    if isinstance(proof.sentence, Message) and is_induction(proof):
        var, start = proof.sentence.part("var"), proof.sentence.part("start")
        own = (Called.INDUCTION_HYPOTHESIS(), text(op("=", var, start)), text(op(">=", var, start + 1)))
        return tuple(each for each in labels if each not in own)
    return tuple(labels)


def _is(label: Label, *kinds: Called) -> bool:
    return isinstance(label, Message) and label.kind in kinds


def _hypotheses(proof: Proof) -> list[str]:
    stated = (label for part in proof.walk() if part.rule in _APPLYING for label in part.uses)
    definitions = {label for part in proof.walk() if part.rule == "definition" for label in part.uses}
    labels = (each for each in stated if each not in definitions and not _is(each, Called.DEFINITION, Called.PROPERTY))
    return list(dict.fromkeys(map(say, labels)))


def _reason(rule: str, proof: Proof) -> Reason:
    parts = [part for part in proof.walk() if part.rule == rule]
    uses = {(use.form, use.values): use for part in parts if (use := part.application)}
    gave = [text(part.conclusion) for part in parts if part.conclusion and not part.premises and part is not proof]
    instances = (
        [*map(instance_text, uses.values())]
        or gave
        or [say(label) for part in parts if not part.premises for label in part.uses]
    )
    return Reason(rule, sentence(say(parts[0].sentence)), tuple(dict.fromkeys(instances))[:_MOST_INSTANCES])


def instance_text(use: Application) -> str:
    """The form as it is printed, and what its letters stand for; or, where that is plainer, the instance itself."""
    form, values = LEMMAS[use.lemma].forms[use.form], dict(use.values)
    if any(isinstance(value, Op) and value.kind == "tuple" for value in values.values()):
        return text(legible(use.statement))
    claims, _ = specimen(form)
    meanings = ", ".join(
        each for var in form.variables if var.name in values for each in _meaning(var, values[var.name])
    )
    return text(legible(claims[use.part])) + (f", with {meanings}" if meanings else "")


def _meaning(letter: Var, value: Term) -> Iterator[str]:
    head: Term = letter
    if getattr(letter.sort, "element", None) == INDEX:
        return
    if isinstance(value := by_name(value), Binder) and value.kind == "lambda":
        is_family = getattr(letter.sort, "arguments", ()) == (INDEX,)
        head = at(Var(letter.name, Sequence(letter.sort)), value.var) if is_family else Op("apply", (letter, value.var))
        value = value.body
    if text(head) != (shown := text(legible(value))):
        yield f"{text(head)} = {shown}"
