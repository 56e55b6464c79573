import random

import pytest

from spacy_drs_roles.lang.spelling import fingerprint
from spacy_drs_roles.srl.frames import Argument, Frame, Labelling
from spacy_drs_roles.srl.tokens import find_offsets, from_words, locate, retokenise


def split(labelling, tokens):
    return retokenise(labelling, tokens, find_offsets(labelling.text, tokens))


def test_tokens_take_the_spelling_of_the_text():
    labelling = locate("She’s in New  Ross.", ["She", "'s", "in", "New~Ross", "."])
    assert labelling.tokens == ["She", "’s", "in", "New  Ross", "."]
    assert labelling.offsets == [0, 3, 6, 9, 18]


@pytest.mark.parametrize("text", ["Goats bleat loudly", "Goats", "Sheep bleat", None])
def test_another_text_is_not_used(text):
    assert from_words(["Goats", "bleat"], text).text == "Goats bleat"


def test_a_tilde_alone_is_a_token():
    assert from_words(["~", "5", "post~office"]).tokens == ["~", "5", "post office"]


def test_fingerprints_ignore_case_punctuation_and_spacing():
    assert fingerprint("Don’t go, OMAR!") == fingerprint("do n't go Omar") != fingerprint("do go")


def test_a_split_token_passes_its_place_to_its_last_word():
    labelling = from_words(["Visit", "Acme~Co."], "Visit Acme Co.")
    labelling.frames = [Frame(0, (Argument("Theme", 1, 1, 2),))]
    labelling.tags = {"semtag": ["EXS", "ORG"]}
    labelling.open_heads = [1]
    moved = split(labelling, ["Visit", "Acme", "Co", "."])
    assert moved.frames == [Frame(0, (Argument("Theme", 2, 1, 4),))]
    assert moved.tags == {"semtag": ["EXS", None, "ORG", None]}
    assert moved.open_heads == [2]


@pytest.mark.parametrize("seed", range(30))
def test_no_role_is_lost_on_any_other_tokenisation(seed):
    generator = random.Random(seed)
    text = "abcdefghijklmnop"

    def cut():
        edges = [0, *sorted(generator.sample(range(1, len(text)), 5)), len(text)]
        return [text[start:end] for start, end in zip(edges, edges[1:], strict=False)]

    tokens = cut()
    labelling = Labelling(text, tokens, find_offsets(text, tokens))
    labelling.frames = [Frame(i, (Argument(f"R{i}", 5 - i, 5 - i, 6 - i),)) for i in range(6)]
    moved = split(labelling, cut())
    arguments = {a.role: a for frame in moved.frames for a in frame.arguments}
    for i in range(6):
        argument = arguments[f"R{i}"]
        assert argument.start <= argument.head < argument.end
        assert tokens[5 - i] in "".join(moved.tokens[argument.start : argument.end])
