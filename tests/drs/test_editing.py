import random
from collections import Counter
from pathlib import Path

import pytest

from spacy_drs_roles.drs import (
    Change,
    Concept,
    Draft,
    Kind,
    Link,
    ProblemKind,
    apply_changes,
    load,
    loads,
    parse,
    problems,
    try_changes,
)
from spacy_drs_roles.errors import DrsRolesError

EXAMPLE = Path(__file__).parents[2] / "assets" / "example"
CLAUSES = """\
b1 REF x1         % Owls [0...4]
b1 owl "n.01" x1  % Owls [0...4]
b1 NEGATION b2    % never [5...10]
b2 REF e1         % fly [11...14]
b2 fly "v.01" e1  % fly [11...14]
b2 Agent e1 x1    % fly [11...14]
b2 Goal e1 "here" % in [15...17]
"""
FLY = "% fly [11...14]\n"
SBN = "owl.n.01 see.v.01 Agent -1 Theme +1 mouse.n.01 NEGATION <1 red.a.01 AttributeOf -1"


def change(drs, old, new):
    clause = next((clause for clause in drs.clauses if clause.name == old), None)
    return Change(clause, Link(*new.split()) if new else None)


def edited(text, old, new):
    drs = parse(text)
    return apply_changes(drs, [change(drs, old, new)]).source


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("Agent", "Co-Theme e1 x1", "Agent e1 x1    %", "Co-Theme e1 x1 %"),
        ("Agent", "Experiencer e1 x1", "Agent e1 x1    %", "Experiencer e1 x1 %"),
        ("Agent", "Of x1 e1", "Agent e1 x1    %", "Of x1 e1       %"),
        ("Agent", None, f"b2 Agent e1 x1    {FLY}", ""),
        ("Goal", None, 'b2 Goal e1 "here"', " " * 17),
        (None, "Path e1 x1", "b2 fly", f"b2 Path e1 x1     {FLY}b2 fly"),
        (None, "Of x1 e1", "b1 owl", "b2 Of x1 e1       % Owls [0...4]\nb1 owl"),
    ],
)
def test_clause_edits(old, new, before, after, ending):
    expected = CLAUSES.replace(before, after).replace("\n", ending)
    assert edited(CLAUSES.replace("\n", ending), old, new) == expected


def test_a_byte_order_mark_stays_first_and_tabs_stay_tabs():
    source = edited('\ufeffb1\towl\t"n.01"\tx1\nb1\tREF\tx1', None, 'Of x1 "me"')
    assert source == '\ufeffb1\tOf\tx1\t"me"\nb1\towl\t"n.01"\tx1\nb1\tREF\tx1'


@pytest.mark.parametrize(
    "frame", ["{}", "p01/d0001,{}\r\n", "Agent -1\t{}\n", "p01/d0001\nO.\n{}\n\n"]
)
@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("Agent", "Experiencer x1 x0", "v.01 Agent", "v.01 Experiencer"),
        ("Theme", "Theme x1 x3", "Theme +1", "Theme +2"),
        ("Theme", None, " Theme +1", ""),
        (None, "Of x2 x0", "mouse.n.01", "mouse.n.01 Of -2"),
        (None, 'Name x0 "Ida"', "owl.n.01", 'owl.n.01 Name "Ida"'),
        (None, 'Of x0 "speaker"', "owl.n.01", "owl.n.01 Of speaker"),
        (None, "Proposition x1 b1", "Theme +1", "Theme +1 Proposition >1"),
        (
            "AttributeOf",
            "Attribute x2 x3",
            "NEGATION <1 red.a.01 AttributeOf -1",
            "Attribute +1 NEGATION <1 red.a.01",
        ),
    ],
)
def test_sbn_edits_stay_on_their_line(frame, old, new, before, after):
    assert edited(frame.format(SBN), old, new) == frame.format(SBN.replace(before, after))


def test_multi_line_sbn_keeps_its_columns():
    text = "owl.n.01                 % Owls [0-4]\nfly.v.01 Agent -1 Of now % fly  [5-8]\n"
    assert edited(text, "Agent", "Theme x0 x1") == (
        "owl.n.01 Theme +1        % Owls [0-4]\nfly.v.01 Of now          % fly  [5-8]\n"
    )


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (SBN, None, "Of x0 x1"),  # a cycle
        (SBN, None, "Goal x1 x2"),  # a second edge
        (SBN, "Agent", "Agent x1 x2"),
        (SBN, None, "Of x0 x4"),
        (SBN, None, "Of x0 e1"),
        (SBN, None, 'Of "now" x1'),
        (SBN, "Agent", "AgentOf x0 x1"),
        (SBN, "Agent", "QuantityOf x1 x0"),
        ("say.v.01 Proposition >1 CONTINUATION <0 fly.v.01", "Proposition", None),
        (CLAUSES, None, "Theme e1 x9"),
        (CLAUSES, "Agent", "Singer e1 x1"),
    ],
)
def test_harmful_changes_are_refused(text, old, new):
    drs = parse(text)
    assert try_changes(drs, [change(drs, old, new)]) is None


def test_a_clause_of_another_drs_is_an_error():
    with pytest.raises(DrsRolesError, match="from this DRS"):
        apply_changes(parse(SBN), [change(parse(CLAUSES), "Agent", None)])


def links(drs):
    return Counter(Link(c.name, *c.args) for c in drs.clauses if c.kind is Kind.ROLE)


def random_changes(drs, rng):
    roles = [clause for clause in drs.clauses if clause.kind is Kind.ROLE]
    referents = [clause.args[1] for clause in drs.clauses if clause.kind is Kind.CONCEPT]
    olds = [*rng.sample(roles, min(len(roles), rng.randint(0, 3))), None]
    return [
        Change(
            old, None if old and rng.random() < 0.3 else Link("Goal", *rng.choices(referents, k=2))
        )
        for old in olds[: rng.randint(1, 4)]
    ]


def change_at_random(drs, rng):
    """Check that random changes do what they say, and nothing else. Say whether they were safe."""
    changes = random_changes(drs, rng)
    after = apply_changes(drs, changes)
    removed = Counter(Link(old.name, *old.args) for old, _ in changes if old)
    assert links(after) == links(drs) - removed + Counter(new for _, new in changes if new)
    rest = [[c[:5] for c in each.clauses if c.kind is not Kind.ROLE] for each in (drs, after)]
    assert rest[0] == rest[1]
    assert [c[:4] for c in parse(after.source).clauses] == [c[:4] for c in after.clauses]
    safe = try_changes(drs, changes)
    assert safe is None or (safe == after and not problems(safe))
    return safe is not None


@pytest.mark.parametrize("name", ["gold.clf", "parsed.clf", "gold.sbn", "parsed.sbn"])
def test_random_changes(name):
    rng = random.Random(0)
    drss = [*load(EXAMPLE / name), *loads((EXAMPLE / name).read_text().replace(" ", "\t"))]
    assert sum(change_at_random(rng.choice(drss), rng) for _ in range(300)) > 30


@pytest.mark.parametrize(
    ("text", "old", "new", "before", "after"),
    [
        (SBN, "see", Concept("look_at", "v.02"), "see.v.01", "look_at.v.02"),
        (CLAUSES, "owl", Concept("owlet", "n.02"), 'owl "n.01" x1  %', 'owlet "n.02" x1 %'),
        (CLAUSES, "Goal", Link("Goal", "e1", '"home"'), '"here"', '"home"'),
        ("time.n.08 TPR now", "TPR", Link("EQU", "x0", '"now"'), "TPR", "EQU"),
        ('cat.n.01 Name "Id"', "Name", Link("Name", "x0", '"Ida B"'), "Id", "Ida B"),
        ('p01/d0001,"cat.n.01 Name ""Id"""', "Name", Link("Name", "x0", '"I, d"'), "Id", "I, d"),
    ],
)
def test_concepts_and_constants(text, old, new, before, after):
    drs = parse(text)
    draft = Draft(drs).attempt([Change(change(drs, old, None).old, new)])
    assert draft.write().source == text.replace(before, after)
    assert [c[:4] for c in draft.write().clauses] == [c[:4] for c in draft.clauses]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (SBN, "see", Concept("look at", "v.02")),
        (SBN, "see", Concept("see", "verb")),
        (SBN, "see", None),
        (SBN, "Agent", Concept("see", "v.01")),
        (SBN, "Agent", Link("Name", "x1", '"a "b" c"')),
        (SBN, "Agent", Link("Name", "x1", '"a b.n.01 c"')),
        (CLAUSES, "Goal", Link("Goal", "e1", '"a b"')),
    ],
)
def test_what_would_be_read_otherwise_is_refused(text, old, new):
    drs = parse(text)
    assert try_changes(drs, [Change(change(drs, old, None).old, new)]) is None


def test_a_stray_token_is_removed():
    drs = parse("owl.n.01 fly.v.01 oops Agent -1\n")
    (stray,) = problems(drs)
    assert (stray.kind, drs.source[slice(*stray.span)]) == (ProblemKind.STRAY, "oops")
    assert try_changes(drs, [Change(stray, None)]).source == "owl.n.01 fly.v.01 Agent -1\n"


@pytest.mark.parametrize("name", ["gold.clf", "gold.sbn", "parsed.sbn"])
def test_a_draft_has_the_clauses_that_it_will_write(name):
    rng = random.Random(1)
    for drs in [*load(EXAMPLE / name)] * 10:
        draft = Draft(drs)
        for _ in range(6):
            draft = draft.attempt(random_changes(draft, rng)) or draft
        assert [c[:5] for c in draft.write().clauses] == [c[:5] for c in draft.clauses]
