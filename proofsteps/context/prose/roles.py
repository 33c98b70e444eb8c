"""The role that a sentence gives to each of its formulas, and to a display that ends it."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from proofsteps.context.prose import turns
from proofsteps.context.prose.sayings import Manner, Role, has_relation, split_at
from proofsteps.context.prose.sentences import Sentence
from proofsteps.read.document import signs
from proofsteps.read.document.display.clauses import is_lone_name
from proofsteps.read.document.model import FORMULA_MARK
from proofsteps.read.document.tokens import Tokens, texts

_M = FORMULA_MARK
_WITHOUT_LOSS = re.compile(
    r"without loss of generality|w\.?l\.?o\.?g|we may (?:assume|suppose)|(?:need only|(?:suffices|enough) to) consider",
    re.IGNORECASE,
)
_SUPPOSES = re.compile(r"\b(?:suppos|assum|consider|case\b)", re.IGNORECASE)
_SHORT = 12  # tokens
_Cue = Role | Literal["denial", "having", "attached", "plain", "pause"]
# The first that matches counts. A `having` word goes on with what is given, and otherwise leads to a claim.
_CUES: tuple[tuple[_Cue, str], ...] = (
    ("denial", r"(?:not|no longer|never|without|cannot|\w+n['’]t)(?: \w+)? (?:assum|suppos|requir)\w+"),
    ("given", _WITHOUT_LOSS.pattern),
    ("denial", r"whether|cannot|not|never|neither|nor|false|fails?|unless|would|conjecture|either"),
    ("denial", r"or(?!,? (?:equiv|in other|re[aw]))"),
    ("denial", rf"condition(?:al|ally|ed|ing) on(?= {_M})"),
    ("given", r"^to solve"),
    ("denial", r"solve|solving"),
    # "Two estimates show that" reports a result.
    ("goal", r"(?<![a-tv-z]s )(?:show|prove|verify|check|claim|establish)(?! above| earlier| gives| follows)"),
    ("goal", r"want|wish|suffices|enough to|goal|needs?(?! the [^.:]*:)|aim"),
    ("given", r"let|letting|suppose|supposing|assum(?:e|es|ed|ing)|where|defin\w+|denot\w+|fix|given|consider|take"),
    ("given", r"choos(?:e|ing)|choice|pick|set|setting|put|write|such that|s\.t\.|there (?:is|exists?|are)|update\w*"),
    ("given", r"abbreviate|sets|meaning|start(?:s|ing)? (?:from|at|with)|initiali[sz]\w+|iterates"),
    ("given", r"^(?:in what follows|throughout|from now on|henceforth|in the sequel)"),
    ("attached", r"for an?"),
    ("bound", rf"for (?:all|every|each|any|some|arbitrary)|for(?= (?:\w+ ){{0,3}}{_M})"),
    ("bound", rf"(?:sum|summing|add|adding|averag\w+|multiply\w*)(?: \w+){{0,2}} over(?= (?:all )?{_M})"),
    ("supposed", r"if|when|whenever|otherwise|case|provided|as long as"),
    ("reason", r"since|because|using|use[ds]?|by|recall\w*|substitut\w+|plug\w*|as"),
    ("having", r"satisf\w+|so that|obeys?|ha(?:s|ve)"),
    ("attached", rf"(?:with|at|taking)(?= (?:[\w-]+ ){{0,4}}{_M})"),
    ("claim", r"then|hence|thus|therefore|so|get|obtain|gives?|yields?|implies|follows|conclude|holds|shows"),
    ("claim", r"(?:this|which|it) (?:means|says|reads|becomes)|in fact|indeed"),
    ("claim", r"consequently|note that|observe that|see that|that is|i\.e\."),
)
_CUE = re.compile("|".join(rf"\b({words})(?![\w-])" for _, words in _CUES) + r"|([,:;])", re.IGNORECASE)
_KINDS: tuple[_Cue, ...] = (*(kind for kind, _ in _CUES), "pause")
_ASIDES = ("bound", "supposed", "reason", "attached")
_OPENS_ANEW = re.compile(r"(?i)let|suppose|assume|where|since|because|define|update|for|by$|otherwise")
_CONSEQUENCE = re.compile(r" (?:and )?(?:so(?! that)|hence|thus|therefore|it follows|we (?:get|obtain|conclude))\b")
_LIST_GOES_ON = re.compile(rf" ?(?:and |an? )?{_M}| and\b")
_RANGE_GOES_ON = re.compile(r"(?:, ?|,? (?:and|with|in)(?: \w+){0,2} )")
_VERB = re.compile(r" (?:[a-z]+s|we [a-z]+)(?: that)? ")
_PARTICIPLE = re.compile(r"\b(?:[a-z]+ed|made|drawn|chosen|taken|paid|built) $")
_LAST_FORMULA = re.compile(rf" ?{_M}(?: holds| for [^,]*|, (?:where|and the|with equality) .*)?\W*$")
_AFTER_NOUN = re.compile(r"\b(?!(?:that|is|and|also|clearly|now|moreover|particular|but)\b)(?:[a-z]+|Here) $")
_COUNTS_NOUN = re.compile(
    r" (?!holds\b|is\b|implies\b|gives\b|follows\b|yields\b|as\b|always\b|means\b)(?:[a-z]+s|are)\b"
)
_FUNCTION = re.compile(r"\\?\w+\((\\?[a-z]+)\)=.*\1")
_A_CONSTANT = (" a constant ", " a parameter ", " constants ", " parameters ")
_EXPLAINED = re.compile(rf"{_M} (?:is|are|be) (?:[^.;,{_M}]|(?:of|on|in) {_M}){{1,60}}, (?:that is|i\.e\.),? $")
_ANNOUNCES_GIVEN = re.compile(
    r"(?:\b(?:let|suppose|assume|assuming|defin(?:e|ing)|denote|where|such that|subject to|set|put)"
    rf"(?: that)?(?: (?:by )?{_M})?"
    rf"|\b(?:if|provided|whenever|with)(?: that)?(?!,)(?: {_M} and)?"
    r"|\b(?:the|following) (?:condition|constraints?|assumption|update(?: rule)?)(?!,)"
    r"|\bdefin(?:e|ed|es)\b[^.,]{0,80}\b(?:as|by|via|to be)(?: follows)?"
    r"|\b(?:assume|suppose)\b[^.,]{0,60}\bthat,?(?: for [^.,]{0,40})?)[:, ]*$",
    re.IGNORECASE,
)
_EXISTS = re.compile(
    rf"\bthere (?:is|exists?|are)\b(?!.*\bwhere\W*$)(?=.*(?:{_M}|\b(?:that|with|which)\b))", re.IGNORECASE
)
_SATISFIES = re.compile(r"\b(?:satisf(?:y|ies|ying)|obeys?)(?: the \w+)?[:, ]*$", re.IGNORECASE)
_ONE_CASE = re.compile(r"\W*(?:if|otherwise|else|in case)\b", re.IGNORECASE)
_OPENS_WITH = re.compile(r"(?!with)(?i:\W*(?:\w+,? )?(?:with|at|taking)\b)")  # after a display, "with" goes on
_SELECTS = re.compile(r"\b(?:counts?|(?:number|set|fraction) of) [^.,;]*\b(?:with|such that|for which|satisfying) $")
_ONE_OUTCOME = re.compile(r",? (?:with prob|w\.p\.|otherwise|if (?!and))")
_STRICT = frozenset((*signs.STEPS, r"\in", r"\subset", r"\subseteq", r"\ne", r"\neq", ":", r"\colon")) - {"="}


@lru_cache(maxsize=1 << 13)
def _cues_before(text: str, runs_on: bool, place: int) -> tuple[_Cue, _Cue, _Cue, int]:
    """An aside, such as "for all x" or "since x > 0", ends at its comma, and the sentence goes on as it was."""
    role: _Cue = "plain"
    outer: _Cue = "plain"
    interrupted: _Cue = "plain"
    reach = 0
    for cue in _CUE.finditer(text, max(place - 400, 0)):
        if cue.start() >= place:
            break
        kind = _KINDS[(cue.lastindex or 1) - 1]
        if cue[0] == "Claim" and turns.STATEMENT.match(text):
            continue
        if kind == "pause":
            is_list = cue[0] == "," and _LIST_GOES_ON.match(text, cue.end())
            is_last = not runs_on and outer != "given" and _LAST_FORMULA.match(text, cue.end())
            is_heading = cue[0] == ":" and turns.CASE.match(text) and FORMULA_MARK not in text[: cue.start()]
            if role in _ASIDES and (is_last or not is_list) and not is_heading:
                role = outer if role == "attached" or outer != "plain" else "claim"
            is_over = cue[0] != "," or _CONSEQUENCE.match(text, cue.end())
            role = "plain" if role == "denial" and is_over else role
        elif role in ("goal", "denial") and kind != "denial" and not _OPENS_ANEW.match(cue[0]):
            continue
        elif kind == "having":
            goes_on = role == "bound" and outer == "given" and " and that " in text[reach : cue.start()]
            role = _after_having(outer if goes_on else role, text[: cue.start()])
        elif (kind == "attached" and role not in ("plain", "claim", "having")) or (
            cue[0] in ("by", "as", "use", "uses") and (role == "given" or _names_an_agent(text, cue))
        ):
            continue
        else:
            outer = role if kind in _ASIDES and role not in _ASIDES else outer
            interrupted, role, reach = role, kind, cue.end()
    return role, outer, interrupted, reach


def _cue_at(sentence: Sentence, place: int) -> _Cue:
    text = sentence.text
    role, outer, interrupted, reach = _cues_before(text, sentence.runs_on, place)
    before = text[reach:place]
    gap = before.rpartition(_M)[2] if _M in before else None
    has_ended = gap is not None and (
        (role == "bound" and not _RANGE_GOES_ON.fullmatch(gap)) or (role == "attached" and _VERB.fullmatch(gap))
    )
    # In "for i ≤ n and nu < 1" the last formula binds nothing.
    formula = sentence.formula_at.get(place)
    if role == "bound" and gap in (" and ", ", and ") and formula and (outer != "plain" or interrupted == "supposed"):
        outer = "supposed" if interrupted == "supposed" else outer
        first = split_at(formula.tokens, signs.RELATIONS)[0][0]
        is_a_range = introduces(formula.tokens) and not text.startswith(" for ", place + 1)
        has_ended = has_relation(formula.tokens) and len(first) > 1 and not is_a_range
    return outer if has_ended and text[place : place + 1] == _M else role


def _names_an_agent(text: str, cue: re.Match[str]) -> bool:
    """As in "the swaps made by the algorithm", which gives no reason."""
    return bool(_PARTICIPLE.search(text[: cue.start()][-30:])) and not text.startswith(f" {_M}", cue.end())


def _after_having(role: _Cue, before: str) -> _Cue:
    is_author = re.search(r"(?i)\b(?:we|one)(?: \w+)? $", before)
    if is_author or role in ("claim", "bound"):
        return "claim"
    return role if role in ("given", "supposed", "reason") else "having"


def role_at(sentence: Sentence, place: int) -> Role:
    """Of the formula at a place."""
    cue, text = _cue_at(sentence, place), sentence.text
    if cue == "denial" or is_equality_case(sentence, place):
        return "goal"
    if cue == "given" and (_is_one_outcome(sentence, place) or _SELECTS.search(text[:place][-80:])):
        return "goal"
    if word := _EXPLAINED.search(text, 0, place):
        role = role_at(sentence, word.start())
        return "given" if role == "claim" and _cue_at(sentence, word.start()) != "claim" else role
    if cue in ("plain", "claim", "having"):
        formula = sentence.formula_at.get(place)
        is_noun = _COUNTS_NOUN.match(text, place + 1) or (cue == "plain" and _AFTER_NOUN.search(text[:place][-30:]))
        is_given = is_noun or (cue == "plain" and _goes_on_with_givens(sentence, place))
        is_placed = cue == "plain" and formula and texts(split_at(formula.tokens, signs.RELATIONS)[1]) == (r"\in",)
        if is_placed or text[:place].endswith(" of ") or (formula and is_given and introduces(formula.tokens)):
            return "given"
    if cue == "bound" and (text[:place].endswith(_A_CONSTANT) or _gives_a_function(sentence, place)):
        return "given"
    if cue == "attached":
        return "supposed" if _OPENS_WITH.match(text) and not _is_a_setting(sentence, place) else "given"
    if cue == "given" and _ONE_CASE.match(text):
        return "supposed"
    return "claim" if cue in ("plain", "pause", "having") else cue


def _is_one_outcome(sentence: Sentence, place: int) -> bool:
    """As in "set X = 1 with probability p, and X = 0 otherwise"."""
    formula = sentence.formula_at.get(place)
    return bool(formula and _ONE_OUTCOME.match(sentence.text, place + 1) and "=" in texts(formula.tokens))


def _is_a_setting(sentence: Sentence, place: int) -> bool:
    """As in "with step size h > 0", where "with h = 0" only tries a value."""
    formula, before = sentence.formula_at.get(place), sentence.text[:place]
    is_named = re.search(r"[Ww]ith (?:[a-z]+ )+$", before) is not None
    is_setting = is_named and not any(_cue_at(sentence, each) == "claim" for each in sentence.formula_at)
    return before.endswith(_A_CONSTANT) or bool(formula and is_setting and introduces(formula.tokens))


def _gives_a_function(sentence: Sentence, place: int) -> bool:
    """As in "Newton's method for f(x) = x² - 2", which binds nothing."""
    formula = sentence.formula_at.get(place)
    is_about = _AFTER_NOUN.search(sentence.text[:place].removesuffix("for ")[-30:])
    return bool(formula and is_about and _FUNCTION.match("".join(texts(formula.tokens))))


def _goes_on_with_givens(sentence: Sentence, place: int) -> bool:
    """As the h of "it costs K > 0 per order and h > 0 per unit"."""
    before = max((each for each in sentence.formula_at if each < place), default=None)
    return (
        before is not None and sentence.text[:place].endswith((" and ", ", ")) and role_at(sentence, before) == "given"
    )


def is_attached_at(sentence: Sentence, place: int) -> bool:
    """As in "with z = h x, it reads"."""
    return _cue_at(sentence, place) == "attached"


def may_be_a_fact(sentence: Sentence, place: int) -> bool:
    """What "we claim" is still to be shown, but it may be meant under conditions that come before it."""
    goals = [each for each in sentence.formula_at if _cue_at(sentence, each) == "goal"]
    is_announced = (
        len(goals) == 1 and place >= goals[0] and not sentence.runs_on and turns.ANNOUNCES.search(sentence.text)
    )
    is_its_range = is_announced and (place == goals[0] or _cue_at(sentence, place) == "bound")
    return not (is_its_range or is_equality_case(sentence, place))


def is_equality_case(sentence: Sentence, place: int) -> bool:
    """The a = b of "with equality if a = b" is no condition on the inequality."""
    return "quality" in sentence.text and turns.EQUALITY_CASE.search(sentence.text, 0, place) is not None


def manner_at(sentence: Sentence, place: int) -> Manner:
    role, before = role_at(sentence, place), sentence.text[:place]
    if role in ("claim", "reason") or _WITHOUT_LOSS.search(before):
        return "granted"
    return "supposed" if role == "supposed" or _SUPPOSES.search(before) else "chosen"


def is_asserted_at(sentence: Sentence, place: int) -> bool:
    """Whether a word such as "hence" leads to the formula, which is then more than mentioned."""
    return _cue_at(sentence, place) == "claim" and role_at(sentence, place) == "claim"


def is_cued_at(sentence: Sentence, place: int) -> bool:
    return _cue_at(sentence, place) not in ("plain", "claim", "having")


def is_denied_at(sentence: Sentence, place: int) -> bool:
    return _cue_at(sentence, place) == "denial"


def role_of_display(lead: Sentence) -> Role:
    """A display is a claim unless the words just before it make it something else."""
    cue = _cue_at(lead, len(lead.text))
    if cue in ("goal", "denial"):
        return "goal"
    ending = lead.text[-160:]
    is_given = _ANNOUNCES_GIVEN.search(ending) or (_SATISFIES.search(ending) and cue in ("given", "supposed"))
    goes_on = cue == "given" and ending.rstrip().endswith(" and") and _SUPPOSES.match(lead.text)
    return "given" if is_given or goes_on else "claim"


def only_attaches(lead: Sentence, display: Tokens) -> bool:
    """After "with", a formula that gives no name a value or a place is a claim, as in "A is invertible, with"."""
    parts, between = split_at(display, signs.RELATIONS)
    name = tuple(takewhile(lambda token: token.text not in signs.OPENERS, parts[0]))
    is_named = (
        bool(name) and texts(between[:1]) in (("=",), (r"\in",)) and not split_at(name, signs.OPERATORS - {"*"})[1]
    )
    is_range = len(display) < _SHORT and introduces(display)
    is_supposed = _cue_at(lead, len(lead.text)) in ("given", "supposed")
    return lead.text.rstrip(":, ").endswith(" with") and not (is_named or is_range or is_supposed)


def claims_existence(lead: Sentence) -> bool:
    """In a theorem or a proof, "there is a c such that" leads to a claim, unless all of that is supposed."""
    found = _EXISTS.search(lead.text)
    return found is not None and not re.search(
        r"(?i)\b(?:suppos\w+|assum\w+|if|let)\b(?!.*\bthen\b)", lead.text[: found.start()]
    )


def is_what_exists(sentence: Sentence, formula: Tokens) -> bool:
    """Whether the formula is what a claim of existence says of its object, beyond where that lies."""
    found = _EXISTS.search(sentence.text) if claims_existence(sentence) else None
    after = (each.tokens for place, each in sentence.formula_at.items() if found and place > found.start())
    return has_relation(formula) and any(each is formula for each in list(after)[1:])


def is_branch_in_words(sentence: Sentence) -> bool:
    """As "if the step is accepted, then t = 1": what it claims holds only under a condition that was not read."""
    if not (opening := turns.IN_ONE_BRANCH.match(sentence.text)):
        return False
    clause = re.split(r",|\bthen\b", sentence.text[opening.end() :])[0]
    places = range(opening.end(), opening.end() + len(clause))
    is_read = any(has_relation(each.tokens) for at, each in sentence.formula_at.items() if at in places)
    return not is_read and not turns.INDUCTION_HYPOTHESIS.search(sentence.text)


def introduces(tokens: Tokens) -> bool:
    r"""Whether it says where a name lies, as `K \ge 2`, `0 < \gamma < 1` and `f: A \to B` do."""
    parts, between = split_at(tokens, _STRICT | {"="})
    if not between or any(sign.text not in _STRICT for sign in between):
        return False
    names = split_at(parts[len(parts) > 2], {","})[0]
    return all(is_lone_name(name) or (name and name[0].text in signs.DOTS) for name in names)
