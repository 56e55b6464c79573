"""Between Docs and `Labelling`s."""

from collections.abc import Iterable

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..srl.frames import PMB, Argument, Candidate, Frame, Labelling
from ..srl.tokens import retokenise
from .storage import ROLES, fetch, store

ID_KEY = "drs_roles.id"


def set_roles(doc: Doc, labelling: Labelling) -> None:
    """Store the roles of a labelling that is on the Doc's tokens."""
    store(
        doc,
        ROLES,
        frames=[(frame.predicate, list(map(tuple, frame.arguments))) for frame in labelling.frames],
        candidates=list(map(tuple, labelling.candidates)),
        tags=dict(labelling.tags),
        open_predicates=labelling.open_predicates,
        open_heads=labelling.open_heads,
        label_set=labelling.label_set,
        senses=list(labelling.senses.items()),
        negated=labelling.negated,
        modals=list(labelling.modals.items()),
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
        # Release 0.1.0 stored none of these.
        labelling.label_set = data.get("label_set", PMB)
        labelling.senses = dict(data.get("senses", ()))
        labelling.negated = list(data.get("negated", ()))
        labelling.modals = dict(data.get("modals", ()))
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
    set_roles(doc, on_tokens_of(doc, labelling))
    if labelling.id is not None:
        doc.user_data[ID_KEY] = labelling.id
    return doc
