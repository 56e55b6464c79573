import random
from pathlib import Path

import pytest
from drs_damage import check_repair, damaged

from spacy_drs_roles.drs import ProblemKind, Release, dumps, load, loads, parse, problems
from spacy_drs_roles.drs.repair import repair
from spacy_drs_roles.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
PAST = "time.n.08 TPR now"
SEE = "see.v.01 Experiencer -1 Time +1"


def marked(text):
    """`a [b|c] d` is `a b d` before the repair, and `a c d` after it."""
    parts = text.replace("]", "[").split("[")
    return [
        "".join(part.split("|")[side * (i % 2)] for i, part in enumerate(parts)) for side in (0, 1)
    ]


SBN_CASES = [
    ("index", f"owl.n.01 {SEE} Stimulus [+3|+2] {PAST} mouse.n.01"),
    ("index", f"owl.n.01 {PAST} fly.v.01 Agent [-3|-2] Time -1"),
    ("index", f"owl.n.01 {SEE}[ Stimulus +7|] {PAST}"),
    ("index", "owl.n.01 say.v.01 Agent -1 Proposition >1 CONTINUATION [0|<0] fly.v.01"),
    ("index", f"owl.n.01 {SEE}[| time.n.08]"),
    ("index", f"{PAST} owl.n.01 fly.v.01 Time [-3|-2] Agent [-2|-1]"),
    ("cycle", "owl.n.01[ Attribute +1|] red.a.01 AttributeOf -1"),
    ("cycle", "owl.n.01 say.v.01 Agent -1 Proposition [<0|>1] CONTINUATION <0 fly.v.01"),
    ("cycle", "owl.n.01 Of +1[| PartOf +2] wood.n.01 Of +1 wing.n.01[ Part -2|]"),
    ("cut off", f"owl.n.01 {SEE} {PAST}[ CONT|]"),
    ("cut off", f"owl.n.01 {SEE}[ Stimulus +2|] {PAST}[ TIN|]"),
    ("cut off", f"owl.n.01 {SEE} Stimulus +2 {PAST} mouse.n.[|01]"),
    ("cut off", 'owl.n.01 Name "Id[|"]'),
    ("name", f'owl.n.01 Name "Ida May[|"] {SEE} {PAST}'),
    ("name", f'owl.n.01 Name [|"]Ida May[|"] {SEE} {PAST}'),
    ("name", f'owl.n.01 Name "[ |]Ida" {SEE} {PAST}'),
    ("name", f'owl.n.01 Name "Ida["|] May" {SEE} {PAST}'),
    ("argument", f"owl.n.01[ Name idea.n.01|] {PAST} fly.v.01 Agent -2 Time -1"),
    ("argument", f"owl.n.01 fly.v.01[ TIN|] Agent -1 Time +1 {PAST}"),
    ("stray token", f"owl.n.01 {SEE} time.[|n.]08 TPR now"),
    ("stray token", f"owl.n.01 [oops |]{SEE} {PAST}"),
    ("stray token", f"[owl|owl.n.01] {SEE} {PAST}"),
    ("stray token", "person.n.01 Role +1[| ]baker.n.01"),
    ("stray token", "owl.n.01 fly.v.01 Agent[| ]-1"),
    ("unknown role", "owl.n.01 [|CONT]INUATION <1 fly.v.01 Agent -1"),
    ("unknown role", "owl.n.01 fly.v.01 Ag[ne|en]t -1"),
    ("unknown role", "owl.n.01[ AgentOf +1|] fly.v.01[| Agent -1]"),
    ("unknown role", "owl.n.01 fly.v.01[ Wizard -1|]"),
    ("repetition", f"owl.n.01 {SEE} {PAST} red.a.01 Of -3[{' red.a.01 Of -9' * 9} re|]"),
]


@pytest.mark.parametrize(("kind", "case"), SBN_CASES)
@pytest.mark.parametrize("frame", ["{}", "Owls, or so.\t{}\r\n", "p01/d0001\nOwls.\n{}\n\n"])
def test_sbn(kind, case, frame):
    before, after = (frame.format(text.strip()) for text in marked(case))
    drs, fixes = repair(parse(before))
    assert drs.source == after
    assert kind in [fix.kind for fix in fixes]
    assert all(before[slice(*fix.span)] == fix.before for fix in fixes)


OWL = 'b1 REF x1\nb1 owl "n.01" x1\n'
FLY = 'b2 REF e1\nb2 fly "v.01" e1\nb2 Agent e1 x1\n'
CLAUSE_CASES = [
    ("cut off", OWL + "[b1 Name|]"),
    ("unbound referent", '[|b1 REF x1\n]b1 owl "n.01" x1\n' + FLY),
    ("unknown role", OWL + FLY.replace("Agent", "Ag[ne|en]t")),
    ("unknown role", OWL + FLY.replace("Agent e1 x1", "[AgentOf x1 e1|Agent e1 x1]")),
    ("unknown role", OWL + FLY + "[b2 Wizard e1 x1\n|]"),
    ("unknown role", OWL.replace('"n.01"', '[n.01|"n.01"]')),
    ("name", OWL + 'b1 Name x1 [|"]ida[|"]'),
    ("name", OWL + 'b1 Name x1 "ida[|"]'),
    ("name", OWL + 'b1 EQU x1 [|"]speaker[|"]'),
    ("argument", OWL + 'b1 Name x1 "ida[ |~]may"'),
    ("variable", OWL + FLY + "[b2 Theme e1 b1\n|]"),
    ("cycle", OWL + FLY + "b1 NEGATION b2\n[b1|b2] Of x1 e1"),
    ("unconnected boxes", OWL + FLY + '[|b3 PRESUPPOSITION b2\n]b3 REF x2\nb3 sky "n.01" x2\n'),
]


@pytest.mark.parametrize(("kind", "case"), CLAUSE_CASES)
def test_clauses(kind, case):
    before, after = marked(case)
    drs, (fix,) = repair(parse(before), Release.V3)
    assert (drs.source, fix.kind) == (after, kind)


def test_a_fix_has_its_place_in_the_file():
    text = "owl.n.01 % Owls [0-4]\nfly.v.01 Agent -2  % fly [5-8]\n\n"
    drs, (fix,) = repair(list(loads(text * 2))[1])
    assert drs.source == text.replace("-2", "-1")
    assert (fix.kind, fix.line, fix.before, fix.after) == (
        ProblemKind.INDEX,
        5,
        "Agent -2",
        "Agent -1",
    )


def test_quotation_marks_are_doubled_in_a_quoted_field():
    drs = repair(parse('p01/d0001,"owl.n.01 Name ""Ida fly.v.01 Agent -1"\n')).drs
    assert drs.source == 'p01/d0001,"owl.n.01 Name ""Ida"" fly.v.01 Agent -1"\n'


@pytest.mark.parametrize("text", ["", "no idea", 'b1 alwayswrong "n.01" x1', "owl.n.01  Of  now"])
def test_what_is_empty_or_a_dummy_or_well_formed_stays(text):
    drs = parse(text)
    assert repair(drs) == (drs, ())


def fuzz(drss, seed):
    rng = random.Random(seed)
    try:
        drs = parse(damaged(rng.choice(drss), rng))
    except InputError:
        return False
    return check_repair(drs, rng.choice([None, None, *Release]))


@pytest.mark.parametrize("name", ["gold.clf", "parsed.clf", "gold.sbn", "parsed.sbn"])
def test_damaged_drss_become_well_formed_and_keep_the_rest(name):
    drss = list(load(EXAMPLE / name))
    assert sum(fuzz(drss, seed) for seed in range(400)) > 80


def test_the_command(cli, tmp_path):
    path, log = tmp_path / "parsed.sbn", tmp_path / "log"
    path.write_text("owl.n.01 fly.v.01 Agent -2\n\nno idea\nowl.n.01  fly.v.01\n")
    status, out, err = cli("repair", path, "--log", log)
    assert (status, out) == (0, path.read_text().replace("-2", "-1"))
    assert "4 DRSs, 1 repaired (index 1); left as they are: 1 empty, 1 unreadable" in err
    assert '"kind": "index", "line": 1' in log.read_text()


def test_real_outputs_are_repaired(shared):
    paths = [
        *shared.glob("data/*/ud-boxer/*/data/seq2seq/en/*"),
        *shared.glob("data/*/*/*/outputs/*"),
    ]
    for path in paths:
        drss = list(load(path))
        assert sum(map(check_repair, drss)) > 20
        assert not any(map(problems, loads(dumps(repair(drs).drs for drs in drss))))
