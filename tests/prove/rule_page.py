"""The lists in docs/rules.md, made from the entries and the registry. `python -m tests.prove.rule_page` writes them."""

import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from proofsteps.lemmas.library import LAWS, LEMMAS, SUBJECTS
from proofsteps.prove.engine import core
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.search.loading import registry
from proofsteps.report.content.lemmas import form_text, headline

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
_HEADING = "## The lemmas\n"
_PACKAGE = "proofsteps.prove."


def _lemmas() -> Iterator[str]:
    yield "\nA name marked † also covers trusted code: a rewrite, the sign of a term, or a tactic.\n"
    for subject in SUBJECTS:
        yield f"\n### {subject.title}\n"
        for lemma in subject.lemmas:
            mark = "†" * registry().has_code(lemma.name)
            cited = f" Cited as: {', '.join(lemma.cited)}." if lemma.cited else ""
            yield f"\n**`{lemma.name}`**{mark} {headline(lemma)} Tight: {lemma.tight}.{cited}\n\n"
            yield from (f"- `{form_text(form)}`\n" for form in lemma.forms)


def _laws() -> Iterator[str]:
    yield "\n## The laws\n\nRoutine facts, by which the checker confirms what a tactic did.\n"
    yield "No explanation names them. `proofsteps lemmas NAME` prints the forms of one.\n\n"
    yield "| Law | Says | Forms |\n|---|---|---|\n"
    yield from (f"| `{law.name}` | {law.sentence} | {len(law.forms)} |\n" for law in LAWS)


def _subject(module: str) -> str:
    return module.removeprefix(_PACKAGE).partition(".")[2]


def _homes() -> dict[Rule, str]:
    """The module that defines each rule that is no lemma. Others may import it."""
    homes = {}
    for name in sorted((name for name in sys.modules if name.startswith(_PACKAGE)), key=_subject):
        source = Path(sys.modules[name].__file__).read_text(encoding="utf-8")
        own = vars(sys.modules[name]).items()
        homes |= {value: name for word, value in own if isinstance(value, Rule) and f"\n{word} = Rule(" in source}
    assert {rule.name for rule in homes} == registry().rules.keys() - LEMMAS.keys()
    return homes


def _row(rule: Rule) -> str:
    cells = (
        f"`{rule.name}`{'†' * (registry().has_code(rule.name) or rule in vars(core).values())}",
        rule.sentence,
        ", ".join(rule.cited),
    )
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _rules() -> Iterator[str]:
    yield "\n## The rules that are code\n\n"
    yield "A name marked † covers trusted code. The checker confirms what the others do.\n"
    homes = _homes()
    for module, rules in groupby(homes, homes.get):
        title = _subject(module).replace(".", ": ").replace("_", " ").capitalize()
        rows = "\n".join(map(_row, rules))
        yield f"\n### {title}\n\n| Rule | Says | Cited as |\n|---|---|---|\n{rows}\n"


def current_page() -> str:
    return (
        PAGE.read_text(encoding="utf-8").partition(_HEADING)[0] + _HEADING + "".join((*_lemmas(), *_laws(), *_rules()))
    )


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
