import random
import re
from collections import Counter, defaultdict

import pytest
from srl_samples import clauses, layer_document, phrases, triples, tsv_sentence

from spacy_drs_roles import drs
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import load_lang
from spacy_drs_roles.scoring.labelling import pair_labellings, score_labellings
from spacy_drs_roles.srl import drs_documents, formats, jsonl
from spacy_drs_roles.srl.drs_documents.anchoring import anchor
from spacy_drs_roles.srl.drs_documents.conversion import convert as convert_drs
from spacy_drs_roles.srl.drs_documents.spans import Syntax, widen
from spacy_drs_roles.srl.formats import layers, tsv
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words
from spacy_drs_roles.workflow.corpora.other_languages import layered_documents
from spacy_drs_roles.workflow.corpora.pmb import same_layers
from spacy_drs_roles.workflow.sources import Sources


def tense(event, token):
    return (
        f'b1 time "n.08" t1 @{token}',
        f'b1 TPR t1 "now" @{token}',
        f"b1 Time {event} t1 @{token}",
    )


JUMPED = (
    'b1 male "n.02" x1 @0',
    'b1 jump "v.01" e1 @1',
    "b1 Theme e1 x1 @1",
    *tense("e1", 1),
    "b1 Destination e1 x2 @2",
    "b1 REF x2 @3",
    'b1 train "n.01" x2 @4',
)


@pytest.fixture
def convert(tmp_path):
    def run(text, tokens=None):
        (tmp_path / "drs").write_text(text, encoding="utf-8")
        (tmp_path / "layers").write_text(
            layer_document("p01/d0001", tokens or ""), encoding="utf-8"
        )
        (outcome,) = drs_documents.convert(tmp_path / "drs", tokens and tmp_path / "layers")
        return outcome

    return run


def test_tense_is_no_argument(convert):
    labelling = convert(clauses("He jumped into the train .", *JUMPED))
    assert triples(labelling) == {("jumped", "Theme", "He"), ("jumped", "Destination", "train")}
    assert labelling.open_predicates == labelling.open_heads == []


def test_the_anchors_give_the_text_without_a_line_of_tokens(convert):
    text = clauses("He jumped into the train .", *JUMPED).replace("[25...26]", "[24...25]")
    assert convert(text.partition("\n")[2]).text == "He jumped into the train."


def test_a_word_of_time_is_an_argument(convert):
    text = clauses("He jumped into the train yesterday", *JUMPED, 'b1 time "n.08" t1 @5')
    assert ("jumped", "Time", "yesterday") in triples(convert(text))


@pytest.mark.parametrize("role", ["Theme s1 x1", "Attribute x1 s1", "AttributeOf s1 x1"])
def test_each_release_gives_an_adjective_the_same_frame(convert, role):
    lines = ('b1 stew "n.02" x1 @1', 'b1 cold "a.01" s1 @3', f"b1 {role} @3", *tense("s1", 2))
    (frame,) = convert(clauses("The stew was cold", *lines)).frames
    assert frame == Frame(3, (Argument("Attribute", 1, 1, 2, inverse=True, head_only=True),))


def test_a_verb_keeps_its_attribute(convert):
    lines = (
        'b1 male "n.02" x1 @0',
        'b1 look "v.02" e1 @1',
        'b1 pale "a.01" s1 @2',
        *tense("e1", 1),
    )
    text = clauses("He looked pale", *lines, "b1 Theme e1 x1 @1", "b1 Attribute e1 s1 @1")
    assert triples(convert(text)) == {("looked", "Theme", "He"), ("looked", "Attribute", "pale")}


@pytest.mark.parametrize(
    "subject",
    [
        ['b1 Agent e1 "speaker" @1'],
        ['b1 person "n.01" x1 @0', 'b1 EQU x1 "speaker" @0', "b1 Agent e1 x1 @1"],
    ],
)
def test_the_speaker_is_filled_by_a_pronoun(convert, subject):
    lines = ('b1 oil "v.01" e1 @1', 'b1 oar "n.01" x2 @3', "b1 Patient e1 x2 @1", *tense("e1", 1))
    text = clauses("I oiled my oar", *subject, *lines, 'b1 User x2 "speaker" @2')
    expected = {("oiled", "Agent", "I"), ("oiled", "Patient", "oar"), ("oar", "User", "my")}
    assert triples(convert(text)) == expected


def test_the_subject_of_a_command_is_silent_and_not_masked(convert):
    lines = ('b1 oil "v.01" e1 @0', 'b1 Agent e1 "hearer" @0', 'b1 oar "n.01" x1 @2')
    labelling = convert(clauses("Oil your oar", *lines, 'b1 User x1 "hearer" @1'))
    assert (triples(labelling), labelling.open_predicates) == ({("oar", "User", "your")}, [])


def test_a_reflexive_gets_its_role(convert):
    lines = ('b1 female "n.02" x1 @0', 'b1 sketch "v.01" e1 @1', *tense("e1", 1))
    text = clauses("She sketched herself", *lines, "b1 Theme e1 x1 @1", "b1 Agent e1 x1 @1")
    assert triples(convert(text)) == {
        ("sketched", "Agent", "She"),
        ("sketched", "Theme", "herself"),
    }


@pytest.mark.parametrize(
    "link",
    [
        ["b1 Topic e1 p1 @1", "b1 PRP p1 b2 @1"],
        ["b1 Topic e1 p1 @1", 'b1 proposition "n.01" p1 @1', "b1 ATTRIBUTION b2 @1"],
        ["b1 Proposition e1 b2 @1", "b1 ATTRIBUTION b2 @1"],
    ],
)
def test_a_clause_is_headed_by_its_predicate_and_has_its_own_mention(convert, link):
    said = ('b1 male "n.02" x1 @0 @2', 'b1 say "v.01" e1 @1', "b1 Agent e1 x1 @1")
    rowed = ('b2 row "v.01" e2 @3', "b2 Agent e2 x1 @3")
    tokens = "Omar/PER/male.n.02 said/EPS/say.v.01/Topic,Agent he/PRO/male.n.02 rowed/EPS/row.v.01"
    assert triples(convert(clauses("Omar said he rowed", *said, *link, *rowed), tokens)) == {
        ("said", "Agent", "Omar"),
        ("said", "Topic", "rowed"),
        ("rowed", "Agent", "he"),
    }


def test_an_existential_is_on_its_verb(convert):
    lines = ('b1 be "v.01" e1 @0', "b1 Theme e1 x1 @0", 'b1 mud "n.01" x1 @2')
    assert triples(convert(clauses("There is mud", *lines))) == {("is", "Theme", "mud")}


SBN_CASES = [
    (
        'female.n.02 Name "Ines" person.n.01 Role +1 uncle.n.01 Of -2 row.v.01 Agent -2 Time +1 '
        "time.n.08 TPR now YearOfCentury 1970",
        "Ines/PER/female.n.02 's/HAS//Of uncle/ROL/uncle.n.01 rowed/EPS/row.v.01/Agent "
        "in/REL//Time 1970/YOC",
        {("uncle", "Of", "Ines"), ("rowed", "Agent", "uncle"), ("rowed", "Time", "1970")},
    ),
    (
        "goat.n.01 entity.n.01 Sub -1 Sub +1 hen.n.01 hide.v.02 Agent -2 Location +1 "
        "location.n.01 SZN +1 cart.n.01",
        "Goats/CON/goat.n.01 and/GRP hens/CON/hen.n.01 hid/EPS/hide.v.02/Agent "
        "under/REL//Location carts/CON/cart.n.01",
        {("and", "Sub", "Goats"), ("and", "Sub", "hens")}
        | {("hid", "Agent", "and"), ("hid", "Location", "under")},
    ),
    (
        "person.n.01 EQU speaker row.v.01 Agent -1 Time +1 time.n.08 TPR now TAB +1 "
        "measure.n.02 Quantity 2 Unit +1 TAB now day.n.01",
        "We=speaker/PRO rowed/EPS/row.v.01/Agent two=2/QUC days/UOM/day.n.01 ago/PST",
        {("rowed", "Agent", "We"), ("rowed", "Time", "ago")},
    ),
    (
        "goat.n.01 big.a.01 AttributeOf -1 Degree +1 more.r.01 Theme -2 Co-Theme +1 hen.n.01",
        "Goats/CON/goat.n.01 are/NOW bigger/MOR/big.a.01/Attribute than/REL hens/CON/hen.n.01",
        {("bigger", "AttributeOf", "Goats"), ("bigger", "Co-Theme", "hens")},
    ),
]


@pytest.mark.parametrize(("sbn", "tokens", "expected"), SBN_CASES)
def test_sbn_is_anchored_through_layers(convert, sbn, tokens, expected):
    assert triples(convert(f"p01/d0001,{sbn}\n", tokens)) == expected


@pytest.mark.parametrize(("sbn", "tokens", "expected"), SBN_CASES)
def test_sbn_is_anchored_in_its_text_without_layers(convert, sbn, tokens, expected):
    text = " ".join(re.split("[=/]", token)[0] for token in tokens.split()).replace(" '", "'")
    assert triples(convert(f"{text}\t{sbn}\n")) == expected


@pytest.mark.parametrize(
    ("text", "sbn", "expected"),
    [
        (
            "Ines really won races",
            'female.n.02 Name "Ines" win.v.01 Agent -1 Theme +1 race.n.02',
            {("won", "Agent", "Ines"), ("won", "Theme", "races")},
        ),
        (
            "We fed our hen",
            "person.n.01 Sub speaker feed.v.01 Agent -1 Recipient +2 person.n.01 Sub speaker "
            "hen.n.01 User -1",
            {("fed", "Agent", "We"), ("fed", "Recipient", "hen"), ("hen", "User", "our")},
        ),
        (
            "Two hundred Swiss goats bleat",
            'quantity.n.01 EQU 200 country.n.02 Name "switzerland" goat.n.01 Quantity -2 Source -1 '
            "bleat.v.02 Agent -1",
            {("goats", "Quantity", "Two hundred"), ("goats", "Source", "Swiss")}
            | {("bleat", "Agent", "goats")},
        ),
    ],
)
def test_words_that_do_not_spell_their_concepts(convert, text, sbn, expected):
    assert triples(convert(f"{text}\t{sbn}\n")) == expected


def test_words_get_their_concepts_and_an_unexplained_one_is_unknown(convert):
    sbn = "person.n.01 EQU speaker see.v.01 Experiencer -1 Stimulus +1 person.n.01 Role +1 nun.n.01"
    labelling = convert(f"I saw the nun.\t{sbn}\n")
    assert labelling.tags["concept"] == ["", "see", "", "nun", ""]
    assert labelling.tags["sense"] == ["", "v.01", "", "n.01", ""]
    unsure = convert(f"I saw the holy sister.\t{sbn}\n")
    assert (unsure.tags["concept"][3:], unsure.open_predicates) == ([None, None, ""], [1])


@pytest.mark.parametrize(
    "link", ["Proposition +1 ATTRIBUTION -1", "Proposition >1 CONTINUATION <0"]
)
def test_a_proposition_counts_boxes(convert, link):
    sbn = f"male.n.02 doubt.v.01 Agent -1 {link} hen.n.01 swim.v.01 Agent -1"
    assert ("doubts", "Proposition", "swim") in triples(convert(f"He doubts hens swim\t{sbn}\n"))


def test_a_concept_finds_its_word_in_a_chunk(convert):
    labelling = convert(
        'female.n.02 Name "Ines Ruiz"            % Ines Ruiz [0-9]\n'
        "NEGATION -1                             % didn't [10-16]\n"
        "paint.v.02 Agent -1 Patient +1          % paint [17-22]\n"
        "post_office.n.01                        % the post offices. [23-40]\n"
    )
    assert labelling.tokens == ["Ines Ruiz", "did", "n't", "paint", "the", "post offices", "."]
    assert triples(labelling) == {
        ("paint", "Agent", "Ines Ruiz"),
        ("paint", "Patient", "post offices"),
    }


def test_a_role_with_an_unanchored_end_is_masked(convert):
    sbn = "p01/d0001,hen.n.01 peck.v.01 Agent -1 Patient +1 grain.n.01 event.v.01 Participant -3\n"
    labelling = convert(sbn, "Hens/CON/hen.n.01 peck/ENS/peck.v.01/Agent")
    assert triples(labelling) == {("peck", "Agent", "Hens")}
    assert (labelling.open_predicates, labelling.open_heads) == ([1], [0])


def test_a_document_past_the_limit_is_refused(convert):
    outcome = convert("hen " * drs_documents.MAX_TOKENS + "hen\then.n.01\n")
    assert "more than 5,000 tokens" in str(outcome)


def test_spans_come_from_the_tsv_and_its_dependencies():
    rows = tsv_sentence(
        "Omar/4/PER/Agent 's/1/HAS/Agent red/4/COL/Agent kite/5/CON/Agent rose/0/EPS/V "
        "above/8/REL/Path the/8/DEF/O barn/5/CON/O ./8/NIL/O"
    )
    (sentence,) = tsv.parse(enumerate(rows.splitlines()))
    syntax = Syntax(load_lang())
    syntax.add(sentence, 1)
    labelling = from_words(["Look", *sentence.words])
    heads = {
        0: [(0, "Theme")],
        3: [(4, "ColourOf")],
        4: [(1, "User")],
        5: [(4, "Agent"), (6, "Path")],
    }
    labelling.frames = [
        Frame(word, tuple(Argument(role, i, i, i + 1, head_only=True) for i, role in arguments))
        for word, arguments in heads.items()
    ]
    widened = widen(labelling, syntax)
    assert phrases(widened) == {
        ("Look", "Look"),
        ("red", "kite"),
        ("kite", "Omar 's"),
        ("rose", "Omar 's red kite"),
        ("rose", "above the barn"),
    }
    assert [frame.arguments[0].head_only for frame in widened.frames] == [True, False, False, False]


def test_a_relative_clause_takes_only_its_antecedent():
    rows = tsv_sentence(
        "Omar/2/PER/O ran/0/EPS/O into/5/REL/Agent the/5/DEF/Agent goat/2/CON/Agent "
        "that/5/AND/Agent bleated/5/EPS/V"
    )
    (sentence,) = tsv.parse(enumerate(rows.splitlines()))
    syntax = Syntax(load_lang())
    syntax.add(sentence, 0)
    labelling = from_words(sentence.words)
    labelling.frames = [Frame(6, (Argument("Agent", 4, 4, 5, head_only=True),))]
    assert phrases(widen(labelling, syntax)) == {("bleated", "the goat")}


@pytest.mark.parametrize("seed", range(3))
def test_damaged_drss_give_sound_frames_or_our_error(tmp_path, seed):
    generator = random.Random(seed)
    texts = [clauses("He jumped into the train .", *JUMPED)]
    texts += [f"Goats and hens hid 2 days ago\t{sbn}\n" for sbn, _, _ in SBN_CASES]
    junk = [
        "",
        '""',
        "-9",
        ">1",
        "x9",
        "b1",
        '"speaker"',
        "[0...0]",
        "[3...99]",
        "Proposition",
        "~",
    ]
    converted = 0
    for _ in range(150):
        parts = re.split(r"( +)", generator.choice(texts))
        parts[generator.randrange(0, len(parts), 2)] = generator.choice(junk + parts)
        (tmp_path / "drs").write_text("".join(parts))
        try:
            outcomes = list(drs_documents.convert(tmp_path / "drs"))
        except InputError:
            continue
        for outcome in outcomes:
            if not isinstance(outcome, InputError):
                assert jsonl.from_dict(jsonl.to_dict(outcome)) == outcome
                converted += 1
    assert converted


@pytest.mark.parametrize("has_layers", [True, False])
def test_sbn_anchors_agree_with_the_word_anchors(shared, has_layers):
    sources = Sources(shared / "data")
    documents = {item.id: item for item in layers.load(sources.layers("4.0.0", "dev"))}
    gold = {item.id: item for item in drs.load(sources.clauses("4.0.0", "dev"))}

    def characters(graph, document):
        graph, labelling = drs_documents.lay_out(graph, document, load_lang())
        for clause, tokens in zip(
            graph.clauses, anchor(graph, labelling, load_lang()), strict=True
        ):
            if clause.kind is drs.Kind.CONCEPT:
                spans = (range(*labelling.char_span(token, token + 1)) for token in tokens)
                yield (clause.name, clause.args[0]), set().union(*spans)

    with_word = anchored = right = 0
    for sbn in drs.load(sources.anchored_sbn("dev")):
        words = defaultdict(set)
        for concept, places in characters(gold[sbn.id], None):
            words[concept] |= places
        for concept, places in characters(sbn, documents[sbn.id] if has_layers else None):
            if words[concept]:
                with_word += 1
                anchored += bool(places)
                right += bool(places & words[concept])
    print(f"{right / anchored:.1%} right, {anchored / with_word:.1%} anchored")
    assert with_word > 5_000
    assert right / anchored >= 0.97
    assert anchored / with_word >= 0.95


@pytest.mark.parametrize("code", ["en", "de", "nl", "it"])
def test_bare_sbn_agrees_with_layered(shared, code):
    sources, lang = Sources(shared / "data"), load_lang(code)
    documents = layered_documents(sources, lang)

    def roles(graph, document):
        one = convert_drs(*drs_documents.lay_out(graph, document, lang), lang)
        places = [set(range(*one.char_span(i, i + 1))) for i in range(len(one.tokens))]
        return [(places[f.predicate], a.label, places[a.head]) for f in one.frames for a in f[1]]

    def is_same(one, other):
        has_label = one[1] == other[1] or "Proposition" in (one[1], other[1])
        return has_label and one[0] & other[0] and one[2] & other[2]

    counts = Counter()
    for graph in drs.load(sources.pmb5("standard", "dev", code)):
        if not graph.faults and (document := same_layers(graph, documents)):
            layered, bare = roles(graph, document), roles(graph, None)
            counts.update(layered=len(layered), bare=len(bare))
            counts["found"] += sum(any(is_same(a, b) for b in bare) for a in layered)
            counts["right"] += sum(any(is_same(a, b) for a in layered) for b in bare)
    recall, precision = counts["found"] / counts["layered"], counts["right"] / counts["bare"]
    print(f"{code}: {recall:.1%} of {counts['layered']} roles recovered, {precision:.1%} right")
    assert counts["layered"] > 800
    assert min(recall, precision) >= 0.95


def test_the_conversion_agrees_with_the_papers(shared):
    sources = Sources(shared / "data")
    ours = list(drs_documents.convert(sources.clauses("3.0.0", "dev")))
    theirs = list(formats.load(sources.paper_roles("drs_elmo", "dev"), "srl"))
    scores = score_labellings(pair_labellings(ours, theirs), gold_predicates=True)
    print(f"{scores.roles.f1:.1%}")
    assert len(ours) == 885
    assert scores.roles.f1 >= 0.95
