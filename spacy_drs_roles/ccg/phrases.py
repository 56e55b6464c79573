"""The words that a role covers."""

from collections import defaultdict
from collections.abc import Sequence

from .categories import Functor, type_of
from .derivations import Word
from .slots import Filler, Span

SILENT_TAGS = {"NIL", "QUE", "EMP", ""}
CLOSERS = {'"': '"', "“": "”", "‘": "’", "(": ")", "[": "]"}


class Phrases:
    """The constituents of a sentence, by the word that each is built around."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self._around: dict[int, list[Span]] = defaultdict(list)

    def add(self, word: int, span: Span) -> None:
        """Note a constituent. Each is wider than the word's last."""
        self._around[word].append(span)

    def role_span(self, predicate: int, filler: Filler, carrier: int | None) -> Span:
        """The filler's words, with the modifier that brings it, but never with the predicate."""
        span = filler.span
        if span.holds(predicate) or not span.holds(filler.head):
            span = self._widest(filler.head, predicate)
        # A relative clause or a question takes a bare noun, whose determiner stands outside.
        while span.start and span.start - 1 != predicate and filler.head != carrier:
            before = span.start - 1
            if before != filler.marker and not self._takes_noun(before):
                break
            span = self._widen(Span(before, span.end), before, predicate)
        if carrier is not None and (carrier < span.end or not self._is_stranded(carrier)):
            span = self._widen(span, carrier, predicate)
        return self._trim(span, filler.head, predicate)

    def _is_stranded(self, index: int) -> bool:
        """Whether a word that follows its object is a preposition, which should precede it."""
        category = self.words[index].category
        return isinstance(category, Functor) and category.slash == "/"

    def _widest(self, word: int, predicate: int) -> Span:
        spans = (span for span in reversed(self._around[word]) if not span.holds(predicate))
        return next(spans, Span(word, word + 1))

    def _widen(self, span: Span, word: int, predicate: int) -> Span:
        wider = span.join(self._widest(word, predicate))
        return span if wider.holds(predicate) else wider

    def _takes_noun(self, index: int) -> bool:
        category = self.words[index].category
        if isinstance(category, Functor) and category.slash == "\\":
            category = category.result  # the possessive 's
        if not isinstance(category, Functor) or category.slash != "/":
            return False
        is_preposition = type_of(category.result).skeleton == "(n)n"
        return type_of(category.argument).target.name == "n" and not is_preposition

    def _trim(self, span: Span, head: int, predicate: int) -> Span:
        """Leave out the punctuation at each end, unless its partner is inside."""
        start, end = span
        while start < head and self._is_punctuation(start):
            start += 1
        while end - 1 > head and self._is_punctuation(end - 1):
            end -= 1
        inside = [word.text for word in self.words[start:end]]
        for opener, closer in CLOSERS.items():
            opened = inside.count(opener)
            if opened % 2 if opener == closer else opened != inside.count(closer):
                if end < len(self.words) and self.words[end].text == closer:
                    end += 1
                elif start and self.words[start - 1].text == opener:
                    start -= 1
        return span if Span(start, end).holds(predicate) else Span(start, end)

    def _is_punctuation(self, index: int) -> bool:
        return self.words[index].semtag in SILENT_TAGS and not self.words[index].has_letters
