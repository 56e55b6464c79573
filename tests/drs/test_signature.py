import pytest

from spacy_drs_roles.drs import Link, Notation, Release, canonical, infer_release, load, parse

RED = 'b1 REF x1\nb1 REF s1\nb1 red "a.01" s1\n'


def test_canonical_undoes_inverses():
    assert canonical(Link("AttributeOf", "s", "x")) == Link("Attribute", "x", "s")
    assert canonical(Link("Of", "a", "b")) == Link("Of", "a", "b")
    assert canonical(Link("MadeOf", "a", "b"), Notation.SBN) == Link("MadeOf", "a", "b")


@pytest.mark.parametrize(
    ("texts", "release"),
    [
        ([], None),
        ([RED], None),
        ([RED + "b1 NEGATION b2"], None),
        ([RED + "b1 NOT b2"], Release.V2_2),
        ([RED + 'b1 NEGATION b2\nb1 Theme x1 "speaker"'], Release.V3),
        ([RED + "b1 AttributeOf s1 x1"], Release.V4),
        (["a.n.01 b.n.01"], None),
        (["NEGATION -1 a.n.01"], Release.V4),
        (["a.n.01", "NEGATION <1 a.n.01"], Release.V5),
    ],
)
def test_the_release_is_inferred_only_from_evidence(texts, release):
    assert infer_release(map(parse, texts)) is release


@pytest.mark.parametrize("path", ["2.2.0/gold/train", "3.0.0/gold/dev", "4.0.0/gold/dev"])
def test_the_release_of_real_files(real, path):
    assert infer_release(load(real("DRS_parsing", f"data/pmb-{path}.txt"))) == path[:5]
