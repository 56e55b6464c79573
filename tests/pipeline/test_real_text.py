import random

import pytest
import spacy
from labeller_builder import roles
from spacy.tokens import Doc

from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.pipeline.docs import to_labelling
from spacy_drs_roles.pipeline.loading import label_tokens
from spacy_drs_roles.workflow.corpora.propbank import ewt_gold
from spacy_drs_roles.workflow.prose_scores import score_prose
from spacy_drs_roles.workflow.sources import Sources

JUMP = "He jumped into the train."
JUMP_ROLES = [("jumped", "Theme", "He", "He"), ("jumped", "Destination", "train", "into the train")]
SENTENCES = [
    JUMP,
    "Nora's brother didn't sell the old boat yesterday.",
    "The soup is cold.",
    "After the storm had passed, the mayor thanked the volunteers who cleared the roads.",
    "Why?",
]


def triples(doc):
    return [role[:3] for role in roles(doc)]


def test_tense_is_no_argument(nlp):
    assert roles(nlp(JUMP)) == JUMP_ROLES
    assert ("left", "Time", "yesterday") in triples(nlp("She left yesterday."))


def test_adjectives_nouns_and_pronouns_take_part(nlp):
    ((predicate, (soup,)),) = nlp("The soup is cold.")._.frames
    assert (predicate.text, soup.head.text, soup.role, soup.inverse) == (
        "cold",
        "soup",
        "Attribute",
        True,
    )
    assert ("sister", "Of", "Tom") in triples(nlp("Tom's sister smiled."))
    assert ("love", "Experiencer", "I") in triples(nlp("I love you."))


def test_a_docs_own_tokens_are_labelled(nlp):
    doc = nlp(Doc(nlp.vocab, words=["She", "flew", "to", "New York", "."]))
    assert len(doc) == 5
    assert ("flew", "Destination", "New York") in triples(doc)


@pytest.mark.parametrize("texts", [[""], ["", ""], [" ", "\n"], ["🙂", "..."]])
def test_docs_without_words_have_no_frames(nlp, texts):
    assert [doc._.frames for doc in nlp.pipe(texts)] == [[]] * len(texts)
    assert nlp(texts[0])._.frames == []
    assert roles(list(nlp.pipe([*texts, JUMP]))[-1]) == JUMP_ROLES


@pytest.mark.parametrize("with_boundaries", [False, True])
def test_many_sentences_get_the_frames_of_each(nlp, with_boundaries):
    doc = nlp.make_doc(" ".join(SENTENCES))
    if with_boundaries:
        doc = spacy.blank("en").add_pipe("sentencizer")(doc)
    assert roles(nlp(doc)) == [role for text in SENTENCES for role in roles(nlp(text))]


@pytest.mark.parametrize(
    "oddity",
    [" ", "\t", "\n", "\u00a0", "\u200b", "🎉", "👩🏽‍🚒", "❤️"],
)
def test_an_oddity_changes_no_frame(nlp, oddity):
    for text in SENTENCES[:4]:
        words = text.split()
        odd = [" ".join([*words[:i], oddity, *words[i:]]) for i in range(len(words) + 1)]
        assert [triples(doc) for doc in nlp.pipe(odd)] == [triples(nlp(text))] * len(odd)


def test_typographic_quotes_are_read_as_plain_ones(nlp):
    plain = nlp("Nora's brother didn't read \"Emma\".")
    curly = nlp("Nora’s brother didn’t read “Emma”.")
    assert to_labelling(curly).frames == to_labelling(plain).frames != []


def test_a_2000_token_sentence_is_labelled_to_its_end(nlp):
    doc = nlp(" and ".join(["the boy opened a window"] * 334))
    assert len(doc) > 2000
    with_object = {
        frame.predicate.i
        for frame in doc._.frames
        if any(argument.head.i == frame.predicate.i + 2 for argument in frame.arguments)
    }
    verbs = [token.i for token in doc if token.text == "opened"]
    assert verbs[-1] in {frame.predicate.i for frame in doc._.frames}
    assert len(with_object.intersection(verbs)) >= 0.95 * len(verbs)


def test_a_100000_word_doc_is_labelled_whole(nlp):
    doc = nlp(" ".join([JUMP] * 20_000))
    assert roles(doc) == JUMP_ROLES * 20_000


def test_a_result_does_not_depend_on_its_batch_mates(nlp):
    chance = random.Random(0)
    words = " ".join(SENTENCES).split()
    texts = SENTENCES + [
        " ".join(chance.choices(words, k=chance.randint(1, 70))) for _ in range(60)
    ]
    assert [to_labelling(doc) for doc in nlp.pipe(texts)] == [to_labelling(nlp(t)) for t in texts]


def test_random_characters_give_sound_frames(nlp):
    chance = random.Random(0)
    pieces = [*"aZ9.,!\"'’ \t\n\x00\u200d\u0301é字🎉-", " ran ", " the dog ", "x" * 300, " gave "]
    texts = ["".join(chance.choices(pieces, k=chance.randint(0, 40))) for _ in range(200)]
    for doc in nlp.pipe(texts):
        for predicate, arguments in doc._.frames:
            covered = [token.i for argument in arguments for token in argument.span]
            assert len(set(covered)) == len(covered) and predicate.i not in covered
            assert all(one.head in one.span and 0 < one.score <= 1 for one in arguments)


def test_another_language_is_told_that_the_weights_are_not_for_it():
    french = spacy.blank("fr")
    french.add_pipe("drs_srl")
    with pytest.raises(DrsRolesError, match="language is 'fr'"):
        french("Il a sauté dans le train.")


@pytest.mark.parametrize(
    ("text", "verb", "role", "span"),
    [
        ("Officials said the ferry failed to dock.", "said", "Topic", "the ferry failed to dock"),
        ("She was born in Oslo in May and died in Rome in June.", "died", "Time", "in June"),
        ("We met a nurse, who works in Lyon.", "works", "Agent", "a nurse"),
        (
            "The crowd left after the band had finished.",
            "left",
            "Time",
            "after the band had finished",
        ),
        (
            "Send your questions to info@example.org today.",
            "Send",
            "Destination",
            "to info@example.org",
        ),
        (
            "I visited https://example.org/news today.",
            "visited",
            "Theme",
            "https://example.org/news",
        ),
    ],
)
def test_arguments_in_prose(nlp, text, verb, role, span):
    found = [(one[0], one[1], one[3]) for one in roles(nlp(text))]
    assert (verb, role, span) in found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bank did not raise its rates.", ("raise", "raise", True, None)),
        ("The bank might raise its rates.", ("raise", "raise", False, "might")),
        ("She gave up.", ("gave", "give_up", False, None)),
        ("He won't be happy.", ("happy", "happy", True, "wo")),
    ],
)
def test_concept_negation_and_modal(nlp, text, expected):
    frame = nlp(text)._.frames[0]
    modal = frame.modal and frame.modal.text
    assert (frame.predicate.text, frame.sense.split(".")[0], frame.negated, modal) == expected


def test_propbank_labels():
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_srl", config={"labels": "propbank"})
    assert [one[1::2] for one in roles(nlp("Ida sold the boat on Monday."))] == [
        ("ARG0", "Ida"),
        ("ARG1", "the boat"),
        ("ARGM-TMP", "on Monday"),
    ]


def test_the_bundled_weights_beat_the_parser_baseline_on_dev_prose(nlp, shared):
    gold = list(ewt_gold(Sources(shared / "data"), "dev"))[::4]
    scores = score_prose(zip(label_tokens(nlp, gold), gold, strict=True))
    assert scores.found.f1 > 0.92 and scores.span.f1 > 0.83
