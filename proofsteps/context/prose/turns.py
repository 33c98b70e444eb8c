"""The words that give an argument its shape: where a theorem, a case or a supposition starts and ends."""

import re

from proofsteps.read.document.model import FORMULA_MARK

_M = FORMULA_MARK
_RESULT = r"(?:theorem|lemma|proposition|claim|corollary|fact|result(?= \d))"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


STATEMENT = re.compile(rf"\W*(?P<name>(?i:{_RESULT}))\b(?P<number>[^a-z:(]{{0,12}}?)(?:\.(?!\d)|[:(]|$| [A-Z])")
PROOF = _pattern(r"\W*proof\b")
# These head a proof only straight after a statement.
ARGUMENT = _pattern(
    r"\W*(?:proof\b|why(?: is this true)?\?|(?:derivation|justification|argument|solution)\s*(?:[.:]|$)"
    r"|indeed\b|to (?:see|prove|show|verify|check) (?:this|it|why)\b|here is why\b)"
)
ANNOUNCES = _pattern(r"\bwe (?:\w+ ){0,2}(?:claim|show|prove)\b")
QED = _pattern(r"[∎□◻■]|\bq\.?e\.?d\b|\b(?:completes|concludes|finishes|ends) the proof\W*$")
TITLE = re.compile(
    r"(?!Step|Part|Proof)[A-Z][\w-]+(?: (?:[A-Z(][\w()-]*|\d[\d.]*|the|of|and|for|in|an?)){1,6}:?"
    r"|(?:Example|Remark|Exercise|Definition|Algorithm)\b.*"
)
REARRANGING = _pattern(r"\b(?:rearrang|substitut|simplify|divid|multiply|collect|gather|expand|reorder)ing\b")
CASE = _pattern(r"\W*(?:(?:sub)?case\b ?(?:\(?\w{1,3}\)?)? ?(?:[.:(]|$|" + _M + r")|(?:the )?base case|induct\w+ step)")
AFTER_CASES = _pattern(r"\W*(?:(?:so|hence|thus|therefore),? )?in (?:both|either|all|each|any|every) (?:\w+ )?cases?\b")
SUMS_UP = _pattern(
    r"\b(?:both|either|all|each|any|every|two) (?:\w+ )?cases?\b|\beither way\b|\binduction\b(?! hyp)|inductively"
)
BRANCH = _pattern(
    r"\W*(?:(?:now|next|finally|but|conversely|similarly|on the other hand),? )?(?:if|when|otherwise|else)\b"
)
# "If we multiply by two" and "if s is the slope" are no conditions.
IN_ONE_BRANCH = _pattern(
    r"\W*(?:(?:now|next|but|and),? )?"
    rf"(?:if\b(?! (?:we|you|one)\b| {_M} (?:is|denotes) the\b)|otherwise\b|else\b)"
)
BESIDES = _pattern(r"^\W*if,? (?:in addition|additionally|moreover|further(?:more)?|also)\b")
ITEM = re.compile(r"\((?:[a-h]|[ivx]{1,4}|\d)\) ")
EQUALITY_CASE = _pattern(r"\bequality\b(?:(?!\b(?:then|so|hence)\b)[^.])*?\b(?:if|iff|when|for|at)\b")
EQUIVALENT = _pattern(r"\bfollowing\b.*\bequivalent\b")
FOR_CONTRADICTION = _pattern(r"\b(?:suppos|assum)\w+\b.*\b(?:contradiction|contrary|otherwise|not\W*$)")
CONTRADICTION = _pattern(r"contradict|absurd|impossible")
INDUCTION = _pattern(r"\binduct")
INDUCTION_ON = _pattern(rf"\binduct\w* (?:on|over) (?P<name>{_M})")
INDUCTION_HYPOTHESIS = _pattern(
    r"\b(?:assum\w+|suppos\w+|if)\b[^.]{0,60}?\b(?:holds?|is (?:true|correct|valid)|claim|statement|result)"
    rf"(?: \w+){{0,2}}? (?:for|at|up to|after) (?:\w+ ){{0,3}}(?P<value>{_M})|\binducti\w+ (?:hypothesis|assumption)"
    r"|\b(?:assum|suppos)\w+ (?:that )?the (?:claim|statement|result) (?:\w+ )?for all (?:smaller|lower|earlier)"
)
NAMES_SIDE = _pattern(
    rf"(?P<name>{_M}) (?:for|be|denotes?) the (?:\w+ on the (?:left|right)|(?:left|right)(?:[- ]hand)? side)"
    rf"|(?:call|denote) (?:the (?:left|right)(?:[- ]hand)? side|th(?:e last|is) (?:expression|bound|quantity)) (?:by )?"
    rf"(?P<called>{_M})"
)
SETS_VALUE = _pattern(
    r"\b(?:let|suppos\w+|assum\w+|set|put|take|fix|choose|consider|where|start\w*)\b|^\W*(?:if|for)\b"
)
CHOOSES = _pattern(r"\W*(?:equating|balancing|optimi[sz]ing|m[ai][xn]imi[sz]ing)\b")
PLUGS_IN = _pattern(r"\b(?:plug|substitut|insert)")
VERB_FOLLOWS = re.compile(r" (?!holds\b|as\b|follows\b|always\b|unless\b)[a-z]+s\b")
NUMBER = re.compile(r"\((\d[\d.]*[a-z]?|[*†‡]+)\)")
CITES_RESULT = _pattern(r"\b(?:lemma|theorem|proposition|corollary|claim)\b")
# Words that say that a line comes from earlier ones.
MOVE = _pattern(
    r"\b(?:so|hence|thus|therefore|consequently|(?:it|this|which) (?:follows|implies|gives|yields|means)"
    r"|(?:rearrang|substitut|plugg?|insert|combin|add|subtract|summ?|multiply|divid|squar|exponentiat|iterat|unroll"
    r"|telescop|solv|simplify|cancell?|collect|reorder|integrat|averag|isolat|chain|gather|regroup|rewrit|mov|bring)(?:e|ing)?"
    r"|turns? (?:this|it|that) into|(?:this|it|which) (?:becomes|reduces|simplifies)"
    r"|tak(?:e|ing) (?:the )?(?:\w+ )?(?:log\w*|expectations?|roots?|norms?)|putt?(?:ing)? (?:\w+ ){0,3}together"
    r"|^or(?= *$)|rewritten|equivalently|that is|in other words|by induction)\b"
)
# Words that make an equation a condition on its names, and no identity.
CONDITION = _pattern(
    r"\b(?:derivative|gradient)s? (?:\w+ ){0,4}?(?:vanish\w*|(?:is|to|equals?) zero)"
    r"|(?:first.order|optimality) condition"
)
BASE = _pattern(
    rf"\b(?:log(?:arithm)?s?)\b(?: \w+){{0,5}}? (?:base[ -](?P<base>2|two|10|ten|{_M}))|base.(?P<first>2|10) logarithms"
)
