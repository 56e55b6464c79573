"""Full spans for arguments, from the role spans and the dependencies of the paper's TSV."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...lang import Lang
from ...lang.spelling import plain
from ..formats import tsv
from ..frames import Argument, Frame, Labelling
from ..tokens import is_word

_PREPOSITION_TAGS = ("REL", "APX")
_CLAUSE_OPENERS = ("AND", "PRO", "SUB")  # the first is the tag of a relative pronoun
_VERB_TAGS = ("ENS", "EPS", "EXS", "EXG", "EXT")
_PAIRED_MARKS = {'"': '"', "(": ")"}


@dataclass(slots=True)
class Syntax:
    """What the TSV says of a document, in the document's token positions."""

    lang: Lang
    rows: dict[int, tsv.Row] = field(default_factory=dict)
    frames: list[Frame] = field(default_factory=list)

    def add(self, sentence: tsv.Sentence, offset: int) -> None:
        for index, row in enumerate(sentence.rows, offset):
            self.rows[index] = row._replace(head=None if row.head is None else row.head + offset)
        self.frames += [_frame_at(frame, offset) for frame in tsv.frames(sentence)]

    def descends(self, token: int, ancestor: int) -> bool:
        node: int | None = token
        for _ in self.rows:  # a bound, for heads that run in a circle
            if node == ancestor or node not in self.rows:
                break
            node = self.rows[node].head
        return node == ancestor


def _frame_at(frame: Frame, offset: int) -> Frame:
    """A sentence's frame in a document that has `offset` tokens before that sentence."""
    moved = [
        argument._replace(
            head=argument.head + offset, start=argument.start + offset, end=argument.end + offset
        )
        for argument in frame.arguments
    ]
    return Frame(frame.predicate + offset, tuple(moved))


def widen(labelling: Labelling, syntax: Syntax) -> Labelling:
    """Give a full span to each argument whose head is in a sentence of the TSV."""
    given = {frame.predicate: frame.arguments for frame in syntax.frames}
    frames = []
    for frame in labelling.frames:
        words = {frame.predicate, *(argument.head for argument in frame.arguments)}
        arguments = [
            _widen(argument, frame.predicate, words, given.get(frame.predicate, ()), syntax)
            for argument in frame.arguments
        ]
        frames.append(Frame(frame.predicate, tuple(arguments)))
    return replace(labelling, frames=frames)


def _widen(
    argument: Argument, predicate: int, words: set[int], given: Iterable[Argument], syntax: Syntax
) -> Argument:
    head = argument.head
    if head not in syntax.rows:
        return argument
    others = words - {head}
    span = _phrase(head, predicate, others, syntax)
    for other in given:
        attested = range(other.start, other.end)
        is_same = head in attested and (other.head == head or other.label == argument.label)
        if is_same and len(attested) > 1 and others.isdisjoint(attested):
            span = attested
    if _is_modifier(predicate, head, span, syntax):
        span = _antecedent(span, head, syntax)
    span = _trim(span, head, syntax)
    if span.stop not in others and _is_possessive_clitic(syntax.rows.get(span.stop)):
        span = range(span.start, span.stop + 1)
    return argument._replace(start=span.start, end=span.stop, head_only=False)


def _is_possessive_clitic(row: tsv.Row | None) -> bool:
    return row is not None and row.semtag == "HAS" and plain(row.word).startswith("'")


def _phrase(head: int, predicate: int, others: set[int], syntax: Syntax) -> range:
    """The unbroken run of the head's descendants, less the predicate and its other arguments."""
    root = _phrase_root(head, others, syntax)
    inner = [other for other in others if syntax.descends(other, root)]

    def belongs(token: int) -> bool:
        return syntax.descends(token, root) and not any(syntax.descends(token, i) for i in inner)

    start, end = head, head + 1
    while belongs(start - 1):
        start -= 1
    while belongs(end):
        end += 1
    return range(start, end)


def _is_modifier(predicate: int, head: int, span: range, syntax: Syntax) -> bool:
    """Whether the predicate is said of the head from inside its phrase, as in a relative clause."""
    after = {syntax.rows[token].semtag for token in range(head + 1, span.stop)}
    is_cut_short = span.stop == predicate and "AND" in after and after.isdisjoint(_VERB_TAGS)
    return is_cut_short or (predicate > head and syntax.descends(predicate, head))


def _antecedent(span: range, head: int, syntax: Syntax) -> range:
    """Of "in the house that he built", only "the house" is an argument of "built"."""
    tags = {token: syntax.rows[token].semtag for token in span}
    starts = [i + 1 for i in span if i < head and tags[i] in _VERB_TAGS]
    start = max(starts, default=span.start)
    while start < head and tags[start] in _PREPOSITION_TAGS:
        start += 1
    return range(
        start, next((i for i in span if i > head and tags[i] in _CLAUSE_OPENERS), span.stop)
    )


def _phrase_root(head: int, others: set[int], syntax: Syntax) -> int:
    """The dependencies hang "under", "ago" and the noun of "a lot of" from another word."""
    row = syntax.rows[head]
    leans = row.semtag in _PREPOSITION_TAGS or plain(row.word) in syntax.lang.words.postpositions
    if row.head not in syntax.rows or not (leans or syntax.rows[row.head].semtag == "QUV"):
        return head
    return head if any(syntax.descends(other, row.head) for other in others) else row.head


def _trim(span: range, head: int, syntax: Syntax) -> range:
    """Take punctuation and conjunctions off the edges, but keep quotes and brackets paired."""
    words = {token: syntax.rows[token].word for token in span}
    content = [token for token in span if token == head or _is_content(syntax.rows[token])]
    start, end = content[0], content[-1] + 1
    inside = [words[token] for token in range(start, end)]
    for opening, closing in _PAIRED_MARKS.items():
        if (inside.count(opening) + (opening != closing) * inside.count(closing)) % 2:
            if words.get(end) == closing:
                end += 1
            elif words.get(start - 1) == opening:
                start -= 1
    return range(start, end)


def _is_content(row: tsv.Row) -> bool:
    is_conjunction = row.category == "conj" or row.semtag == "BUT"
    return row.semtag in ("HAS", "UOM") or (is_word(row.word) and not is_conjunction)
