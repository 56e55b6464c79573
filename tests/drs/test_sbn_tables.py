import csv
import io

import pytest

from spacy_drs_roles.drs import Change, Link, apply_changes, dumps, loads, pair_drss, parse
from spacy_drs_roles.drs.repair import repair
from spacy_drs_roles.errors import InputError

ROWS = [
    ("Owls hoot.", "owl.n.01 hoot.v.01 Agent -1 Time +1 time.n.08 EQU now"),
    ("Ida May, of Paris; she naps.", 'female.n.02 Name "Ida May, Paris" nap.v.01 Agent -1'),
    ("Time flies", "time.n.05 fly.v.01 Theme -1 Quantity 1,000"),
    ("Not 1 owl", "NEGATION <1 owl.n.01 Quantity 1"),
]
HEADINGS = {"pmb": "id", "own": "doc_id", "row": "", "score": "p", "lang": "lang"}
SHAPES = [
    "own sbn",
    "row sbn",
    "sbn pmb",
    "sbn own",
    "sbn score",
    "text sbn",
    "sbn text",
    "text sbn score",
    "pmb text sbn",
    "text pmb sbn",
    "row own lang text sbn score",
    "own sbn text score",
]


def table(shape, delimiter, has_header=False, quoting=None):
    names = shape.split()
    rows = [[HEADINGS.get(name, name) for name in names]] if has_header else []
    for n, (text, sbn) in enumerate(ROWS):
        cells = {"pmb": f"p01/d000{n}", "own": f"doc{n}", "row": str(n), "score": f"-0.{n}5"}
        rows.append([(cells | {"lang": "en", "text": text, "sbn": sbn})[name] for name in names])
    if quoting is None:
        return "".join(delimiter.join(row) + "\n" for row in rows)
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    return file.getvalue()


def check(source, shape):
    drss = list(loads(source))
    assert dumps(drss) == source
    for n, (drs, (text, sbn)) in enumerate(zip(drss, ROWS, strict=True)):
        assert ([c[:4] for c in drs.clauses], drs.faults) == (
            [c[:4] for c in parse(sbn).clauses],
            (),
        )
        assert drs.text == (text if "text" in shape else None)
        assert drs.id == (f"p01/d000{n}" if "pmb" in shape else None)


@pytest.mark.parametrize("shape", SHAPES)
def test_columns_around_the_sbn_change_nothing(shape):
    for delimiter in "\t,;|":
        for has_header in (False, True):
            for quoting in (None, csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
                check(table(shape, delimiter, has_header, quoting), shape)


@pytest.mark.parametrize("shape", ["own sbn", "pmb sbn", "sbn score", "sbn pmb", "text sbn"])
def test_columns_after_a_space(shape):
    check(table(shape, " "), shape)


def test_a_title_empty_rows_and_a_note_change_nothing():
    source = table("pmb sbn", ",", has_header=True).replace("EQU now", "EQU now,check this")
    check(f"\ufeffRun 3,\n,\n{source},\n,\n", "pmb sbn")
    check(table("sbn", ",", has_header=True), "sbn")


@pytest.mark.parametrize("shape", ["own sbn", "pmb sbn", "sbn text", "row own lang text sbn score"])
@pytest.mark.parametrize("delimiter", "\t,")
def test_captions_are_no_drss(shape, delimiter):
    rows = table(shape, delimiter)
    for around in ("```sbn\n{}```\n", "Results of run 3\n\n{}", "# seed=1\n{}", "{}Done in 2 s\n"):
        check(around.format(rows), shape)
    check(f"{rows}\nTotal{delimiter}4\n", shape)


def test_a_repeated_header_and_markdown_are_no_drss():
    assert len(list(loads(table("own sbn", ",", has_header=True) * 2))) == 8
    assert len(list(loads("| id | sbn |\n|---|---|\n| 1 | owl.n.01 |\n| 2 | hen.n.01 |\n"))) == 2
    check(f"```\n{table('sbn', ',')}```\n", "sbn")
    assert not parse("```\nowl.n.01\nhoot.v.01 Agent -1\n```\n").faults


def test_a_repair_leaves_the_fences():
    source = "```\nowl.n.01 % Owls [0-4]\nhoot.v.01 Agent -2 % hoot [5-9]\n```\n"
    assert repair(parse(source))[0].source == source.replace("-2", "-1")


def test_a_fence_is_a_failed_parse_if_the_count_says_so():
    assert [len(drs.clauses) for drs in loads("owl.n.01\n```\nhen.n.01\n", 3)] == [1, 0, 1]


def test_what_may_be_a_title_is_named():
    with pytest.raises(InputError, match="Line 1, 'My run', holds no DRS"):
        pair_drss(loads("My run\nowl.n.01\n", 1), loads("owl.n.01\n"))
    with pytest.raises(InputError, match="this line is not SBN"):
        parse("My run\nowl.n.01 % Owls [0-4]\nhoot.v.01 Agent -1 % hoot [5-9]\n")
    with pytest.raises(InputError, match="<pad> is a tokeniser's special token"):
        list(loads("<pad> owl.n.01</s>\n" * 2))


def test_a_failed_first_row_is_no_header():
    for failed in ("doc0,", "doc0,no idea", "doc0"):
        drss = list(loads(f"{failed}\ndoc1,owl.n.01\ndoc2,owl.n.01\n"))
        assert [(drs.own_id, len(drs.clauses)) for drs in drss] == [
            ("doc0", 0),
            ("doc1", 1),
            ("doc2", 1),
        ]


def test_an_edit_leaves_the_header_and_the_other_columns():
    source = table("own sbn text score", ",", has_header=True, quoting=csv.QUOTE_ALL)
    first, *rest = loads(source)
    edited = apply_changes(first, [Change(None, Link("Name", "x0", '"Al"'))])
    assert dumps([edited, *rest]) == source.replace("owl.n.01 h", 'owl.n.01 Name ""Al"" h')
    assert (edited.text, edited.own_id) == ("Owls hoot.", "doc0")


def test_own_ids_pair_two_tables_that_share_them():
    gold = list(loads(table("own sbn", ",")))
    assert all(ours is theirs for ours, theirs in pair_drss(gold[::-1], gold).pairs)
    counted = list(loads(table("row sbn", "\t")))
    assert pair_drss(counted, gold).pairs == list(zip(counted, gold, strict=True))
