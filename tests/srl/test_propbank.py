import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from propbank_builder import conllu, skeleton, tree

from spacy_drs_roles.errors import InputError
from spacy_drs_roles.srl import jsonl, propbank
from spacy_drs_roles.srl.propbank.heads import head_by_tags, pmb_head

# Each word as form/UPOS/head/relation, and its lemma where that differs.
GAVE_UP = (
    "Nora/PROPN/4/nsubj may/AUX/4/aux not/PART/4/advmod give/VERB/0/root up/ADP/4/compound:prt"
    " ,/PUNCT/8/punct on/ADP/8/case Monday/PROPN/4/obl ./PUNCT/4/punct"
)
ROLES = "(ARG0*) (ARGM-MOD*) (ARGM-NEG*) (V* *) (ARGM-TMP* * *) *"
CONLL_2005 = """\
The  DT  (S(NP*  *  -   -     (A0*
hen  NN  *)      *  -   -     *)
ate  VBD (VP*    *  01  eat   (V*)
at   IN  (PP*    *  -   -     (AM-TMP*
dawn NN  (NP*))) *  -   -     *)
/.   .   *)      *  -   -     *
"""
CONLL_2012 = """\
#begin document (nw/a); part 000
nw/a 0 0 The  DT  (TOP(S(NP* -   -  - - * (ARG0*     (1
nw/a 0 1 hen  NN  *)         hen -  1 - * *)         1)
nw/a 0 2 ate  VBD (VP*       eat 01 1 - * (V*)       -
nw/a 0 3 at   IN  (PP*       -   -  - - * (ARGM-TMP* -
nw/a 0 4 dawn NN  (NP*)))    -   -  - - * *)         -
nw/a 0 5 /.   .   *))        -   -  - - * *          -

#end document
"""


def described(labelling):
    words = labelling.tokens
    return [
        (words[predicate], one.role, words[one.head], " ".join(words[one.start : one.end]))
        for predicate, arguments in labelling.frames
        for one in arguments
    ]


@pytest.fixture
def convert(tmp_path):
    def run(columns, trees=None):
        (tmp_path / "a.gold_skel").write_text(columns, newline="")
        (tmp_path / "en.conllu").write_text(trees or "", newline="")
        return list(propbank.convert(tmp_path / "a.gold_skel", trees and tmp_path / "en.conllu"))

    return run


def test_a_skeleton_takes_its_words_from_the_trees(convert):
    (result,) = convert(skeleton({3: ("give_up.07", ROLES)}), conllu(GAVE_UP))
    assert described(result) == [
        ("give", "ARG0", "Nora", "Nora"),
        ("give", "ARGM-MOD", "may", "may"),
        ("give", "ARGM-NEG", "not", "not"),
        ("give", "ARGM-TMP", "Monday", "on Monday"),
    ]
    assert (result.label_set, result.negated, result.modals) == ("propbank", [3], {3: 1})
    assert result.tags["concept"][:4] == [None, "", "", "give_up"]


@pytest.mark.parametrize("columns", [CONLL_2005, CONLL_2012])
@pytest.mark.parametrize("start, end", [("", "\n"), ("\ufeff", "\r\n"), ("\n\n", " \n")])
def test_the_shared_tasks_columns(convert, columns, start, end):
    (result,) = convert(start + columns.replace("\n", end))
    assert described(result) == [
        ("ate", "ARG0", "hen", "The hen"),
        ("ate", "ARGM-TMP", "dawn", "at dawn"),
    ]
    assert (result.text, result.tags["roleset"][2]) == ("The hen ate at dawn .", "eat.01")


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("Hens - (A0*\npeck peck (V*)\n", "skel:1: the argument A0 is never closed"),
        ("Hens - *\npeck peck (V*))\n", "skel:2: this bracket closes no argument"),
        ("Hens - *\npeck peck\n", "skel:2: the line has 2 columns"),
        ("Hens hen *\npeck peck (V*)\n", "2 predicates, but 1 role columns"),
        ("- (A0*)\npeck (V*)\n", "expected a column of words"),
        (skeleton({3: ("give_up.07", ROLES)}), "masked; give its CoNLL-U with --trees"),
    ],
)
def test_bad_columns_are_named(convert, columns, message):
    with pytest.raises(InputError, match=message):
        convert(columns)


def test_heads_that_make_no_tree_are_refused(convert):
    with pytest.raises(InputError, match="conllu:1: the heads of this sentence do not make a tree"):
        convert(CONLL_2012, conllu("a/X/2/dep b/X/1/dep"))


def test_the_command_skips_sentences_and_documents_without_their_trees(cli, tmp_path):
    one = skeleton({3: ("give_up.07", ROLES)})
    (tmp_path / "a.gold_skel").write_text(one + one + one.replace("a.xml", "b.xml"))
    (tmp_path / "en.conllu").write_text(conllu("Hi/INTJ/0/root", GAVE_UP))
    outcome = cli("convert", tmp_path, "--method", "propbank", "--trees", tmp_path)
    assert "a.gold_skel:1: this has 9 tokens, but its tree 1" in outcome.err
    assert "has no document b" in outcome.err
    assert (outcome.status, len(outcome.out.splitlines())) == (0, 1)


@pytest.mark.parametrize(
    ("words", "head"),
    [
        ("goats/NOUN/0/root and/CCONJ/3/cc hens/NOUN/1/conj", "and"),
        ("goats/NOUN/0/root or/CCONJ/3/cc hens/NOUN/1/conj", "goats"),
        ("under/ADP/2/case carts/NOUN/0/root", "under"),
        ("Ines/PROPN/0/root Ruiz/PROPN/1/flat", "Ruiz"),
        ("Bank/PROPN/0/root of/ADP/3/case Peru/PROPN/1/nmod", "Peru"),
        ("12/NUM/0/root May/PROPN/1/nmod 2007/NUM/1/nmod", "May"),
        ("May/PROPN/0/root 12/NUM/1/nummod 2007/NUM/1/nmod", "12"),
        ("lots/NOUN/0/root of/ADP/3/case moss/NOUN/1/nmod", "moss"),
        ("some/DET/0/root of/ADP/3/case them/PRON/1/nmod", "some"),
        ("she/PRON/3/nsubj is/AUX/3/cop captain/NOUN/0/root", "is"),
        ("she/PRON/3/nsubj is/AUX/3/cop cold/ADJ/0/root", "cold"),
        ("she/PRON/2/nsubj has/VERB/0/root to/PART/4/mark row/VERB/2/xcomp", "row"),
    ],
)
def test_heads_follow_the_pmb(words, head):
    parsed = tree(words)
    assert parsed.words[pmb_head(parsed, range(len(parsed.words)))] == head


@pytest.mark.parametrize(
    ("tagged", "head"),
    [
        ("the/DT car/NN maker/NN of/IN Munich/NNP", "maker"),
        ("the/DT man/NN who/WP robbed/VBD it/PRP", "man"),
        ("that/IN the/DT firm/NN has/VBZ not/RB paid/VBN taxes/NNS", "paid"),
        ("to/TO sell/VB shares/NNS", "sell"),
        ("rising/VBG prices/NNS", "prices"),
        ("very/RB cold/JJ", "cold"),
    ],
)
def test_heads_without_a_tree(tagged, head):
    words, tags = zip(*(word.split("/") for word in tagged.split()), strict=True)
    assert words[head_by_tags(words, tags, range(len(words)))] == head


@st.composite
def sentences(draw):
    """Any tree, with any spans in one role column."""
    size = draw(st.integers(2, 9))
    order = draw(st.permutations(range(1, size + 1)))
    heads = {token: draw(st.sampled_from(order[:i] or [0])) for i, token in enumerate(order)}
    forms = st.sampled_from(["of", "and", "lots", "has", "to", "May", "3", ",", "under", "Peru"])
    upos = st.sampled_from(["NOUN", "PROPN", "VERB", "ADP", "PUNCT"])
    relations = st.sampled_from(["case", "cc", "conj", "cop", "flat", "nmod", "punct", "xcomp"])
    words = [f"{draw(forms)}/{draw(upos)}/{heads[i + 1]}/{draw(relations)}" for i in range(size)]
    cuts = sorted({1, size} | draw(st.sets(st.integers(1, size))))
    spans = list(zip(cuts, cuts[1:], strict=False))
    cells = ["(V*)", *["*"] * (size - 1)]
    for start, end in spans:
        cells[start] = "(ARG1*"
        cells[end - 1] += ")"
    return " ".join(words), " ".join(cells), spans


@settings(derandomize=True, max_examples=100, deadline=None)
@given(sentences())
def test_each_span_is_kept_with_a_head_inside_it(tmp_path_factory, sentence):
    words, cells, spans = sentence
    folder = tmp_path_factory.getbasetemp()
    (folder / "a.skel").write_text(skeleton({0: ("go.02", cells)}))
    (folder / "en.conllu").write_text(conllu(words))
    (result,) = propbank.convert(folder / "a.skel", folder / "en.conllu")
    for one, (start, end) in zip(result.frames[0].arguments, spans, strict=True):
        assert start <= one.start <= one.head < one.end <= end
        assert {*result.tokens[start : one.start], *result.tokens[one.end : end]} <= {","}
    assert jsonl.from_dict(jsonl.to_dict(result)) == result


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from([CONLL_2005, CONLL_2012]), st.integers(0, 300), st.text("()*- \n0A", max_size=3)
)
def test_damaged_columns_give_sound_frames_or_an_error(tmp_path_factory, columns, place, noise):
    path = tmp_path_factory.getbasetemp() / "damaged.conll"
    path.write_text(columns[:place] + noise + columns[place + 2 :])
    try:
        for result in propbank.convert(path):
            assert jsonl.from_dict(jsonl.to_dict(result)) == result
    except InputError as error:
        assert error.path == path and error.line
