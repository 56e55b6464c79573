"""The rules of Bladier et al. (2021, section 4): replace a role by the labeller's."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...drs import Anchor, Change, Drs, Kind, Link, Notation, canonical
from ...drs.conventions import Conventions
from ...drs.graph import NAME_ROLE, TIME_ROLE, Edge, Graph, Node
from ...drs.inverses import orient
from ...lang import Lang
from ...lang.spelling import plain
from ...srl.frames import Labelling
from ..edits import RELABEL, Edit
from ..steps import Step

_GENERAL_CONCEPTS = ("person", "be", "entity")


class PaperRules(NamedTuple):
    """Token-based if there are `anchors`, and concept-based if there are none."""

    labelling: Labelling
    anchors: dict[Anchor, range]
    conventions: Conventions
    lang: Lang

    def next_steps(self, drs: Drs) -> list[Step]:
        return list(_replacements(drs, *self))


def _replacements(
    drs: Drs,
    labelling: Labelling,
    anchors: dict[Anchor, range],
    conventions: Conventions,
    lang: Lang,
) -> Iterator[Step]:
    graph = Graph(drs.clauses)
    nodes_at = _matches(graph, labelling, anchors, drs.notation, lang)
    in_box = Counter(
        (clause.box, clause.name) for clause in drs.clauses if clause.kind is Kind.ROLE
    )
    replaced = set()
    for predicate, arguments in labelling.frames:
        for argument in arguments:
            role, is_inverse = orient(argument.label)
            for source in nodes_at[predicate]:
                for edge in source.edges:
                    clause, target = edge.clause, edge.other(source)
                    if not clause or clause in replaced or clause.args[0] != source.variable:
                        continue
                    if target not in nodes_at[argument.head] or not conventions.may_remove(edge):
                        continue
                    ends = (target, source) if is_inverse else (source, target)
                    new = conventions.translate(Edge(role, *ends))
                    links = conventions.spellings(new, is_inverse and new.role == role)
                    old = Link(clause.name, *clause.args)
                    if not links or canonical(links[0]) == canonical(old):
                        continue
                    if old.name in (TIME_ROLE, NAME_ROLE) or in_box[clause.box, links[0].name]:
                        continue
                    replaced.add(clause)
                    in_box[clause.box, old.name] -= 1
                    in_box[clause.box, links[0].name] += 1
                    tokens = predicate, argument.head
                    words = tuple(labelling.tokens[token] for token in tokens)
                    reason = f"the labeller has {argument.label}({', '.join(words)})"
                    edit = Edit(RELABEL, (old,), (links[0],), tokens, words, argument.score, reason)
                    yield Step(edit, [Change(clause, links[0])])


def _matches(
    graph: Graph, labelling: Labelling, anchors: dict[Anchor, range], notation: Notation, lang: Lang
) -> list[dict[Node, None]]:
    """The referents that each token matches, in order. Constants match no token."""
    referents = [node for node in graph.nodes.values() if node.box and node.concept]
    words = [plain(token) for token in labelling.tokens]
    if not anchors:
        by_concept: dict[str, list[Node]] = {}
        for node in referents:
            if node.concept not in _GENERAL_CONCEPTS:
                by_concept.setdefault(node.concept.lower(), []).append(node)
        return [
            {
                node: None
                for concept in _concepts(word, lang)
                for node in by_concept.get(concept, ())
            }
            for word in words
        ]
    nodes_at: list[dict[Node, None]] = [{} for _ in words]
    for node in referents:
        tokens = [token for anchor in node.anchors for token in anchors.get(anchor, ())]
        if notation is Notation.SBN:
            # The anchor is a chunk, which holds other words too.
            tokens = [i for i in tokens if node.concept in _concepts(words[i], lang)] or tokens
        for token in tokens:
            nodes_at[token][node] = None
    return nodes_at


def _concepts(word: str, lang: Lang) -> list[str]:
    return [word.replace(" ", "_"), lang.lemma(word), *lang.lexicon.words.get(word, ())]
