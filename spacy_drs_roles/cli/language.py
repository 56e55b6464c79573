"""Which language a command works in: as told, or by the pipeline, the file's name or the texts."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..batching import batches
from ..errors import InputError
from ..files import StrPath
from ..lang import DEFAULT_CODE, UNKNOWN_CODE, name_of_language, supported_codes
from ..lang.detection import SAMPLE_SIZE, detect_language
from ..pipeline.bundled import BUNDLED_WEIGHTS

LangOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="CODE",
        parser=str.lower,
        help=f"The language: {', '.join(BUNDLED_WEIGHTS)}. Default: the texts' language.",
    ),
]

_RELEASE_FILE = re.compile(r"([a-z]{2})\.(raw|parse\.tags|drs\.\w+)")
_SAMPLE_CHARACTERS = 1_000_000


def sample_of(texts: Iterable[str]) -> tuple[list[str], Iterator[str]]:
    """The first texts of a stream, and the whole stream."""
    rest = iter(texts)
    sample = next(batches(rest, SAMPLE_SIZE, _SAMPLE_CHARACTERS), [])
    return sample, chain(sample, rest)


def choose_language(
    told: str | None,
    source: StrPath,
    texts: Iterable[str],
    *,
    file: StrPath | None = None,
    model: str | None = None,
    labels: bool = True,
) -> str:
    """Say and return the code. One that lacks the weights or data that we need is refused.

    `file` is the first file read, if `source` is a folder. `labels` says whether a labeller runs.
    """
    if told:
        code, reason = told, None
    elif named := _RELEASE_FILE.fullmatch(Path(file or source).name):
        code, reason = named[1], "from the file's name"
    elif any(map(str.strip, sample := sample_of(texts)[0])):
        code, reason = detect_language(sample), "from the texts"
    else:
        code, reason = DEFAULT_CODE, "by default"
    if model:
        from ..pipeline.loading import language_of

        own = language_of(model)
        if not told and own not in (code, "xx"):
            # Only a language that we know well is evidence against a user's own pipeline.
            if own in supported_codes() and code not in (DEFAULT_CODE, UNKNOWN_CODE):
                raise _refusal(code, reason, f"{model} is for {name_of_language(own)}", source)
            code, reason = own, "the pipeline's"
    elif code not in (known := BUNDLED_WEIGHTS if labels else supported_codes()):
        names = ", ".join(f"{name_of_language(one)} ({one})" for one in known)
        has = "the bundled weights are" if labels else "the bundled data is"
        raise _refusal(code, reason, f"{has} only for {names}", source)
    if reason:
        typer.echo(f"Language: {name_of_language(code)} ({reason}).", err=True)
    return code


def _refusal(code: str, reason: str | None, lack: str, source: StrPath) -> InputError:
    name = name_of_language(code)
    if reason is None:
        return InputError(f"--lang asks for {name}, but {lack}")
    cause = f"this is in {name} ({reason}), but {lack}. If it is not, name its language with --lang"
    return InputError(cause, source)
