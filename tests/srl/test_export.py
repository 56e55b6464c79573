import csv
import io

import pytest
from srl_samples import GOAT_TSV

from spacy_drs_roles.errors import InputError
from spacy_drs_roles.srl.formats.export import ExportFormat, blocks, dump
from spacy_drs_roles.srl.frames import Argument, Frame, Labelling
from spacy_drs_roles.srl.sentences import LONG_SENTENCE, sentence_ranges
from spacy_drs_roles.srl.tokens import from_words


def rows(labelling, style):
    (block,) = blocks(labelling, sentence_ranges(labelling), style)
    return block


def exported(labellings, style="conll", like=None):
    file = io.StringIO()
    dump(labellings, file, ExportFormat(style), like)
    return file.getvalue()


def ran(text, *predicates):
    labelling = from_words(text.split())
    labelling.frames = [Frame(i, (Argument("ARG0", i - 1, i - 1, i),)) for i in predicates]
    return labelling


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
    assert table[2][-2] == ("grazed.XX" if style == "conll09" else "grazed")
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


def test_a_block_is_a_sentence_and_an_empty_document_has_none():
    documents = [ran("Ida ran . Bo sat .", 1, 4), ran(""), Labelling(" ", [" "], [0]), ran("Hi")]
    assert exported(documents) == (
        "Ida\t-\t(ARG0*)\nran\tran\t(V*)\n.\t-\t*\n\n"
        "Bo\t-\t(ARG0*)\nsat\tsat\t(V*)\n.\t-\t*\n\n"
        "Hi\t-\n\n"
    )
    assert "\n2\tsat" + "\t_" * 10 + "\tY\tsat.XX\t_\n" in exported(documents, "conll09")


def test_no_frame_is_cut_and_no_block_grows_without_end():
    assert sentence_ranges(ran("Yahoo ! Ran . Hi", 2)) == [range(4), range(4, 5)]
    endless = ran("Ida ran " * 5000, *range(1, 10_000, 2))
    assert {len(block) for block in sentence_ranges(endless)} == {LONG_SENTENCE}


def test_an_export_can_take_the_tokens_and_sentences_of_its_gold():
    gold = Labelling("E-mail came. Hi", ["E-mail", "came", ".", "Hi"], [0, 7, 11, 13])
    ours = Labelling(gold.text, ["E", "-", "mail", "came", ".", "Hi"], [0, 1, 2, 7, 11, 13])
    ours.frames = [Frame(3, (Argument("ARG1", 2, 0, 3), Argument("ARG0", 5, 5, 6)))]
    assert exported([ours], like=[gold]) == (
        "E-mail\t-\t(ARG1*)\ncame\tcame\t(V*)\n.\t-\t*\n\nHi\t-\n\n"
    )
    for others in [], [gold, gold], [ran("Hi")]:
        with pytest.raises(InputError, match="document"):
            exported([ours], like=others)


def test_the_flat_table_has_a_row_for_each_argument():
    labelling = ran("Hi . =1+1 may not go", 3)
    labelling.frames = [Frame(5, (Argument("Theme", 2, 2, 3, 0.5),))]
    labelling.tags = {"concept": [""] * 5 + ["go"], "sense": [""] * 5 + ["v.01"]}
    labelling.negated, labelling.modals = [5], {5: 3}
    assert list(csv.DictReader(io.StringIO(exported([ran(""), labelling], "csv")))) == [
        {
            **{"id": "2", "sentence": "'=1+1 may not go", "predicate": "go"},
            **{"predicate_char": "18", "sense": "go.v.01", "negated": "True", "modal": "may"},
            **{"role": "Theme", "inverse": "False", "head": "'=1+1", "span": "'=1+1"},
            **{"start_char": "5", "end_char": "9", "score": "0.5"},
        }
    ]
