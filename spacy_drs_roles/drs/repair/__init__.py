"""Making an ill-formed DRS well-formed, with the least change."""

from ..model import Drs, Notation
from ..signature import Release
from ..validation import problems
from .advice import Advisor
from .clause_repair import repair_clauses
from .fixes import Fix, Repaired
from .sbn_repair import repair_sbn

__all__ = ["Advisor", "Fix", "Repaired", "repair"]


def repair(drs: Drs, release: Release | None = None, advisor: Advisor | None = None) -> Repaired:
    """The well-formed DRS, and what was changed.

    A DRS comes back as it is, without fixes, if it is well-formed or a dummy, or if it holds
    nothing to build on. An `advisor` knows the text.
    """
    if drs.is_dummy or not problems(drs, release):
        return Repaired(drs, ())
    mend = repair_sbn if drs.notation is Notation.SBN else repair_clauses
    repaired = mend(drs, release, advisor or Advisor())
    return Repaired(drs, ()) if problems(repaired.drs, release) else repaired
