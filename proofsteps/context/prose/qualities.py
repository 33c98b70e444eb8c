"""What a sentence says of a name in words: "is convex", "i.i.d.", "with an L-Lipschitz gradient"."""

import re
from collections.abc import Iterator

from proofsteps.context.prose.sayings import Trait, has_relation, split_at
from proofsteps.context.prose.sentences import Sentence
from proofsteps.read.document import signs
from proofsteps.read.document.model import FORMULA_MARK

_M = FORMULA_MARK
_WORDS = {
    r"strongly[- ]convex": "strongly_convex",
    r"convex": "convex",
    r"concave": "concave",
    r"(?:strongly[- ])?smooth|gradient[- ]lipschitz|lipschitz(?:[- ]continuous)? (?:gradient|derivative)s?": "smooth",
    r"lipschitz": "lipschitz",
    r"differentiable": "differentiable",
    r"continuous(?! random)": "continuous",
    r"non-?decreasing|increasing": "increasing",
    r"non-?increasing|decreasing": "decreasing",
    r"positive semi-?definite|psd": "positive_semidefinite",
    r"positive[- ]definite": "positive_definite",
    r"symmetric": "symmetric",
    r"invertible|non-?singular": "invertible",
    r"orthogonal(?= matri)": "orthogonal",
    r"diagonal(?= matri)": "diagonal",
    r"matrix|matrices": "matrix",
    r"(?<!random )(?<!probability )vectors?(?! space)": "vector",
    r"non-?negative|(?<=the )(?:\w+ )?(?:number|size|length|norm|variance|distance|radius)": "nonnegative",
    r"(?<=the )(?:\w+ )?probability(?! (?:vector|dist|dens|mass|meas|simplex))": "a_probability",
    r"non-?positive": "nonpositive",
    r"negative(?![- ](?:semi|def))|less than zero": "negative",
    r"positive|greater than zero": "positive",
    r"integers?|(?:natural|whole) numbers?": "integer",
    r"real numbers?|reals?(?![- ]\w)": "real",
    r"complex(?:[- ]valued)?": "complex",
    r"i\.?i\.?d\.?|identically distributed": "iid",
    r"independent(?! of)": "independent",
    r"random (?:variables?|vectors?)|r\.v\.": "random",
    r"rademacher(?! comp| aver| rel)|(?:uniform|random|fair) signs?": "rademacher",
}
_TRAIT = re.compile(
    rf"(?<![\w-])(?P<parameter>{_M}[- ]?)?(?:" + "|".join(f"({pattern})" for pattern in _WORDS) + r")(?![\w-])",
    re.IGNORECASE,
)
_NEEDS_PARAMETER = ("strongly_convex", "smooth", "lipschitz")
_SIGNS = ("positive", "negative", "nonnegative", "nonpositive")
_SUBJECTS = re.compile(rf"{_M}(?:(?:,? and |, ?){_M}(?!-))*(?!-)")
_PREDICATE = re.compile(
    rf",? (?:(?:that|which) )?(?:is|are|be|denotes?|ha(?:s|ve)(?= an? .-)) "
    r"(?P<said>(?:(?!\b(?:of|on|over|in|for|such|where|then|if|iff|when|we|that|so|at|let|suppose|assume|put|write)\b)"
    rf"(?:{_M}-|{_M} (?=(?i:smooth|lips|strong|matri))|i\.i\.d\.|[^.;:{_M}])){{1,120}})(?P<next>\w*)"
)
_ATTRIBUTE = re.compile(
    rf"(?:^|\b(?i:an?|the|any|every|all|each|some|two|for|let|given|of|with|there (?:is|are)) )"
    r"(?P<said>(?:(?!(?:an?|the|of|is|are|so|for|then|we|if) )"
    rf"(?:{_M}-)?[\w.-]+,? ){{1,5}})$"
)
_UNSURE = re.compile(r"\b(?:called|said|may|conditionally|pairwise|or)\b")
_DENIED = re.compile(r"\b(?:not|neither|non(?!-(?:neg|sing|decr|incr|empty))|need|necessarily)\b")
# The words that say no more of a name than its traits and formulas do.
_PLAIN = re.compile(
    rf"(?:[\s,{_M}-]|\b(?:an?|any|some|two|three|and|both|all|also|strictly|arbitrary|fixed|given|real|reals|valued"
    r"|numbers?|constants?|parameters?|scalars?|functions?|sets?|sequences?|points?|square|closed|compact|finite|with"
    r"|twice|continuously|non-?empty|clearly|assumed|to|be|Let|Fix|Take|Suppose)\b)*"
)
_MEASURE = re.compile(
    rf"\b(?:[Cc]all|[Dd]enote) the (?:number|size|length) of [^.,{_M}]{{1,60}}({_M})"
    rf"|({_M}) (?:counts|for the (?:number|size|length) of)|\bnumber of [^.;]{{1,80}}, (?:and )?({_M}) that of"
)
_WITH_CONSTANT = re.compile(
    rf"{_M} (?:is|be|has) [^.;{_M}]{{0,40}}?(?:Lipschitz|smooth)(?: continuous)?(?: gradient)? "
    rf"with (?:\w+ )?(?:constant|parameter|modulus) (?P<constant>{_M})"
)
_COUNTED = re.compile(
    rf"{_M} (?:[\w.-]+ ){{0,2}}?(?:examples|samples|points|rounds|steps|iterations|epochs|experts|arms|items|nodes"
    r"|vertices|edges|elements|observations|trials|variables|coordinates|features|classes|bins|balls|terms|rows"
    r"|columns|times|players|bidders|states|bits|actions|hypotheses|dimensions|copies|draws|tosses|queries)\b"
)
_NO_ADJECTIVE = re.compile(r"\b(?:[a-z]+s|of|the|in|and|for|on|at|to|be|are|with|over|from|by|as)\b \w")
_DEFINITE = re.compile(
    r"\b(?:[Tt]he|[Ii]ts|[Oo]ur|[Yy]our) "
    r"(?:(?!(?:of|is|are|that|for|in|on|at|to|by|after|over|with|from|than|and)\b)[\w-]+ ){1,3}$"
)
# "The first m boxes" is about the boxes.
_ORDINAL = re.compile(r"\b(?:first|last|next|remaining|other|previous) $")
_WHOSE = re.compile(r" (?:is|are|be) [^.;,]{0,80}?\b(?:whose|for which|in which)\b")
_EXPLAINS = re.compile(rf"(?:that is|i\.e\.|meaning(?: that)?|in the sense that),? {_M}")
_NAMING = re.compile(r"\b(?:writ\w+|call\w*|denot\w+)\b[^.,]*$", re.IGNORECASE)
_MEANING = re.compile(r" (?:counts?|measures?|stands? for|represents?|for the|for its|the|its|their|that of)\b")


def traits_in(sentence: Sentence) -> dict[int, tuple[Trait, ...]]:
    """By the place of the formula of which they are said."""
    found: dict[int, tuple[Trait, ...]] = {}
    text = sentence.text
    for subjects in _SUBJECTS.finditer(text) if _TRAIT.search(text) else ():
        before = _ATTRIBUTE.search(text, max(subjects.start() - 80, 0), subjects.start())
        after = _PREDICATE.match(text, subjects.end())
        if after and after["next"] in ("if", "iff", "when"):
            continue
        for phrase, places in ((before, _places(subjects, sentence)), (after, _subjects(subjects, sentence))):
            traits = tuple(_traits(phrase, sentence)) if phrase else ()
            found |= {place: (*found.get(place, ()), *traits) for place in places if traits}
    for said in _WITH_CONSTANT.finditer(text):
        word = "smooth" if "gradient" in said[0] or "smooth" in said[0] else "lipschitz"
        constant = split_at(sentence.formula_at[said.start("constant")].tokens, signs.RELATIONS)[0][0]
        found[said.start()] = (*found.get(said.start(), ()), Trait(word, constant))
    for counted in _COUNTED.finditer(text):
        if not _NO_ADJECTIVE.search(counted[0]) and counted.start() in sentence.formula_at:
            sign = "nonnegative" if has_relation(sentence.formula_at[counted.start()].tokens) else "positive"
            found.setdefault(counted.start(), (Trait("integer"), Trait(sign)))
    for named in _MEASURE.finditer(text):
        found.setdefault(named.start(named.lastindex or 1), (Trait("nonnegative"),))
    return found


def _traits(phrase: re.Match[str], sentence: Sentence) -> Iterator[Trait]:
    if _UNSURE.search(phrase["said"]):
        return
    is_denied = _DENIED.search(phrase["said"]) is not None
    for found in _TRAIT.finditer(sentence.text, *phrase.span("said")):
        word = list(_WORDS.values())[(found.lastindex or 2) - 2]
        formula = sentence.formula_at.get(found.start()) if found["parameter"] else None
        if word in _SIGNS and " with " in sentence.text[phrase.start("said") : found.start()]:
            continue  # "with positive variance" is said of the variance
        if word not in _NEEDS_PARAMETER or is_denied:
            yield Trait(word, is_denied=is_denied)
        elif formula:
            yield Trait(word, formula.tokens)
        elif word == "strongly_convex":
            yield Trait("convex")


def described_in(sentence: Sentence) -> set[int]:
    """The places of the formulas to which it gives a meaning that is not read."""
    found: set[int] = set()
    text = sentence.text
    for subjects in _SUBJECTS.finditer(text):
        after = _PREDICATE.match(text, subjects.end())
        says_more = after and not _PLAIN.fullmatch(_TRAIT.sub("", after["said"]))
        is_named = _NAMING.search(text, max(subjects.start() - 60, 0), subjects.start())
        formula = sentence.formula_at.get(subjects.start())
        # "The number S of swaps" is one particular number, whatever else is said of it.
        is_definite = formula and not has_relation(formula.tokens) and _DEFINITE.search(text[: subjects.start()][-60:])
        is_particular = is_definite and not _ORDINAL.search(text, 0, subjects.start())
        has_meaning = _WHOSE.match(text, subjects.end()) or _MEANING.match(text, subjects.end())
        if says_more or is_named or is_particular or has_meaning:
            found.update(_subjects(subjects, sentence) if not _EXPLAINS.search(text, subjects.end()) else ())
    return found


def _places(subjects: re.Match[str], sentence: Sentence) -> list[int]:
    """In "let X_1, …, X_n, n ≥ 2, be i.i.d.", the last formula is an aside."""
    places = [place for place in range(*subjects.span()) if place in sentence.formula_at]
    is_aside = len(places) > 1 and "and" not in subjects[0] and sentence.text.startswith(", ", subjects.end())
    return places[: len(places) - is_aside]


def _subjects(listed: re.Match[str], sentence: Sentence) -> list[int]:
    """In "p > 1 and q is its conjugate", the verb is about q alone."""
    is_singular = "and" in listed[0] and sentence.text.startswith((" is ", " has ", " denotes "), listed.end())
    return _places(listed, sentence)[-1 if is_singular else 0 :]


def follows_its_noun(sentence: Sentence, place: int) -> bool:
    """As in "the fraction r = a / b"."""
    return _DEFINITE.search(sentence.text[:place][-60:]) is not None


def has_epithet(sentence: Sentence, place: int) -> bool:
    """Whether words that are not read stand before a formula, as in "a stochastic matrix P"."""
    before = _ATTRIBUTE.search(sentence.text, max(place - 80, 0), place)
    return before is not None and not _PLAIN.fullmatch(_TRAIT.sub("", before["said"]))
