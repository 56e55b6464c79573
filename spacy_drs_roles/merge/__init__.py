"""Correcting the roles of a DRS with those of a labeller."""

from .calibration import Calibration
from .edits import EDIT_KINDS, Edit, Merged
from .merger import Merger
from .settings import Matching, Policy

__all__ = ["EDIT_KINDS", "Calibration", "Edit", "Matching", "Merged", "Merger", "Policy"]
