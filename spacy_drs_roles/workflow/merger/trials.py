"""A parser's output before and after merging."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ...drs import Drs, Release, infer_release, load, pair_drss
from ...errors import InputError
from ...files import read_texts
from ...merge import Merger
from ...scoring import DocumentScore, Score, score_drs, score_pairs
from ...srl.frames import Labelling
from .outputs import ParserOutput


class Outcome(NamedTuple):
    scores: list[Score]  # one for each run
    changed_roles: float  # in the mean run

    @property
    def f1(self) -> float:
        return fmean(score.f1 for score in self.scores)


@dataclass(frozen=True, slots=True)
class Trial:
    """The runs of one parser, each in the order of the gold DRSs and their texts."""

    parser: str
    release: Release
    gold: list[Drs]
    texts: list[str]
    runs: list[list[Drs]]
    baseline: Outcome

    @classmethod
    def of(
        cls, parser: str, release: Release, gold: list[Drs], texts: list[str], runs: list[list[Drs]]
    ) -> "Trial":
        scores = [score_pairs(list(zip(run, gold, strict=True)), release) for run in runs]
        return cls(parser, release, gold, texts, runs, Outcome(scores, 0))

    @classmethod
    def read(cls, output: ParserOutput) -> "Trial":
        gold = list(load(output.gold))
        if output.ids:
            ids = (name.strip() for name in read_texts(output.ids))
            gold = [drs._replace(id=name) for drs, name in zip(gold, ids, strict=True)]
        runs = [_in_order_of(gold, output, path) for path in output.runs]
        texts = list(read_texts(output.texts)) if output.texts else [one.text or "" for one in gold]
        return cls.of(output.parser, output.release, gold, texts, runs)

    def subset(self, name: str, keep: Sequence[bool]) -> "Trial":
        gold, texts = list(compress(self.gold, keep)), list(compress(self.texts, keep))
        runs = [list(compress(run, keep)) for run in self.runs]
        return self.of(name, self.release, gold, texts, runs)

    def merge(self, labellings: Mapping[str, Labelling], **settings: Any) -> Outcome:
        """Merge each run as `drs-roles merge` would, with the labelling of each text."""
        scores, changed = [], 0
        # Runs agree on many documents.
        known: dict[tuple[int, str, Release | None], tuple[DocumentScore, int]] = {}
        for run, baseline in zip(self.runs, self.baseline.scores, strict=True):
            merger = Merger(release=infer_release(run), **settings)
            documents = []
            for index, (drs, document) in enumerate(zip(run, baseline.documents, strict=True)):
                key = index, drs.source, merger.release
                if key not in known:
                    merged, edits, _ = merger.merge(drs, labellings[self.texts[index]])
                    known[key] = (
                        score_drs(merged, self.gold[index], self.release) if edits else document,
                        sum(max(len(edit.before), len(edit.after)) for edit in edits),
                    )
                documents.append(known[key][0])
                changed += known[key][1]
            scores.append(Score(baseline.notation, documents))
        return Outcome(scores, changed / len(self.runs))


def _in_order_of(gold: list[Drs], output: ParserOutput, path: Path) -> list[Drs]:
    """A run with ids may have more documents than the gold."""
    pairing = pair_drss(load(path, None if output.ids else len(gold)), gold)
    if pairing.only_gold:
        raise InputError(f"there is no DRS for {pairing.only_gold[0].id}", path)
    partners = {id(theirs): ours for ours, theirs in pairing.pairs}
    return [partners[id(drs)] for drs in gold]
