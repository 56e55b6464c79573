"""Correcting a DRS with the roles and senses that a labeller finds in its text."""

from .calibration import Calibration
from .edits import EDIT_KINDS, ROLE_KINDS, STAGES, Edit, Merged
from .merger import Merger
from .settings import Matching, Policy
from .steps import replay

__all__ = [
    "EDIT_KINDS",
    "ROLE_KINDS",
    "STAGES",
    "Calibration",
    "Edit",
    "Matching",
    "Merged",
    "Merger",
    "Policy",
    "replay",
]
