"""The roles, operators and relations of each release of the PMB."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cache

from .model import Drs, Kind, Notation, is_constant


class Release(StrEnum):
    """The values sort by age."""

    V2_2 = "2.2.0"
    V3 = "3.0.0"
    V4 = "4.0.0"
    V5 = "5.1.0"


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


OPERATORS = _names("EQU NEQ APX LES LEQ TPR TAB TIN SZP SZN SXP SXN STI STO SY1 SY2 SXY")
SBN_OPERATORS = OPERATORS | _names("TSU MOR BOT TOP ESU EPR ANA TCT")

_ROLES_2 = _names("""
    Affector Agent Asset Attribute Beneficiary Cause Causer ClockTime Co-Agent Co-Patient Co-Theme
    Colour Content ContentOf Context Creator DayOfMonth DayOfWeek Decade Destination Duration Equal
    Experiencer Extent Finish Frequency Goal Instrument Location MadeOf Manner Material Measure
    MonthOfYear Name Of Order Owner Part PartOf Participant Path Patient Pivot Precondition Product
    Quantity Recipient Result Role Source Start Stimulus Theme Time Title Topic Unit User Value
    YearOfCentury
""")
_ROLES_3 = _ROLES_2 | _names(
    "AttributeOf Bearer ColourOf Consumer Degree Instance Operand Player Sub SubOf"
)
_ROLES_4 = _ROLES_3 | {role + "Of" for role in _ROLES_3} | {"Proposition"}
SBN_ROLES = _ROLES_3 | _names("Affectee FeatureOf InstanceOf Proposition QuantityOf")

_COMMON_RELATIONS = _names(
    "COMMENTARY CONTINUATION CONTRAST ELABORATION EXPLANATION PRECONDITION RESULT"
)
_RELATIONS_2 = _COMMON_RELATIONS | _names("BACKGROUND INSTANCE NARRATION PARALLEL TOPIC")
_LOGICAL_RELATIONS = _names(
    "ALTERNATION ATTRIBUTION CONDITION CONSEQUENCE NECESSITY NEGATION POSSIBILITY"
)
_RELATIONS_3 = _RELATIONS_2 | _LOGICAL_RELATIONS | {"PRESUPPOSITION"}
SBN_RELATIONS = _COMMON_RELATIONS | _LOGICAL_RELATIONS | {"CONJUNCTION", "SOURCE"}

# The operators whose box holds other boxes. The relations of 3.0.0 only link boxes.
NESTING = {
    **dict.fromkeys(("NOT", "POS", "NEC"), "bb"),
    **dict.fromkeys(("IMP", "DIS", "DUP"), "bbb"),
    "PRP": "bxb",
}

SENSE = re.compile(r'"[avnr]\.\d\d"')


def roles(notation: Notation, release: Release | None = None) -> frozenset[str]:
    """The roles as they may be written, inverses too. Without a release, those of any release."""
    if notation is Notation.SBN:
        return SBN_ROLES
    return {Release.V2_2: _ROLES_2, Release.V3: _ROLES_3}.get(release or Release.V4, _ROLES_4)


@cache
def clause_types(release: Release) -> dict[str, str]:
    """The fields of each clause but its name: box, referent (x), constant, or either (t)."""
    types = dict.fromkeys(OPERATORS | roles(Notation.CLAUSES, release), "btt")
    types |= NESTING | {"REF": "bx"}
    if release is Release.V2_2:
        return types | dict.fromkeys(_RELATIONS_2, "bbb") | {"DRS": "bb"}
    types |= dict.fromkeys(_RELATIONS_3, "bb") | {"Name": "btc"}
    if release is not Release.V3:
        types |= {"SOURCE": "bb", "Proposition": "bxb", "NameOf": "btc"}
    return types


def infer_release(drss: Iterable[Drs]) -> Release | None:
    """The release whose conventions most of these DRSs show, or None if none shows one."""
    votes: Counter[Release] = Counter()
    for drs in drss:
        votes.update(_sbn_releases(drs) if drs.notation is Notation.SBN else _clause_releases(drs))
    ranking = votes.most_common(2)
    if not ranking or (len(ranking) == 2 and ranking[0][1] == ranking[1][1]):
        return None
    return ranking[0][0]


def _sbn_releases(drs: Drs) -> set[Release]:
    """The releases that a DRS fits, if it shows any sign of one."""
    return {
        Release.V5 if "<" in drs.source[slice(*clause.span)] else Release.V4
        for clause in drs.clauses
        if clause.kind is Kind.RELATION
    }


def _clause_releases(drs: Drs) -> set[Release]:
    """The releases that a DRS fits, if it shows any sign of one."""
    every = {Release.V2_2, Release.V3, Release.V4}
    fitting = set(every)
    states = {c.args[-1] for c in drs.clauses if c.kind is Kind.CONCEPT and c.args[0][1] == "a"}
    for kind, _, name, args, *_ in drs.clauses:
        if kind is Kind.RELATION:
            if name in NESTING or name == "DRS" or len(args) == 2:
                fitting &= {Release.V2_2}
            else:
                fitting -= {Release.V2_2}
        elif kind is Kind.ROLE and len(args) == 2:
            if name in _ROLES_4 and name not in _ROLES_3 or name == "AttributeOf":
                fitting &= {Release.V4}
            elif name == "Attribute" and args[1] in states:
                fitting -= {Release.V2_2}
            elif args[1] in ('"speaker"', '"hearer"') and not is_constant(args[0]):
                fitting -= {Release.V4}
    return fitting if fitting != every else set()
