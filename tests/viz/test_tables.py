import csv
import io

from spacy_drs_roles.viz.tables import Table, TableFormat

SCORES = Table(["role", "F1"], [["Agent", "+0.50"], ["Co-Theme", -7]])


def last_line(cell, format):
    return Table(["text"], [[cell]]).render(format).splitlines()[-3 if format == "latex" else -1]


def test_text_aligns_labels_left_and_figures_right():
    assert SCORES.render() == "role         F1\nAgent     +0.50\nCo-Theme     -7\n"


def test_markdown():
    assert SCORES.render("markdown") == (
        "| role | F1 |\n| --- | ---: |\n| Agent | +0.50 |\n| Co-Theme | -7 |\n"
    )
    assert last_line("<script>a|b\n*c* [d](e)", "markdown") == (
        r"| &lt;script&gt;a\|b \*c\* \[d\](e) |"
    )


def test_csv_keeps_numbers_and_disarms_formulas():
    cells = ["=1+1", "\t@SUM(A1)", "-2+3", "+0.50", 'a, "b"']
    written = Table(["text"], [[cell] for cell in cells]).render("csv")
    read = [row[0] for row in csv.reader(io.StringIO(written))]
    assert read == ["text", "'=1+1", "'@SUM(A1)", "'-2+3", "+0.50", 'a, "b"']


def test_latex():
    assert SCORES.render("latex").startswith("\\begin{tabular}{lr}\n\\hline\nrole & F1 \\\\\n")
    assert last_line(r"[a] \input{b} 5% & $_#^~<", "latex") == (
        r"{[}a{]} \textbackslash{}input\{b\} 5\% \& \$\_\#"
        r"\textasciicircum{}\textasciitilde{}\textless{} \\"
    )


def test_the_suffix_chooses_the_format():
    names = ["a.md", "a.CSV", "a.tex", "a.txt", None]
    assert list(map(TableFormat.for_path, names)) == ["markdown", "csv", "latex", "text", "text"]
