"""How well a role suits the concepts at its ends, without a text. Zero is indifferent."""

from ..graph import NAME_ROLE, TIME
from ..model import Kind

OUTSIDE = -2.5  # the fit of an index that points at nothing
CONSTANT_ROLES = (
    NAME_ROLE,
    *("YearOfCentury", "MonthOfYear", "DayOfMonth", "DayOfWeek", "ClockTime", "Decade"),
)

_QUANTITY = "quantity.n.01"
_TIMES_ONLY = ("Time", "TPR", "TSU")
_TIMES_TOO = ("Start", "Finish", "Duration", "Frequency", "TIN", "TAB")
_TO_QUALITIES = ("Attribute", "Colour", "Manner", "Degree")
_TO_EVENTS_TOO = ("Theme", "Stimulus", "Topic", "Result", "Goal", "Causer", "PartOf")
_FROM_EVENTS = ("Agent", "Patient", "Experiencer", "Pivot", "Recipient", "Stimulus", "Time")
_FROM_QUALITIES = ("AttributeOf", "ColourOf")


def part_of_speech(concept: str) -> str:
    return concept.rpartition(".")[0][-1:]


def likely_pos(labels: list[str]) -> str:
    """The part of speech of a concept that gives these roles."""
    if any(label in _FROM_QUALITIES for label in labels):
        return "a"
    return "v" if any(label in (*_FROM_EVENTS, "Theme") for label in labels) else "n"


def source_fit(label: str, source: str) -> float:
    pos = part_of_speech(source)
    if label in _FROM_EVENTS:
        return -1.5 * (pos == "n")
    if label in _FROM_QUALITIES:
        return -1.5 * (pos in "nv")
    return -1.5 * (label in ("Name", "Title", "Role") and pos != "n")


def target_fit(kind: Kind, label: str, source: str, target: str) -> float:
    pos = part_of_speech(target)
    if label in _TIMES_ONLY:
        return 2 if target == TIME else -2.5
    if label in _TIMES_TOO:
        return 1 if pos == "n" else -1.5
    if kind is Kind.OPERATOR and source == target:
        return 2
    if (target == TIME) != (kind is Kind.OPERATOR and source == TIME):
        return -3
    if label == "Quantity":
        return 2 if target == _QUANTITY else -2
    if label in _TO_QUALITIES:
        return 1.5 if pos in "ar" else -1
    if label in _FROM_QUALITIES and pos == "n":
        return 1.5
    if pos == "n":
        return -0.5 if target == _QUANTITY else 1
    return 0 if pos == "v" and label in _TO_EVENTS_TOO else -1.5
