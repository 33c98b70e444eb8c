"""The entries of `lemmas/`, in words."""

from proofsteps.language.applications import Quality, Requirement
from proofsteps.language.printing import text
from proofsteps.lemmas.entry import Form, Lemma
from proofsteps.lemmas.filling import by_name
from proofsteps.lemmas.library import ENTRIES, LAWS, LEMMAS, SUBJECTS, mentions
from proofsteps.lemmas.notation import QUALITIES
from proofsteps.lemmas.specimen import specimen
from proofsteps.prove.search.loading import registry
from proofsteps.prove.search.presenting import legible
from proofsteps.prove.search.reasons import rules_for
from proofsteps.report.content.wording import sentence

# In print an index set is {1, …, n}, and these go without saying.
_EVIDENT = ("finite", "countable", "inhabited")


def condition_text(condition: Requirement) -> str:
    return (
        QUALITIES[condition.name].format(*(text(legible(by_name(each))) for each in condition.args))
        if isinstance(condition, Quality)
        else text(legible(condition))
    )


def form_text(form: Form) -> str:
    claims, hypotheses = specimen(form)
    given = [each for each in hypotheses if not (isinstance(each, Quality) and each.name in _EVIDENT)]
    return " and ".join(map(condition_text, claims)) + (
        f", if {'; '.join(map(condition_text, given))}" if given else ""
    )


def headline(lemma: Lemma) -> str:
    return sentence(lemma.statement)


def entry_text(lemma: Lemma) -> str:
    cited = [f"  Cited as: {', '.join(lemma.cited)}"] if lemma.cited else []
    forms = [f"  - {form_text(form)}" for form in lemma.forms]
    tight = [f"  Tight: {lemma.tight}."] if lemma.tight else []
    return "\n".join([f"{headline(lemma)}  [{lemma.name}]", *forms, *tight, *cited, ""])


def catalogue() -> str:
    width = max(map(len, LEMMAS))
    return "\n".join(
        f"{subject.title}\n" + "".join(f"  {each.name:{width}}  {each.title}\n" for each in subject.lemmas)
        for subject in SUBJECTS
    )


def rules_text(words: str) -> list[str]:
    """Of the rules that go by these words and are procedures, which have a sentence and no forms."""
    rules = (registry().rules[name] for name in sorted(rules_for(words) - ENTRIES.keys()))
    return [
        f"{sentence(rule.sentence)}  [{rule.name}]\n" + f"  Cited as: {', '.join(rule.cited)}\n" * bool(rule.cited)
        for rule in rules
    ]


def looked_up(words: str) -> list[Lemma]:
    """Those with the words in their names, or else those that are cited so. "[name]" means one."""
    if words.startswith("[") or any(words == law.name for law in LAWS):
        return [lemma for lemma in ENTRIES.values() if lemma.name == words.strip("[]")]
    named = [each for each in LEMMAS.values() if any(mentions(name, [words]) for name in (each.name, each.title))]
    cited = [each for each in LEMMAS.values() if any(mentions(phrase, [words]) for phrase in each.cited)]
    return named or cited or [each for each in LEMMAS.values() if mentions(words, each.cited)]
