"""The figures of Table 2 in Bladier et al. (2021), as printed.

The columns are labelling F1, E19 by tokens, E19 by concepts, N18, N19 and N20.
"""

BASELINE = "baseline"

# The roles that the authors' program never inserts. The paper gives only the rule.
NEVER_INSERTED = {
    "drs_glove": ["Goal", "Product", "Topic"],
    "drs_elmo": ["Attribute", "Goal", "Product"],
    "ccg_glove": ["Attribute", "Goal"],
    "ccg_elmo": ["Attribute", "Goal"],
}

_TABLE = """\
dev|baseline||E19: 81.4|E19: 81.4|84.3|86.8|88.4
dev|DRS: gold roles|100|E19: +1.5 (154)|E19: +1.3 (124)|+0.9 (92)|+0.9 (88)|+0.5 (51)
dev|CCG: gold roles|100|E19: +1.2 (145)|E19: +1.2 (115)|+0.9 (89)|+0.8 (80)|+0.5 (50)
dev|DRS: GloVe|79.7|E19: +0.3 (129)|E19: +0.4 (97)|+0.2 (68)|+0.1 (64)|-0.2 (57)
dev|DRS: ELMo|85.8|E19: +0.5 (128)|E19: +0.5 (104)|+0.3 (73)|+0.2 (74)|-0.1 (55)
dev|CCG: GloVe|80.7|E19: +0.3 (129)|E19: +0.3 (107)|+0.1 (96)|0.0 (93)|-0.2 (73)
dev|CCG: ELMo|85.2|E19: +0.4 (118)|E19: +0.4 (99)|+0.2 (81)|+0.1 (73)|-0.2 (63)
test|baseline||E19: 81.4|E19: 81.4|84.9|88.7|89.3
test|DRS: gold roles|100|E19: +1.3 (144)|E19: 1.2 (124)|+1.2 (132)|+1.1 (117)|+0.7 (76)
test|CCG: gold roles|100|E19: +1.2 (134)|E19: 1.1 (118)|+1.2 (129)|+1.1 (114)|+0.8 (78)
test|DRS: GloVe|81.6|E19: +0.3 (113)|E19: +0.2 (102)|+0.4 (92)|+0.2 (90)|-0.1 (70)
test|DRS: ELMo|86.3|E19: +0.4 (120)|E19: +0.4 (110)|+0.5 (107)|+0.3 (104)|0.0 (69)
test|CCG: GloVe|83.0|E19: +0.3 (117)|E19: +0.2 (108)|+0.4 (102)|+0.1 (103)|-0.1 (74)
test|CCG: ELMo|87.0|E19: +0.4 (109)|E19: +0.3 (103)|+0.4 (104)|+0.2 (102)|0.0 (66)
"""

PUBLISHED = {
    (split, name): cells for split, name, *cells in (row.split("|") for row in _TABLE.splitlines())
}
