"""How the text presents each display, whatever its directives say. It bears on no verdict, only on what is rewritten.

A cue that is taken wrongly only keeps `fix` from a line, so these are wider than the cues that excuse a failure.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from proofsteps.context.prose import asserting
from proofsteps.context.prose.disowning import disowns
from proofsteps.context.prose.roles import role_of_display
from proofsteps.context.prose.sentences import Sentence, sentences
from proofsteps.language.chains import Framing
from proofsteps.read.document import signs
from proofsteps.read.document.model import FORMULA_MARK, Close, Display, Event, Formula, Open, Prose
from proofsteps.read.document.tokens import spell, texts

_SENTENCES_BEFORE = 3
_SENTENCES_AFTER = 2
_MOST_CONDITIONS = 12
_ERROR = r"(?:errors?|slips?|bugs?|typos?)"
_UNTRUE = r"(?:wrong|incorrect|false|untrue|invalid)"
_STATEMENT = (
    r"(?:proof|step|line|claim|statement|identity|formula|equation|(?:in)?equality|bound|rule|argument|reasoning|answer"
    r"|solution|derivation|calculation|computation|expansion|simplification|version|way|attempt|result|conclusion)s?"
)
_ON_PURPOSE = re.compile(
    # Said of a statement, unlike "false positive" or "the wrong door".
    rf"\b(?:(?:is|are|was|were|be|\w+['’]s|go(?:es)?|went|gone|gets?|got)(?: (?!an?\b|the\b)\w+,?){{0,3}} {_UNTRUE}"
    rf"|{_UNTRUE}(?! *-?\w)|{_UNTRUE} {_STATEMENT}|wrongly|incorrectly|falsely|mistaken\w*|erroneous\w*"
    r"|fallac\w+|flaw\w*|faulty|bogus|nonsense|blunder\w*|misprint\w*|misconception\w*|pitfalls?|howlers?|oops"
    r"|tempt(?:ed|ing|ation)|counter-?examples?|non-?examples?|(?:freshman|student)\S* dream|naively|careless\w*"
    r"|deliberate\w*|on purpose|(?:common|typical|frequent|classic|popular) mistakes?"
    r"|(?:find|spot|locate|identify|correct|fix|explain|contains?|has|makes?|made|where is)"
    rf" (?:an?|the|one|his|her) {_ERROR}(?! (?:of|rate|term|bound|prob))"
    rf"|(?:common|typical|frequent|classic|sign|subtle|popular) {_ERROR}|{_ERROR} (?:is|lies|was) (?:in|here)"
    r"|(?:not|cannot|never|\w+n['’]t)(?: \w+){0,2}"
    r" (?:true|correct|right|valid|holds?|write|conclude|follow|the case|equal)"
    r"|(?:this|that|which|it|these) fails?|fails? (?:in general|for|at|when|unless|already)"
    r"|(?:students?|beginners?|people|many) (?:\w+ )?(?:writes?|wrote|think|believe|claims?|argues?|submit\w*)"
    r"|(?:might|may) (?:\w+ )?(?:think|guess|hope|expect|believe)|disprove)\b|[✗✘❌]",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(
    r"\b(?:with (?:\w+ )?probability (?:at least|greater|more|over)|with high probability|w\.h\.p|sufficiently \w+"
    r"|(?:large|small|big) enough|for (?:all )?(?:large|small)|approximately|roughly|neglect\w*|ignoring"
    r"|to (?:first|second|leading) order|up to (?:\w+ ){0,2}(?:constant|factor|sign|term)s?)\b",
    re.IGNORECASE,
)
_NO_IDENTITY = re.compile(r"\b(?:equation|constraint|condition|root|solution|region|curve)s?\b", re.IGNORECASE)
_REASON = re.compile(r"\b(?:since|because|as (?:they|it|the)|by|using|due to|thanks to|vanish\w*)\b", re.IGNORECASE)


def framings_of(events: Sequence[Event]) -> dict[Display, Framing]:
    found: dict[Display, Framing] = {}
    scopes: list[Open] = []
    for passage in _passages(events):
        for event in passage[:1]:
            if isinstance(event, Open):
                scopes.append(event)
            elif isinstance(event, Close):
                scopes.pop()
        headings = " ".join(f"{scope.name} {scope.title}" for scope in scopes)
        # "Find the error" may stand many displays before the one that has it.
        has_mistake = any(
            map(_tells_of_mistake, (headings, *(each.text for each in passage if isinstance(each, Prose))))
        )
        in_exercise = any(asserting.is_exercise(words) for scope in scopes for words in (scope.name, scope.title))
        for display, framing in _framings(passage):
            is_exercise = in_exercise or framing.is_exercise
            found[display] = replace(framing, is_near_mistake=has_mistake, is_exercise=is_exercise)
    return found


def _framings(passage: Sequence[Event]) -> Iterator[tuple[Display, Framing]]:
    """Displays with no words between them share the sentences before and after."""
    lead: list[Sentence] = []
    stated: deque[Formula] = deque(maxlen=_MOST_CONDITIONS)
    waiting: list[Display] = []
    has_task = False
    for event in (*passage, None):
        if isinstance(event, Display):
            waiting.append(event)
        elif event is None or isinstance(event, Prose):
            following = list(_punctuated(event)) if event else []
            for display in waiting:
                framing = _framing(display, lead[-_SENTENCES_BEFORE:], following[:_SENTENCES_AFTER], stated)
                yield display, replace(framing, is_exercise=has_task)
            has_task = has_task or any(asserting.sets_task(each.text) for each in following)
            lead, waiting = following, []
            stated += _statements(following)


def _punctuated(prose: Prose) -> Iterator[Sentence]:
    """Its sentences, each with the mark that ends it."""
    end = 0
    for sentence in sentences(prose):
        start = prose.text.index(sentence.text, end)
        end = start + len(sentence.text) + 1
        if words := prose.text[start:end].strip():
            yield replace(sentence, text=words)


def _statements(sentences: Iterable[Sentence]) -> Iterator[Formula]:
    formulas = (formula for each in sentences for formula in each.formulas)
    return (each for each in formulas if not signs.RELATIONS.isdisjoint(texts(each.tokens)))


@lru_cache(maxsize=1 << 13)
def _tells_of_mistake(words: str) -> bool:
    return bool(_ON_PURPOSE.search(words) or ("mistake" in words.lower() and disowns(words)))


def _passages(events: Sequence[Event]) -> Iterator[list[Event]]:
    """The runs of events between the ends of sections, theorems and proofs, each with the end that leads it."""
    passage: list[Event] = []
    for event in events:
        if isinstance(event, Open | Close) and (event if isinstance(event, Open) else event.opened).kind != "display":
            yield passage
            passage = [event]
        elif isinstance(event, Prose | Display):
            passage.append(event)
    yield passage


def _framing(display: Display, lead: list[Sentence], tail: list[Sentence], stated: Iterable[Formula]) -> Framing:
    links = [link for chain in display.chains for link in chain.links]
    remarks = [each for link in links for each in (link.remark, *map(spell, link.conditions))]
    all_words = ". ".join((*(each.text for each in (*lead, *tail)), *remarks))
    explanation = [each for each in tail[:1] if each.looks_back]
    words = " ".join(each.text for each in (*lead[-2:], *explanation))
    qualifier = _QUALIFIED.search(words)
    is_announced = bool(lead) and not display.inline and role_of_display(lead[-1]) == "given"
    # An inline chain is also the last formula of the text before it.
    earlier = list(stated)[: -1 if display.inline else None]
    formulas = (each.tokens for each in (*_statements(explanation), *earlier))
    conditions = (*(each for link in links for each in link.reasons), *formulas)
    before = lead[-1].text.removesuffix(FORMULA_MARK if display.inline else "") if lead else ""
    after = next((each.text for each in tail if each.text != "."), "")
    is_inferred = any(chain.inference.statements for chain in display.chains)
    return Framing(
        is_asserted=asserting.asserts(before, after) and not any("?" in each.text for each in lead[-2:]),
        premise=asserting.premise(before, words),
        is_mistake=_tells_of_mistake(all_words) or any("?" in each for each in remarks),
        is_given=is_inferred or (len(links) == 1 and (is_announced or bool(_NO_IDENTITY.search(words)))),
        has_reason=any(remarks) or bool(_REASON.search(words)),
        reservation=disowns(words) or (qualifier[0] if qualifier else asserting.denial(before)),
        conditions=tuple(dict.fromkeys(map(spell, conditions))),
    )
