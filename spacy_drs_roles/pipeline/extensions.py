"""`doc._.frames`, `doc._.drs`, `doc._.drs_merged` and `doc._.drs_edits`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import DrsRolesError
from ..srl import frames as plain
from .storage import EDITS, fetch

if TYPE_CHECKING:
    from ..merge import Edit


class Argument(NamedTuple):
    """`role(predicate, head)`, or `role(head, predicate)` if `inverse`. Gold roles score 1."""

    role: str
    head: Token
    span: Span
    score: float = 1.0
    inverse: bool = False
    alternatives: tuple[tuple[str, float], ...] = ()


class Frame(NamedTuple):
    predicate: Token
    arguments: tuple[Argument, ...]


def _get_frames(doc: Doc) -> list[Frame]:
    from .docs import get_frames

    return [
        Frame(doc[frame.predicate], tuple(_view(doc, argument) for argument in frame.arguments))
        for frame in get_frames(doc)
    ]


def _view(doc: Doc, argument: plain.Argument) -> Argument:
    return Argument(
        argument.role,
        doc[argument.head],
        doc[argument.start : argument.end],
        1.0 if argument.score is None else argument.score,
        argument.inverse,
        argument.alternatives,
    )


def _set_frames(doc: Doc, frames: Iterable[Frame]) -> None:
    from .docs import set_roles

    labelling = plain.Labelling(doc.text, [], [])
    labelling.frames = [
        plain.Frame(_index(doc, predicate), tuple(_plain(doc, one) for one in arguments))
        for predicate, arguments in frames
    ]
    set_roles(doc, labelling)


def _plain(doc: Doc, argument: Argument) -> plain.Argument:
    role, head, span, score, inverse, alternatives = argument
    if head not in span:
        raise DrsRolesError(f"the span of the {role} must hold its head, {head.text!r}")
    is_gold = score == 1 and not alternatives
    return plain.Argument(
        role,
        _index(doc, head),
        span.start,
        span.end,
        None if is_gold else score,
        inverse,
        alternatives,
    )


def _index(doc: Doc, token: Token) -> int:
    if token.doc is not doc:
        raise DrsRolesError(f"the token {token.text!r} belongs to another Doc")
    return token.i


def _get_edits(doc: Doc) -> list["Edit"]:
    from ..merge import Edit

    data = fetch(doc, EDITS)
    return [Edit.from_dict(edit) for edit in data["edits"]] if data else []


def _get_drs(doc: Doc) -> str | None:
    return doc.user_data.get(_key("drs"))


def _set_drs(doc: Doc, drs: str | None) -> None:
    """What was merged belongs to the DRS that it was merged from."""
    if drs != _get_drs(doc):
        doc.user_data.pop(_key("drs_merged"), None)
        doc.user_data.pop(EDITS, None)
    doc.user_data[_key("drs")] = drs


def _key(name: str) -> tuple[str, str, None, None]:
    """Where spaCy itself keeps a plain extension of a Doc."""
    return "._.", name, None, None


def register_extensions(force: bool) -> None:
    """Without `force`, an extension that the user already has under one of our names stays."""
    extensions: dict[str, dict[str, Any]] = {
        "frames": {"getter": _get_frames, "setter": _set_frames},
        "drs": {"getter": _get_drs, "setter": _set_drs},
        "drs_merged": {"default": None},
        "drs_edits": {"getter": _get_edits},
    }
    for name, settings in extensions.items():
        if force or not Doc.has_extension(name):
            Doc.set_extension(name, force=True, **settings)
