"""PropBank's skeletons and their trees, from a short notation."""

from spacy_drs_roles.srl.propbank.trees import Tree


def _rows(words):
    """Each word is form/UPOS/head/relation, and then /lemma where that differs."""
    for number, word in enumerate(words.split(), 1):
        form, upos, head, relation, *lemma = word.split("/")
        yield [str(number), form, *(lemma or [form]), upos, "_", "_", head, relation, "_", "_"]


def conllu(*sentences):
    blocks = ("".join("\t".join(row) + "\n" for row in _rows(words)) for words in sentences)
    return "# newdoc id = email-a\n" + "\n".join(blocks)


def tree(words):
    result = Tree()
    for row in _rows(words):
        result.add(row)
    return result


def skeleton(propositions):
    """From each predicate's token to its roleset and its role column."""
    columns = [cells.split() for _, cells in propositions.values()]
    lines = []
    for token, cells in enumerate(zip(*columns, strict=True)):
        roleset = propositions[token][0] if token in propositions else "-"
        lines.append(f"ewt/a.xml 0 {token} [WORD] NN * - {roleset} {' '.join(cells)}\n")
    return "".join(lines) + "\n"
