"""Scanning LaTeX: its prose, formulas, directives and structure."""

import re
from collections.abc import Sequence
from pathlib import Path

from proofsteps.language.faults import described
from proofsteps.language.source import Span
from proofsteps.read.document import signs, typesetting
from proofsteps.read.document.display import words
from proofsteps.read.document.model import Open
from proofsteps.read.document.tex.events import Events
from proofsteps.read.document.tex.expander import Expander
from proofsteps.read.document.tex.loader import LOADING, Loader, skip_environment
from proofsteps.read.document.tex.looks import Looks
from proofsteps.read.document.tex.stream import ExpansionError, Stream, word
from proofsteps.read.document.tokens import DIRECTIVE_START, PARAGRAPH_BREAK, REFUSAL, Source, Token, texts

THEOREMS = re.compile(
    r"(?:theorem|thm|theo|lemma|lem|prop(?:osition)?|cor(?:ollary)?|claim|fact|conjecture|observation|def(?:inition|n)?"
    r"|example|remark|rem|exercise|problem|assumption|restatable)\*?",
    re.IGNORECASE,
)
PROOFS = re.compile(r"\w*proof\w*\*?|pf|solution", re.IGNORECASE)

_PLAIN = re.compile(r"[^\\$%{}]+|%[^\r\n]*")
_VERB = re.compile(r"\*?(?:\[[^\]\r\n]{0,99}\])?(?:\{[^}\r\n]*\}|(\S)[^\r\n]{0,999}?\1)")
_LEVELS = {
    rf"\{name}": level for level, name in enumerate(("part", "chapter", "section", "subsection", "subsubsection"))
}
_CLOSING = {r"\[": r"\]", r"\(": r"\)", "$": "$", r"\begin{math}": r"\end{math}"}
_DISPLAYS = typesetting.OPENS_DISPLAY - {r"\["}
_ENDS_OF_MATH = frozenset((r"\]", r"\)", "$", *(each.replace("begin", "end", 1) for each in _DISPLAYS)))
_UNREAD = frozenset((r"\begin{tikzpicture}", r"\begin{tikzcd}", r"\begin{thebibliography}"))
_WITH_OPTIONS = ("dmath", "darray", "empheq")
_ROWS = frozenset(rf"\begin{{{name}}}" for name in ("aligned", "alignedat", "split", "gathered"))
_ONLY_IN_MATH = signs.commands("le leq leqslant ge geq geqslant frac sum int")
_ALIGNED_SIGN = re.compile(r"&\s?=")
_PARAMETER = re.compile(r"#\d")
_TABLES = re.compile(r"(?:long)?tab|tblr")
# How many arguments in braces each has.
_LAID_OUT = {
    **dict.fromkeys(("figure", "table", "algorithm", "algorithmic", "enumerate", "itemize", "description"), 0),
    **dict.fromkeys(("tabular", "longtable", "minipage", "subfigure", "multicols", "column"), 1),
    **dict.fromkeys(("tabularx", "wrapfigure", "wraptable"), 2),
}
_LAYOUT_OPTIONS = re.compile(r"\[(?:[!htbpHc]{1,6}|[a-z ]+=[^\]$]{0,200})\]")
_VERBS = signs.commands("verb lstinline mintinline url")
_SILENT = signs.commands(
    "index vspace hspace includegraphics color textcolor cite citep citet ref eqref cref Cref autoref href"
)
_NEW_PARAGRAPH = signs.commands("par item paragraph frametitle State Statex STATE caption")
_SPACES = frozenset(("\\ ", r"\,", r"\;", r"\quad", r"\qquad", signs.ROW_BREAK))


class LatexScanner:
    def __init__(self, source: Source, expander: Expander, loader: Loader, events: Events) -> None:
        self.inputs: list[Path] = []
        self._stream = Stream(source=source)
        self._expander = expander
        self._loader = loader
        self._events = events
        self._looks = Looks(events)
        self._environments: list[tuple[str, Open | None]] = []
        self._meanings = expander.meanings
        self._in_preamble = False
        self._is_astray = False

    def run(self) -> None:
        stream, conditionals = self._stream, self._expander.conditionals
        while True:
            if not stream.pending:
                self._plain_text()
            token = stream.next()
            if token is None or (token.text in (r"\end{document}", r"\endinput") and conditionals.is_certain(0)):
                return
            try:
                self._handle(token)
            except ExpansionError as error:
                # In the text, a macro that fails costs only a few words, unless it makes a display.
                macro = self._expander.macros.get(token.text)
                if not typesetting.OPENS_DISPLAY.isdisjoint(texts(macro.body if macro else [token])):
                    self._events.pass_over(token.span, error.cause)
            except Exception as error:
                self._events.pass_over(token.span, described(error))

    def _plain_text(self) -> None:
        """Pass over words and comments at speed, since they need no tokens."""
        stream = self._stream
        text, position = stream.source.text, stream.position
        while not DIRECTIVE_START.match(text, position) and (found := _PLAIN.match(text, position)):
            if not found[0].startswith("%"):
                for gap in PARAGRAPH_BREAK.finditer(text, *found.span()):
                    self._prose(position, gap.start())
                    self._events.paragraph()
                    self._is_astray = False
                    position = gap.end()
                self._prose(position, found.end())
            position = found.end()
        if position > stream.position:
            stream.jump(position)

    def _prose(self, start: int, end: int) -> None:
        source = self._stream.source
        self._meanings.follow(source.text[start:end])
        if not self._in_preamble:
            if sign := _ALIGNED_SIGN.search(source.text, start, end):
                self._stray_mathematics(source.span(*sign.span()))
            self._events.text(source.text[start:end].replace("~", " "), source.span(start, end))

    def _stray_mathematics(self, span: Span) -> None:
        """A display that an unknown environment or macro has begun is counted once."""
        is_in_table = any(_TABLES.match(name) for name, _ in self._environments[-3:])
        is_in_definition = _PARAMETER.search(self._stream.source.text, max(span.start - 80, 0), span.end + 80)
        if not (self._is_astray or is_in_table or is_in_definition):
            self._events.pass_over(span, "the environment or the command that begins it is not known")
            self._is_astray = True

    def _handle(self, token: Token) -> None:
        text = token.text
        if text in LOADING:
            self._load(token)
        elif text in _UNREAD or self._loader.is_verbatim(text):
            skip_environment(token, self._stream)
        elif self._is_structure(text):
            self._environment(token)
        elif (result := self._expander.step(token, self._stream)) is not None:
            (self._load if result.text in LOADING else self._unexpandable)(result)

    def _is_structure(self, text: str) -> bool:
        """A theorem or a proof is one however the author has defined its looks."""
        if not text.startswith((r"\begin{", r"\end{")):
            return False
        return text not in self._expander.macros or _is_statement(text.partition("{")[2][:-1])

    def _unexpandable(self, token: Token) -> None:
        text = token.text
        self._meanings.follow(text)
        self._looks.follow(text)
        if text in ("{", "}") or text.startswith(REFUSAL):
            return
        if text in _ONLY_IN_MATH and not self._in_preamble:
            self._stray_mathematics(token.span)
        elif text in (r"\bgroup", r"\egroup"):
            (self._meanings.begin_group if text == r"\bgroup" else self._meanings.end_group)(r"\bgroup")
        elif text in _CLOSING and not self._in_preamble:
            self._mathematics(token)
        elif text == r"\ensuremath" and not self._in_preamble:
            self._events.inline(self._stream.argument(), token.span)
        elif text in _LEVELS and not self._in_preamble:
            self._stream.take("*")
            self._stream.optional()
            self._events.section(_LEVELS[text], text[1:], self._title(self._stream.argument()), token.span)
        elif text == r"\label":
            self._events.label(word(self._stream.argument()))
        elif text in _VERBS:
            self._verb(token)
        elif text in _SILENT:
            self._stream.take("*")
            self._stream.optional()
            argument = self._stream.argument()
            for label in word(argument).split(",") if text in words.REFERENCES else ():
                self._events.cite(label)
            if text.startswith(r"\cite"):
                self._events.mention(word(argument))
        elif text in _NEW_PARAGRAPH:
            self._events.paragraph()
            if text == r"\item":
                self._looks.start_item(is_labelled=self._stream.peek() == "[")
        elif DIRECTIVE_START.match(text):
            self._events.directive(token)
        elif not self._in_preamble:
            shown = " " if text in _SPACES else "" if text.startswith("\\") else text
            self._events.text((" " if token.space else "") + shown, token.span)

    def _title(self, tokens: Sequence[Token]) -> str:
        title = words.content(self._expander.expand(tokens))
        return re.sub(r"\\label\S*|\\(?:emph|texttt|textsc)", "", title).strip()

    def _load(self, token: Token) -> None:
        if token.text == r"\documentclass":
            self._in_preamble = r"\begin{document}" in self._stream.source.text
        path = self._loader.obey(token, self._stream)
        if path is not None and not self._in_preamble:
            self.inputs.append(path)

    def _verb(self, token: Token) -> None:
        stream = self._stream
        if token.text == r"\mintinline":
            stream.argument()
        if stream.pending:
            mark = stream.next()
            stream.until(("}" if mark is None or mark.text == "{" else mark.text,))
        elif found := _VERB.match(stream.source.text, stream.position):
            stream.jump(found.end())

    def _environment(self, token: Token) -> None:
        name = token.text.partition("{")[2][:-1]
        self._is_astray = self._is_astray and name in typesetting.INNER
        if token.text in _DISPLAYS or token.text in _CLOSING:
            self._mathematics(token)
        elif token.text == r"\begin{document}":
            self._in_preamble = False
            self._expander.begin_document(token, self._stream)
        elif token.text.startswith(r"\begin"):
            self._meanings.begin_group(name)
            self._looks.begin(name)
            self._environments.append((name, scope := self._open_scope(name, token)))
            if scope is None:
                self._pass_over_layout(name)
        elif any(name == opened for opened, _ in self._environments[-5:]):
            closed = ""
            while closed != name:
                closed, scope = self._environments.pop()
                if scope is not None:
                    self._events.close(scope)
                self._meanings.end_group(closed)
                self._looks.end(closed)

    def _open_scope(self, name: str, token: Token) -> Open | None:
        is_proof = PROOFS.fullmatch(name) is not None
        if not is_proof and not THEOREMS.fullmatch(name) and name not in self._loader.theorems:
            if name == "frame":
                self._events.paragraph()
            return None
        title = self._stream.optional() or []
        if is_proof:
            return self._events.open(
                "proof", name, self._title(title), token.span, words.citations(self._expander.expand(title))
            )
        return self._events.open("theorem", self._loader.theorems.get(name, name), self._title(title), token.span)

    def _pass_over_layout(self, environment: str) -> None:
        """What says how an environment looks is no prose. An unknown one's other arguments may be its title."""
        stream = self._stream
        if (braced := _LAID_OUT.get(environment.rstrip("*"))) is not None:
            for _ in range(braced + environment.endswith("tabular*")):
                while stream.optional() is not None:
                    pass
                if stream.peek() == "{":
                    stream.argument()
            if not braced:
                stream.optional()
        elif not stream.pending and (found := _LAYOUT_OPTIONS.match(stream.source.text, stream.position)):
            stream.jump(found.end())

    def _mathematics(self, opening: Token) -> None:
        stream = self._stream
        doubled = opening.text == "$" and self._touches_dollar()
        closing = _CLOSING.get(opening.text) or opening.text.replace("begin", "end", 1)
        name = opening.text.partition("{")[2][:-1]
        unread = self._options(name) if name.startswith(_WITH_OPTIONS) else ""
        tokens, closed = self._collect(closing)
        self._is_astray = False
        self._meanings.expect_no_argument()
        if doubled and closed:
            stream.take("$")
        span = opening.span.through((stream.last or opening).span)
        if opening.text in _DISPLAYS:
            tokens = [opening, *tokens, opening.respelled(closing)]
        if unread or name in typesetting.OTHER_DISPLAYS:
            self._events.pass_over(span, unread or f"the rows of `{name}` are not taken as steps")
        elif doubled or opening.text in typesetting.OPENS_DISPLAY or (closed and _has_rows(tokens)):
            shown = "$$" if doubled else opening.text
            self._events.display(tokens, span, "" if closed else f"this `{shown}` is never closed")
        elif closed:
            self._events.inline(tokens, span)

    def _options(self, name: str) -> str:
        """Pass over what a display's environment takes, and say why it is then not read, if so."""
        stream = self._stream
        bracket = stream.next() if stream.peek() == "[" else None
        stream.push([bracket] if bracket else [])
        options = word(stream.optional()) if bracket and (not bracket.space or name == "empheq") else ""
        if name == "empheq":
            stream.argument()
        return "a brace joins its rows into a system or into cases" * bool(re.search(r"\b(left|right) ?=", options))

    def _touches_dollar(self) -> bool:
        stream = self._stream
        if stream.pending:
            return not stream.pending[-1].space and stream.take("$")
        return stream.source.text.startswith("$", stream.position) and stream.take("$")

    def _collect(self, closing: str) -> tuple[list[Token], bool]:
        """The tokens of a formula, and whether it was closed. If not, it ends with its paragraph at the latest."""
        stream, macros = self._stream, self._expander.macros
        tokens: list[Token] = []
        depth = 0
        while (token := stream.next()) is not None:
            text = token.text
            if text == closing and (text != "$" or depth <= 0):
                return tokens, True
            if len(text) == 1:
                depth += (text == "{") - (text == "}")
            elif text in macros and self._ends_mathematics(text):
                if (result := self._expander.step(token, stream)) is not None:
                    stream.push([result])
                continue
            elif self._cannot_be_in_mathematics(text, closing, len(tokens)):
                stream.push([token])
                break
            tokens.append(token)
        end = next((place for place, token in enumerate(tokens) if token.text == r"\par"), len(tokens))
        stream.push(tokens[end:])
        return tokens[:end], False

    def _ends_mathematics(self, name: str) -> bool:
        r"""As an author's `\ee` does, which stands for `\end{equation}`."""
        body = self._expander.macros[name].body
        ends = [token.text for token in body if token.text in _ENDS_OF_MATH]
        return bool(ends) and (ends[0] != "$" or (len(body) < 4 and body[0].text == "$" and len(ends) == len(body)))

    def _cannot_be_in_mathematics(self, text: str, closing: str, place: int) -> bool:
        if text == r"\par":
            return closing in ("$", r"\)")
        if text in _DISPLAYS:
            return place > 0
        if text.startswith((r"\begin{", r"\end{")):
            name = text.partition("{")[2][:-1]
            return name == "document" or _is_statement(name)
        return text in _LEVELS or text == r"\["


def _is_statement(environment: str) -> bool:
    return bool(THEOREMS.fullmatch(environment) or PROOFS.fullmatch(environment))


def _has_rows(tokens: Sequence[Token]) -> bool:
    """Whether a formula between single dollars is a display in all but name, as on slides and in boxes."""
    return not _ROWS.isdisjoint(texts(tokens[:2]))
