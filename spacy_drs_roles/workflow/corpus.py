"""The labelled sets: whole role graphs for our labeller, and verbs alone for the paper's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from .. import drs
from ..drs import Release
from ..srl import layers, tsv
from ..srl.drs_conversion import convert
from ..srl.frames import Labelling
from ..srl.spans import Syntax, widen
from ..srl.tokens import fingerprint
from ..srl.words import tag
from .leakage import Leakage
from .sources import Sources


class SplitCorpus:
    """One split of the PMB, from the best source that each of its documents has."""

    def __init__(self, sources: Sources, split: str) -> None:
        self.sources = sources
        self.split = split

    @cached_property
    def sentences(self) -> dict[tuple[str, ...], tsv.Sentence]:
        return {sentence.words: sentence for sentence in tsv.load(self.sources.tsv(self.split))}

    def documents(self, release: str) -> dict[str | None, layers.Document]:
        return {item.id: item for item in layers.load(self.sources.layers(release, self.split))}

    def syntax(self, document: layers.Document) -> Syntax:
        syntax = Syntax()
        offset = 0
        for tokens in document.sentences:
            if sentence := self.sentences.get(tuple(token.word for token in tokens)):
                syntax.add(sentence, offset)
            offset += len(tokens)
        return syntax

    def from_drs(
        self, graph: drs.Drs, release: Release, document: layers.Document, text: str | None
    ) -> Labelling:
        syntax = self.syntax(document)
        return widen(convert(graph, document.labelling(text), release, syntax.frames), syntax)

    def from_clauses(
        self, release: Release, documents: dict[str | None, layers.Document]
    ) -> Iterator[Labelling]:
        for graph in drs.load(self.sources.clauses(release, self.split)):
            document = documents.get(graph.id)
            if document and document.labelling(graph.text).text == graph.text:
                yield self.from_drs(graph, release, document, graph.text)

    def from_tsv(self, document: layers.Document) -> Labelling:
        """The TSV has verbs only, so that any other word with a meaning may have roles too."""
        labelling = document.labelling(document.text)
        syntax = self.syntax(document)
        verbs = {frame.predicate for frame in syntax.frames}
        unknown = [
            token
            for token in range(len(labelling.tokens))
            if token not in verbs and (tag(labelling, "sense", token) or token not in syntax.rows)
        ]
        frames = [frame for frame in syntax.frames if frame.arguments]
        return replace(labelling, frames=frames, open_predicates=unknown)

    def whole_graphs(self) -> Iterator[Labelling]:
        """Each document once for each source that has it, the best source first."""
        documents = self.documents(Release.V3) | self.documents(Release.V4)
        if self.split != "train":
            yield from self.from_clauses(Release.V4, documents)
            return
        for name, text, sbn in self.sources.sbn_documents(self.split):
            if name in documents:
                yield self.from_drs(drs.parse(sbn), Release.V4, documents[name], text)
        yield from self.from_clauses(Release.V2_2, documents)
        yield from filter(_has_frames, map(self.from_tsv, documents.values()))


def _has_frames(labelling: Labelling) -> bool:
    return bool(labelling.frames)


def training_set(labellings: Iterable[Labelling], leakage: Leakage) -> Iterator[Labelling]:
    """The first of each id and of each text, under the leakage rules."""
    seen: set[str | None] = set()
    for labelling in labellings:
        keys = {labelling.id, fingerprint(labelling.text)}
        if seen.isdisjoint(keys) and leakage.allows_labelled(labelling.id, labelling.text):
            seen |= keys
            yield labelling
