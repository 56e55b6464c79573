import pytest
from srl_samples import GOAT_TSV

from spacy_drs_roles.srl.formats.export import ExportFormat, rows
from spacy_drs_roles.srl.frames import Argument, Frame, Labelling
from spacy_drs_roles.srl.tokens import from_words


@pytest.mark.parametrize(
    ("style", "column"),
    [
        ("conll", "(Agent* *) (V*) (Location* *) *"),
        ("bio", "B-Agent I-Agent B-V B-Location I-Location O"),
        ("conll09", "_ Agent _ _ Location _"),
    ],
)
def test_each_predicate_gets_a_column(cli, tmp_path, style, column):
    (tmp_path / "in.tsv").write_text(GOAT_TSV * 2)
    outcome = cli("export", tmp_path / "in.tsv", "--format", style)
    first, second, rest = outcome.out.split("\n\n")
    table = [line.split("\t") for line in first.splitlines()]
    assert (outcome.status, second, rest) == (0, first, "")
    assert [row[-1] for row in table] == column.split()
    assert table[2][-2] == "grazed"
    assert "New~Ross" in table[4]
    assert {len(row) for row in table} == {15 if style == "conll09" else 3}


def test_overlapping_spans_keep_their_heads():
    labelling = from_words(list("abcde"))
    labelling.frames = [Frame(1, (Argument("Theme", 2, 0, 5), Argument("Goal", 4, 4, 5)))]
    tags = [row[-1] for row in rows(labelling, ExportFormat.BIO)]
    assert tags == ["O", "B-V", "B-Theme", "I-Theme", "B-Goal"]


def test_words_stay_as_they_are_and_white_space_makes_no_row():
    tokens = ["=1+1", "\n\t", "<script>", "50%_{x}"]
    labelling = Labelling("".join(tokens), tokens, [0, 4, 6, 14])
    labelling.frames = [Frame(3, (Argument("Theme", 2, 0, 3),))]
    assert list(rows(labelling, ExportFormat.CONLL)) == [
        ["=1+1", "-", "(Theme*"],
        ["<script>", "-", "*)"],
        ["50%_{x}", "50%_{x}", "(V*)"],
    ]
