"""Tables that pdfLaTeX compiles with no package, whatever their cells hold."""

import re
import unicodedata

_SPECIAL = re.compile(r"[^-+.,:;!?'()/=@ A-Za-z0-9]|-(?=-)")
_COMMANDS = (
    {mark: "\\" + mark for mark in "&%$#_{}"}
    # After the `\\` that ends a row, a bare `[` or `*` would be read as its option.
    | {mark: "{" + mark + "}" for mark in "[]*-`"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "±": r"$\pm$",
        "×": r"$\times$",
        "−": "$-$",
        "→": r"$\rightarrow$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
    }
    | {mark: mark for mark in "ßæÆœŒøØłŁı–—‘’“”…†‡"}
)
# The accents that LaTeX's default fonts can put on a letter.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_GREEK_LETTERS = set("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ")


def tabular(rows: list[list[str]], left: list[bool]) -> str:
    header, *body = (" & ".join(map(_escape, row)) + r" \\" for row in rows)
    columns = "".join("l" if flag else "r" for flag in left)
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _command(found[0]), unicodedata.normalize("NFC", text))


def _command(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character in _GREEK_LETTERS:
        name = unicodedata.name(character).split()[-1].replace("LAMDA", "LAMBDA")
        return f"$\\{name.title() if character.isupper() else name.lower()}$"
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"
