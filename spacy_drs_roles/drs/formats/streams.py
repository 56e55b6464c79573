"""Reading and writing files of DRSs, in either notation and any layout."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ...errors import InputError
from ...files import STANDARD_STREAM, StrPath, files_in, open_output, read_lines, read_raw_lines
from ..model import Drs, Layout, Notation
from .comments import DOCUMENT_ID, HEADER_MARK
from .layout import Format, detect, layout_of_line, read_record, split_lines, visible
from .records import Content, Spacing, fit_spacing, split_blocks, split_records, usual_spacing

SUFFIXES = {Notation.SBN: ".drs.sbn", Notation.CLAUSES: ".drs.clf"}

_LINES_TO_DETECT = 200
_MAX_BYTES_TO_HOLD = 2_000_000
_MAX_LINES_TO_DETECT = 20_000
_ID = re.compile(DOCUMENT_ID)

Memo = dict[tuple[int, str], Drs]  # by first line and source


def load(
    path: StrPath,
    expected: int | None = None,
    notation: Notation | None = None,
    memo: Memo | None = None,
    lang: str | None = None,
) -> Iterator[Drs]:
    """Stream the DRSs of a file, of a release's folder, or of standard input (`-`).

    `expected` is the number of DRSs that there should be. It settles whether spare blank lines
    are empty DRSs; checking the count is left to the caller. `notation` chooses between the two
    files that a release has for each document. The default is SBN. Files that are loaded
    with one `memo` share the reading of each DRS that they have alike, on the same line. `lang`
    chooses among a folder's languages. The default is English, or else the only one.
    """
    name = str(path)
    if name != STANDARD_STREAM and Path(path).is_dir():
        return _load_folder(Path(path), notation, lang)

    def lines() -> Iterator[str]:
        return (line for _, line in read_raw_lines(path))

    if expected is not None and not _is_large_file(path):
        return _read(list(lines()).__iter__, name, expected, memo)
    return _read(lines, name, expected, memo)


def _is_large_file(path: StrPath) -> bool:
    """Whether to read it twice instead of holding it. A pipe can be read only once."""
    is_file = str(path) != STANDARD_STREAM and Path(path).is_file()
    return is_file and Path(path).stat().st_size > _MAX_BYTES_TO_HOLD


def loads(text: str, expected: int | None = None) -> Iterator[Drs]:
    """Read the DRSs of a string, as `load` reads those of a file."""
    return _read(lambda: io.StringIO(text, newline=""), None, expected)


def parse(text: str) -> Drs:
    """Read one DRS. Text that is in neither notation gives an ill-formed DRS."""
    return _read_one(split_lines(text), None)


def dumps(drss: Iterable[Drs]) -> str:
    """The text that `dump` writes."""
    return "".join(_sources(drss))


def dump(drss: Iterable[Drs], path: StrPath | None = None) -> None:
    """Write DRSs as they were read, atomically. `None` and `-` are standard output.

    If `path` is a folder, the DRSs of a release go into it in the release's layout.
    """
    if path is not None and str(path) != STANDARD_STREAM and Path(path).is_dir():
        for drs in drss:
            with open_output(_place_in_folder(drs, Path(path))) as file:
                file.write(drs.source)
        return
    with open_output(path) as file:
        file.writelines(_sources(drss))


def _place_in_folder(drs: Drs, folder: Path) -> Path:
    origin = Path(drs.path or "").absolute()
    if not (drs.id and origin.parent.as_posix().endswith(drs.id) and drs.line == 1):
        raise InputError("this is a folder, but the DRSs are not from a release's folder", folder)
    return folder / drs.id / origin.name


def _sources(drss: Iterable[Drs]) -> Iterator[str]:
    previous = None
    for drs in drss:
        if previous is not None and (drs.line == 1 or drs.path != previous.path):
            yield _separator(previous)
        if drs.id and drs.line == 1 and drs.id not in drs.source:
            # Only its folder gave the id.
            yield f"{HEADER_MARK} {drs.id}\n"
        yield drs.source
        previous = drs


def _separator(drs: Drs) -> str:
    """What a DRS that ended its own file lacks, when another follows it."""
    lines = split_lines(drs.source) or [""]
    ending = "\r\n" if lines[0].endswith("\r\n") else "\n"
    needs_blank = not drs.layout.is_line_by_line and visible(lines[-1])
    return ending * (bool(needs_blank) + (not lines[-1].endswith(("\n", "\r"))))


def _read(
    open_lines: Callable[[], Iterable[str]],
    path: str | None,
    expected: int | None,
    memo: Memo | None = None,
) -> Iterator[Drs]:
    lines = iter(open_lines())
    first_lines = list(islice(lines, _LINES_TO_DETECT))
    form = detect(first_lines, path)
    if form is None:
        first_lines += islice(lines, _MAX_LINES_TO_DETECT)
        form = detect(first_lines, path) or _format_without_drss(first_lines, path)
    spacing = usual_spacing(form.layout, first_lines[form.header :])
    if expected is not None:
        form, spacing = _fit(open_lines, first_lines, form, expected, path) or (form, spacing)
    line = 1
    is_counting = True
    records = split_records(split_blocks(chain(first_lines, lines), form, path), spacing)
    for position, record in enumerate(records):
        if memo is None:
            drs = read_record(record, form, path, line)
        elif (twin := memo.get(key := (line, "".join(record)))) and twin.layout is form.layout:
            drs = twin._replace(path=path)
        else:
            drs = memo[key] = read_record(record, form, path, line)
        # Boxer numbers new texts from p99/d0000 on. Those are not the PMB's documents.
        is_counting = is_counting and drs.id == f"p99/d{position:04}"
        yield drs._replace(id=None) if is_counting else drs
        line += len(record)


def _fit(
    open_lines: Callable[[], Iterable[str]],
    first_lines: list[str],
    form: Format,
    expected: int,
    path: str | None,
) -> tuple[Format, Spacing] | None:
    """The reading that gives `expected` DRSs."""
    forms = [form, form._replace(has_captions=False)]
    if form.layout is Layout.MULTI_LINE and not any("%" in line for line in first_lines):
        forms.append(Format(Layout.ONE_LINE))  # a poor parser's lines hold one concept each
    for one in forms:
        usual = usual_spacing(one.layout, first_lines[one.header :])
        if spacing := fit_spacing(split_blocks(open_lines(), one, path), usual, expected):
            return one, spacing
    return None


def _format_without_drss(lines: list[str], path: str | None) -> Format:
    for number, line in enumerate(map(visible, lines), 1):
        if line and not line.startswith("%"):
            raise InputError(
                "this is neither clause notation ('b1 REF x1') nor SBN ('jump.v.01 Theme -1')",
                path,
                number,
            )
    return Format(Layout.CLAUSES)


def _read_one(lines: list[str], path: str | None, fallback: Layout = Layout.MULTI_LINE) -> Drs:
    form = detect(lines[:_MAX_LINES_TO_DETECT], path) or Format(fallback)
    blocks = [block for block in split_blocks(lines, form, path) if block.content is Content.DRS]
    if len(blocks) > 1:
        is_plain = form.layout is Layout.ONE_LINE and form.layout not in map(layout_of_line, lines)
        if not is_plain or any(block.blanks for block in blocks[:-1]):
            raise InputError(f"expected one DRS, but found {len(blocks)}", path)
        form = Format(Layout.MULTI_LINE)
    return read_record(lines, form, path, 1)


def _load_folder(folder: Path, notation: Notation | None, lang: str | None) -> Iterator[Drs]:
    found = [file for file in files_in(folder) if ".drs." in file.name]
    for wanted in sorted(SUFFIXES, key=lambda each: each is not notation):
        suffix = SUFFIXES[wanted]
        if files := [file for file in found if file.name.endswith(suffix)]:
            break
    else:
        raise InputError("this folder has no files such as p00/d0004/en.drs.sbn", folder)
    languages = sorted({file.name.removesuffix(suffix) for file in files})
    language = lang or ("en" if "en" in languages else languages[0])
    if language not in languages:
        raise InputError(
            f"this folder has no {language}{suffix}, only {', '.join(languages)}", folder
        )
    if not lang and language != "en" and len(languages) > 1:
        raise InputError(f"this folder has several languages: {', '.join(languages)}", folder)
    fallback = Layout.CLAUSES if wanted is Notation.CLAUSES else Layout.MULTI_LINE
    for file in files:
        if file.name == language + suffix:
            drs = _read_one([line for _, line in read_raw_lines(file)], str(file), fallback)
            if ids := _ID.findall(file.absolute().as_posix()):
                drs = drs._replace(id=ids[-1])
            if (raw := file.with_name(f"{language}.raw")).is_file():
                drs = drs._replace(text="\n".join(line for _, line in read_lines(raw)).rstrip())
            yield drs
