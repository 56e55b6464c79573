import random

import pytest
import spacy
from spacy.tokens import Doc

from spacy_drs_roles.ml.windows import MARGIN_SHARE, WINDOW_WORDS, make_batch

WINDOW_MARGIN = int(MARGIN_SHARE * WINDOW_WORDS)
BLANK = spacy.blank("en")


def sentences(doc):
    windows = sorted(make_batch([doc]).windows, key=lambda window: window.positions)
    return [" ".join(window.words) for window in windows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Li left. we stayed! Why?", ["Mr. Li left .", "we stayed !", "Why ?"]),
        ("“Why?” he asked. “Go.” She went.", ['" Why ? " he asked .', '" Go . "', "She went ."]),
        ("Storm hits coast\n\nIt rained\nall day.", ["Storm hits coast", "It rained all day ."]),
        ("We 👍🏽 won\u00a0it https://example.com/a 🎉", ["We won it website"]),
        (" \t\n", []),
    ],
)
def test_sentences_and_clean_words(text, expected):
    assert sentences(BLANK(text)) == expected


def test_a_docs_own_boundaries_come_first():
    doc = Doc(BLANK.vocab, words=["A", ".", "b", "c"], sent_starts=[True, False, False, True])
    assert sentences(doc) == ["A . b", "c"]


def test_each_word_is_owned_by_one_window_that_gives_it_context():
    for length in [*range(45, 125), *random.Random(0).sample(range(125, 900), 10)]:
        windows = make_batch([Doc(BLANK.vocab, words=["a"] * length)]).windows
        owned = [(window.positions[i], window) for window in windows for i in window.owned]
        assert sorted(position for position, _ in owned) == list(range(length))
        for position, window in owned:
            assert len(window.words) <= WINDOW_WORDS
            assert window.positions[0] <= max(0, position - WINDOW_MARGIN)
            assert window.positions[-1] >= min(length - 1, position + WINDOW_MARGIN)
