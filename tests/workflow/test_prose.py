"""PropBank's gold as training data and as a benchmark, and the unlabelled prose."""

from dataclasses import replace

import pytest
import spacy
from propbank_builder import conllu, skeleton
from spacy.tokens import Doc

from spacy_drs_roles.srl.frames import ANY_ROLE, Argument, Frame
from spacy_drs_roles.srl.propbank import to_labelling, with_trees
from spacy_drs_roles.srl.propbank.trees import trees_by_document
from spacy_drs_roles.workflow.corpora import sense_tagged
from spacy_drs_roles.workflow.corpora.propbank import as_dependencies, as_pmb
from spacy_drs_roles.workflow.corpora.prose import detokenise
from spacy_drs_roles.workflow.corpora.rolesets import read_examples, read_links
from spacy_drs_roles.workflow.parser_baseline import read_off
from spacy_drs_roles.workflow.prose_scores import score_prose

WORDS = (
    "the/DET/2/det hen/NOUN/0/root that/PRON/5/nsubj never/ADV/5/advmod ate/VERB/2/acl/eat"
    " moss/NOUN/5/obj for/ADP/8/case days/NOUN/5/obl ./PUNCT/2/punct"
)
ROLES = "(ARG0* *) (R-ARG0*) (ARGM-NEG*) (V*) (ARG1*) (ARGM-TMP* *) *"
FRAME_FILE = """<frameset><roleset id="eat.01"><aliases><alias pos="v">eat</alias></aliases>
<role n="0"><rolelinks><rolelink resource="VerbNet">agent</rolelink>
<rolelink resource="VerbNet">cause</rolelink><rolelink resource="FrameNet">theme</rolelink>
</rolelinks></role>
<example><text>*trace* Hens ate .</text><propbank><rel relloc="2">ate</rel>
<arg type="ARG0" start="1" end="1">Hens</arg></propbank></example>
<example><text>Goats ate .</text><propbank><rel relloc="1">ate</rel>
<arg type="ARG0" start="2" end="2">Goats</arg></propbank></example>
</roleset><roleset id="eat.02"><unclosed></roleset></frameset>"""


@pytest.fixture
def sentence(tmp_path):
    (tmp_path / "a.skel").write_text(skeleton({4: ("eat.01", ROLES)}))
    (tmp_path / "a.conllu").write_text(conllu(WORDS))
    ((columns, tree),) = with_trees(tmp_path / "a.skel", trees_by_document(tmp_path))
    gold = to_labelling(columns, tree)
    gold.tags["lemma"] = tree.lemmas
    return gold, tree


@pytest.fixture
def frame_files(tmp_path):
    (tmp_path / "frames").mkdir()
    (tmp_path / "frames" / "eat.xml").write_text(FRAME_FILE)
    return tmp_path / "frames"


def test_what_the_gold_says_of_pmb_roles(sentence, frame_files):
    view = as_pmb(*sentence, read_links(frame_files))
    assert view.frames[0].arguments == (
        Argument("Agent", 1, 0, 2, 0.2, alternatives=(("Causer", 0.2), (ANY_ROLE, 0.6))),
        Argument("Time", 3, 3, 4, 0.5, alternatives=((ANY_ROLE, 0.5),)),
        Argument(ANY_ROLE, 5, 5, 6),
        Argument("Duration", 7, 6, 8, 0.5, alternatives=((ANY_ROLE, 0.5),)),
    )
    assert (view.negated, view.open_predicates) == ([4], [1, 2, 3, 5, 7])


def test_dependencies_leave_punctuation_out(sentence):
    governor, dependents = as_dependencies(*sentence).frames[0]
    assert (governor, [(one.role, one.head) for one in dependents]) == (1, [("det", 0), ("acl", 4)])


def test_examples_lose_their_traces_and_need_sound_indices(frame_files):
    ((example, lemma),) = read_examples(frame_files)
    assert (example.words, lemma) == (["Hens", "ate", "."], "eat")
    assert example.propositions == [(1, "eat.01", (("ARG0", 0, 1),))]


@pytest.mark.parametrize(
    ("guesses", "found", "span"),
    [
        ([(1, 0, 2), (5, 5, 6)], (2, 2, 2), (2, 2, 2)),
        ([(1, 1, 2), (2, 2, 3), (7, 6, 9)], (1, 1, 2), (1, 2, 2)),
        ([(8, 8, 9)], (0, 1, 2), (0, 1, 2)),
    ],
)
def test_modifiers_and_repeats_count_neither_way(sentence, guesses, found, span):
    gold, _ = sentence
    frame = Frame(4, tuple(Argument("Theme", *guess) for guess in guesses))
    scores = score_prose([(replace(gold, frames=[frame], negated=[]), gold)])
    assert (scores.found, scores.span, scores.negated) == (found, span, (0, 0, 1))


def test_the_gold_scores_full_marks(sentence):
    gold, _ = sentence
    scores = score_prose([(gold, gold)])
    assert (scores.labelled, scores.negated, scores.lemmas) == ((4, 4, 4), (1, 1, 1), (1, 1, 1))


def test_the_baseline_hands_subjects_on(sentence):
    words, deps = (
        ["Hens", "tried", "to", "eat", "and", "sleep"],
        ["nsubj", "ROOT", "aux", "xcomp", "cc", "conj"],
    )
    doc = Doc(spacy.blank("en").vocab, words, heads=[1, 1, 3, 1, 3, 3], deps=deps)
    frames = dict(read_off(doc, sentence[0]).frames)
    assert [[one.head for one in frames[verb]] for verb in (1, 3, 5)] == [[0, 3], [0], [0]]


def test_detokenising():
    text = 'He said : " I do n\'t owe $ 5 ( yet ) . "'
    assert detokenise(text.split()) == 'He said: "I don\'t owe $5 (yet)."'


def test_semcors_concepts_stand_where_the_pmb_has_them(tmp_path):
    (tmp_path / "br-a01.xml").write_text(
        """<c><s snum="1"><wf pos="NNP" lemma="person" wnsn="1" lexsn="1:03">Ines</wf>
        <wf lemma="give_up" wnsn="2" lexsn="2:40">gave_up</wf>
        <wf lemma="vacuum_cleaner" wnsn="1" lexsn="1:06">vacuum_cleaners</wf>
        <punc>.</punc></s></c>"""
    )
    (result,) = sense_tagged.semcor(tmp_path)
    assert result.text == "Ines gave up vacuum cleaners."
    assert result.tags["concept"] == [None, "give_up", "", "", "vacuum_cleaner", ""]
    assert result.sense(1) == "give_up.v.02"


def test_wordnets_examples_take_their_synsets_sense(tmp_path):
    (tmp_path / "index.verb").write_text("give_up v 2 0 2 0 001 002\n")
    (tmp_path / "data.verb").write_text('002 40 v | stop; "She gave up"; "She left"\n')
    (tmp_path / "index.adj").touch()
    (tmp_path / "data.adj").touch()
    (result,) = sense_tagged.wordnet_examples(tmp_path)
    assert [result.sense(token) for token in range(3)] == [None, "give_up.v.02", None]
