"""The labeller and the merger: speed through Python, and growth through the command line."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy_drs_roles.drs import Kind, load, problems
from spacy_drs_roles.files import read_texts

from .inputs import Setting
from .measure import DRS_ROLES, Row, Usage, at_least, at_most, probe, run, verdict

COMPONENTS = "drs_srl", "drs_merger"
MAX_MEGABYTES = 1000
LENGTH_PASSES = 9


def pipe(setting: Setting) -> Iterator[Row]:
    kinds = {
        "short": setting.short_texts(setting.size(2500)),
        "long": setting.long_texts()[: setting.size(40)],
    }
    files = [setting.write(kind, texts) for kind, texts in kinds.items()]
    # The encoder would take minutes on all of them.
    samples = [setting.write(f"{kind}.sample", texts[::6]) for kind, texts in kinds.items()]
    speeds = zip(
        kinds,
        probe("ours", setting.model, *files),
        probe("tagger_and_parser", setting.tagger, *files),
        probe("once_for_each_verb", setting.encoder, setting.tagger, *samples),
        strict=True,
    )
    for kind, ours, tagger, (encoder, passes) in speeds:
        what, speed = f"nlp.pipe on {kind} texts, against", f"{ours:,.0f} words/s"
        against = f"{encoder:,.0f} words/s at {passes:.2f} passes a text"
        name = f"{Path(setting.encoder).name} for each verb"
        yield at_least(f"{what} {name}", speed, against, ours / encoder, 12)
        yield Row(
            f"{what} {setting.tagger}", speed, f"{tagger:,.0f} words/s", f"{ours / tagger:.2f}x"
        )


def merger(setting: Setting) -> Iterator[Row]:
    """Each pass is a fresh process, so that neither component has seen the words."""
    for parser in "N18", "Boxer", "mBART":
        files = setting.parsed(parser, setting.size(898))[:2]
        passes = [probe("label_and_merge", setting.model, 1, *files)[0] for _ in range(3)]
        labelling, merging = map(min, zip(*passes, strict=True))
        what = f"drs_merger on {parser}'s output, against drs_srl"
        yield at_most(what, f"{merging:.2f} s", f"{labelling:.2f} s", merging / labelling, 0.5)


def input_size(setting: Setting) -> Iterator[Row]:
    """Through Python, where no start-up hides the growth."""
    size = setting.size(500)
    files = [path for count in (size, 10 * size) for path in setting.parsed("N18", count)[:2]]
    timings = probe("label_and_merge", setting.model, 3, *files)
    for name, small, large in zip(COMPONENTS, *timings, strict=True):
        what = f"{name} on {10 * size:,} documents, against {size}"
        yield at_most(what, f"{large:.2f} s", f"{small:.2f} s", large / small, 12)


def length(setting: Setting) -> Iterator[Row]:
    output = setting.output("mBART")
    assert output.texts
    # Without further boxes, a row of DRSs in SBN is one DRS.
    flat = [
        (drs.source.strip(), text)
        for drs, text in zip(load(output.runs[0]), read_texts(output.texts), strict=True)
        if not problems(drs) and all(clause.kind is not Kind.RELATION for clause in drs.clauses)
    ]
    total = 10 * setting.size(50)
    shorter = sorted({min(length, total // 10) for length in (2, 5, 50)})
    lengths = sorted({*shorter, *(10 * length for length in shorter)})
    # Every file holds the same sentences, in documents of another length.
    files = [
        setting.write(
            f"length.{length}.{side}",
            (" ".join(parts[i : i + length]) for i in range(0, total, length)),
        )
        for length in lengths
        for side, parts in enumerate(zip(*islice(flat, total), strict=True))
    ]
    timings = [
        *zip(*probe("label_and_merge", setting.model, LENGTH_PASSES, *files), strict=True),
        probe("convert", LENGTH_PASSES, *files),
    ]
    for name, seconds in zip((*COMPONENTS, "conversion"), timings, strict=True):
        each = {n: 1000 * time * n / total for n, time in zip(lengths, seconds, strict=True)}
        for length in shorter:
            short, long = each[length], each[10 * length]
            what = f"{name} on a document of {10 * length} sentences, against one of {length}"
            yield at_most(what, f"{long:.1f} ms", f"{short:.2f} ms", long / short, 12)


def growth(setting: Setting) -> Iterator[Row]:
    def label(count: int, *options: object) -> Usage:
        texts = setting.write("texts", setting.short_texts(count))
        written = "-o", setting.scratch / "labelled"
        return run(*DRS_ROLES, "label", texts, *written, *setting.model_option, *options)

    def merge(count: int) -> Usage:
        drss, texts, _ = setting.parsed("N18", count)
        written = "-o", setting.scratch / "merged"
        return run(*DRS_ROLES, "merge", drss, "--text", texts, *written, *setting.model_option)

    size = setting.size(2000)
    usages = {}
    for name, command in ("label", label), ("merge", merge):
        start, small, large = usages[name] = [command(count) for count in (1, size, 10 * size)]
        what = f"{name} {10 * size:,} documents, against {size:,}"
        yield Row(f"{name} one document (start-up)", start)
        times = f"{large.cpu:.1f} s", f"{small.cpu:.1f} s"
        yield at_most(f"{what}: time", *times, large.cpu / small.cpu, 12)
        peak, lower = large.megabytes, small.megabytes
        yield at_most(
            f"{what}: peak memory", f"{peak:.0f} MB", f"{lower:.0f} MB", peak / lower, 1.2
        )
        met = verdict(peak < MAX_MEGABYTES)
        yield Row(f"{name}: peak memory", f"{peak:.0f} MB", target="< 1 GB", met=met)

    start, _, one = usages["label"]
    two = label(10 * size, "--n-process", 2)
    what = "label in two processes, against one: wall time"
    yield Row(what, f"{two.wall:.1f} s", f"{one.wall:.1f} s", f"{one.wall / two.wall:.1f}x")
    walls = two.wall - start.wall, one.wall - start.wall
    yield at_least(
        "the same, less start-up",
        f"{walls[0]:.1f} s",
        f"{walls[1]:.1f} s",
        walls[1] / walls[0],
        1.7,
    )
