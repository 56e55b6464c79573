"""The PMB's annotation layers as CoNLL columns, in the layouts of 3.0.0 and 4.0.0."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import InputError
from ...files import StrPath, read_lines
from ..frames import Labelling
from ..tokens import from_words

NO_SENSE = "O"
COLUMN_COUNTS = (6, 7)  # 4.0.0 has the token twice

_HEADER = re.compile(r"#\s*(newdoc\s+id|raw\s+sent)\s*=\s?(.*)")
_ROLE_LIST = re.compile(r"\[([^\[\]]*)\]")
_SYNSET = re.compile(r"(.+)\.([a-z]\.\d+)")


class Token(NamedTuple):
    word: str  # as the PMB writes it: New~York
    symbol: str
    semtag: str
    category: str
    synset: str  # jump.v.01, or empty
    roles: tuple[str, ...] | None  # None where the source has no role lists


@dataclass(slots=True)
class Document:
    id: str | None
    line: int
    text: str | None = None
    sentences: list[list[Token]] = field(default_factory=list)

    @property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence]

    def labelling(self, text: str | None = None) -> Labelling:
        """The tokens and their tags, on `text` or the file's own if they spell it. No frames."""
        tokens = self.tokens
        labelling = from_words([token.word for token in tokens], text or self.text)
        labelling.id, labelling.tags = self.id, tags(tokens)
        return labelling


def read_synset(column: str) -> str:
    return "" if column == NO_SENSE else column


def split_synset(synset: str) -> tuple[str, str]:
    """Split jump.v.01 into ("jump", "v.01")."""
    match = _SYNSET.fullmatch(synset)
    return (match[1], match[2]) if match else (synset, "")


def tags(tokens: Sequence[Token]) -> dict[str, list[str | None]]:
    """The layers as `Labelling.tags`."""
    synsets = [split_synset(token.synset) for token in tokens]
    return {
        "symbol": [token.symbol for token in tokens],
        "concept": [concept for concept, _ in synsets],
        "sense": [sense for _, sense in synsets],
        "semtag": [token.semtag for token in tokens],
        "supertag": [token.category for token in tokens],
        "roles": [None if token.roles is None else ",".join(token.roles) for token in tokens],
    }


def tag(labelling: Labelling, name: str, index: int) -> str | None:
    values = labelling.tags.get(name)
    return values[index] if values else None


def layer_roles(labelling: Labelling, index: int) -> list[str]:
    return list(filter(None, (tag(labelling, "roles", index) or "").split(",")))


def load(path: StrPath) -> Iterator[Document]:
    """Yield documents. `# newdoc id = …` starts one, and a blank line ends a sentence."""
    document = None
    sentence: list[Token] = []
    for number, line in read_lines(path):
        columns = line.split()
        roles = _ROLE_LIST.fullmatch(columns[-1]) if len(columns) in COLUMN_COUNTS else None
        header = _HEADER.fullmatch(line.strip())
        if header and header[1].startswith("newdoc"):
            if document:
                yield document
            document, sentence = Document(header[2].strip(), number), []
        elif header and document:
            document.text = header[2]
        elif roles:
            if document is None:
                raise InputError("a token comes before the first '# newdoc id ='", path, number)
            if not sentence:
                document.sentences.append(sentence)
            symbol, semtag, category, synset = columns[-5:-1]
            names = tuple(filter(None, roles[1].split(",")))
            sentence.append(Token(columns[0], symbol, semtag, category, read_synset(synset), names))
        elif not columns:
            sentence = []
        elif not columns[0].startswith("#"):
            expected = "token, symbol, semantic tag, category, sense and [roles]"
            raise InputError(f"this is not a line of layers: expected {expected}", path, number)
    if document:
        yield document
