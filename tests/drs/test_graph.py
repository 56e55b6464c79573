from spacy_drs_roles.drs import parse
from spacy_drs_roles.drs.graph import Graph


def test_roles_have_one_direction_and_conditions_are_as_written():
    drs = parse('cup.n.01 Name "Ida" MadeOf +1 tin.n.01 red.a.01 ColourOf -2 Of speaker')
    graph = Graph(drs.clauses)
    assert [(edge.role, edge.source.concept, edge.target.concept) for edge in graph.edges] == [
        ("MadeOf", "cup", "tin"),
        ("Colour", "cup", "red"),
        ("Of", "red", "speaker"),
    ]
    cup, _, red = graph.referents.values()
    assert (cup.constant("Name"), cup.synset, cup.clause) == ("Ida", "cup.n.01", drs.clauses[0])
    assert (red.positions, list(red.conditions), [*red.targets("ColourOf")]) == (
        [4],
        [5, 6],
        ["x0"],
    )


def test_an_ill_formed_drs_has_a_graph():
    graph = Graph(parse('b1 Agent e1 x1\nb1 Theme e1\nb1 owl "n.01" x1').clauses)
    assert list(graph.referents) == ["x1", "e1"] and len(graph.edges) == 1
