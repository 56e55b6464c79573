"""What a labeller adds to each parser, how well it labels, and what harm it does."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ...drs import (
    Change,
    Clause,
    Drs,
    Kind,
    Link,
    Release,
    canonical,
    is_constant,
    load,
    try_changes,
)
from ...files import read_texts
from ...merge import Matching, Merger
from ...scoring import compare
from ...scoring.labelling import score_labellings
from ...srl import formats
from ...srl.frames import Labelling
from ...viz.scores import counts_table
from ...viz.tables import Table, percent
from ..corpora.pmb import SplitCorpus
from ..sources import Sources
from .outputs import parser_outputs
from .trials import Trial

SEEDED_SHARE = 0.1
SEEDED_COPIES = 10

# These say nothing about a labeller: tense has no word, and a Proposition points at a box.
_NEVER_SEEDED = ("Time", "Proposition")

LabelTexts = Callable[[list[str]], Iterable[Labelling]]
LabelTokens = Callable[[list[Labelling]], Iterable[Labelling]]


class Evaluation:
    """One labeller on one split. `settings` go to the merger."""

    def __init__(self, sources: Sources, split: str, label: LabelTexts, **settings: Any) -> None:
        self.sources = sources
        self.split = split
        self.label = label
        self.settings = settings
        self.labellings: dict[str, Labelling] = {}

    def labelled(self, texts: Iterable[str]) -> Mapping[str, Labelling]:
        new = [text for text in dict.fromkeys(texts) if text not in self.labellings]
        self.labellings.update(zip(new, self.label(new), strict=True))
        return self.labellings

    def gains(self) -> Table:
        rows = []
        for output in parser_outputs(self.sources, self.split):
            trial = Trial.read(output)
            outcome = trial.merge(self.labelled(trial.texts), **self.settings)
            *points, p_value = compare(outcome.scores, trial.baseline.scores)
            rows.append(
                [
                    trial.parser,
                    len(trial.gold),
                    percent(trial.baseline.f1),
                    percent(outcome.f1),
                    *(f"{100 * share:+.2f}" for share in points),
                    f"{p_value:.4f}",
                    round(outcome.changed_roles),
                ]
            )
        header = "parser", "documents", "before", "after", "gain", "95% from", "to", "p"
        return Table([*header, "roles changed"], rows)

    def labelling(self, label: LabelTokens) -> Table:
        def pairs(documents: Iterable[Labelling]) -> Iterator[tuple[Labelling, Labelling]]:
            gold = list(documents)
            return zip(label(gold), gold, strict=True)

        paper = pairs(formats.load(self.sources.paper_roles("drs_elmo", self.split), "srl"))
        graphs = pairs(SplitCorpus(self.sources, self.split).whole_graphs())
        spans = pairs(formats.load(self.sources.tsv(self.split)))
        counts = {
            "the paper's DRS-based gold: its predicates, one sentence": score_labellings(
                paper, gold_predicates=True, one_sentence=True
            ).roles,
            "PMB 4.0.0: all predicates": score_labellings(graphs).roles,
            "the paper's TSV: its predicates, full spans": score_labellings(
                spans, gold_predicates=True
            ).spans,
        }
        return counts_table("gold", counts)

    def harm(self) -> Table:
        """What the merger does to gold DRSs, as if a perfect parser had written them."""
        sources, split = self.sources, self.split
        clauses = _perfect(
            Release.V3,
            load(sources.clauses(Release.V3, split)),
            read_texts(sources.texts(Release.V3, split)),
        )
        sbn = _perfect(Release.V4, load(sources.sbn(split)), read_texts(sources.sbn_texts(split)))
        cases = [
            ("3.0.0 clauses, with anchors", clauses, Matching.AUTO),
            ("3.0.0 clauses, without anchors", clauses, Matching.CONCEPT),
            ("4.0.0 SBN", sbn, Matching.AUTO),
        ]
        if self.split == "test":
            long = list(load(sources.pmb5("long")))
            trial = _perfect(Release.V5, long, (drs.text or "" for drs in long))
            cases.append(("5.1.0 long.sbn", trial, Matching.AUTO))
        rows = []
        for name, trial, matching in cases:
            labellings = self.labelled(trial.texts)
            settings = self.settings | {"matching": matching}
            changed = trial.merge(labellings, **settings).changed_roles
            size = sum(clause.kind is Kind.ROLE for drs in trial.gold for clause in drs.clauses)
            copies = SEEDED_COPIES if trial.release is Release.V5 else 1
            mended, seeded = mended_labels(
                list(zip(trial.gold, map(labellings.__getitem__, trial.texts), strict=True))
                * copies,
                Merger(release=trial.release, **settings),
            )
            shares = percent(changed / size), percent(mended / max(1, seeded), 1)
            rows.append([name, len(trial.gold), size, shares[0], seeded, shares[1]])
        header = "gold", "documents", "roles", "% changed", "seeded wrong labels", "% mended"
        return Table(header, rows)


def _perfect(release: Release, gold: Iterable[Drs], texts: Iterable[str]) -> Trial:
    drss = list(gold)
    trial = Trial.of("gold", release, drss, list(texts), [drss])
    return trial.subset("gold", [not one.fault for one in trial.baseline.scores[0].documents])


def _seedable(drs: Drs) -> list[Clause]:
    return [
        clause
        for clause in drs.clauses
        if clause.kind is Kind.ROLE
        and clause.name not in _NEVER_SEEDED
        and not any(map(is_constant, clause.args))
    ]


def mended_labels(documents: list[tuple[Drs, Labelling]], merger: Merger) -> tuple[int, int]:
    """Give some roles of gold DRSs a wrong label. How many come back right, and of how many?

    A wrong label is that of a random role of the same documents, so common ones are likelier.
    """
    rng = random.Random(0)
    labels = [clause.name for drs, _ in documents for clause in _seedable(drs)]
    mended = seeded = 0
    for drs, labelling in documents:
        changes = [
            Change(clause, Link(rng.choice(others), *clause.args))
            for clause in _seedable(drs)
            if rng.random() < SEEDED_SHARE and (others := [n for n in labels if n != clause.name])
        ]
        if not changes or not (spoilt := try_changes(drs, changes)):
            continue
        merged = merger.merge(spoilt, labelling).drs
        links = {_link(clause, merged) for clause in merged.clauses if clause.kind is Kind.ROLE}
        mended += sum(_link(old, drs) in links for old, _ in changes if old)
        seeded += len(changes)
    return mended, seeded


def _link(clause: Clause, drs: Drs) -> Link:
    return canonical(Link(clause.name, *clause.args), drs.notation)
