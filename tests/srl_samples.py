"""Small inputs for the conversions, written briefly."""

import re

from spacy_drs_roles.srl.tokens import find_offsets


def clauses(sentence, *lines):
    """An anchored DRS. A line such as `b1 REF x1 @0` names its tokens by position."""
    words = sentence.split()
    offsets = find_offsets(sentence, words)
    places = [f"{word} [{at}...{at + len(word)}]" for word, at in zip(words, offsets, strict=True)]
    written = [f"%%% {sentence}"]
    for line in lines:
        anchors = " ".join(places[int(number)] for number in re.findall(r"@(\d+)", line))
        written.append(f"{line.partition('@')[0]}% {anchors}")
    return "\n".join([*written, *(f"% {place}" for place in places)]) + "\n\n"


def layer_document(name, tokens):
    """Layers from tokens such as `ate/EPS/eat.v.01/Patient,Agent`; the symbol follows `=`."""
    rows = []
    for token in tokens.split():
        word, semtag, synset, roles = (token.split("/") + ["", ""])[:4]
        word, _, symbol = word.partition("=")
        symbol = symbol or (synset[:-5] if synset and semtag != "PER" else word.lower())
        rows.append("\t".join([word, symbol, semtag, "n", synset or "O", f"[{roles}]"]) + "\n")
    return f"# newdoc id = {name}\n{''.join(rows)}\n"


def tsv_sentence(tokens):
    """TSV rows from tokens such as `goat/3/CON/Agent,O`: head, semantic tag and role columns."""
    rows = []
    for number, token in enumerate(tokens.split(), 1):
        word, head, semtag, labels = (token.split("/") + [""])[:4]
        sense = f"{word.lower()}.n.01" if semtag == "CON" else "O"
        fields = [str(number), word, semtag, word.lower(), head, "n", "fa(n, * )", sense]
        rows.append("\t".join(fields + list(filter(None, labels.split(",")))) + "\n")
    return "".join(rows) + "\n"


def triples(labelling):
    return {
        (labelling.tokens[frame.predicate], argument.label, labelling.tokens[argument.head])
        for frame in labelling.frames
        for argument in frame.arguments
    }


def phrases(labelling):
    return {
        (labelling.tokens[frame.predicate], " ".join(labelling.tokens[a.start : a.end]))
        for frame in labelling.frames
        for a in frame.arguments
    }


GOAT_TSV = tsv_sentence(
    "The/2/DEF/Agent goat/3/CON/Agent grazed/0/EPS/V in/5/REL/Location "
    "New~Ross/3/CON/Location ./3/NIL/O"
)
