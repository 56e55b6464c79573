import pytest
from ccg_builder import (
    ADVERB,
    DTV,
    IV,
    PREPOSITION,
    TV,
    ba,
    conj,
    fa,
    gapped,
    lx,
    np,
    read,
    roles,
    rule,
    t,
    to,
    verb,
)

from spacy_drs_roles.ccg.roles import find_roles
from spacy_drs_roles.errors import InputError
from spacy_drs_roles.lang import load_lang

LEAVE = verb(r"s:b\np", "leave", "Theme")
SAW = verb(TV, "saw", "Stimulus Experiencer")
RAN = verb(IV, "ran", "Theme")
BARE_TV = r"(s:b\np)/np"
DID = t(r"(s:q/(s:b\np))/np", "did")


def pp(word, role, noun_phrase):
    return fa(t("pp/np", word, role), noun_phrase)


def she_saw(noun_phrase):
    return roles(ba(np("she"), fa(SAW, noun_phrase))) - {"saw Experiencer [she]"}


def test_prepositional_argument():
    jumped = verb(r"(s:dcl\np)/pp", "jumped", "Theme")
    tree = ba(np("He"), fa(jumped, pp("into", "Destination", np("the train"))))
    assert roles(rule("rp", "s:dcl", tree, t(".", "."))) == {
        "jumped Theme [He]",
        "jumped Destination into the [train]",
    }


@pytest.mark.parametrize(
    "predicate",
    [fa(SAW, np("herself")), ba(SAW, t(r"(s:dcl\np)\((s:dcl\np)/np)", "herself", sem="REF"))],
)
def test_reflexive_gets_its_role(predicate):
    assert roles(ba(np("She"), predicate)) == {"saw Experiencer [She]", "saw Stimulus [herself]"}


def test_second_him_gets_the_role_of_owe():
    owed = fa(verb(DTV, "owed", "Beneficiary Theme Agent"), np("him"))
    clause = fa(t(r"(n\n)/(s:dcl/np)", "that"), gapped(np("she"), owed))
    money = fa(t("np/n", "the"), ba(t("n", "money"), clause))
    tree = ba(np("she"), fa(verb(DTV, "handed", "Recipient Theme Agent"), np("him"), money))
    assert find_roles(read(tree), load_lang()) == [
        (1, "Agent", 0, (0, 1)),
        (1, "Recipient", 2, (2, 3)),
        (1, "Theme", 4, (3, 9)),
        (7, "Theme", 4, (3, 5)),
        (7, "Agent", 6, (6, 7)),
        (7, "Beneficiary", 8, (8, 9)),
    ]


def test_adjunct_stops_at_the_clause_boundary():
    going = fa(t(r"(s:ng\np)/(s:to\np)", "going", sem="FUT"), to(LEAVE))
    clause = ba(np("he"), fa(t(r"(s:dcl\np)/(s:ng\np)", "was"), going))
    said = fa(verb(r"(s:dcl\np)/s:dcl", "said", "Topic Agent"), clause)
    assert roles(ba(np("He"), fa(t(r"(s\np)/(s\np)", "loudly", "Manner"), said))) == {
        "said Agent [He]",
        "said Manner [loudly]",
        "said Topic he was going to [leave]",
        "leave Theme [he]",
    }


@pytest.mark.parametrize(
    "tree",
    [
        ba(ba(np("he"), RAN), t(r"s\s", "quickly", "Manner")),
        ba(np("he"), ba(RAN, t(ADVERB, "quickly", "Manner"))),
        ba(np("he"), ba(RAN, t(ADVERB, "quickly", sem="IST", sense="quickly.r.01"))),
    ],
)
def test_adverbs(tree):
    assert roles(tree) == {"ran Theme [he]", "ran Manner [quickly]"}


def test_adjuncts_keep_their_own_modifiers():
    very = t(f"({ADVERB})/({ADVERB})", "very")
    ago = ba(np("a week"), t(rf"({ADVERB})\np", "ago", sem="PST"))
    home = fa(t(PREPOSITION, "to", "Destination"), np("the shop"))
    assert roles(ba(np("he"), ba(RAN, fa(very, t(ADVERB, "fast", "Manner")), home, ago))) == {
        "ran Theme [he]",
        "ran Manner very [fast]",
        "ran Destination to the [shop]",
        "ran Time a week [ago]",
    }


def test_speaker_and_hearer():
    do_not = rule("bxc", r"(s:dcl\np)/(s:b\np)", t(r"(s:dcl\np)/(s:b\np)", "do"), t(ADVERB, "n't"))
    name = fa(t("np/(n/pp)", "your", "Bearer", "HAS"), t("n/pp", "name"))
    remember = verb(BARE_TV, "remember", "Stimulus Experiencer")
    assert roles(ba(np("I"), fa(do_not, fa(remember, name)))) == {
        "remember Experiencer [I]",
        "remember Stimulus your [name]",
        "name Bearer [your]",
    }


@pytest.mark.parametrize(("symbol", "leaver"), [("want", "me"), ("promise", "She")])
def test_control(symbol, leaver):
    wants = verb(r"((s:dcl\np)/(s:to\np))/np", "v", "Recipient Theme Pivot", symbol)
    assert roles(ba(np("She"), fa(wants, np("me"), to(LEAVE)))) == {
        "v Pivot [She]",
        "v Recipient [me]",
        "v Theme to [leave]",
        f"leave Theme [{leaver}]",
    }


def test_raising():
    seems = t(r"(s:dcl\np)/(s:to\np)", "seems")
    assert roles(ba(np("the man"), fa(seems, to(LEAVE)))) == {"leave Theme the [man]"}


def test_head_of_a_noun_phrase():
    woman = fa(
        t("np/n", "the"), fa(t("n/n", "old", "Attribute", sense="old.a.01"), t("n", "woman"))
    )
    assert she_saw(woman) == {"saw Stimulus the old [woman]", "old Attribute [woman]"}


def test_adjective_as_predicate():
    afraid = t(r"(s:adj\np)/pp", "afraid", "Experiencer", sense="afraid.a.01")
    phrase = fa(afraid, pp("of", "Stimulus", np("dogs")))
    assert roles(ba(np("Ann"), fa(t(r"(s:dcl\np)/(s:adj\np)", "is"), phrase))) == {
        "afraid Experiencer [Ann]",
        "afraid Stimulus of [dogs]",
    }


@pytest.mark.parametrize(
    "phrase",
    [
        ba(verb(r"s:pss\np", "bitten", "Patient"), fa(t(PREPOSITION, "by", "Agent"), np("a dog"))),
        ba(verb(r"s:pss\np", "bitten", "Patient Agent"), fa(t(PREPOSITION, "by"), np("a dog"))),
        fa(verb(r"(s:pss\np)/pp", "bitten", "Patient"), pp("by", "Agent", np("a dog"))),
        fa(verb(r"(s:pss\np)/pp", "bitten", "Patient Agent"), pp("by", "", np("a dog"))),
    ],
)
def test_by_phrase(phrase):
    tree = ba(np("he"), fa(t(r"(s:dcl\np)/(s:pss\np)", "was"), phrase))
    assert roles(tree) == {"bitten Patient [he]", "bitten Agent by a [dog]"}


def test_he_had_his_wallet_stolen():
    had = t(r"((s:dcl\np)/(s:pss\np))/np", "had", "Beneficiary", "PST")
    tree = ba(np("he"), fa(had, np("his wallet"), verb(r"s:pss\np", "stolen", "Theme")))
    assert roles(tree) == {"stolen Beneficiary [he]", "stolen Theme his [wallet]"}


def test_all_of_the_town():
    phrase = fa(t("np/pp", "all", sem="AND"), pp("of", "PartOf", np("the town")))
    assert she_saw(phrase) == {"saw Stimulus all of the [town]", "all PartOf of the [town]"}
    phrase = fa(t("np/np", "all", "PartOf", "AND"), np("the town"))
    assert she_saw(phrase) == {"saw Stimulus all the [town]", "all PartOf the [town]"}


def test_a_number_fills_no_role():
    phrase = fa(t("n/n", "two", "Quantity", "QUC"), t("n", "dogs"))
    assert she_saw(lx("np", phrase)) == {"saw Stimulus two [dogs]"}


def test_a_kilo_of_plums():
    phrase = ba(np("a kilo"), fa(t(r"(np\np)/np", "of", "Quantity"), np("plums")))
    assert she_saw(phrase) == {"saw Stimulus a kilo of [plums]", "plums Quantity [kilo]"}
    phrase = fa(t("np/n", "a"), fa(t("n/pp", "kilo"), pp("of", "", np("plums"))))
    assert she_saw(phrase) == {"saw Stimulus a kilo of [plums]"}


def test_other_nouns_stay_the_head():
    phrase = fa(t("np/n", "the"), fa(t("n/pp", "roof"), pp("of", "PartOf", np("the house"))))
    assert she_saw(phrase) == {"saw Stimulus the [roof] of the house", "roof PartOf of the [house]"}


@pytest.mark.parametrize(
    "modifier",
    [
        fa(t(r"(n\n)/(s:dcl\np)", "who"), RAN),
        lx(r"n\n", verb(r"s:ng\np", "ran", "Theme")),
    ],
)
def test_subject_relative(modifier):
    assert roles(fa(t("np/n", "the"), ba(t("n", "man"), modifier))) == {"ran Theme the [man]"}


def test_relative_with_whose():
    whose = t(r"((n\n)/(s:dcl\np))/n", "whose", "Owner", "HAS")
    assert roles(ba(t("n", "man"), fa(whose, t("n", "dog"), RAN))) == {
        "dog Owner [man]",
        "ran Theme whose [dog]",
    }


def test_relative_with_its_preposition():
    which = ba(t(r"(n\n)/np", "in", "Location"), t(r"((n\n)/s:dcl)\((n\n)/np)", "which"))
    assert roles(ba(t("n", "park"), fa(which, ba(np("we"), RAN)))) == {
        "ran Theme [we]",
        "ran Location [park]",
    }


def question(verb_phrase, gap):
    return rule("fc", f"s:q/{gap}", fa(DID, np("you")), verb_phrase)


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        (t("s:wq/(s:q/np)", "What", "Name"), {"buy Theme [What]"}),
        (fa(t("(s:wq/(s:q/np))/n", "Which", "Name"), t("n", "hat")), {"buy Theme Which [hat]"}),
        (
            fa(t("(s:wq/(s:q/np))/n", "Whose", "User Name", "HAS"), t("n", "hat")),
            {"buy Theme Whose [hat]", "hat User [Whose]"},
        ),
    ],
)
def test_object_question(phrase, expected):
    tree = fa(phrase, question(verb(BARE_TV, "buy", "Theme Agent"), "np"))
    assert roles(tree) == {"buy Agent [you]", *expected}


def test_questions_about_a_prepositional_phrase():
    talk = verb(r"(s:b\np)/pp", "talk", "Agent")
    who = t("s:wq/(s:q/np)", "whom", "Name")
    fronted = fa(t("(s:wq/(s:q/pp))/(s:wq/(s:q/np))", "To", "Co-Agent"), who)
    stranded = rule("fc", BARE_TV, talk, t("pp/np", "to", "Co-Agent"))
    assert "talk Co-Agent To [whom]" in roles(fa(fronted, question(talk, "pp")))
    assert "talk Co-Agent [whom]" in roles(fa(who, question(stranded, "np")))
    where = t("s:wq/(s:q/pp)", "Where", "Name")
    assert "talk Location [Where]" in roles(fa(where, question(talk, "pp")))


def test_coordination_shares_arguments_and_adjuncts():
    actions = ba(conj(RAN, verb(IV, "fell", "Patient")), t(ADVERB, "today", "Time"))
    assert roles(ba(conj(np("Ann"), np("her dog")), actions)) == {
        f"{predicate} {filler}"
        for predicate in ("ran Theme", "fell Patient")
        for filler in ("[Ann]", "her [dog]")
    } | {"ran Time [today]", "fell Time [today]"}


def test_right_node_raising():
    both = conj(gapped(np("I"), verb(TV, "made", "Result Agent")), gapped(np("you"), SAW))
    assert roles(fa(both, np("it"))) == {
        "made Agent [I]",
        "made Result [it]",
        "saw Experiencer [you]",
        "saw Stimulus [it]",
    }


def test_apposition_is_one_filler():
    assert she_saw(conj(np("Ann"), np("a vet"), ",", "EQU")) == {"saw Stimulus [Ann] , a vet"}


def test_substitution_fills_both_gaps():
    without = t(rf"({ADVERB})/(s:ng\np)", "without")
    reading = rule("fc", PREPOSITION, without, verb(r"(s:ng\np)/np", "reading", "Theme Agent"))
    filed = rule("bxs", TV, verb(TV, "filed", "Patient Agent"), reading)
    assert roles(ba(np("I"), fa(filed, np("it")))) == {
        "filed Agent [I]",
        "filed Patient [it]",
        "reading Agent [I]",
        "reading Theme [it]",
    }


def test_quotation_before_its_verb():
    said = ba(np("Ann"), verb(r"(s:dcl\s:dcl)\np", "said", "Topic Agent"))
    assert roles(ba(ba(np("he"), RAN), said)) == {
        "ran Theme [he]",
        "said Agent [Ann]",
        "said Topic he [ran]",
    }


def test_particles_and_expletives_have_no_role():
    put = fa(verb(r"((s:dcl\np)/np)/pr", "put", "Theme Agent"), t("pr", "on"), np("a hat"))
    assert roles(ba(np("I"), put)) == {"put Agent [I]", "put Theme a [hat]"}
    assert roles(ba(np("It"), verb(IV, "rains", "Equal"))) == set()


def test_short_role_list_still_ends_with_the_subject():
    assert roles(ba(np("I"), fa(verb(TV, "won", "Agent"), np("it")))) == {"won Agent [I]"}


def test_quotes_stay_in_pairs():
    title = rule("rp", "n", rule("lp", "n", t("lrb", '"'), t("n", "Emma")), t("rrb", '"'))
    assert she_saw(fa(t("np/n", "an"), title)) == {'saw Stimulus an " [Emma] "'}


def test_too_many_roles_are_refused():
    subjects, actions = np("I"), RAN
    for _ in range(101):
        subjects, actions = conj(np("I"), subjects), conj(RAN, actions)
    with pytest.raises(InputError, match="over 10,000 roles"):
        roles(ba(subjects, actions))
