"""Frames on Docs, spans and tokens, through all that spaCy does to a Doc."""

import copy
import json
import pickle
import random

import pytest
from spacy.lang.en import English
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.pipeline import extensions
from spacy_drs_roles.pipeline.docs import argument_rows, has_roles, to_labelling
from spacy_drs_roles.pipeline.extensions import Argument, Frame

pytestmark = pytest.mark.filterwarnings("error")

extensions.register_extensions(force=True)
NLP = English()
NLP.add_pipe("sentencizer")

SELL = (
    "sell",
    "sell.v.01",
    True,
    "may",
    [("Agent", "Berg", "Ida Berg"), ("Theme", "car", "her red car")],
)
RED = ("red", None, False, None, [("Colour", "car", "car")])
LEFT = ("left", "leave.v.01", False, None, [("Theme", "Bo", "Bo")])


@pytest.fixture
def doc():
    doc = NLP("Ida Berg may not sell her red car. Bo left.")
    sell = Argument("Agent", doc[1], doc[0:2], 0.5), Argument("Theme", doc[7], doc[5:8])
    doc._.frames = [
        Frame(doc[4], sell, "sell.v.01", negated=True, modal=doc[2]),
        (doc[6], [Argument("Colour", doc[7], doc[7:8], inverse=True)]),
        Frame(doc[10], (Argument("Theme", doc[9], doc[9:10]),), sense="leave.v.01"),
    ]
    return doc


def spelt(frames):
    return [
        (
            frame.predicate.text,
            frame.sense,
            frame.negated,
            frame.modal and frame.modal.text,
            [(one.role, one.head.text, one.span.text) for one in frame.arguments],
        )
        for frame in frames
    ]


def test_frames_are_on_docs_sentences_and_tokens(doc):
    assert spelt(doc._.frames) == [SELL, RED, LEFT]
    assert [spelt(sentence._.frames) for sentence in doc.sents] == [[SELL, RED], [LEFT]]
    assert [token._.frame for token in doc if token._.frame] == doc._.frames
    doc._.frames = doc._.frames[2:]
    assert [token.i for token in doc if token._.frame] == [10]
    assert NLP("")._.frames == NLP("Hi")[:]._.frames == []


def test_a_frame_is_still_a_pair(doc):
    frame = doc._.frames[0]
    predicate, arguments = frame
    assert (predicate, arguments) == (frame[0], frame[1]) == (doc[4], frame.arguments)
    assert frame in {doc[4]._.frame}
    assert frame._replace(arguments=()).sense == "sell.v.01"


def test_asking_every_token_reads_the_doc_once(doc, monkeypatch):
    reads = []
    records = extensions.role_records
    monkeypatch.setattr(extensions, "role_records", lambda doc: reads.append(1) or records(doc))
    assert sum(token._.frame is not None for token in doc) == 3
    assert len(reads) == 1


def test_frames_go_to_json_and_back(doc):
    data = doc.to_json(underscore=["frames", "drs"])
    plain = json.loads(json.dumps(data))
    assert plain == json.loads(json.dumps(data, indent=1)) == pickle.loads(pickle.dumps(data))
    assert plain["_"]["frames"][0]["arguments"][1]["end_char"] == 33
    for form in data, plain, copy.deepcopy(data):
        assert Doc(NLP.vocab).from_json(form).to_json(underscore=["frames", "drs"]) == plain
    assert spelt(doc._.frames) == [SELL, RED, LEFT]


def test_the_setter_tells_the_label_set_and_refuses_what_cannot_be(doc):
    assert to_labelling(doc).label_set == "pmb"
    own = doc._.frames
    doc._.frames = [Frame(doc[10], [Argument("ARG0", doc[9], doc[9:10])])]
    assert to_labelling(doc).label_set == "propbank"
    for frames, cause in [
        (own[:1] + doc._.frames, "mix"),
        ([own[0]._replace(sense="sell")], "give_up.v.01"),
        ([Frame(NLP("Hi")[0], ())], "another Doc"),
        ([Frame(doc[4], [Argument("Agent", doc[3], doc[0:2])])], "must hold its head"),
    ]:
        with pytest.raises(DrsRolesError, match=cause):
            doc._.frames = frames


def test_an_augmented_example_has_no_frames_until_it_is_given_them(doc):
    data = Example(doc, doc).to_dict()
    data["token_annotation"]["ORTH"] = [token.lower_ for token in doc]
    reference = Example.from_dict(NLP(doc.text.lower()), data).reference
    assert not has_roles(reference)
    reference._.frames = doc._.frames
    assert [one.to_dict() for one in reference._.frames] == [one.to_dict() for one in doc._.frames]


def test_frames_follow_merged_entities_and_chunks(doc):
    assert doc[6]._.frame
    doc.ents = [Span(doc, 0, 2, "PERSON"), Span(doc, 5, 8, "PRODUCT")]
    English().add_pipe("merge_entities")(doc)
    arguments = [("Agent", "Ida Berg", "Ida Berg"), ("Theme", "her red car", "her red car")]
    assert spelt(doc._.frames) == spelt(doc[:]._.frames) == [(*SELL[:4], arguments), LEFT]


def test_a_merge_and_a_split_that_keep_the_length_are_noticed(doc):
    assert doc[4]._.frame
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[-3], ["B", "o"], heads=[(doc[-3], 1), doc[-2]])
    assert [token.text for token in doc if token._.frame] == ["sell", "red", "left"]


def test_frames_follow_slices_and_joins(doc):
    first, second = (sentence.as_doc(copy_user_data=True) for sentence in doc.sents)
    assert (spelt(first._.frames), spelt(second._.frames)) == ([SELL, RED], [LEFT])
    assert spelt(doc[3:8].as_doc(copy_user_data=True)._.frames) == [
        (*SELL[:3], None, SELL[4][1:]),
        RED,
    ]
    joined = Doc.from_docs([second, NLP("Hi."), doc, first])
    (stored,) = DocBin(store_user_data=True, docs=[joined]).get_docs(NLP.vocab)
    assert spelt(joined._.frames) == spelt(stored._.frames) == [LEFT, SELL, RED, LEFT, SELL, RED]
    assert to_labelling(joined).open_predicates == [3, 4]


@pytest.mark.parametrize("other", ["Bo lefts.", "Jo left.", "Bo sang."])
def test_a_slice_s_frames_stay_off_the_words_that_are_joined_to_it(doc, other):
    first = next(doc.sents).as_doc(copy_user_data=True)
    assert spelt(Doc.from_docs([first, NLP(other)])._.frames) == [SELL, RED]


@pytest.mark.parametrize("seed", range(40))
def test_frames_never_point_at_other_words(seed):
    rng = random.Random(seed)

    def labelled(name):
        doc = Doc(NLP.vocab, [f"{name}{i}_" for i in range(10, 22)])
        pairs = [(i, rng.randrange(12)) for i in rng.sample(range(12), 5)]
        doc._.frames = [
            Frame(doc[i], [Argument(f"{doc[i]} {doc[j]}", doc[j], doc[j : j + 2])])
            for i, j in pairs
        ]
        return doc

    doc = labelled("a")
    for name in "bcdef":
        start = rng.randrange(len(doc))
        part = doc[start : rng.randint(start + 1, len(doc))]
        if (step := rng.randrange(3)) == 0:
            doc = part.as_doc(copy_user_data=True)
        elif step == 1:
            doc = Doc.from_docs(rng.sample([doc, labelled(name)], 2))
        else:
            with doc.retokenize() as retokenizer:
                retokenizer.merge(part[:3])
        assert sorted(doc._.frames, key=lambda frame: frame.predicate.i) == doc[:]._.frames
        for predicate, (argument,) in doc._.frames:
            words = argument.role.split()
            assert words[0] in predicate.text and words[1] in argument.head.text
            assert argument.head in argument.span


def test_rows_name_their_documents(doc):
    assert [row["id"] for row in argument_rows([NLP(""), doc])] == [2] * 4
    *_, last = argument_rows([(doc, "news-7")])
    assert (last["id"], last["sentence"], last["sense"]) == ("news-7", "Bo left.", "leave.v.01")
