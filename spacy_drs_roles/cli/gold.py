"""Gold DRSs beside the inputs of a command that merges."""

from pathlib import Path

import typer

from ..drs import Drs, load, pair_drss
from ..files import check_one_standard_input
from ..lang import DEFAULT_CODE, load_lang
from .inputs import Inputs


def texts_with_gold(
    drss: Path, gold: Path, text: Path | None, srl: Path | None, lang: str | None
) -> Path | None:
    """Where to read the texts: the gold has them, unless they are given or the DRSs do."""
    from ..merge.inputs.text_pairing import carries_texts

    check_one_standard_input(drss, gold, text, srl)
    is_in_gold = text is None and not carries_texts(drss, lang) and carries_texts(gold, lang)
    return gold if is_in_gold else text


def gold_partners(inputs: Inputs, gold: Path) -> list[Drs | None]:
    """The gold of each of the parser's DRSs, checked before anything is labelled."""
    from ..merge.inputs.mismatch import check_texts

    documents = list(inputs.documents)
    parsed = [drs for drs, _ in documents]
    notation = parsed[0].notation if parsed else None
    lang = None if inputs.lang == DEFAULT_CODE else inputs.lang
    pairing = pair_drss(parsed, load(gold, notation=notation, lang=lang))
    if pairing.only_predicted or pairing.only_gold:
        counts = len(pairing.only_predicted), len(pairing.only_gold)
        typer.echo("Without a partner: {} of the parser's DRSs, {} gold.".format(*counts), err=True)
    by_identity = {id(ours): theirs for ours, theirs in pairing.pairs}
    partners = [by_identity.get(id(drs)) for drs in parsed]
    texts = zip(partners, (text for _, text in documents), strict=True)
    pairs = ((drs, text) for drs, text in texts if drs and text)
    check_texts(pairs, "the texts", str(gold), load_lang(inputs.lang))
    return partners
