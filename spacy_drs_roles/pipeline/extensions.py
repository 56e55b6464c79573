"""Frames on Docs, spans and tokens; `doc._.drs`, `doc._.drs_merged` and `doc._.drs_edits`."""

import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token
from srsly import is_json_serializable

from ..errors import DrsRolesError
from ..srl import frames as plain
from .storage import EDITS, ROLES, Key, fetch, role_records

if TYPE_CHECKING:
    from ..merge import Edit

_PROPBANK_ROLE = re.compile(r"([CR]-)?(A(RG)?([0-9A]|M-)|V$)")
_SENSE = re.compile(r"(.+)\.([a-z]\.\d+)")
_DRS: Key = ("._.", "drs", None, None)
_DRS_MERGED: Key = ("._.", "drs_merged", None, None)


class Argument(NamedTuple):
    """`role(predicate, head)`, or `role(head, predicate)` if `inverse`. Gold roles score 1."""

    role: str
    head: Token
    span: Span
    score: float = 1.0
    inverse: bool = False
    alternatives: tuple[tuple[str, float], ...] = ()


class _PredicateAndArguments(NamedTuple):
    predicate: Token
    arguments: tuple[Argument, ...]


class Frame(_PredicateAndArguments):
    """A predicate with its arguments. It unpacks into those two, and compares by them."""

    sense: str | None = None
    negated: bool = False
    modal: Token | None = None

    def __new__(
        cls,
        predicate: Token,
        arguments: tuple[Argument, ...],
        sense: str | None = None,
        negated: bool = False,
        modal: Token | None = None,
    ) -> Frame:
        frame = super().__new__(cls, predicate, tuple(arguments))
        frame.sense, frame.negated, frame.modal = sense, negated, modal
        return frame

    def __repr__(self) -> str:
        return f"Frame({', '.join(f'{name}={one!r}' for name, one in self._asdict().items())})"

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)

    def _replace(self, **changes: Any) -> Frame:
        return Frame(**self._asdict() | changes)

    def to_dict(self) -> dict[str, Any]:
        """The frame as in JSON Lines."""
        return {
            "predicate": self.predicate.i,
            "sense": self.sense,
            "negated": bool(self.negated),
            "modal": None if self.modal is None else self.modal.i,
            "arguments": [
                {
                    "role": role,
                    "head": head.i,
                    "start": span.start,
                    "end": span.end,
                    "start_char": span.start_char,
                    "end_char": span.end_char,
                    "score": float(score),
                    "inverse": bool(inverse),
                    "alternatives": dict(alternatives),
                }
                for role, head, span, score, inverse, alternatives in self.arguments
            ],
        }


class _FrameList(list[Any]):
    """Frames that turn into plain data when `Doc.to_json` takes them.

    It has no hook for this: it asks srsly whether a getter's value is fit for JSON, and then
    uses that very value. srsly begins by looking for an attribute that lists don't have.
    """

    def __getattr__(self, name: str) -> NoReturn:
        if sys._getframe(1).f_code is is_json_serializable.__code__:
            self[:] = [one.to_dict() if isinstance(one, Frame) else one for one in self]
        raise AttributeError(f"a list of frames has no attribute {name!r}")


class _FrameIndex:
    """A Doc's frames by predicate, so that asking each token in turn takes linear time."""

    _of_docs: WeakKeyDictionary[Doc, _FrameIndex] = WeakKeyDictionary()

    def __init__(self, doc: Doc) -> None:
        from .docs import get_roles

        self.roles = get_roles(doc) or plain.Labelling("", [], [])
        self._negated = set(self.roles.negated)
        self._by_predicate: dict[int, list[plain.Frame]] = {}
        for frame in self.roles.frames:
            self._by_predicate.setdefault(frame.predicate, []).append(frame)
        records = role_records(doc)
        self._key = next(iter(records), ROLES)
        self._record = records.get(self._key)
        self._offsets, self._lengths = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).T.tolist()

    @classmethod
    def frames_at(cls, token: Token) -> list[Frame]:
        doc = token.doc
        index = cls._of_docs.get(doc)
        if index is None or not index._holds_at(token):
            index = cls._of_docs[doc] = cls(doc)
        return [index.view(doc, frame) for frame in index._by_predicate.get(token.i, ())]

    def _holds_at(self, token: Token) -> bool:
        """Whether the roles, and the tokens that this one's frames use, are still the same."""
        doc = token.doc
        if doc.user_data.get(self._key) is not self._record or len(doc) != len(self._offsets):
            return False
        used = {token.i, self.roles.modals.get(token.i, token.i)}
        for frame in self._by_predicate.get(token.i, ()):
            used.update(i for one in frame.arguments for i in (one.head, one.start, one.end - 1))
        return all((doc[i].idx, len(doc[i])) == (self._offsets[i], self._lengths[i]) for i in used)

    def view(self, doc: Doc, frame: plain.Frame) -> Frame:
        modal = self.roles.modals.get(frame.predicate)
        return Frame(
            doc[frame.predicate],
            tuple(_view(doc, argument) for argument in frame.arguments),
            self.roles.sense(frame.predicate),
            frame.predicate in self._negated,
            None if modal is None else doc[modal],
        )


def _get_frames(doc: Doc) -> list[Frame]:
    index = _FrameIndex(doc)
    return _FrameList(index.view(doc, frame) for frame in index.roles.frames)


def _get_span_frames(span: Span) -> list[Frame]:
    return [frame for token in span for frame in _FrameIndex.frames_at(token)]


def _get_frame(token: Token) -> Frame | None:
    return next(iter(_FrameIndex.frames_at(token)), None)


def _view(doc: Doc, argument: plain.Argument) -> Argument:
    return Argument(
        argument.role,
        doc[argument.head],
        doc[argument.start : argument.end],
        1.0 if argument.score is None else argument.score,
        argument.inverse,
        argument.alternatives,
    )


def _set_frames(doc: Doc, given: Iterable[Any]) -> None:
    """Takes frames, pairs of a predicate and its arguments, or what `Doc.to_json` made of them."""
    from ..srl import jsonl
    from .docs import set_roles, to_labelling

    frames = [one if isinstance(one, dict | Frame) else Frame(*one) for one in given]
    _check_tokens(doc, [frame for frame in frames if isinstance(frame, Frame)])
    own = to_labelling(doc)
    records = [frame.to_dict() if isinstance(frame, Frame) else frame for frame in frames]
    roles = jsonl.from_dict(
        {"text": own.text, "tokens": own.tokens, "offsets": own.offsets, "frames": records}
    )
    roles.frames = [
        plain.Frame(predicate, tuple(map(_gold_if_certain, arguments)))
        for predicate, arguments in roles.frames
    ]
    if senses := {one["predicate"]: one["sense"] for one in records if one.get("sense")}:
        lemmas, numbers = (
            roles.tags.setdefault(tag, [None] * len(doc)) for tag in plain.CONCEPT_TAGS
        )
        for token, sense in senses.items():
            if not (match := _SENSE.fullmatch(sense)):
                raise DrsRolesError(f"a sense is written as give_up.v.01, not as {sense!r}")
            lemmas[token], numbers[token] = match.groups()
    kinds = {bool(_PROPBANK_ROLE.match(one.role)) for frame in roles.frames for one in frame[1]}
    if len(kinds) > 1:
        raise DrsRolesError("these frames mix PropBank's labels with the PMB's; use one set")
    roles.label_set = (plain.PROPBANK if kinds.pop() else plain.PMB) if kinds else own.label_set
    set_roles(doc, roles)


def _gold_if_certain(argument: plain.Argument) -> plain.Argument:
    is_gold = argument.score == 1 and not argument.alternatives
    return argument._replace(score=None) if is_gold else argument


def _check_tokens(doc: Doc, frames: list[Frame]) -> None:
    """Frames may come from a Doc with the same words, such as this one before it was augmented."""
    tokens = [token for frame in frames for token in (frame.predicate, frame.modal) if token]
    for role, head, span, *_ in (argument for frame in frames for argument in frame.arguments):
        if head not in span:
            raise DrsRolesError(f"the span of the {role} must hold its head, {head.text!r}")
        tokens.append(head)
    for other, token in {token.doc: token for token in tokens if token.doc is not doc}.items():
        if [word.lower_ for word in other] != [word.lower_ for word in doc]:
            raise DrsRolesError(f"the token {token.text!r} belongs to another Doc")


def _get_drs(doc: Doc) -> str | None:
    return doc.user_data.get(_DRS)


def _set_drs(doc: Doc, drs: str | None) -> None:
    """What the merger made of another DRS does not hold for this one."""
    if doc.user_data.get(_DRS) not in (None, drs):
        doc.user_data.pop(_DRS_MERGED, None)
        doc.user_data.pop(EDITS, None)
    doc.user_data[_DRS] = drs


def _get_edits(doc: Doc) -> list[Edit]:
    from ..merge import Edit

    data = fetch(doc, EDITS)
    return [Edit.from_dict(edit) for edit in data["edits"]] if data else []


def register_extensions(force: bool) -> None:
    """Without `force`, an extension that the user already has under one of our names stays."""
    extensions: list[tuple[Any, str, dict[str, Any]]] = [
        (Doc, "frames", {"getter": _get_frames, "setter": _set_frames}),
        (Span, "frames", {"getter": _get_span_frames}),
        (Token, "frame", {"getter": _get_frame}),
        (Doc, "drs", {"getter": _get_drs, "setter": _set_drs}),
        (Doc, "drs_merged", {"default": None}),
        (Doc, "drs_edits", {"getter": _get_edits}),
    ]
    for owner, name, settings in extensions:
        if force or not owner.has_extension(name):
            owner.set_extension(name, force=True, **settings)
