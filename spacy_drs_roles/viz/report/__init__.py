"""The report: one HTML page that needs no other file, and its tables as files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from ... import __version__
from ...drs import Release
from ...files import StrPath, open_output
from ..pictures import template
from ..tables import TableFormat, percent
from .analysis import ReportEntry, Verdict
from .cards import card
from .labeller_tables import Confusions, error_sources
from .lost_points import LostPoints
from .naming import written
from .sections import Section, address
from .summaries import (
    edit_facets,
    edits_by_kind,
    edits_by_role,
    f1_scores,
    listings,
    measure_gain,
    role_scores,
    score_sections,
    stage_gains,
)

EXPORTS = {
    "Markdown": (TableFormat.MARKDOWN, ".md"),
    "CSV": (TableFormat.CSV, ".csv"),
    "LaTeX": (TableFormat.LATEX, ".tex"),
}


class Report:
    def __init__(
        self,
        entries: Sequence[ReportEntry],
        settings: Mapping[str, object],
        release: Release | None,
        strict: bool,
        seed: int,
    ) -> None:
        self.entries = entries
        self.release = release
        verdicts = [entry.verdict for entry in entries if entry.verdict]
        self.gain = measure_gain(verdicts, strict, seed) if verdicts else None
        scoring = self.gain and self.gain.before.mode.description
        self.settings = {**settings, "PMB release": release, "scoring": scoring}
        self.lost = LostPoints(entries, self.gain) if self.gain else None
        self.confusions = Confusions([one for verdict in verdicts for one in verdict.judgements])
        self.summaries = list(self._summaries(verdicts, seed))
        self.listings = list(listings(entries, bool(self.gain)))

    def save_page(self, path: StrPath | None) -> None:
        pieces = template("report.html").generate(
            report=self,
            title=Path(str(self.settings["DRSs"])).name,
            statuses=Counter(status for entry in self.entries for status in entry.statuses),
            edits=sum(len(entry.merged.edits) for entry in self.entries),
            cards=(card(entry, self.confusions, self.lost, self.release) for entry in self.entries),
            address=address,
            downloads=self._downloads,
            f1_scores=f1_scores,
            percent=percent,
            written=written,
            version=__version__,
        )
        with open_output(path) as file:
            file.writelines(pieces)

    def save_tables(self, folder: StrPath) -> None:
        """Write each table as Markdown, CSV and LaTeX."""
        for section in (*self.summaries, *self.listings):
            for format, suffix in EXPORTS.values():
                with open_output(Path(folder, section.name + suffix)) as file:
                    file.write(self._rendered(section, format))

    def _summaries(self, verdicts: Sequence[Verdict], seed: int) -> Iterator[Section]:
        if self.gain:
            yield from score_sections(self.gain)
            if verdicts[0].stages:
                yield stage_gains(verdicts, self.gain, seed)
        edits = [edit_facets(*pair) for entry in self.entries for pair in entry.judged_edits()]
        yield edits_by_kind(edits, bool(self.gain))
        if self.lost:
            yield self.lost.section()
        if judgements := self.confusions.judgements:
            yield self.confusions.matrix()
            yield error_sources(judgements)
        yield edits_by_role(edits, bool(self.gain))
        if self.gain:
            yield role_scores(self.gain)

    def _downloads(self, section: Section) -> Iterator[tuple[str, str, str]]:
        for label, (format, suffix) in EXPORTS.items():
            content = quote(self._rendered(section, format), safe=" ,()|/:")
            yield label, section.name + suffix, f"data:text/plain;charset=utf-8,{content}"

    def _rendered(self, section: Section, format: TableFormat) -> str:
        """Away from the page, a table still says how it was scored."""
        note = f"Scoring: {self.settings['scoring']}." if self.gain else ""
        return section.table._replace(note=note).render(format)
