"""Telling the language of some texts, by their script and by simplemma's dictionaries."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from . import DATA, DEFAULT_CODE, UNKNOWN_CODE, supported_codes

SAMPLE_SIZE = 200  # texts
_SAMPLE_LETTERS = 20_000
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_NO_PROSE = re.compile(r"\S*[\d_/@]\S*")  # codes and addresses
_QUOTATION = re.compile(r'"[^"\n]*"|[“„][^“”\n]*[“”]|«[^«»\n]*»')

# Shares of the words that a dictionary knows. English has borrowed half of any language's.
_ENOUGH_FOR_DEFAULT, _ENOUGH, _TOO_FEW = 0.85, 0.95, 0.6
_ENOUGH_TO_REFUSE = 0.8
_LEAD, _LEAD_ON_FEW = 0.15, 0.3  # that another language needs over the default
_FEW_WORDS = 10


def detect_language(texts: Iterable[str]) -> str:
    """The code of the language of the first texts, or "und". In doubt it is the default."""
    sample = list(islice(filter(str.strip, texts), SAMPLE_SIZE))
    text = "\n".join(one[: _SAMPLE_LETTERS // len(sample)] for one in sample)
    text = _NO_PROSE.sub(" ", unicodedata.normalize("NFC", text))
    unquoted = _QUOTATION.sub(" ", text)
    if len(_WORD.findall(unquoted)) > text.count("\n") + 1:
        text = unquoted
    script = _script(text)
    codes = json.loads((DATA / "languages.json").read_bytes())["scripts"].get(script, ())
    if script == "LATIN":
        return _against_default(_common_words(text), codes)
    if len(codes) > 1:
        return max(codes, key=lambda code: _known_share(_common_words(text), code))
    return codes[0] if codes else UNKNOWN_CODE


def _script(text: str) -> str:
    scripts: Counter[str] = Counter()
    for letter, count in Counter(filter(str.isalpha, text)).items():
        scripts[unicodedata.name(letter, "?").split()[0]] += count
    if scripts["HIRAGANA"]:  # Japanese borrows Chinese characters
        scripts["HIRAGANA"] += scripts.pop("CJK", 0)
    for syllabic in "CJK", "HIRAGANA", "HANGUL":
        scripts[syllabic] *= 2
    return max(["LATIN", *scripts], key=scripts.__getitem__)


def _common_words(text: str) -> list[str]:
    """The words without capitals, which are no names; or all words, in a text set in capitals."""
    words = _WORD.findall(text.replace("’", "'"))
    small = [word for word in words if word.islower()]
    if len(small) <= len(words) // 8:
        return words
    # In one short line, the first word may be the only sure one.
    return small + [word for word in words[:1] if word.istitle() and _is_known(word, DEFAULT_CODE)]


def _against_default(words: list[str], codes: Sequence[str]) -> str:
    """Each dictionary takes up to two seconds to load, so the search ends early if it can."""
    if not words or (default := _known_share(words, DEFAULT_CODE)) >= _ENOUGH_FOR_DEFAULT:
        return DEFAULT_CODE
    if are_few := len(words) < _FEW_WORDS:
        strange = [
            word
            for word in words
            if len(word) > 2 and not word.istitle() and not _is_known(word, DEFAULT_CODE)
        ]
        if not strange:
            return DEFAULT_CODE
        if len(strange) == 1:  # too little to refuse a file for
            codes = [code for code in codes if code in supported_codes()]
    best, most = DEFAULT_CODE, max(default + (_LEAD_ON_FEW if are_few else _LEAD), _TOO_FEW)
    for code in codes:
        if (share := _known_share(words, code)) > most:
            best, most = code, share
            if share >= (_ENOUGH if code in supported_codes() else _ENOUGH_TO_REFUSE):
                break
    return UNKNOWN_CODE if best == DEFAULT_CODE and default < _TOO_FEW and not are_few else best


def _known_share(words: list[str], code: str) -> float:
    return sum(n for word, n in Counter(words).items() if _is_known(word, code)) / len(words)


def _is_known(word: str, code: str) -> bool:
    from simplemma import is_known

    longest = max(word.split("'"), key=len)  # of "teacher's" or "l'acqua"
    return any(is_known(form, code, low_memory=True) for form in {word, longest})
