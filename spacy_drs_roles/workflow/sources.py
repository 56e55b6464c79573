"""Where each public file lies under a data root that is laid out as OWNER/REPO/COMMIT/PATH."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..files import read_lines

_CLAUSES = "RikVN/DRS_parsing/190838f9adea2af616eb76156d2e66c8565a6c6e"
_NEURAL_DRS = "RikVN/Neural_DRS/81bcb26dfcc08f0da999cc7beaa2952f8820860c"
_PAPER_ROLES = "RikVN/SRL-DRS/0f9bc0c21318a35e6f67c933e7b3942ce08101f2"
_PAPER_TSV = "TaniaBladier/DRS_Parsing_with_SRL/73f0a5edc78ca96df652a863e66d3283e5b02af1"
_SBN = "wangchunliu/DRS-pretrained-LMM/bbd0b3d61a5a11a490268f6c091aa98db7553ceb"
_UD_BOXER = "WPoelman/ud-boxer/cc0bfbf299aabc433fb44023cbafb809bd12b792"
_PMB5 = "LastDance500/Parallel-Meaning-Bank-5/60ad482182276b96d34b9489c51d7d9d238dff16"
_PMB5_OUTPUTS = "LastDance500/PMB5.0.0/aff8124667635a8333b8ba3b9e7d51273e269594"
_PMB5_SILVER = "LastDance500/PMB5.0.0/a8fbe6dddad5a6cd2ccd196c12f29184ef5e2204"
_PROPBANK = "propbank/propbank-release/4abade0b53ce4a181e1d98b3518101c1a44d395a"
_ROLESETS = "propbank/propbank-frames/c66e0ccf28b53f00051b187db83e937b5bee2e32"
_EWT = "UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb"
_NLTK = "nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28"
_WIKINEWS = "vanatteveldt/wikinews/347254178bf343f3801aac1d03c41cc09c35decb"
_ONESTOP = "nishkalavallabhi/OneStopEnglishCorpus/37f8db3945cd2f3cc0caafe45674147b224349be"
_GAP = "google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80"
_WIKISPLIT = "google-research-datasets/wiki-split/80f5bddf42d1a68201b7b107ee4b8d86d82e9fde"

ENGLISH = "en"
OTHER_LANGUAGES = ("de", "nl", "it")
TRANSLATED_LANGUAGES = ("it", "nl")  # those with unlabelled translations of English texts
PMB5_RELEASES = ("5.0.0", "5.0.1", "5.1.0")
SPLITS = ("train", "dev", "test")
LAYER_RELEASES = ("3.0.0", "4.0.0")
PAPER_LABELLERS = ("drs_glove", "drs_elmo", "ccg_glove", "ccg_elmo")

_LONG_CODES = {"de": "deu", "it": "ita", "nl": "nld"}
_LOCALES = {"it": "it_IT", "nl": "nl_XX"}


@dataclass(frozen=True, slots=True)
class Sources:
    root: Path

    def clauses(self, release: str, split: str) -> Path:
        """Gold clauses: 2.2.0 has train; 3.0.0 and 4.0.0 have dev and test."""
        return self.root / _CLAUSES / f"data/pmb-{release}/gold/{split}.txt"

    def texts(self, release: str, split: str) -> Path:
        """The texts of `clauses`, and those of 3.0.0's train."""
        return self.clauses(release, split).with_suffix(".txt.raw")

    def layers(self, release: str, split: str, lang: str = ENGLISH) -> Path:
        """English 4.0.0 also has `eval`; Dutch and Italian 3.0.0 have no train."""
        return self.root / _CLAUSES / f"parsing/layer_data/{release}/{lang}/gold/{split}.conll"

    def unlabelled(self) -> list[Path]:
        names = ("silver/train", "bronze/train1", "bronze/train2")
        return [self.root / _CLAUSES / f"data/pmb-2.2.0/{name}.txt.raw" for name in names]

    def tsv(self, split: str) -> Path:
        return self.root / _PAPER_TSV / f"data/pmb-3.0.0-en-gold-{split}.tsv"

    def paper_roles(self, labeller: str, split: str) -> Path:
        """One of `PAPER_LABELLERS`: its predictions, and the gold of its conversion."""
        return self.root / _PAPER_ROLES / f"srl/{labeller}.{split}.json"

    def sbn(self, split: str, lang: str = ENGLISH) -> Path:
        """4.0.0 gold, one DRS a line. The other languages have train only."""
        return self.root / _SBN / f"data/{lang}/gold/{split}.0"

    def sbn_texts(self, split: str) -> Path:
        return self.sbn(split).with_suffix(".1")

    def sbn_ids(self, split: str) -> Path:
        return self.sbn(split).with_suffix(".path")

    def anchored_sbn(self, split: str) -> Path:
        """4.0.0 gold in many lines a DRS, with ids and chunks: dev and test."""
        return self.sbn(split).with_suffix(".txt")

    def pmb5(
        self,
        name: str = "standard",
        split: str = "test",
        lang: str = ENGLISH,
        release: str = "5.1.0",
    ) -> Path:
        """Dev and test have `standard`, and English test `long`; train has `gold` and `silver`."""
        return self.root / _PMB5 / f"data/pmb-{release}/split/{lang}/{split}/{name}.sbn"

    def silver(self, lang: str = ENGLISH) -> Path:
        """The English file is of 5.0.0, as text, tab and SBN, and its last line is cut off."""
        if lang == ENGLISH:
            return self.root / _PMB5_SILVER / "data/pmb-5.0.0/seq2seq/en/train/silver.sbn"
        return self.pmb5("silver", "train", lang)

    def pmb5_test_output(self, lang: str, parser: str, name: str = "standard") -> Path:
        return self.root / _PMB5 / f"results/parsing_pre_train/{lang}/{parser}/{name}.sbn"

    def pmb5_dev_output(self, parser: str, file: str) -> Path:
        """An output for a dev set of 5.0.0, or for its long set."""
        return self.root / _PMB5_OUTPUTS / f"src/model/{parser}/result/{file}"

    def translations(self, lang: str) -> Iterator[tuple[str, str]]:
        """English texts, each with its translation into one of `TRANSLATED_LANGUAGES`."""
        folder = self.root / _SBN / f"data/en_{lang}"
        paths = folder / "train_en_XX.1", folder / f"train_{_LOCALES[lang]}.1"
        for (_, english), (_, other) in zip(*map(read_lines, paths), strict=True):
            yield english.strip(), other.strip()

    def ewt(self, split: str) -> Iterator[tuple[Path, Path]]:
        """For each file of the English Web Treebank, PropBank's skeleton and UD's CoNLL-U."""
        folder = self.root / _EWT / "not-to-release"
        for _, line in read_lines(folder / f"file-lists/files.{split}"):
            genre, name = line.removesuffix(".conllu").split("/")
            skeleton = self.root / _PROPBANK / f"data/google/ewt/{genre}/00/{name}.gold_skel"
            yield skeleton, folder / "sources" / line

    def rolesets(self) -> Path:
        """The folder of PropBank's frame files."""
        return self.root / _ROLESETS / "frames"

    def nltk_corpus(self, name: str) -> Path:
        """The folder of semcor, verbnet3 or wordnet."""
        return self.root / _NLTK / "packages/corpora" / name

    def wiktionary(self, lang: str) -> Path:
        """Wiktionary's words for WordNet's synsets, from the Extended Open Multilingual Wordnet."""
        return self.nltk_corpus("extended_omw") / f"wikt/wn-wikt-{_LONG_CODES[lang]}.tab"

    def wikinews(self) -> list[Path]:
        return [self.root / _WIKINEWS / f"data/wikinews_{year}.csv" for year in (2019, 2020)]

    def onestop(self) -> list[Path]:
        """Folders of newspaper articles. The intermediate level has lost its apostrophes."""
        folder = self.root / _ONESTOP / "Texts-SeparatedByReadingLevel"
        return [folder / "Adv-Txt", folder / "Ele-Txt"]

    def gap(self) -> list[Path]:
        """Passages of Wikipedia."""
        return [self.root / _GAP / f"gap-{name}.tsv" for name in ("development", "test")]

    def wikisplit(self) -> list[Path]:
        """Long sentences of Wikipedia, tokenised."""
        return [self.root / _WIKISPLIT / f"{name}.tsv" for name in ("tune", "validation", "test")]

    def clause_outputs(self, split: str) -> Path:
        """The folder of the outputs of Boxer, N18, N19 and N20 for 3.0.0."""
        return self.root / _NEURAL_DRS / f"output/pmb-3.0.0/en/{split}"

    def neural_boxer_output(self, split: str) -> Path:
        return self.root / _UD_BOXER / f"data/seq2seq/en/gold_silver_{split}.txt"

    def mbart_output(self) -> Path:
        """For the test set of 4.0.0."""
        return self.root / _SBN / "outputs/mdrs_en_XX_0.0.1"

    def sbn_documents(self, split: str, lang: str = ENGLISH) -> Iterator[tuple[str, str, str]]:
        """The id, the text and the SBN of each document of 4.0.0 gold."""
        paths = [self.sbn(split, lang).with_suffix(suffix) for suffix in (".path", ".1", ".0")]
        for (_, name), (_, text), (_, sbn) in zip(*map(read_lines, paths), strict=True):
            yield name.strip(), text.strip(), sbn.strip()


def pmb5_documents(path: Path) -> Iterator[tuple[str, str, str]]:
    """The id, the text and the SBN of each document in a file that `Sources.pmb5` names."""
    lines = (line.strip() for _, line in read_lines(path) if line.strip())
    return zip(lines, lines, lines, strict=True)
