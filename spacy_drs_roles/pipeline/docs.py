"""Between Docs and `Labelling`s."""

from collections.abc import Iterable, Mapping, Sequence

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..srl.frames import Argument, Candidate, Frame, Labelling
from ..srl.tokens import retokenise
from .storage import ROLES, fetch, store

ID_KEY = "drs_roles.id"


def set_roles(
    doc: Doc,
    frames: Iterable[Frame],
    candidates: Iterable[Candidate] = (),
    tags: Mapping[str, Sequence[str | None]] | None = None,
    open_predicates: Sequence[int] = (),
    open_heads: Sequence[int] = (),
) -> None:
    store(
        doc,
        ROLES,
        frames=[(predicate, list(map(tuple, arguments))) for predicate, arguments in frames],
        candidates=list(map(tuple, candidates)),
        tags=dict(tags or {}),
        open_predicates=open_predicates,
        open_heads=open_heads,
    )


def has_roles(doc: Doc) -> bool:
    return fetch(doc, ROLES) is not None


def get_frames(doc: Doc) -> list[Frame]:
    data = fetch(doc, ROLES)
    return _frames(data["frames"]) if data else []


def _frames(stored: Iterable[tuple[int, Iterable[tuple]]]) -> list[Frame]:
    return [Frame(predicate, tuple(map(Argument._make, rows))) for predicate, rows in stored]


def to_labelling(doc: Doc) -> Labelling:
    """The Doc's tokens, with whatever roles it has."""
    tokens = list(doc)
    labelling = Labelling(
        doc.text,
        [token.text for token in tokens],
        [token.idx for token in tokens],
        id=doc.user_data.get(ID_KEY),
    )
    if data := fetch(doc, ROLES):
        labelling.frames = _frames(data["frames"])
        labelling.candidates = list(map(Candidate._make, data["candidates"]))
        labelling.tags = {name: list(values) for name, values in data["tags"].items()}
        labelling.open_predicates = list(data["open_predicates"])
        labelling.open_heads = list(data["open_heads"])
    return labelling


def on_tokens_of(doc: Doc, labelling: Labelling) -> Labelling:
    """Move roles to a Doc's tokenisation of the same text."""
    tokens = [token.text for token in doc]
    if tokens == labelling.tokens:
        return labelling
    return retokenise(labelling, tokens, [token.idx for token in doc])


def make_doc(labelling: Labelling, vocab: Vocab) -> Doc:
    """A Doc with the labelling's text and tokens. Extra whitespace becomes tokens, as in spaCy."""
    text = labelling.text
    words: list[str] = []
    spaces: list[bool] = []
    position = 0
    for token, offset in zip([*labelling.tokens, ""], [*labelling.offsets, len(text)], strict=True):
        gap = text[position:offset]
        if words and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        for word in filter(None, (gap, token)):
            words.append(word)
            spaces.append(False)
        position = offset + len(token)
    return Doc(vocab, words=words, spaces=spaces)


def to_doc(labelling: Labelling, vocab: Vocab) -> Doc:
    """A Doc with the labelling's tokens and roles."""
    doc = make_doc(labelling, vocab)
    moved = on_tokens_of(doc, labelling)
    set_roles(
        doc, moved.frames, moved.candidates, moved.tags, moved.open_predicates, moved.open_heads
    )
    if labelling.id is not None:
        doc.user_data[ID_KEY] = labelling.id
    return doc
