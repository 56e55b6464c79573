"""A parser's output before and after merging."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ...drs import Drs, Notation, Release, infer_release, load, pair_drss
from ...errors import InputError
from ...files import read_texts
from ...merge import ROLE_KINDS, Merger
from ...scoring import DocumentScore, Score, score_drs
from ...srl.frames import Labelling
from .outputs import ParserOutput

Runs = list[list[Drs]]  # each in the order of the gold DRSs and their texts


class Result(NamedTuple):
    runs: Runs
    scores: list[Score]  # one for each run
    changed_roles: float = 0  # in the mean run

    @property
    def f1(self) -> float:
        return fmean(score.f1 for score in self.scores)


@dataclass
class Trial:
    """The runs of one parser. They agree on many documents, and so do their merged versions."""

    parser: str
    release: Release
    gold: list[Drs]
    texts: list[str]
    runs: Runs
    _scores: dict[tuple[int, str, bool], DocumentScore] = field(default_factory=dict)

    @classmethod
    def read(cls, output: ParserOutput) -> Trial:
        gold = list(load(output.gold))
        if output.ids:
            ids = (name.strip() for name in read_texts(output.ids))
            gold = [drs._replace(id=name) for drs, name in zip(gold, ids, strict=True)]
        runs = [_in_order_of(gold, output, path) for path in output.runs]
        texts = list(read_texts(output.texts)) if output.texts else [one.text or "" for one in gold]
        return cls(output.parser, output.release, gold, texts, runs)

    def where(self, keeps: Callable[[str | None, str], bool]) -> Trial:
        """The documents that are kept, by their ids and texts."""
        keep = [keeps(drs.id, text) for drs, text in zip(self.gold, self.texts, strict=True)]
        gold, texts = list(compress(self.gold, keep)), list(compress(self.texts, keep))
        runs = [list(compress(run, keep)) for run in self.runs]
        return Trial(self.parser, self.release, gold, texts, runs)

    @cached_property
    def baseline(self) -> Result:
        return self.score(self.runs)

    def score(self, runs: Runs, strict: bool = False) -> Result:
        notation = self.gold[0].notation
        strict &= notation is Notation.SBN  # clauses have one way of scoring

        def scored(index: int, drs: Drs) -> DocumentScore:
            if (key := (index, drs.source, strict)) not in self._scores:
                self._scores[key] = score_drs(drs, self.gold[index], self.release, strict=strict)
            return self._scores[key]

        return Result(
            runs, [Score(notation, [scored(*one) for one in enumerate(r)], strict) for r in runs]
        )

    def merge(self, labellings: Mapping[str, Labelling], **settings: Any) -> Result:
        """Merge each run as `drs-roles merge` would, with the labelling of each text."""
        runs = list(self._each(Merger.merge, labellings, settings))
        edits = [e for run in runs for merged in run for e in merged.edits if e.kind in ROLE_KINDS]
        changed = sum(max(len(edit.before), len(edit.after)) for edit in edits) / len(runs)
        result = self.score([[merged.drs for merged in run] for run in runs])
        return result._replace(changed_roles=changed)

    def stages(self, labellings: Mapping[str, Labelling], **settings: Any) -> dict[str, Result]:
        """The result of each stage with those before it."""
        runs = list(self._each(Merger.stages, labellings, settings))
        return {
            name: self.score([[one[name] for one in run] for run in runs]) for name in runs[0][0]
        }

    def _each(
        self,
        method: Callable[[Merger, Drs, Labelling], Any],
        labellings: Mapping[str, Labelling],
        settings: dict[str, Any],
    ) -> Iterator[list[Any]]:
        known = {}
        for run in self.runs:
            merger = Merger(release=infer_release(run), **settings)
            keys = [
                (one.source, text, merger.release)
                for one, text in zip(run, self.texts, strict=True)
            ]
            for key, drs, text in zip(keys, run, self.texts, strict=True):
                if key not in known:
                    known[key] = method(merger, drs, labellings[text])
            yield [known[key] for key in keys]


def _in_order_of(gold: list[Drs], output: ParserOutput, path: Path) -> list[Drs]:
    """A run with ids may have more documents than the gold."""
    pairing = pair_drss(load(path, None if output.ids else len(gold)), gold)
    if pairing.only_gold:
        raise InputError(f"there is no DRS for {pairing.only_gold[0].id}", path)
    partners = {id(theirs): ours for ours, theirs in pairing.pairs}
    return [partners[id(drs)] for drs in gold]
