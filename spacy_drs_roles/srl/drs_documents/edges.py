"""The roles of a DRS as edges between referents, in one convention for all releases."""

from collections.abc import Iterator
from typing import NamedTuple

from ...drs import Clause, Kind, Notation, Release, is_constant
from ...drs.conventions import QUALITIES, may_be_oldest, modern_label
from ...drs.graph import CLAUSE_ROLE, EMBEDDINGS, Node, is_link
from ...drs.inverses import INVERSE_SUFFIX
from ..formats.layers import layer_roles, tag
from .constants import DESCRIPTIONS, has_literal_filler
from .mentions import Mentions

# Documents write these either way. The values say what 4.0.0 mostly does.
_TURNED = {"Part": "PartOf", "Instance": "InstanceOf", "ContentOf": "Content"}
_OTHER_CLAUSES = ("PRESUPPOSITION", *EMBEDDINGS)


class RoleEdge(NamedTuple):
    label: str
    predicate: str
    filler: str
    tokens: tuple[int, ...]  # the role's own anchors
    is_literal: bool  # the filler is a number or a name, and `tokens` has its word

    def turned(self, label: str) -> RoleEdge:
        return self._replace(label=label, predicate=self.filler, filler=self.predicate)


def edges(mentions: Mentions, release: Release | None) -> Iterator[RoleEdge]:
    drs = mentions.drs
    boxes = _clausal_arguments(mentions)
    nesting = None
    is_oldest = release is Release.V2_2 or (release is None and may_be_oldest(drs))
    for clause, tokens in zip(drs.clauses, mentions.anchors, strict=True):
        if clause.kind is not Kind.ROLE or not is_link(clause):
            continue
        label, (source, target) = clause.name, clause.args
        if is_constant(target) and (label in DESCRIPTIONS or target == '"?"'):
            continue
        if label == "Sub" and is_constant(target) and mentions.referent(source).participant:
            continue
        if label == CLAUSE_ROLE:
            label, target = _verbnet_role(source, mentions), _box(clause, drs.notation)
        if target in boxes:
            nesting = nesting or _Nesting(mentions)
            target = _main_predicate(boxes[target], nesting)
        edge = RoleEdge(label, source, target, tokens, has_literal_filler(clause))
        yield _orient(_modernise(edge, mentions) if is_oldest else edge, mentions)


def _modernise(edge: RoleEdge, mentions: Mentions) -> RoleEdge:
    """Not every Theme of a 2.2.0 adjective became AttributeOf. The layers say which did."""
    source = mentions.referent(edge.predicate)
    label = modern_label(edge.label, source)
    if edge.label != "Theme" or label == edge.label:
        return edge._replace(label=label)
    later = [
        role for i in mentions.own(source.variable) for role in layer_roles(mentions.labelling, i)
    ]
    if "Theme" in later or (not later and source.has("Value", "Co-Theme", "Location")):
        return edge
    felt = (role for role in later if role in ("Experiencer", "Stimulus"))
    return edge._replace(label=next(felt, label))


def _orient(edge: RoleEdge, mentions: Mentions) -> RoleEdge:
    """Give each kind of edge one direction."""
    if edge.is_literal:
        return edge
    if edge.label in _TURNED:
        return edge.turned(_TURNED[edge.label])
    source, target = mentions.referent(edge.predicate), mentions.referent(edge.filler)
    quality = edge.label.removesuffix(INVERSE_SUFFIX)
    if quality not in QUALITIES:
        return edge
    if (source.pos, target.pos) == ("a", "n"):
        return edge._replace(label=quality + INVERSE_SUFFIX)
    if edge.label != quality:
        return edge.turned(edge.label) if (source.pos, target.pos) == ("n", "a") else edge
    # In "swimming is fun" the role is the adjective's; in "he looks tired" it is the verb's.
    is_adjectives = list(edge.tokens) == mentions.own(target.variable) != [] and (
        target.has("Time") or not source.has("Time")
    )
    return edge.turned(quality + INVERSE_SUFFIX) if source.pos != "v" or is_adjectives else edge


def _box(clause: Clause, notation: Notation) -> str:
    """PMB 4's `Proposition +1` counts boxes, though it is written as if it counted concepts."""
    source, target = clause.args
    if notation is Notation.SBN and target.startswith("x"):
        return f"b{int(clause.box[1:]) + int(target[1:]) - int(source[1:])}"
    return target


def _clausal_arguments(mentions: Mentions) -> dict[str, str]:
    """The box behind each variable that can stand for a clause."""
    boxes = {}
    attributed: dict[str, list[str]] = {}
    for clause in mentions.drs.clauses:
        boxes[clause.box] = clause.box
        if clause.name == "PRP" and len(clause.args) == 2:
            boxes[clause.args[0]] = clause.args[1]
        elif clause.name == "ATTRIBUTION" and clause.args:
            boxes[clause.args[0]] = clause.args[0]
            attributed.setdefault(clause.box, []).append(clause.args[0])
    for referent in mentions.referents.values():
        if referent.concept == "proposition" and attributed.get(referent.box):
            boxes[referent.variable] = attributed[referent.box].pop(0)
    return boxes


class _Nesting:
    """What lies in and under each box."""

    def __init__(self, mentions: Mentions) -> None:
        self.below: dict[str, list[str]] = {}
        for clause in mentions.drs.clauses:
            if clause.kind is Kind.RELATION and clause.name not in _OTHER_CLAUSES:
                self.below.setdefault(clause.box, []).extend(clause.args)
        self.inside: dict[str, list[Node]] = {}
        for referent in mentions.referents.values():
            if not referent.is_time:
                self.inside.setdefault(referent.box, []).append(referent)


def _main_predicate(box: str, nesting: _Nesting) -> str:
    """The event or state in a box, or under its operators, that no other one takes."""
    boxes = [box]
    for current in boxes:
        below = dict.fromkeys(nesting.below.get(current, ()))
        boxes += [other for other in below if other not in boxes]
    inside = [referent for each in boxes for referent in nesting.inside.get(each, ())]
    fillers = {clause.args[1] for referent in inside for clause in referent.conditions.values()}

    def rank(referent: Node) -> tuple[bool, bool, bool, int]:
        is_filler = referent.variable in fillers
        return not referent.has("Time"), is_filler, referent.pos != "v", boxes.index(referent.box)

    options = [r for r in inside if r.pos in ("v", "a") or r.has("Time")]
    return min(options, key=rank).variable if options else box


def _verbnet_role(name: str, mentions: Mentions) -> str:
    """The role layer has the role that the DRS hides behind `Proposition`."""
    labelling = mentions.labelling
    for token in mentions.own(name):
        roles = layer_roles(labelling, token)
        if token + 1 < len(labelling.tokens) and not tag(labelling, "sense", token + 1):
            roles += layer_roles(labelling, token + 1)  # "wait for"
        for role in roles:
            if role != "Equal" and not mentions.referent(name).has(role, role + INVERSE_SUFFIX):
                return role
    return CLAUSE_ROLE
