"""How a text was read: what was guessed, what else it may mean, and why it need not hold."""

from proofsteps.language import sorts
from proofsteps.language.messages.readings import Alternative, Excuse, Guessed, Restated, Supposed
from proofsteps.language.printing import describe_sort
from proofsteps.report.sentences.filling import Sentences


def _described(sort: sorts.Sort) -> str:
    match sort:
        case sorts.Sequence(element):
            return f"a sequence, each entry {_described(element)}"
        case sorts.SetOf(sorts.Element()):
            return "a set"
    return {sorts.INTEGER: "a positive integer", sorts.TRUTH: "an event"}.get(sort) or describe_sort(sort)


def _of_sort(name: str, sort: sorts.Sort, is_random: bool, is_weight: bool) -> str:
    qualities = ", and random" * is_random + ", positive definite as it weights a norm" * is_weight
    return f"{name} is taken to be {_described(sort)}{qualities}"


def _regular(name: str, order: int, is_random: bool) -> str:
    quality = ("continuous", "differentiable", "twice differentiable")[order]
    return f"{name} is taken to be a {quality} function{', and random' * is_random}"


def _with_traits(source: str, traits: tuple[tuple[str, str], ...]) -> str:
    words = (f"{parameter}-{word}" if parameter else word for parameter, word in traits)
    return f"the text has `{source}` as " + ", ".join(words).replace("_", " ")


def _factor(source: str | None) -> str:
    return "the slash" if source is None else f"`{source}`"


GUESSES: Sentences = {
    # From the text around a step.
    Guessed.IN_TEXT: "the text has `{source}`",
    Guessed.DESCRIBED: _with_traits,
    Guessed.IN_WORDS: "the text has `{source}`, in words",
    Guessed.IN_DISPLAY: "a display has `{source}`",
    Guessed.INDUCTION: "the hypothesis of the induction is `{source}`",
    Guessed.SEVERAL: "{reasons:; }",
    Guessed.EXCUSED: "{excuse}",
    Guessed.UNREAD_CONDITION: "the condition `{source}` is not read, and is left out",
    # From what goes without saying.
    Guessed.SORT: _of_sort,
    Guessed.USUALLY_POSITIVE: "{name} is taken to be positive, as is usual for that letter",
    Guessed.USUALLY_A_COUNT: "{name} is taken to be at least 1, as is usual for that letter",
    Guessed.DIVISOR: "{name} is taken to be positive, as it divides",
    Guessed.UNDER_ROOT: "{name} is taken to be positive, as it stands under a root",
    Guessed.UNDER_LOGARITHM: "{name} is taken to be positive, as it stands under a logarithm",
    Guessed.COMPLEMENTED: "{name} is taken to be between 0 and 1, as it is taken from 1",
    Guessed.RATIO: "{name} is taken to be between 0 and 1, as the ratio of a series",
    Guessed.ORDERED_LIMITS: "{claim} is taken to hold, as these are the limits of a sum",
    Guessed.IN_RANGE: "{claim}, since the optimum is taken over those",
    Guessed.DUAL_NORM: "the starred norm is taken to be the dual of the plain one",
    # Of directives, and of Python.
    Guessed.UNREAD_DIRECTIVE: lambda line: (
        f"the directive{f' at line {line}' if line else ''} could not be read, and is left out"
    ),
    Guessed.INDEPENDENT_ALONE: "{name} is called independent, but not of what; declare such variables in one `let`",
    Guessed.NOT_JOINTLY: "{quality} is taken in each argument alone, not jointly",
    Guessed.ONE_NUMBER: "in {hypothesis}, {names:, } is taken as one number; for every {names:, }, use for_all",
    # Of names.
    Guessed.OPAQUE: lambda source, cause: f"`{source}` is kept as an unknown" + (f" ({cause})" if cause else ""),
    Guessed.DEPENDENT: "{name} is read as a function of {variable}",
    Guessed.CALLED: "{name} is read as a function, not as a factor",
    Guessed.OWN_SEQUENCE: "{name} is taken as an entry of a sequence of its own",
    Guessed.ENTRY: "{name} is read as an entry of {array}",
    Guessed.TRANSPOSE: "{name} is read as a transpose",
    Guessed.ADJOINT: "the star is read as an adjoint, and all entries as real",
    Guessed.COMPLEMENT: "{name} is read as a complement",
    Guessed.POSITIVE_PART: "{name} is read as a positive part",
    Guessed.SOME_FUNCTION: lambda function, sort: f"{function} of {describe_sort(sort)} is taken as some function",
    Guessed.LOGISTIC: "{name} is read as the logistic function",
    Guessed.AXES: "i, j and k are read as the unit vectors along the axes",
    Guessed.REGULAR: _regular,
    Guessed.CONVERGENT: "each series and improper integral is taken to converge",
    Guessed.KRONECKER: "δ with two indices is read as Kronecker's",
    Guessed.SOME_NORM: "the norm `{source}` is taken as some function with no negative values",
    Guessed.IMAGINARY: "{name} is taken to be the imaginary unit",
    Guessed.EUCLIDEAN: "the space ℋ is taken to be Euclidean",
    # Of ranges.
    Guessed.RANGE_IN_CHAIN: "{name} is taken to have the range that it has elsewhere in the chain",
    Guessed.RANGE_ELSEWHERE: "{name} is taken to run from {low} to {high}, as it does elsewhere",
    Guessed.SOME_LENGTH: "{name} is taken to run from 1 to some number",
    Guessed.SOME_SET: "{name} is taken to range over some set",
    Guessed.DECLARED_SET: "{name} is taken to range over the set that it is declared in",
    Guessed.WHOLE_NUMBER: "{name} is taken to be a whole number",
    Guessed.FROM_ONE: "{name} is taken to start at 1",
    Guessed.SHADOWED: "the bound {name} is not the {name} of the definitions under it",
    Guessed.SAMPLE_SIZE: "{name} is taken to run from 1 to {size}",
    Guessed.OVER_THE_DATA: "a sum without a counter is taken to run over the values of its x and y",
    Guessed.TO_INFINITY: "{name} is taken to go to infinity",
    Guessed.ALL_REALS: "an integral without limits is read as over all reals",
    # Of chance.
    Guessed.EXPECTATION: "{sign} is read as an expectation",
    Guessed.PROBABILITY: "{sign} is read as a probability",
    Guessed.VARIANCE: "{sign} is read as a variance",
    Guessed.CORRELATION: "{sign} is read as the correlation of two random numbers",
    Guessed.DENSITIES: "densities with one letter are taken to come from one joint density, positive and regular",
    Guessed.DEVIATION: "{sign} is read as the root of a variance",
    Guessed.NORMAL_DENSITY: "N(x | m, σ²) is read as the normal density",
    Guessed.STANDARD_NORMAL: "Φ is read as the standard normal distribution function",
    Guessed.CUMULATIVE: "{name} is read as the distribution function of {of}",
    Guessed.DENSITY_OF: "{density} is read as the mass or density of {of:, }, and a sum from 0 as over all values",
    Guessed.MEAN_OF: "{name} is read as the mean of {of}",
    Guessed.DEVIATION_OF: "{name} is read as the standard deviation of {of}",
    Guessed.SAMPLE_MEAN: "{name} is read as the mean of the sample {of}",
    Guessed.NAMES_LAW: "the subscript `{source}` is read as naming the law",
    Guessed.COVERS_ALL: "the subscript `{source}` is read as covering all that is random",
    Guessed.GIVEN_PAST: "{sign}_t is read as given the past, F_t",
    Guessed.BEFORE_ROUND: "{sign}_t is read as given the rounds before t",
    Guessed.REST_INDEPENDENT: "what this expectation leaves out is taken to be independent of the rest",
    Guessed.ANGLE_EXPECTATION: "angle brackets around one thing are read as its expectation",
    # Of signs, and how far they reach.
    Guessed.PRIME: "the prime is read as the derivative by x",
    Guessed.PI_AS_PRODUCT: r"`\Pi` with a counter below it is read as a product",
    Guessed.FIRST_ARGUMENT: "the gradient is taken to be in the first argument",
    Guessed.DEGREES: "an angle in degrees is read as its value in radians",
    Guessed.COMMA: "`{source}` is read as {value}",
    Guessed.CHOICES: "`{source}` is read as a binomial coefficient",
    Guessed.BLANKS: "the blanks in a matrix are read as zeros",
    Guessed.BRACES: "braces around one name are read as brackets, not as its fractional part",
    Guessed.DETERMINANT: "bars around a matrix are read as its determinant",
    Guessed.TRANSPOSED_NUMBER: "`^T` on a number that is a product of arrays is read as a transpose",
    Guessed.NO_MIXED_NUMBER: "a number before a fraction is read as a factor, not as a whole part",
    Guessed.POWER_OUTSIDE: "the power is read as outside `{sign}`",
    Guessed.FACTOR_PLACED: lambda source, is_inside, sign: (
        f"{_factor(source)} is read as {'inside' if is_inside else 'outside'} `{sign}`"
    ),
    Guessed.BY_SLASH: lambda source, is_beside: f"`{source}` is read {'beside' if is_beside else 'below'} the slash",
    Guessed.LAST_FACTOR: lambda is_beside: rf"the last factor is read as {'beside' if is_beside else 'under'} `\prod`",
    Guessed.PRODUCT_ENDS: r"`\prod` is read as ending at `{sign}`",
    Guessed.DERIVATIVE_ENDS: "the derivative is read as ending at `{sign}`",
    Guessed.LONG_EXPECTATION: "the expectation is read as reaching beyond its bracket",
    Guessed.POWER_OF_EXPECTATION: "the power is read as outside the expectation",
    Guessed.FIRST_BRACKET: "the expectation is read as taking only its first bracket",
    Guessed.LONG_BAR: "the evaluation bar is read as covering the terms before it",
}

ALTERNATIVES: Sentences = {
    # Of notation.
    Alternative.SEVERAL: "{ways: and }",
    Alternative.MANY: "its notation is read in another of many ways",
    Alternative.POWER_INSIDE: "the power is inside `{sign}`",
    Alternative.FACTOR_PLACED: lambda source, is_inside, sign: (
        f"{_factor(source)} is {'inside' if is_inside else 'outside'} `{sign}`"
    ),
    Alternative.BY_SLASH: lambda source, is_beside: f"`{source}` is {'beside' if is_beside else 'below'} the slash",
    Alternative.LAST_FACTOR: lambda is_beside: rf"the last factor is {'beside' if is_beside else 'under'} `\prod`",
    Alternative.SHORT_EXPECTATION: "the expectation ends with its bracket",
    Alternative.LONG_EXPECTATION: "the expectation reaches beyond its bracket",
    Alternative.MORE_FACTORS: "`{sign}` takes the factors after it too",
    Alternative.REACHES_OVER: "`{sign}` reaches over `{source}`",
    Alternative.TAKES_ONLY: "`{sign}` takes only `{source}`",
    Alternative.DERIVATIVE_OF_FACTORS: "the derivative takes the factors after it too",
    Alternative.DERIVATIVE_OF_TERMS: "the derivative takes the terms after it too",
    Alternative.ROW_DERIVATIVE: "a derivative by a vector is a row",
    Alternative.SHORT_BAR: "the bar covers only the last term",
    Alternative.LEAST_FIRST: "the least eigenvalue comes first",
    Alternative.BY_ENTRIES: "the norm of a matrix is that of the list of its entries",
    Alternative.NOT_ALWAYS: "it only says that the sides are not always equal",
    Alternative.BY_SINGULAR_VALUES: "the norm of a matrix is that of the list of its singular values",
    Alternative.A_CONDITION: "it is a condition that the sentence sets",
    Alternative.POWER_OF_T: "`^T` is a power",
    Alternative.FROM_ZERO: "{name} starts at 0",
    Alternative.AFTER_ROUND: "{sign}_t is given round t too",
    Alternative.BINOMIAL: "a column of two counts is a binomial coefficient",
    Alternative.COLUMN: "two counts, one above the other, are a column",
    Alternative.MIXED_NUMBER: "`{source}` is a mixed number",
    # Of numbers.
    Alternative.BASE: "`{sign}` has base {base}",
    Alternative.BINARY: "its numerals of zeros and ones are binary",
    Alternative.FLOATING_POINT: "its long decimals were computed in floating point",
    Alternative.DECIMAL_COMMA: "its comma is a decimal point",
    Alternative.REMAINDER: r"`\%` gives a remainder",
    Alternative.INTEGER_PART: "its square brackets give the integer part",
    Alternative.SQUARED_LENGTH: "the square of a vector is that of its length",
    Alternative.DEGREES: "its angles are in degrees",
    Alternative.OTHER_BRANCH: "its inverse function takes the other usual branch at negative numbers",
    Alternative.RECIPROCAL: "the exponent -1 on `{sign}` gives a reciprocal",
    Alternative.COMMUTING: "its factors commute, or are members of some special group",
    Alternative.ROUNDED: "its decimals are rounded",
    Alternative.IMAGINARY: "{name} is the imaginary unit",
    Alternative.NEARLY: "it is only meant roughly",
    Alternative.ESTIMATE: "its number is an estimate, or in other units",
    Alternative.CONGRUENCE: "it is a congruence",
    Alternative.WHOLE_POWERS: "no exponent is negative",
    # Of other signs.
    Alternative.FORM_ALONE: "only the quadratic forms are compared",
    Alternative.WHOLE_LINE: "its integrals are over the whole line",
    Alternative.IN_RANGE: "{claim}",
    Alternative.REAL: "{name} is a real number",
    Alternative.REAL_PARTS_ALONE: "only the real parts are compared",
    Alternative.LINEAR_IN: "the inner product is linear in argument {argument}",
    Alternative.EITHER_ORDER: "the upper sign of one side goes with the lower of the other",
    Alternative.LIKELIHOOD: "it is meant as a function of {name}",
    Alternative.FROM_ABOVE: "the point is approached from above",
    Alternative.SMALLER_EVENT: "more is known of the event than the last bounds say",
    Alternative.ATTAINED: "a gap of 0 is attained",
    Alternative.OTHER_CHANCE: "the words just before it change the probability",
    Alternative.IN_SUPPORT: "the given value is one that the variable can have",
    Alternative.OTHER_CONSTANT: "the constant of integration is another on each side",
    # Of what is supposed.
    Alternative.UNREAD_CONDITION: "`{source}`, which is not read, is taken into account",
    Alternative.LAST_ROW: "the last row's {conditions: and } holds here too",
    Alternative.NEIGHBOUR: "`{source}` beside it is its condition",
    Alternative.REMARKED: "{conditions: and }, as a remark says",
    Alternative.VARIES: "{name} varies with {variable}; to say so, define {name} as a function of {variable}",
    # What a step says besides. These are nouns, and those above are clauses.
    Alternative.CONVERSE: lambda premise: "the converse" + (f" ({premise})" if premise else ""),
    Alternative.CASE: "the case {condition}",
    Alternative.AS_FUNCTION: "{name} as a function of {variable}",
    Alternative.EARLIER_LIMIT: "the limit of an earlier sentence is still meant",
    Alternative.COMPLEX: "complex {names:, }, which SymPy allows without real=True",
}

RESTATEMENTS: Sentences = {
    Restated.UPPER_SIGNS: "with the upper signs",
    Restated.LOWER_SIGNS: "with the lower signs",
    Restated.SUM_OF_BOTH: "for the sum of its two values",
    Restated.PRODUCT_OF_BOTH: "for the product of its two values",
    Restated.REAL_PARTS: "in its real part",
    Restated.IMAGINARY_PARTS: "in its imaginary part",
    Restated.MEMBERS: "for a point {member}",
    Restated.RATIOS: "as ratios at {variable} and {other}",
    Restated.IN_ROOTS: "with each matrix as the square of its root",
    Restated.SOLVED: "with the general solution for {function}",
    Restated.SPELT_OUT: "as a comparison",
    Restated.BY_JOINTS: "by joint densities on finitely many points",
    Restated.SUBSTITUTED: "with equals put for equals",
    Restated.BY_CONVENTION: "with its notation spelt out",
    Restated.WITHOUT_FACTS: "whatever the text says of its names",
    Restated.AS_REAL: "as an identity in real numbers, which then holds in complex ones",
    Restated.WITHOUT_UNIT: "without its unit",
    Restated.FIRST_TERMS: "in the terms that are written before the dots",
    Restated.FINITE_RANGES: "on finite ranges of any length",
    Restated.APART: "by the distance between its sides",
    Restated.AS_A_LIMIT: "as a limit",
    Restated.EQUATION: "as an equation",
    Restated.COORDINATES: "with its lists as vectors",
    Restated.OBJECTIVES: "by its objectives, which differ by a constant",
    Restated.ON_EVENT: "on the event {event}",
    Restated.EITHER_SIGN: "with one of the two signs",
    Restated.LEAST_GAP: "by the least gap between its sides",
    Restated.FOR_ALL: "over the ranges beside it",
    Restated.OBSERVED: "with the given value put in",
    Restated.AS_WRITTEN: "as written",
    Restated.CONCLUSION: "under its premises",
    Restated.CONVERSE: "in the other direction",
    Restated.BY_BLOCKS: "worked out by blocks",
    Restated.BLOCK: "in block ({row}, {column})",
    Restated.BOTH_PARTS: "in its real and imaginary parts",
    Restated.BOTH_VALUES: "for both values",
    Restated.BOTH_WAYS: "in both directions",
    Restated.DIGITS: "to the digits shown",
    Restated.SYMMETRY: "as to symmetry",
    Restated.FORM: "as quadratic forms in {vector}",
    Restated.REMAINDERS: "modulo {modulus}",
    Restated.DIFFERENTIATED: "differentiated by {variable}",
}

EXCUSES: Sentences = {
    Excuse.DISOWNED: 'the text near it says "{words}"',
    Excuse.SOLVED: 'the text near it says "{words}"',
    Excuse.SUPPOSED: "the text supposes it, or sets it to be solved",
    Excuse.PREMISE: "it may be only a premise",
    Excuse.ALTERNATIVE: "it is one of several alternatives",
    Excuse.FROM_OUTSIDE: "it follows from a statement before this display",
    Excuse.CONDITION: "it may be a condition of the statement before it",
    Excuse.IN_SENTENCE: "it stands within a sentence, which may only mention it",
    Excuse.IMPLIED: "it is one of several statements that follow from each other",
    Excuse.REDEFINITION: "it may define {head} anew",
    Excuse.IDENTITY: "I is read as a number, but may be the identity",
    Excuse.CONGRUENCE: "the chain may be a congruence",
    Excuse.OTHER_INDICES: "the text says something of the indices other than {name}",
    Excuse.TWO_SORTS: "{name} is read in two ways",
    Excuse.OPERATOR: "{name} may be an operator, and no factor",
    Excuse.EXTERIOR: "∧ is read as a minimum, but may be an exterior product",
    Excuse.POLE: "the chain may say that a function has a pole",
    Excuse.IMAGINARY: "i or j may be the imaginary unit",
    Excuse.UPPER_INDEX: "the superscript on {name} may be an index",
    Excuse.DEPENDENCE: "other names in it may also depend on the variable",
}

SUPPOSITIONS: Sentences = {
    Supposed.WEIGHTS: "the {entry} are positive and sum to 1",
    Supposed.AVERAGE: "{name} = {average}",
    Supposed.MEAN: "{name} is the mean of {sample}",
    Supposed.VARIANCE: "{square} is the variance of {sample}",
    Supposed.IID: "the entries of {name} are i.i.d.",
    Supposed.RADEMACHER: "the entries of {name} are independent signs",
    Supposed.SIGN: "{name} is ±1",
    Supposed.PROPERTY: lambda name, quality: f"{name} is {quality.replace('_', ' ')}",
    Supposed.INDEPENDENT: "{names: and } are independent",
    Supposed.INDEPENDENT_ENTRIES: "the entries of {name} are independent",
}
