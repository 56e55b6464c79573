"""The constants that describe a referent, and those that fill a role."""

from ...drs import Clause, Kind, is_constant
from ...drs.graph import PARTICIPANTS, is_link

DATE_TAGS = {
    "DayOfMonth": "DOM",
    "MonthOfYear": "MOY",
    "DayOfWeek": "DOW",
    "YearOfCentury": "YOC",
    "Decade": "DEC",
    "ClockTime": "CLO",
}
# With a constant, these describe a referent and have no filler.
DESCRIPTIONS = {"Name", "Quantity", "Unit", "Value", "Order", *DATE_TAGS}


def has_literal_filler(clause: Clause) -> bool:
    """Whether a number or a name fills the role, as in `Co-Theme e "8"`."""
    return (
        clause.kind is Kind.ROLE
        and is_link(clause)
        and clause.name not in DESCRIPTIONS
        and is_constant(clause.args[1])
        and clause.args[1] not in (*PARTICIPANTS, '"now"', '"?"')
    )
