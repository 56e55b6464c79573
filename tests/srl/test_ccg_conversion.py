import json

import pytest
from ccg_builder import HEADER, IV, ba, fa, np, t, verb, write

from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.srl.ccg_conversion import convert
from spacy_drs_roles.srl.frames import Argument, Frame

SWAM = HEADER + (
    r"""ccg(1,
 ba(s:dcl,
  fa(np,
   t(np/n, 'ø', [from:0, to:0, lemma:'ø', sem:'DEF', wordnet:'O']),
   t(n, 'Ann~Lee', [from:0, to:7, lemma:'ann~lee', sem:'PER', wordnet:'female.n.02'])),
  rp(s:dcl\np,
   t(s:dcl\np, 'swam', [from:8, to:12, lemma:'swim', sem:'EPS', wordnet:'swim.v.01',
                        verbnet:['Agent']]),
   t(., '.', [from:12, to:13, lemma:'.', sem:'NIL', wordnet:'O'])))).

ccg(2,
 ba(s:dcl,
  t(np, 'She', [from:14, to:17, lemma:'female', sem:'PRO', wordnet:'female.n.02']),
  fa(s:dcl\np,
   t((s:dcl\np)/(s:adj\np), '\'s', [from:17, to:19, lemma:'be', sem:'NOW', wordnet:'O']),
   t(s:adj\np, 'wet', [from:20, to:23, lemma:'wet', sem:'IST', wordnet:'wet.a.01',
                       verbnet:['Attribute']])))).
"""
)
TSV = (
    "1\tOwls\tCON\towl\t2\tn\tba(s:dcl, lx(np, n, * )\towl.n.01\n"
    "2\thoot\tENS\thoot\t0\ts:dcl\\np\t* ))\thoot.v.01\n\n"
)
LAYERS = (
    "# newdoc id = p99/d0001\n"
    "Owls\towl\tCON\tn\towl.n.01\t[]\n"
    "hoot\thoot\tENS\ts:dcl\\np\thoot.v.01\t[Agent]\n"
)
RAN = ba(np("I"), verb(IV, "ran", "Theme"))


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("text", [SWAM, "\ufeff" + SWAM.replace("\n", "\r\n"), SWAM.strip()])
def test_a_file_is_one_document(tmp_path, text):
    (document,) = convert(save(tmp_path / "p12/d0034/en.parse.tags", text))
    assert (document.id, document.text) == ("p12/d0034", "Ann Lee swam. She's wet")
    assert document.tokens == ["Ann Lee", "swam", ".", "She", "'s", "wet"]
    assert document.offsets == [0, 8, 12, 14, 17, 20]
    assert document.frames == [
        Frame(1, (Argument("Agent", 0, 0, 1),)),
        Frame(5, (Argument("Attribute", 3, 3, 4, inverse=True),)),
    ]
    assert {name: values[1] for name, values in document.tags.items()} == {
        "symbol": "swim",
        "concept": "swim",
        "sense": "v.01",
        "semtag": "EPS",
        "supertag": IV,
        "roles": "Agent",
    }


def test_joined_files_stay_apart(tmp_path):
    documents = convert(save(tmp_path / "all", SWAM + write(RAN) + write(RAN)))
    assert [one.text for one in documents] == ["Ann Lee swam. She's wet", "I ran", "I ran"]


def test_a_verb_has_its_attribute_the_right_way_round(tmp_path):
    looks = verb(r"(s:dcl\np)/(s:adj\np)", "looks", "Attribute Theme")
    tree = ba(np("it"), fa(looks, t(r"s:adj\np", "red", "Colour")))
    (document,) = convert(save(tmp_path / "a", write(tree)))
    labels = [[one.label for one in frame.arguments] for frame in document.frames]
    assert labels == [["Theme", "Attribute"], ["ColourOf"]]


def test_a_broken_sentence_costs_only_itself(tmp_path):
    path = save(tmp_path / "a", SWAM.replace(" ba(s:dcl,\n  fa(", " fa(s:dcl,\n  fa("))
    error, document = convert(path)
    assert str(error) == rf"{path}:6: application (fa) cannot make s:dcl of np and s:dcl\np"
    assert document.tokens == ["She", "'s", "wet"] and document.frames[0].predicate == 2


def test_folder(tmp_path):
    save(tmp_path / "p00/d0001/en.parse.tags", HEADER)
    save(tmp_path / "p00/d0002/en.parse.tags", write(np("Hi")))
    save(tmp_path / "p00/d0002/de.parse.tags", write(RAN))
    save(tmp_path / "p00/d0003/en.parse.tags", "").write_bytes(b"\xff\xfe")
    save(tmp_path / "p01/d0001/en.parse.tags", write(RAN))
    (tmp_path / "p02").symlink_to(tmp_path)
    empty, no_roles, binary, ran = convert(tmp_path)
    assert "no derivation" in empty.cause and "UTF-8" in binary.cause
    assert (no_roles.id, no_roles.frames, ran.id) == ("p00/d0002", [], "p01/d0001")


@pytest.mark.parametrize(
    ("text", "cause"), [("\n", "no derivation"), ("Hello.", "neither"), (TSV, "--layers")]
)
def test_unusable_input(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        list(convert(save(tmp_path / "a", text)))


def test_a_folders_language_is_chosen_or_its_only_one(tmp_path):
    save(tmp_path / "p00/d0001/de.parse.tags", write(RAN))
    assert [len(one.frames) for one in convert(tmp_path)] == [1]
    save(tmp_path / "p00/d0001/nl.parse.tags", write(np("Hoi")))
    assert [one.tokens for one in convert(tmp_path, lang=load_lang("nl"))] == [["Hoi"]]
    with pytest.raises(InputError, match="several languages: de, nl"):
        list(convert(tmp_path))


def test_folder_without_derivations(tmp_path):
    with pytest.raises(InputError, match="no en.parse.tags"):
        list(convert(tmp_path))


@pytest.mark.parametrize(
    "text", [TSV, TSV.replace(".01\n", ".01\tWrong\n"), TSV.replace("\n", "\n \n")]
)
def test_tsv_takes_its_roles_from_the_layers(tmp_path, text):
    (document,) = convert(save(tmp_path / "a", text), save(tmp_path / "b", LAYERS))
    assert (document.id, document.tokens) == ("p99/d0001", ["Owls", "hoot"])
    assert document.frames == [Frame(1, (Argument("Agent", 0, 0, 1),))]


def test_tsv_skips_broken_sentences(tmp_path):
    text = TSV.replace("Owls", "Bats") + TSV.replace("2\thoot", "hoot") + TSV.replace("ba(", "zz(")
    *errors, document = convert(save(tmp_path / "a", text + TSV), save(tmp_path / "b", LAYERS))
    assert [error.line for error in errors] == [1, 5, 7]
    assert document.frames


def test_real_release_folders(real):
    documents = list(convert(real("ud-boxer", "data/test_cases")))
    assert len(documents) == 7
    for document in documents:
        raw = real("ud-boxer", f"data/test_cases/{document.id}/en.raw").read_text()
        assert document.text == raw.strip() and document.frames


def paper_gold(path):
    gold = {}
    for record in map(json.loads, path.read_text().splitlines()):
        tokens = tuple(word.replace("~", " ") for words in record["sentences"] for word in words)
        gold[tokens] = {(p, head, role) for roles in record["srl"] for p, head, _, role in roles}
    return gold


def test_agreement_with_the_paper_on_dev(real):
    outcomes = list(
        convert(
            real("DRS_Parsing_with_SRL", "data/pmb-3.0.0-en-gold-dev.tsv"),
            real("DRS_parsing", "parsing/layer_data/3.0.0/en/gold/dev.conll"),
        )
    )
    documents = [one for one in outcomes if not isinstance(one, InputError)]
    assert len(documents) >= 0.99 * len(outcomes)
    ccg, drs = (paper_gold(real("SRL-DRS", f"srl/{n}_elmo.dev.json")) for n in ("ccg", "drs"))
    ours = {
        (tuple(one.tokens), (predicate, argument.head, argument.label))
        for one in documents
        for predicate, arguments in one.frames
        for argument in arguments
        if any(predicate == triple[0] for triple in ccg.get(tuple(one.tokens), ()))
    }
    wanted, allowed = (
        {(tokens, one) for tokens, triples in gold.items() for one in triples if one[2] != "V"}
        for gold in (ccg, drs)
    )
    assert len(ours & wanted) >= 0.95 * len(wanted)
    assert len(ours & (wanted | allowed)) >= 0.95 * len(ours)
