"""PropBank conversion: frames with PropBank's own labels, and with heads as the PMB has them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from ...errors import InputError
from ...files import StrPath, files_in
from ...lang import wordnet
from ..frames import PROPBANK, Argument, Frame, Labelling
from ..tokens import find_offsets, is_word
from .columns import MASK, AnnotatedSentence, LabelledSpan, read_columns
from .heads import WORDS, head_by_tags, is_semi_modal, pmb_head
from .trees import Tree, document_name, trees_by_document

NEGATION, MODAL = "ARGM-NEG", "ARGM-MOD"
SUFFIXES = ("_skel", "_conll", ".conll", ".props")  # of the files to read in a folder


def convert(source: StrPath, conllu: StrPath | None = None) -> Iterator[Labelling | InputError]:
    """Each sentence of a file or a folder, or the reason why it is skipped.

    `conllu`, a file or a folder, has the words and the trees of the same documents.
    """
    trees = None if conllu is None else trees_by_document(conllu)
    is_folder = Path(source).is_dir()
    paths = [p for p in files_in(source) if p.name.endswith(SUFFIXES)] if is_folder else [source]
    for path in paths:
        if trees is not None:
            for outcome in with_trees(path, trees):
                yield outcome if isinstance(outcome, InputError) else to_labelling(*outcome)
        # A restored release keeps each skeleton beside the file with its words.
        elif not (is_folder and _has_restored_twin(Path(path))):
            yield from (_without_tree(sentence, path) for sentence in read_columns(path))


def _has_restored_twin(path: Path) -> bool:
    return path.name.endswith("_skel") and path.with_name(path.name[:-4] + "conll").exists()


def _without_tree(sentence: AnnotatedSentence, path: StrPath) -> Labelling:
    if {*sentence.words} == {MASK}:
        cause = "the words of this skeleton are masked; give its CoNLL-U with --trees"
        raise InputError(cause, path, sentence.line)
    return to_labelling(sentence)


def with_trees(
    path: StrPath, documents: dict[str, list[Tree]]
) -> Iterator[tuple[AnnotatedSentence, Tree] | InputError]:
    """Join sentences to trees by their document's name and their place in it."""
    for document, sentences in groupby(read_columns(path), lambda sentence: sentence.document):
        name = document_name(document or path)
        if name not in documents:
            yield InputError(f"the CoNLL-U has no document {name}", path, next(sentences).line)
            continue
        trees = iter(documents[name])
        for sentence in sentences:
            tree = next(trees, Tree())
            if len(tree.words) == len(sentence.words):
                yield sentence._replace(words=tree.words), tree
            else:
                cause = f"this has {len(sentence.words)} tokens, but its tree {len(tree.words)}"
                yield InputError(cause, path, sentence.line)


def to_labelling(sentence: AnnotatedSentence, tree: Tree | None = None) -> Labelling:
    words = sentence.words
    text = " ".join(words)
    labelling = Labelling(text, words, find_offsets(text, words), label_set=PROPBANK)
    if tree and tree.text:
        with suppress(InputError):
            labelling.offsets, labelling.text = find_offsets(tree.text, words), tree.text
    rolesets: list[str | None] = [""] * len(words)
    for predicate, roleset, spans in sentence.propositions:
        rolesets[predicate] = roleset
        arguments = tuple(_argument(span, sentence, tree) for span in spans)
        if arguments or not _is_auxiliary(predicate, roleset, tree):
            labelling.frames.append(Frame(predicate, arguments))
        heads = {argument.role: argument.head for argument in reversed(arguments)}
        if NEGATION in heads:
            labelling.negated.append(predicate)
        if MODAL in heads:
            labelling.modals[predicate] = heads[MODAL]
    labelling.tags["roleset"] = rolesets
    if tree:
        concepts = [_concept(tree, token) for token in range(len(words))]
        labelling.id = tree.id
        labelling.tags["upos"] = list(tree.upos)
        labelling.tags["concept"] = concepts
        labelling.tags["sense"] = [concept and "v" for concept in concepts]
    return labelling


def _is_auxiliary(token: int, roleset: str, tree: Tree | None) -> bool:
    is_listed = roleset in ("be.03", "do.01", "have.01")
    return is_listed or (
        tree is not None and (tree.upos[token] == "AUX" or is_semi_modal(tree, token))
    )


def _argument(span: LabelledSpan, sentence: AnnotatedSentence, tree: Tree | None) -> Argument:
    tokens = without_punctuation(range(span.start, span.end), sentence.words)
    if tree:
        head = pmb_head(tree, tokens)
    else:
        head = head_by_tags(sentence.words, sentence.penn_tags, tokens)
    return Argument(span.label, head, tokens.start, tokens.stop)


def without_punctuation(span: range, words: Sequence[str]) -> range:
    inner = [token for token in span if not _is_punctuation(words[token])] or span
    return range(inner[0], inner[-1] + 1)


def _is_punctuation(word: str) -> bool:
    return not is_word(word) and not {*word} & {*"$%#&@£€¥+"}


def _concept(tree: Tree, token: int) -> str | None:
    """A verb's lemma, nothing for a word that never has a concept, and else `None`."""
    upos, lemma, relation = tree.upos[token], tree.lemmas[token], tree.relations[token]
    is_function_word = lemma in WORDS["without_concept"].get(upos, ())
    if is_function_word or upos == "PUNCT" or relation == "aux" or is_semi_modal(tree, token):
        return ""
    # A participle before its noun is often an adjective in WordNet.
    if upos != "VERB" or relation in ("amod", "case", "compound", "mark"):
        return None
    for particle in tree.dependents(token, "compound"):
        if tree.upos[particle] == "ADP":
            return phrase if _is_verb(phrase := f"{lemma}_{tree.lemmas[particle]}") else None
    phrases = (f"{lemma}_{word}" for word in tree.lemmas[token + 1 : token + 2])
    return lemma if _is_verb(lemma) and not any(map(_is_verb, phrases)) else None


def _is_verb(lemma: str) -> bool:
    return wordnet.is_sense(f"{lemma}.v.01")
