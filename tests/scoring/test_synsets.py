from spacy_drs_roles.scoring.synsets import build_table, synset_of


def test_synonyms_share_a_name_and_unknown_senses_keep_theirs():
    assert synset_of("automobile.n.01") == synset_of("car.n.01") == "car.n.01"
    for sense in "car.n.02", "automobile.n.0", "zzz.n.01", "émigré.n.77":
        assert synset_of(sense) == sense


def test_building_the_table(tmp_path):
    for part in "noun", "verb", "adv":
        (tmp_path / f"index.{part}").touch()
        (tmp_path / f"data.{part}").touch()
    (tmp_path / "index.adj").write_text(
        "  1 A licence.\nbig a 2 1 & 2 0 07 09\nlarge a 1 0 1 0 09\n"
    )
    (tmp_path / "data.adj").write_text("07 00 a 01 big 0\n09 00 s 02 Big(p) 0 large 0\n")
    assert build_table(tmp_path) == ["large.a.01\tbig.a.02"]
