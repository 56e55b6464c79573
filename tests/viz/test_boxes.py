from pathlib import Path
from xml.etree import ElementTree

import pytest

from spacy_drs_roles.drs import load
from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.viz import draw_drs

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
TEXT = "{http://www.w3.org/2000/svg}text"


def labels(picture):
    return list(ElementTree.fromstring(picture.markup).iter(TEXT))


def marks(picture):
    return [(label.get("class"), label.text) for label in labels(picture) if label.get("class")]


@pytest.mark.parametrize(("suffix", "ends"), [("clf", "e1, x2"), ("sbn", "x1, x3")])
def test_edits_are_marked_in_either_notation(suffix, ends):
    before, after = (next(load(EXAMPLE / f"{name}.{suffix}")) for name in ("parsed", "gold"))
    assert marks(draw_drs(after, before)) == [
        ("removed", f"Topic({ends})"),
        ("added", f"Destination({ends})"),
    ]
    assert marks(draw_drs(after)) == []


def test_a_negated_box_lies_inside_the_other():
    picture = draw_drs("owl.n.01 NEGATION <1 fly.v.01 Agent -1")
    places = {label.text: (int(label.get("x")), int(label.get("y"))) for label in labels(picture)}
    assert places["owl.n.01(x0)"][0] == places["¬"][0] < places["fly.v.01(x1)"][0]
    assert places["owl.n.01(x0)"][1] < places["x1"][1]


@pytest.mark.parametrize(
    ("drs", "boxes"),
    [
        ("", 1),
        ("b1 NOT b2\nb2 NOT b1\nb2 NOT b2\nb1 Agent e1", 2),
        ("NEGATION <1 owl.n.01 " * 1500, 1501),
    ],
    ids=["empty", "loops", "deep"],
)
def test_odd_drss_are_drawn_with_every_box_once(drs, boxes):
    assert draw_drs(drs).markup.count("zm0") == boxes


def test_names_stay_text(tmp_path):
    draw_drs('owl.n.01 Name "<script>&\x01"').save(tmp_path / "drs.svg")
    texts = [label.text for label in ElementTree.parse(tmp_path / "drs.svg").iter(TEXT)]
    assert 'Name(x0, "<script>&\ufffd")' in texts


def test_a_picture_shows_in_a_notebook_and_saves_as_a_page(tmp_path):
    picture = draw_drs("owl.n.01")
    picture.save(tmp_path / "drs.html")
    assert picture._repr_html_() in (tmp_path / "drs.html").read_text()
    with pytest.raises(DrsRolesError, match=r"saved as \.svg or \.html"):
        picture.save(tmp_path / "drs.png")


def test_a_sense_or_a_name_stands_where_the_old_one_did():
    before = 'owl.n.01 Name "Olly" hoot.v.01 Agent -1'
    after = 'owl.n.01 Name "Ollie" hoot.v.02 Agent -1'
    assert [label.text for label in labels(draw_drs(after, before))] == [
        *("x0 x1", "owl.n.01(x0)", 'Name(x0, "Olly")', 'Name(x0, "Ollie")'),
        *("hoot.v.01(x1)", "hoot.v.02(x1)", "Agent(x1, x0)", "b0"),
    ]
