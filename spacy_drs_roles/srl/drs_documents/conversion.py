"""DRS-based conversion: the roles of a DRS as frames over the words of its text."""

from collections.abc import Sequence
from dataclasses import replace

from ...drs import Drs, Release
from ...lang import Lang
from ..formats.layers import layer_roles, tag
from ..frames import Argument, Frame, Labelling, split_label
from .anchoring import anchor
from .edges import RoleEdge, edges
from .mentions import Evidence, Mentions
from .tags import concept_tags

_SUBJECT_ROLES = ("Agent", "Causer", "Pivot", "Experiencer", "Theme", "Patient")


def convert(
    drs: Drs,
    document: Labelling,
    lang: Lang,
    release: Release | None = None,
    spans: Sequence[Frame] = (),
) -> Labelling:
    """Give `document` the frames of its DRS, with heads for spans.

    The document's tags anchor SBN. `spans` are another source's frames for it: they say which
    of a referent's mentions fills a role.
    """
    return _Conversion(drs, document, lang, release, spans).run()


class _Conversion:
    def __init__(
        self,
        drs: Drs,
        document: Labelling,
        lang: Lang,
        release: Release | None,
        spans: Sequence[Frame],
    ) -> None:
        self.document = document
        self.release = release
        self.spans = {frame.predicate: frame.arguments for frame in spans}
        self.mentions = Mentions(drs, document, anchor(drs, document, lang), lang)
        self.labels: dict[int, dict[int, str]] = {}  # by predicate and head
        self.taken: dict[str, set[int]] = {}  # the fillers of each referent
        self.open_predicates: set[int] = set()
        self.open_heads: set[int] = set()

    def run(self) -> Labelling:
        for edge in sorted(edges(self.mentions, self.release), key=self._precedence):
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
            tags=self.document.tags or concept_tags(self.mentions),
            open_predicates=sorted(self.open_predicates),
            open_heads=sorted(self.open_heads),
        )

    def _precedence(self, edge: RoleEdge) -> tuple[bool, int]:
        """Subjects choose their mention first, and "taller" is `tall` before it is `more`."""
        order = list(_SUBJECT_ROLES)
        for token in self.mentions.own(edge.predicate)[:1]:
            order = layer_roles(self.document, token)[::-1] or order
        rank = order.index(edge.label) if edge.label in order else len(order)
        return self.mentions.referent(edge.predicate).pos == "r" or edge.label == "Time", rank

    def _predicate_token(self, edge: RoleEdge) -> int | None:
        own = self.mentions.own(edge.predicate)
        if not own:
            near = edge.tokens or self.mentions.own(edge.filler) or (0,)
            evidence = Evidence(near[0], False, True, edge.tokens, (), ())
            silent = self.mentions.may_be_silent(edge.predicate)
            return self.mentions.filler(edge.predicate, evidence) if silent else None
        full = [token for token in own if token not in self.mentions.pronouns] or own
        return min(full, key=lambda token: min((abs(token - i) for i in edge.tokens), default=0))

    def _add(self, edge: RoleEdge) -> None:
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

    def _head(self, edge: RoleEdge, predicate: int) -> int | None:
        if edge.is_literal:
            return next(iter(edge.tokens), None)
        referent = self.mentions.referent(edge.predicate)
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
