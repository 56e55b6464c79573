"""The weights that come with the package."""

from pathlib import Path

BUNDLED_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"  # marks the default model config

_FOLDER = Path(__file__).parents[1] / "data" / "labeller"
BUNDLED_WEIGHTS = {"en": _FOLDER / "model"} | dict.fromkeys(
    ("de", "nl", "it"), _FOLDER / "multilingual"
)
