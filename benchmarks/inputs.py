"""What the benchmarks run on: test sets, cut or repeated to size."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from spacy_drs_roles.drs import load
from spacy_drs_roles.files import read_texts
from spacy_drs_roles.workflow.corpora.propbank import ewt_gold
from spacy_drs_roles.workflow.merger.outputs import ParserOutput, parser_outputs
from spacy_drs_roles.workflow.sources import Sources


@dataclass(frozen=True)
class Setting:
    sources: Sources
    scratch: Path
    scale: float
    model: str  # empty for the bundled one
    prose: Path | None
    tagger: str
    counter: list[str]
    evaluator: list[str]

    @property
    def model_option(self) -> list[str]:
        return ["-m", self.model] if self.model else []

    def size(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def write(self, name: str, lines: Iterable[str]) -> Path:
        path = self.scratch / name
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
        return path

    def output(self, parser: str, split: str = "test") -> ParserOutput:
        return next(one for one in parser_outputs(self.sources, split) if one.parser == parser)

    def short_texts(self, count: int) -> list[str]:
        """The test texts of three releases, repeated only if they run out."""
        texts = [
            text
            for one in ("3.0.0", "4.0.0")
            for text in read_texts(self.sources.texts(one, "test"))
        ]
        texts += [drs.text or "" for drs in load(self.sources.pmb5())]
        return list(islice(cycle(dict.fromkeys(texts)), count))

    def prose_texts(self) -> list[str]:
        """A file of the user's, or else the sentences of EWT's test set."""
        gold = (one.text for one in ewt_gold(self.sources, "test"))
        texts = list(read_texts(self.prose) if self.prose else gold)
        return texts[: self.size(len(texts))]

    def parsed(self, parser: str, count: int, split: str = "test") -> tuple[Path, Path, Path]:
        """Files of so many DRSs of a parser, of their texts, and of their gold."""
        output = self.output(parser, split)
        assert output.texts

        def sources(path: Path) -> Iterable[str]:
            return (drs.source.removesuffix("\n") for drs in load(path))

        sides = sources(output.runs[0]), read_texts(output.texts), sources(output.gold)
        drss, texts, gold = (
            self.write(f"{parser}.{split}.{count}.{side}", islice(cycle(lines), count))
            for side, lines in enumerate(sides)
        )
        return drss, texts, gold
