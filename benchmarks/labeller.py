"""The labeller and the merger: speed through Python, and growth through the command line."""

from collections.abc import Iterator
from itertools import cycle, islice

from spacy_drs_roles.drs import Kind, load, problems
from spacy_drs_roles.files import read_texts
from spacy_drs_roles.lang import name_of_language
from spacy_drs_roles.pipeline.bundled import BUNDLED_WEIGHTS

from .inputs import Setting
from .measure import DRS_ROLES, Row, Usage, at_least, at_most, probe, run, verdict

COMPONENTS = "drs_srl", "drs_merger"
MAX_MEGABYTES = 800
LENGTH_PASSES = 5
LONGEST_TEXT = 1_000_000  # characters
AVX2 = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}


def pipe(setting: Setting) -> Iterator[Row]:
    prose = setting.write("prose", setting.prose_texts())
    short = setting.write("short", setting.short_texts(setting.size(2500)))
    few = setting.write("few", setting.prose_texts()[: setting.size(500)])
    for what, path, calls, labels, environment, target in (
        ("nlp.pipe on prose", prose, "pipe", "pmb", {}, 2),
        ("the same, with PropBank's labels", prose, "pipe", "propbank", {}, 2),
        ("the same, held to AVX2", prose, "pipe", "pmb", AVX2, 1),
        ("nlp(text) on prose", few, "single", "pmb", {}, 1.5),
        ("nlp.pipe on the PMB's short texts", short, "pipe", "pmb", {}, 2),
    ):
        pipelines = f"{setting.model}:en:{labels}", setting.tagger
        ours, tagger = probe("words_a_second", path, calls, *pipelines, environment=environment)
        rates = (f"{rate:,.0f} words/s" for rate in (ours, tagger))
        yield at_least(f"{what}, against {setting.tagger}", *rates, ours / tagger, target)
    ours, peak = probe("integer_operations", setting.model, few)
    what = "billions of integer operations a second, against one large product"
    yield Row(what, f"{ours:.0f}", f"{peak:.0f}", f"{ours / peak:.2f}x")


def languages(setting: Setting) -> Iterator[Row]:
    """The bundled weights, on each language's 5.1.0 test texts."""
    rates = {}
    for lang in BUNDLED_WEIGHTS:
        texts = [drs.text or "" for drs in load(setting.sources.pmb5(lang=lang))]
        path = setting.write(lang, texts[: setting.size(len(texts))])
        (rates[lang],) = probe("words_a_second", path, "pipe", f":{lang}:pmb")
    english = rates.pop("en")
    for lang, rate in rates.items():
        what = f"nlp.pipe in {name_of_language(lang)}, against English"
        yield at_least(what, f"{rate:,.0f} words/s", f"{english:,.0f} words/s", rate / english, 0.5)


def merger(setting: Setting) -> Iterator[Row]:
    """Each pass is a fresh process, so that neither component has seen the words."""
    for parser in "N18", "Boxer", "mBART":
        files = setting.parsed(parser, setting.size(898))[:2]
        passes = [probe("label_and_merge", setting.model, "en", 1, *files)[0] for _ in range(2)]
        labelling, merging = map(min, zip(*passes, strict=True))
        what = f"drs_merger on {parser}'s output, against drs_srl"
        yield at_most(what, f"{merging:.2f} s", f"{labelling:.2f} s", merging / labelling, 1)


def input_size(setting: Setting) -> Iterator[Row]:
    """Through Python, where no start-up hides the growth."""
    size = setting.size(500)
    files = [path for count in (size, 10 * size) for path in setting.parsed("N18", count)[:2]]
    timings = probe("label_and_merge", setting.model, "en", 3, *files)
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
        *zip(*probe("label_and_merge", setting.model, "en", LENGTH_PASSES, *files), strict=True),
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

    text = " ".join(islice(cycle(setting.prose_texts()), LONGEST_TEXT // 20))
    longest = setting.write("longest", [text[: setting.size(LONGEST_TEXT)]])
    usage = run(*DRS_ROLES, "label", longest, "-o", setting.scratch / "out", *setting.model_option)
    met = verdict(usage.megabytes < MAX_MEGABYTES)
    what = f"label one document of {setting.size(LONGEST_TEXT):,} characters"
    yield Row(what, usage, target=f"< {MAX_MEGABYTES} MB", met=met)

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
