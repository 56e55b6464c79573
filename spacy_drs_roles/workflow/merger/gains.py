"""What a labeller adds to each parser, how well it labels, and what harm it does."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise, starmap
from typing import Any

from ...drs import (
    Change,
    Clause,
    Drs,
    Kind,
    Link,
    canonical,
    is_constant,
    try_changes,
)
from ...lang import load_lang
from ...merge import STAGES, Merger
from ...merge.edits import ROLES
from ...scoring import compare
from ...scoring.labelling import score_labellings
from ...scoring.significance import p_value_text
from ...srl import formats
from ...srl.frames import Labelling
from ...viz.scores import counts_table
from ...viz.tables import Table, percent
from ..corpora.other_languages import held_out_set
from ..corpora.pmb import SplitCorpus
from ..leakage import Leakage
from ..sources import ENGLISH, Sources
from .outputs import ParserOutput, gold_outputs, parser_outputs
from .trials import Result, Trial

SEEDED_SHARE = 0.1
SEEDED_COPIES, FEW_DOCUMENTS = 10, 100

# These say nothing about a labeller: tense has no word, and a Proposition points at a box.
_NEVER_SEEDED = ("Time", "Proposition")

LabelTexts = Callable[[list[str]], Iterable[Labelling]]
LabelTokens = Callable[[list[Labelling]], Iterable[Labelling]]


class Evaluation:
    """One labeller on one split of one language. `settings` go to the merger."""

    def __init__(
        self, sources: Sources, split: str, label: LabelTexts, lang: str = ENGLISH, **settings: Any
    ) -> None:
        self.sources = sources
        self.split = split
        self.label = label
        self.lang = lang
        self.settings = settings | {"lang": lang}
        self.labellings: dict[str, Labelling] = {}

    def labelled(self, texts: Iterable[str]) -> Mapping[str, Labelling]:
        new = [text for text in dict.fromkeys(texts) if text not in self.labellings]
        self.labellings.update(zip(new, self.label(new), strict=True))
        return self.labellings

    def gains(self) -> tuple[Table, Table]:
        """The gain on each parser and on the gold: in all, and by stage."""
        totals, by_stage = [], []
        for trial in self._trials(parser_outputs, gold_outputs):
            labellings, before = self.labelled(trial.texts), trial.baseline
            stages = trial.stages(labellings, **self.settings)
            after = [before, *stages.values()][-1]
            *points, p_value = compare(after.scores, before.scores)
            strict = [trial.score(one.runs, strict=True) for one in (before, after)]
            totals.append(
                [trial.parser, len(trial.gold), percent(before.f1), percent(after.f1)]
                + [*map(_signed, points), p_value_text(p_value), _gain(*strict)]
            )
            steps = dict(
                zip(stages, starmap(_gain, pairwise([before, *stages.values()])), strict=True)
            )
            alone = trial.merge(labellings, **self.settings | {"edits": ROLES})
            interval = map(_signed, compare(alone.scores, before.scores)[:3])
            by_stage.append([trial.parser, *(steps.get(name, "off") for name in STAGES), *interval])
        header = "parser", "documents", "before", "after", "gain", "95% from", "to", "p", "strict"
        return Table(header, totals), Table(
            ["parser", *STAGES, "roles alone", "95% from", "to"], by_stage
        )

    def _trials(self, *lists: Callable[..., list[ParserOutput]]) -> Iterator[Trial]:
        """On dev, without the documents that are for reporting or that the labeller has seen."""
        outputs = [one for each in lists for one in each(self.sources, self.split, self.lang)]
        if self.split == "test":
            return map(Trial.read, outputs)
        leakage = Leakage.read(self.sources, self.lang)
        trials = (Trial.read(output).where(leakage.may_fit) for output in outputs)
        return (trial for trial in trials if trial.gold)

    def labelling(self, label: LabelTokens) -> Table:
        def pairs(documents: Iterable[Labelling]) -> Iterator[tuple[Labelling, Labelling]]:
            gold = list(documents)
            return zip(label(gold), gold, strict=True)

        if self.lang != ENGLISH:
            gold = pairs(held_out_set(self.sources, load_lang(self.lang), self.split))
            return counts_table("gold", {"PMB 5.1.0: all predicates": score_labellings(gold).roles})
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
        """What the merger does to the roles of gold DRSs, as if a parser had written them."""
        rows = []
        for trial in self._trials(gold_outputs):
            labellings = self.labelled(trial.texts)
            settings = self.settings | {"edits": ROLES}
            changed = trial.merge(labellings, **settings).changed_roles
            size = sum(clause.kind is Kind.ROLE for drs in trial.gold for clause in drs.clauses)
            copies = SEEDED_COPIES if len(trial.gold) < FEW_DOCUMENTS else 1
            mended, seeded = mended_labels(
                list(zip(trial.gold, map(labellings.__getitem__, trial.texts), strict=True))
                * copies,
                Merger(release=trial.release, **settings),
            )
            shares = percent(changed / size), percent(mended / max(1, seeded), 1)
            rows.append([trial.parser, len(trial.gold), size, shares[0], seeded, shares[1]])
        header = "gold", "documents", "roles", "% changed", "seeded wrong labels", "% mended"
        return Table(header, rows)


def _signed(share: float) -> str:
    return f"{100 * share:+.2f}"


def _gain(before: Result, after: Result) -> str:
    return _signed(after.f1 - before.f1)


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
        mended += sum(_link(old, drs) in links for old, _ in changes if isinstance(old, Clause))
        seeded += len(changes)
    return mended, seeded


def _link(clause: Clause, drs: Drs) -> Link:
    return canonical(Link(clause.name, *clause.args), drs.notation)
