import re
from xml.etree import ElementTree

import pytest
import spacy

from spacy_drs_roles.errors import DrsRolesError
from spacy_drs_roles.pipeline.docs import set_roles
from spacy_drs_roles.pipeline.extensions import register_extensions
from spacy_drs_roles.srl.frames import Argument, Frame, Labelling
from spacy_drs_roles.viz import draw_drs, draw_frames

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def doc():
    register_extensions(force=True)
    doc = spacy.blank("en")("He jumped into the train. <script> hoots.")
    jumped = Frame(1, (Argument("Theme", 0, 0, 1), Argument("Destination", 4, 2, 5)))
    set_roles(doc, Labelling("", [], [], [jumped, Frame(9, (Argument("<b>", 7, 6, 9),))]))
    return doc


def rows(picture):
    return [
        [label.text for label in row.iter(f"{SVG}textPath")]
        for row in ElementTree.fromstring(picture.markup).findall(f"{SVG}g")
    ]


def test_each_sentence_is_a_row_of_arcs(doc):
    assert rows(draw_frames(doc)) == [["Theme", "Destination"], ["<b>"]]


def test_a_span_shows_the_roles_inside_it(doc):
    assert rows(draw_frames(doc[1:5])) == [["Destination"]]
    assert rows(draw_frames(doc[:0])) == []


def test_spans_are_html_in_which_text_stays_text(doc, tmp_path):
    draw_frames(doc, style="ent").save(tmp_path / "frames.html")
    page = (tmp_path / "frames.html").read_text()
    assert re.search(r"<mark[^>]*>\s*into the train\s*<span[^>]*>Destination", page)
    assert "&lt;b&gt;" in page and "<b>" not in page and "<script>" not in page


def test_a_doc_without_frames_or_a_drs_names_the_fix(doc):
    with pytest.raises(DrsRolesError, match="drs_srl"):
        draw_frames(spacy.blank("en")("Owls hoot."))
    with pytest.raises(DrsRolesError, match=r"doc\._\.drs"):
        draw_drs(doc)


def test_a_docs_drs_is_drawn_with_its_edits(doc):
    doc._.drs = "male.n.02 jump.v.01 Topic -1"
    assert "removed" not in draw_drs(doc).markup
    doc._.drs_merged = "male.n.02 jump.v.01 Theme -1"
    assert draw_drs(doc) == draw_drs(doc._.drs_merged, doc._.drs) != draw_drs(doc._.drs_merged)


@pytest.mark.parametrize(
    ("label_set", "role", "modal"), [("pmb", "Agent", ()), ("propbank", "ARG0", ("ARGM-MOD",))]
)
def test_a_frame_shows_its_sense_negation_and_modal(label_set, role, modal):
    register_extensions(force=True)
    doc = spacy.blank("en")("Owls may not hoot. Mice flee.")
    arguments = Argument(role, 0, 0, 1), *(Argument(name, 1, 1, 2) for name in modal)
    frames = [Frame(3, arguments), Frame(6, (Argument(role, 5, 5, 6),))]
    tags = {"concept": ["", "", "", "<hoot>", "", "", "", ""], "sense": ["v.02"] * 8}
    labelling = Labelling("", [], [], frames, tags=tags, label_set=label_set)
    labelling.negated, labelling.modals = [3], {3: 1}
    set_roles(doc, labelling)

    picture = draw_frames(doc)
    words = ElementTree.fromstring(picture.markup).iterfind(f".//{SVG}text[{SVG}tspan]")
    lines = {word[0].text: [line.text for line in word[1:] if line.text] for word in words}
    assert lines["hoot"] == ["<hoot>.v.02", "negated, may"]
    assert lines["flee"] == lines["may"] == []
    assert rows(picture) == [[role, *modal], [role]]

    spans = draw_frames(doc, style="ent").markup
    predicates = re.findall(r"background: #ffd98a[^>]*>\s*(\w+)\s*<span[^>]*>([^<]*)", spans)
    assert predicates == [("hoot", "&lt;hoot&gt;.v.02, negated, may"), ("flee", "predicate")]
