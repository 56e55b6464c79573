"""Dependency trees of Universal Dependencies, read from CoNLL-U."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import InputError
from ...files import StrPath, files_in
from .columns import blocks

ROOT = -1


@dataclass(slots=True)
class Tree:
    id: str | None = None
    text: str | None = None
    document: str | None = None  # on the first sentence of one
    words: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)  # in lower case
    upos: list[str] = field(default_factory=list)
    governors: list[int] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)  # without subtypes, such as :pass
    children: dict[int, list[int]] = field(default_factory=dict)

    def add(self, row: list[str]) -> None:
        """Append a word from its ten cells."""
        self.children.setdefault(int(row[6]) - 1, []).append(len(self.words))
        self.words.append(row[1])
        self.lemmas.append(row[2].lower())
        self.upos.append(row[3])
        self.governors.append(int(row[6]) - 1)
        self.relations.append(row[7].partition(":")[0])

    def dependents(self, token: int, *relations: str, within: range | None = None) -> list[int]:
        return [
            child
            for child in self.children.get(token, ())
            if self.relations[child] in relations and (within is None or child in within)
        ]


def document_name(path: StrPath) -> str:
    """The same for `ewt/email/00/a_01.xml` and `a_01.xml.conllu`."""
    return Path(path).name.removesuffix(".conllu").removesuffix(".props").removesuffix(".xml")


def trees_by_document(source: StrPath) -> dict[str, list[Tree]]:
    """The trees of a file or a folder, by the names of their files and their `# newdoc id`."""
    is_folder = Path(source).is_dir()
    documents: dict[str, list[Tree]] = {}
    for path in [p for p in files_in(source) if p.suffix == ".conllu"] if is_folder else [source]:
        whole = documents[document_name(path)] = []
        part: list[Tree] = []
        for tree in read_trees(path):
            if tree.document:
                part = []
                # The English Web Treebank puts the genre before the name: email-a_01.
                for name in (tree.document, tree.document.partition("-")[2]):
                    documents.setdefault(name, part)
            whole.append(tree)
            part.append(tree)
    if not any(documents.values()):
        raise InputError("there is no CoNLL-U here", source)
    return documents


def read_trees(path: StrPath) -> Iterator[Tree]:
    for line, rows in blocks(path, "\t"):
        tree = Tree()
        for number, row in enumerate(rows, line):
            key, _, value = row[0].partition(" = ")
            if key == "# sent_id":
                tree.id = value.strip()
            elif key == "# newdoc id":
                tree.document = value.strip()
            elif key == "# text":
                tree.text = value.strip()
            elif row[0].isdecimal() and len(row) == 10 and row[6].isdecimal():
                tree.add(row)
            elif row[0].isdecimal() or not (row[0].startswith("#") or len(row) == 10):
                raise InputError("expected the ten columns of CoNLL-U, with heads", path, number)
        if _size(tree) != len(tree.words):
            raise InputError("the heads of this sentence do not make a tree", path, line)
        if tree.words:
            yield tree


def _size(tree: Tree) -> int:
    """How many tokens can be reached from the root."""
    reached = [ROOT]
    for token in reached:
        reached += tree.children.get(token, ())
    return len(reached) - 1
