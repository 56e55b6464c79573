"""The inputs of the commands that merge: DRSs, their texts, and a labeller or its output."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..drs import Drs, Release
from ..errors import InputError
from ..files import StrPath, check_one_standard_input
from ..lang import code_for_merging
from ..srl import formats
from ..srl.frames import Labelling
from ..srl.seen_texts import SeenTexts
from .language import choose_language
from .messages import first_ids

if TYPE_CHECKING:
    from ..merge.inputs.text_pairing import Documents


class SrlKey(StrEnum):
    PREDICTED = "predicted_srl"
    GOLD = "srl"


DrssArgument = Annotated[
    Path, typer.Argument(help="A parser's output, as clauses or SBN; - for standard input.")
]
TextOption = Annotated[
    Path | None,
    typer.Option(
        "--text",
        help="The texts, one document a line, or DRSs that carry them. "
        "Not needed if the parser's output carries them.",
    ),
]
SrlOption = Annotated[
    Path | None,
    typer.Option("--srl", help="Take the roles from this file, in our schema or the paper's."),
]
SrlKeyOption = Annotated[
    SrlKey | None,
    typer.Option(help="In the paper's schema: its predictions (the default), or its gold."),
]
ReleaseOption = Annotated[
    Release | None,
    typer.Option(help="The PMB release that the DRSs follow. Default: inferred from the file."),
]


@dataclass
class Inputs:
    documents: Documents
    release: Release | None
    model: str | None
    srl: StrPath | None  # a copy, if it was a pipe
    srl_name: str
    srl_key: str | None
    n_process: int
    gpu_id: int
    seen: int | None = None  # the texts so far that the bundled labeller was trained on

    @property
    def count(self) -> int:
        return self.documents.count

    @property
    def lang(self) -> str:
        return self.documents.lang

    def pairs(self) -> Iterator[tuple[Drs, Labelling]]:
        """Each DRS with the labelling of its text, in the file's order."""
        if self.srl:
            return self.documents.with_roles(formats.load(self.srl, self.srl_key), self.srl_name)
        from ..pipeline.loading import label_texts

        documents, ahead = tee(self.documents)
        texts: Iterable[str] = (text or "" for _, text in ahead)
        if self.model is None and (trained_on := SeenTexts.bundled(self.lang)):
            texts = self._counting(texts, trained_on)
        labellings = label_texts(texts, self.model, self.n_process, self.gpu_id, lang=self.lang)
        return zip((drs for drs, _ in documents), labellings, strict=True)

    def _counting(self, texts: Iterable[str], trained_on: SeenTexts) -> Iterator[str]:
        self.seen = 0
        for text in texts:
            self.seen += text in trained_on
            yield text


@contextmanager
def open_inputs(
    drss: Path,
    text: Path | None = None,
    model: str | None = None,
    srl: Path | None = None,
    srl_key: str | None = None,
    release: Release | None = None,
    n_process: int = 1,
    gpu_id: int = -1,
    lang: str | None = None,
) -> Iterator[Inputs]:
    """Check the DRSs and the texts before anything is labelled or written."""
    from ..merge.inputs.text_pairing import open_documents, rereadable

    if model and srl:
        raise InputError("give a model (-m) or a file of roles (--srl), not both")
    check_one_standard_input(drss, text, srl)

    def choose(source: str, texts: Iterable[str], file: StrPath | None) -> str:
        if roles:
            texts = chain(texts, (labelling.text for labelling in formats.load(roles, srl_key)))
        code = choose_language(lang, source, texts, file=file, model=model, labels=not srl)
        return code_for_merging(code)

    with (
        rereadable(srl) if srl else nullcontext() as roles,
        open_documents(drss, text, choose, lang) as documents,
    ):
        if srl is None:
            documents.require_texts()
        release = release or documents.release
        inputs = Inputs(documents, release, model, roles, str(srl), srl_key, n_process, gpu_id)
        yield inputs
    if inputs.seen is not None:
        caution = " Gains on those may be too high." * bool(inputs.seen)
        share = f"{inputs.seen:,} of {inputs.count:,}"
        typer.echo(f"Texts that the labeller saw in training: {share}.{caution}", err=True)
    if ids := list(documents.unpaired):
        shown = first_ids(ids)
        typer.echo(
            f"DRSs with no text or roles of their own, left unchanged ({len(ids)}): {shown}",
            err=True,
        )
