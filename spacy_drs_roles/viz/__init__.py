"""Pictures and reports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .boxes import draw_drs
    from .displacy_frames import draw_frames
    from .pictures import Picture

__all__ = ["Picture", "draw_drs", "draw_frames"]

# Imported on demand: `score` uses this package's tables, and must start without spaCy.
_MODULES = {"Picture": "pictures", "draw_drs": "boxes", "draw_frames": "displacy_frames"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
