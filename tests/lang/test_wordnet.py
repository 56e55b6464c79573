import pytest

from spacy_drs_roles.lang import wordnet


@pytest.mark.parametrize(
    ("word", "pos", "lemmas"),
    [
        ("gave", "v", ["give"]),
        ("Mice", "n", ["mouse"]),
        ("carried", "v", ["carry"]),
        ("the", "n", []),
    ],
)
def test_lemmas(word, pos, lemmas):
    assert wordnet.lemmas(word, pos) == lemmas


def test_two_names_of_one_synset():
    assert wordnet.synset("car.n.01") == wordnet.synset("automobile.n.01") == "car.n.01"
    for name in "car.n.02", "automobile.n.0", "zzz.n.01", "émigré.n.77":
        assert wordnet.synset(name) == name
    assert wordnet.is_sense("give_up.v.02") and not wordnet.is_sense("car.n.09")


def test_the_tables_are_built_from_wordnets_files(tmp_path):
    for suffix in wordnet.PARTS_OF_SPEECH.values():
        for name in f"index.{suffix}", f"data.{suffix}", f"{suffix}.exc":
            (tmp_path / name).write_text("")
    (tmp_path / "data.verb").write_text(
        "  1 licence\n01 38 v 01 go 0 000 | move\n02 38 v 01 run 0 001 @ 01 v 0000 | go fast\n"
    )
    (tmp_path / "index.verb").write_text("go v 1 0 1 0 01\nrun v 1 1 @ 1 1 02\n")
    (tmp_path / "verb.exc").write_text("ran run\n")
    (tmp_path / "cntlist.rev").write_text("run%2:38:00:: 1 7\n")
    assert wordnet.build_tables(tmp_path) == {
        "senses.tsv": ["go\tv0,38,,", "run\tv1,38,v0,7"],
        "irregular.tsv": ["ran.v\trun"],
    }


def test_building_the_synonyms(tmp_path):
    for part in "noun", "verb", "adv":
        (tmp_path / f"index.{part}").touch()
        (tmp_path / f"data.{part}").touch()
    (tmp_path / "index.adj").write_text(
        "  1 A licence.\nbig a 2 1 & 2 0 07 09\nlarge a 1 0 1 0 09\n"
    )
    (tmp_path / "data.adj").write_text("07 00 a 01 big 0\n09 00 s 02 Big(p) 0 large 0\n")
    assert wordnet.build_synonyms(tmp_path) == ["large.a.01\tbig.a.02"]
