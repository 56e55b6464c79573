"""The report: one HTML page that needs no other file, and its tables as files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ... import __version__
from ...drs import Drs, Kind, Release, problems
from ...files import StrPath, open_output
from ...scoring.facts import Fact, Group
from ..boxes import draw_boxes
from ..pictures import Picture, template
from ..tables import TableFormat, percent
from .analysis import Document
from .summaries import Section, f1_scores, listings, measure_gain, summaries, written

EXPORTS = {
    "Markdown": (TableFormat.MARKDOWN, ".md"),
    "CSV": (TableFormat.CSV, ".csv"),
    "LaTeX": (TableFormat.LATEX, ".tex"),
}


class _Card(NamedTuple):
    """What the page shows of one document."""

    document: Document
    roles: list[str]  # those that an edit or a mistake involves
    sources: list[str]
    labels: list[tuple[str, bool]]  # the labeller's roles, and whether each is wrong
    faults: list[str]
    picture: Picture
    gold_picture: Picture | None

    def filter_values(self) -> dict[str, object]:
        """What the page's filters look at, by their names."""
        document = self.document
        return {
            "status": [document.status],
            "roles": self.roles,
            "kinds": sorted({edit.kind for edit in document.merged.edits}),
            "sources": self.sources,
            "text": f"{document.name} {document.labelling.text}",
        }


class Report:
    def __init__(
        self,
        documents: Sequence[Document],
        settings: Mapping[str, object],
        release: Release | None,
        seed: int,
    ) -> None:
        self.documents = documents
        self.settings = {**settings, "PMB release": release}
        self.release = release
        verdicts = [document.verdict for document in documents if document.verdict]
        self.gain = measure_gain(verdicts, seed) if verdicts else None
        self.summaries = list(summaries(documents, self.gain))
        self.listings = list(listings(documents))

    def save_page(self, path: StrPath | None) -> None:
        pieces = template("report.html").generate(
            report=self,
            statuses=Counter(document.status for document in self.documents),
            edits=sum(len(document.merged.edits) for document in self.documents),
            cards=(_card(document, self.release) for document in self.documents),
            downloads=_downloads,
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
                    file.write(section.table.render(format))


def _downloads(section: Section) -> Iterator[tuple[str, str, str]]:
    for label, (format, suffix) in EXPORTS.items():
        content = quote(section.table.render(format), safe=" ,()|/:")
        yield label, section.name + suffix, f"data:text/plain;charset=utf-8,{content}"


def _card(document: Document, release: Release | None) -> _Card:
    _, parsed, labelling, merged, verdict = document
    roles = {link.name for edit in merged.edits for link in edit.before + edit.after}
    faults = [problem.cause for problem in problems(parsed, release)] if merged.ill_formed else []
    if verdict is None:
        words = labelling.tokens
        found = [(one.label, verb, one.head) for verb, ones in labelling.frames for one in ones]
        labels = [(f"{role}({words[verb]}, {words[head]})", False) for role, verb, head in found]
        roles.update(role for role, _, _ in found)
        return _Card(
            document, sorted(roles), [], labels, faults, draw_boxes(merged.drs, parsed), None
        )
    score = verdict.after
    wrong = _unmatched_roles(score.predicted_facts, {ours for ours, _ in score.matches})
    missed = _unmatched_roles(score.gold_facts, {theirs for _, theirs in score.matches})
    if score.fault or score.gold_fault:
        wrong = missed = set()
    if score.gold_fault:
        faults.append(f"gold: {score.gold_fault.cause}")
    roles |= _names(merged.drs, wrong) | _names(verdict.gold, missed)
    mistakes = [one for one in verdict.judgements if one.predicted != one.gold]
    roles.update(role for one in mistakes for role in (one.predicted, one.gold) if role)
    return _Card(
        document,
        sorted(roles),
        sorted({source.value[0] for one in mistakes for source in one.sources}),
        [(str(one), one.predicted != one.gold) for one in verdict.judgements],
        faults,
        draw_boxes(merged.drs, parsed, wrong),
        draw_boxes(verdict.gold, None, missed) if score.counts.f1 < 1 else None,
    )


def _unmatched_roles(facts: list[Fact], matched: set[int]) -> set[int]:
    return {
        fact.clause
        for index, fact in enumerate(facts)
        if index not in matched and fact.group is Group.ROLES and fact.clause is not None
    }


def _names(drs: Drs, indices: set[int]) -> set[str]:
    return {drs.clauses[index].name for index in indices if drs.clauses[index].kind is Kind.ROLE}
