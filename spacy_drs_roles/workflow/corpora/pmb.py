"""The labelled sets: whole role graphs for our labeller, and verbs alone for the paper's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ... import drs
from ...drs import Release
from ...lang import Lang, load_lang
from ...lang.spelling import fingerprint
from ...srl import ccg_conversion, formats
from ...srl.drs_documents import lay_out
from ...srl.drs_documents.conversion import convert
from ...srl.drs_documents.spans import Syntax, widen
from ...srl.formats import layers, paper_json, tsv
from ...srl.formats.layers import tag
from ...srl.frames import Labelling
from ...srl.tokens import locate
from ..leakage import Leakage
from ..sources import ENGLISH, Sources, pmb5_documents
from .doubts import with_doubts, without_guesses


class SplitCorpus:
    """One split of the PMB, from the best source that each of its documents has."""

    def __init__(self, sources: Sources, split: str) -> None:
        self.sources = sources
        self.split = split
        self.lang = load_lang(ENGLISH)

    @cached_property
    def sentences(self) -> dict[tuple[str, ...], tsv.Sentence]:
        return {sentence.words: sentence for sentence in tsv.load(self.sources.tsv(self.split))}

    def documents(self, release: str) -> dict[str | None, layers.Document]:
        return {item.id: item for item in layers.load(self.sources.layers(release, self.split))}

    def syntax(self, document: layers.Document) -> Syntax:
        syntax = Syntax(self.lang)
        offset = 0
        for tokens in document.sentences:
            if sentence := self.sentences.get(tuple(token.word for token in tokens)):
                syntax.add(sentence, offset)
            offset += len(tokens)
        return syntax

    def from_drs(
        self, graph: drs.Drs, release: Release, document: layers.Document | None
    ) -> Labelling:
        graph, labelling = lay_out(graph, document, self.lang)
        syntax = self.syntax(document) if document and labelling.tags else Syntax(self.lang)
        return widen(convert(graph, labelling, self.lang, release, syntax.frames), syntax)

    def from_clauses(
        self, release: Release, documents: dict[str | None, layers.Document]
    ) -> Iterator[Labelling]:
        """Convert the documents that the release's clause file has, and take them out."""
        for graph in drs.load(self.sources.clauses(release, self.split)):
            if graph.id in documents:
                yield self.from_drs(graph, release, documents.pop(graph.id))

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
        """Each document from the SBN of 4.0.0 or 5.1.0, the clauses of 2.2.0, or else the TSV."""
        documents = self.documents(Release.V3) | self.documents(Release.V4)
        if self.split != "train":
            yield from self.from_clauses(Release.V4, documents)
            return
        converted = set()
        for name, text, sbn in self.sources.sbn_documents(self.split):
            if name in documents:
                converted.add(name)
                graph = drs.parse(sbn)._replace(text=text)
                yield self.from_drs(graph, Release.V4, documents.pop(name))
        for graph in drs.load(self.sources.pmb5("gold", "train")):
            if graph.id not in converted and not graph.faults:
                yield self.from_drs(graph, Release.V4, same_layers(graph, documents))
                documents.pop(graph.id, None)
        yield from self.from_clauses(Release.V2_2, documents)
        yield from (item for item in map(self.from_tsv, documents.values()) if item.frames)

    def paper_drs(self) -> Iterator[Labelling]:
        """The paper's own DRS-based conversion, which the TSV holds: verbs only."""
        for document in self.documents(Release.V3).values():
            if len(self.syntax(document).rows) == len(document.tokens):
                yield replace(self.from_tsv(document), open_predicates=[])

    def paper_ccg(self) -> Iterator[Labelling]:
        """Our CCG-based conversion, for the predicates that the paper's has: verbs but `be`."""
        paths = self.sources.tsv(self.split), self.sources.layers(Release.V3, self.split)
        for outcome in ccg_conversion.convert(*paths):
            if isinstance(outcome, Labelling):
                frames = [f for f in outcome.frames if _is_full_verb(outcome, f.predicate)]
                yield replace(outcome, frames=frames)


def same_layers(
    graph: drs.Drs, documents: dict[str | None, layers.Document]
) -> layers.Document | None:
    """The layers of its id, unless the text has been corrected since."""
    document = documents.get(graph.id)
    is_same = document and locate(graph.text or "", (token.word for token in document.tokens))
    return document if is_same else None


def _is_full_verb(labelling: Labelling, token: int) -> bool:
    is_verb = (tag(labelling, "sense", token) or "").startswith("v")
    return is_verb and tag(labelling, "concept", token) != "be"


def _silver(sources: Sources, lang: Lang) -> Iterator[Labelling]:
    """The documents whose texts have no gold."""
    gold = {fingerprint(text) for _, text, _ in pmb5_documents(sources.pmb5("gold", "train"))}
    *whole, _cut_off = drs.load(sources.silver())
    for graph in whole:
        if fingerprint(graph.text or "") not in gold and not drs.problems(graph):
            labelling = convert(*lay_out(graph, None, lang), lang, Release.V4)
            yield with_doubts(without_guesses(labelling), lang)


def first_of_each_text(labellings: Iterable[Labelling]) -> Iterator[Labelling]:
    seen = set()
    for labelling in labellings:
        if (key := fingerprint(labelling.text)) not in seen:
            seen.add(key)
            yield labelling


def training_set(labellings: Iterable[Labelling], leakage: Leakage) -> Iterator[Labelling]:
    return first_of_each_text(one for one in labellings if leakage.may_learn(one.id, one.text))


def english_gold(sources: Sources, leakage: Leakage) -> Iterator[Labelling]:
    train = SplitCorpus(sources, "train")
    return (with_doubts(one, train.lang) for one in training_set(train.whole_graphs(), leakage))


def labelled_sets(sources: Sources, leakage: Leakage) -> Iterator[tuple[str, Iterator[Labelling]]]:
    """Each set by its name. The dev sets of the paper's settings are the paper's own gold."""
    train = SplitCorpus(sources, "train")
    yield "train", english_gold(sources, leakage)
    yield "silver", training_set(_silver(sources, train.lang), leakage)
    dev = SplitCorpus(sources, "dev").whole_graphs()
    yield "dev", (item for item in dev if not leakage.test.has(item.id, item.text))
    yield "test", SplitCorpus(sources, "test").whole_graphs()
    for method, labellings in (("drs", train.paper_drs()), ("ccg", train.paper_ccg())):
        yield f"paper-{method}-train", training_set(labellings, Leakage.of_paper(sources))
        published = sources.paper_roles(f"{method}_elmo", "dev")
        yield f"paper-{method}-dev", formats.load(published, paper_json.GOLD_KEY)
