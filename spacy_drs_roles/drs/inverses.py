"""Roles that may be written from either end: `PartOf a b` says `Part b a`."""

from .model import Link, Notation

INVERSE_SUFFIX = "Of"
# The only inverses that SBN has.
SBN_INVERSES = frozenset(("AttributeOf", "ColourOf", "ContentOf", "InstanceOf", "PartOf", "SubOf"))

_NO_INVERSES = ("Of", "MadeOf")  # there is no role Made


def orient(label: str) -> tuple[str, bool]:
    """The role of a label, and whether the label is its inverse: ("Part", True) for PartOf."""
    is_inverse = label.endswith(INVERSE_SUFFIX) and label not in _NO_INVERSES
    return label.removesuffix(INVERSE_SUFFIX) if is_inverse else label, is_inverse


def turned(link: Link) -> Link:
    """The same role, written from its other end. A signature may lack that name."""
    role, is_inverse = orient(link.name)
    return Link(role if is_inverse else role + INVERSE_SUFFIX, link.target, link.source)


def canonical(link: Link, notation: Notation = Notation.CLAUSES) -> Link:
    """Write `RoleOf a b` as `Role b a`, if the notation has that inverse."""
    is_inverse = link.name in SBN_INVERSES if notation is Notation.SBN else orient(link.name)[1]
    return turned(link) if is_inverse else link
