"""The `drs_merger` component."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..drs import Drs, parse
from ..errors import DrsRolesError
from ..merge import Calibration, Merger
from ..srl.frames import Labelling
from .docs import has_roles, to_labelling
from .storage import EDITS, store

CALIBRATION_FILE = "calibration.json"


class DrsMerger(Pipe):
    """Corrects `doc._.drs` with the Doc's frames, and sets `doc._.drs_merged` and `drs_edits`.

    A saved pipeline holds its calibration, so it needs neither the file nor today's default.
    """

    def __init__(self, name: str, calibration: str | None, **settings: Any) -> None:
        self.name = name
        self._settings = settings
        self._merger = Merger(**settings)
        # Read on first use, since loading a saved pipeline passes a path that may be gone.
        self._unread_calibration = calibration

    @property
    def merger(self) -> Merger:
        if self._unread_calibration is not None:
            self._use(Calibration.load(self._unread_calibration))
        return self._merger

    def _use(self, calibration: Calibration) -> DrsMerger:
        self._merger = Merger(calibration=calibration, **self._settings)
        self._unread_calibration = None
        return self

    def __call__(self, doc: Doc) -> Doc:
        if doc._.drs is not None:
            merged = self.merger.merge(_parse(doc._.drs), self._labelling(doc))
            doc._.drs_merged = merged.drs.source
            store(doc, EDITS, edits=[edit.to_dict() for edit in merged.edits])
        return doc

    def _labelling(self, doc: Doc) -> Labelling:
        labelling = to_labelling(doc)
        if not (labelling.frames or has_roles(doc)):
            raise DrsRolesError(
                f"{self.name} has no roles to read: add the labeller before it, with "
                f'nlp.add_pipe("drs_srl", before="{self.name}") and after anything that '
                "retokenises, or set doc._.frames"
            )
        return labelling

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return json.dumps(self.merger.calibration.to_dict()).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> DrsMerger:
        return self._use(Calibration.from_dict(json.loads(data)))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.merger.calibration.save(Path(path) / CALIBRATION_FILE)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> DrsMerger:
        return self._use(Calibration.load(Path(path) / CALIBRATION_FILE))


def _parse(source: object) -> Drs:
    if not isinstance(source, str):
        raise DrsRolesError(f"doc._.drs must be one DRS as text, not {type(source).__name__}")
    return parse(source)
