"""DRS-based conversion: the roles of a DRS as frames over the words of its text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..drs import Clause, Drs, Kind, Notation, Release, is_constant
from .anchoring import anchor
from .frames import Argument, Frame, Labelling, split_label
from .graph import DESCRIPTIONS, TIME, Referent, has_literal_filler, is_link
from .mentions import Evidence, Mentions
from .words import layer_roles, tag

PROPOSITION = "Proposition"

_QUALITIES = ("Attribute", "Colour")
# Releases and documents write these either way. The values say what 4.0.0 mostly does.
_TURNED = {"Part": "PartOf", "Instance": "InstanceOf", "ContentOf": "Content"}
_SUBJECT_ROLES = ("Agent", "Causer", "Pivot", "Experiencer", "Theme", "Patient")


class _Edge(NamedTuple):
    label: str
    predicate: str
    filler: str
    tokens: tuple[int, ...]  # the role's own anchors
    is_literal: bool  # the filler is a number or a name, and `tokens` its word


def convert(
    drs: Drs, document: Labelling, release: Release | None = None, spans: Sequence[Frame] = ()
) -> Labelling:
    """Give `document` the frames of its DRS, with heads for spans.

    The document's tags anchor SBN. `spans` are another source's frames for it: they say which
    of a referent's mentions fills a role.
    """
    return _Conversion(drs, document, release, spans).run()


class _Conversion:
    def __init__(
        self, drs: Drs, document: Labelling, release: Release | None, spans: Sequence[Frame]
    ) -> None:
        self.drs = drs
        self.document = document
        self.release = release
        self.spans = {frame.predicate: frame.arguments for frame in spans}
        self.anchors = anchor(drs, document)
        self.mentions = Mentions(drs, document, self.anchors)
        self.referents = self.mentions.referents
        self.labels: dict[int, dict[int, str]] = {}  # by predicate and head
        self.taken: dict[str, set[int]] = {}  # the fillers of each referent
        self.open_predicates: set[int] = set()
        self.open_heads: set[int] = set()

    def run(self) -> Labelling:
        for edge in sorted(self._edges(), key=self._precedence):
            self._add(edge)
        if self.release in (Release.V2_2, Release.V3):
            # 4.0.0 has concepts, such as `be`, for words that had none before.
            self.open_predicates.update(
                token
                for token in range(len(self.document.tokens))
                if tag(self.document, "sense", token) and token not in self.mentions.claimed
            )
        frames = [
            Frame(predicate, tuple(_argument(labels[head], head) for head in sorted(labels)))
            for predicate, labels in sorted(self.labels.items())
        ]
        return replace(
            self.document,
            frames=frames,
            open_predicates=sorted(self.open_predicates),
            open_heads=sorted(self.open_heads),
        )

    def _referent(self, name: str) -> Referent:
        return self.referents.get(name) or Referent(name, "")

    def _layer_roles(self, token: int) -> list[str]:
        return layer_roles(self.document, token)

    def _edges(self) -> Iterator[_Edge]:
        clauses = self._clausal_arguments()
        for position, clause in enumerate(self.drs.clauses):
            if clause.kind is not Kind.ROLE or not is_link(clause):
                continue
            source, target = clause.args
            is_literal = has_literal_filler(clause)
            if is_constant(target) and (clause.name in DESCRIPTIONS or target == '"?"'):
                continue
            label = clause.name
            if label == PROPOSITION:
                label, target = self._verbnet_role(source), self._box(clause)
            if target in clauses:
                target = self._main_predicate(clauses[target])
            yield self._orient(_Edge(label, source, target, self.anchors[position], is_literal))

    def _box(self, clause: Clause) -> str:
        """PMB 4's `Proposition +1` counts boxes, though it is written as if it counted concepts."""
        source, target = clause.args
        if self.drs.notation is Notation.SBN and target.startswith("x"):
            return f"b{int(clause.box[1:]) + int(target[1:]) - int(source[1:])}"
        return target

    def _orient(self, edge: _Edge) -> _Edge:
        """Give each kind of edge one direction and one name."""
        source = self._referent(edge.predicate)
        turned = edge._replace(predicate=edge.filler, filler=edge.predicate)
        if edge.label == "Part" and source.lemma == "group" and self.release is Release.V2_2:
            return edge._replace(label="Sub")
        if edge.is_literal:
            return edge
        quality = edge.label.removesuffix("Of")
        ends = source.pos + self._referent(edge.filler).pos
        if quality in _QUALITIES and ends in ("an", "na"):
            return (edge if ends == "an" else turned)._replace(label=quality + "Of")
        if edge.label in _TURNED:
            return turned._replace(label=_TURNED[edge.label])
        if edge.label in _QUALITIES:
            is_own_role = set(edge.tokens) & set(self.mentions.own(edge.filler))
            if source.pos != "v" or (
                is_own_role and len(edge.tokens) == 1 and self._is_subject(edge)
            ):
                return turned._replace(label=edge.label + "Of")
        if edge.label == "Theme" and source.pos == "a" and self.release is Release.V2_2:
            return edge._replace(label=self._adjective_role(source))
        return edge

    def _is_subject(self, edge: _Edge) -> bool:
        """In "swimming is fun" the adjective has the tense; in "he looks tired" the verb has."""
        return self._referent(edge.filler).has("Time") or not self._referent(edge.predicate).has(
            "Time"
        )

    def _adjective_role(self, adjective: Referent) -> str:
        """2.2.0 writes Theme where later releases mostly write Attribute."""
        later = [role for i in self.mentions.own(adjective.name) for role in self._layer_roles(i)]
        if "Theme" in later or (not later and adjective.has("Value", "Co-Theme", "Location")):
            return "Theme"
        return next((role for role in later if role in ("Experiencer", "Stimulus")), "AttributeOf")

    def _clausal_arguments(self) -> dict[str, str]:
        """The box behind each variable that stands for a clause."""
        boxes = {}
        attributed: dict[str, list[str]] = {}
        for clause in self.drs.clauses:
            boxes[clause.box] = clause.box
            if clause.name == "PRP" and len(clause.args) == 2:
                boxes[clause.args[0]] = clause.args[1]
            elif clause.name == "ATTRIBUTION" and clause.args:
                boxes[clause.args[0]] = clause.args[0]
                attributed.setdefault(clause.box, []).append(clause.args[0])
        for referent in self.referents.values():
            if referent.lemma == "proposition" and attributed.get(referent.box):
                boxes[referent.name] = attributed[referent.box].pop(0)
        return boxes

    def _main_predicate(self, box: str) -> str:
        """The event or state in a box, or under its operators, that no other one takes."""
        boxes = [box]
        for current in boxes:
            for clause in self.drs.clauses:
                if clause.kind is Kind.RELATION and clause.box == current:
                    if clause.name not in ("PRESUPPOSITION", "ATTRIBUTION", "PRP"):
                        boxes += [other for other in clause.args if other not in boxes]
        inside = [r for r in self.referents.values() if r.box in boxes and r.synset != TIME]
        fillers = {clause.args[1] for r in inside for clause in r.conditions.values()}
        options = [
            (not r.has("Time"), r.name in fillers, r.pos != "v", boxes.index(r.box), order, r.name)
            for order, r in enumerate(inside)
            if r.pos in ("v", "a") or r.has("Time")
        ]
        return min(options)[-1] if options else box

    def _verbnet_role(self, name: str) -> str:
        """The role layer has the role that the DRS hides behind `Proposition`."""
        referent = self._referent(name)
        for token in self.mentions.own(name):
            for word in range(token, min(token + 2, len(self.document.tokens))):
                if word == token or not tag(self.document, "sense", word):
                    for role in self._layer_roles(word):
                        if role != "Equal" and not referent.has(role, role + "Of"):
                            return role
        return PROPOSITION

    def _precedence(self, edge: _Edge) -> tuple[bool, int]:
        """Subjects choose their mention first, and "taller" is `tall` before it is `more`."""
        order = list(_SUBJECT_ROLES)
        for token in self.mentions.own(edge.predicate)[:1]:
            order = self._layer_roles(token)[::-1] or order
        rank = order.index(edge.label) if edge.label in order else len(order)
        return self._referent(edge.predicate).pos == "r" or edge.label == "Time", rank

    def _predicate_token(self, edge: _Edge) -> int | None:
        own = self.mentions.own(edge.predicate)
        if not own:
            near = edge.tokens or self.mentions.own(edge.filler) or (0,)
            evidence = Evidence(near[0], False, True, edge.tokens, (), ())
            silent = self.mentions.may_be_silent(edge.predicate)
            return self.mentions.filler(edge.predicate, evidence) if silent else None
        full = [token for token in own if token not in self.mentions.pronouns] or own
        return min(full, key=lambda token: min((abs(token - i) for i in edge.tokens), default=0))

    def _add(self, edge: _Edge) -> None:
        predicate = self._predicate_token(edge)
        if predicate is None:
            if not self.mentions.may_be_silent(edge.predicate):
                self.open_heads.update(self.mentions.own(edge.filler))
            return
        own = self.mentions.own(edge.filler)
        # A Role is a title before a name. In "he kissed his cousin", it is a slip of the DRS.
        if predicate in own or (edge.label == "Role" and min(own, default=predicate) >= predicate):
            return
        head = self._head(edge, predicate)
        if head is None:
            if not self.mentions.may_be_silent(edge.filler):
                self.open_predicates.add(predicate)
        elif head != predicate:
            self.taken.setdefault(edge.predicate, set()).add(head)
            self.labels.setdefault(predicate, {}).setdefault(head, edge.label)

    def _head(self, edge: _Edge, predicate: int) -> int | None:
        if edge.is_literal:
            return next(iter(edge.tokens), None)
        referent = self._referent(edge.predicate)
        attested = {
            token
            for argument in self.spans.get(predicate, ())
            if argument.label == edge.label
            for token in range(argument.start, argument.end)
        }
        evidence = Evidence(
            predicate,
            referent.pos != "n",
            referent.has("Time"),
            [token for token in edge.tokens if token != predicate],
            attested,
            self.taken.get(edge.predicate, ()),
        )
        return self.mentions.filler(edge.filler, evidence)


def _argument(label: str, head: int) -> Argument:
    role, inverse = split_label(label)
    return Argument(role, head, head, head + 1, inverse=inverse, head_only=True)
