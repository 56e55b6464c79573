"""Forms of a word in which differences of typography are gone."""

from functools import lru_cache

_PLAIN_QUOTES = str.maketrans("‘’‚´`“”„", "'''''\"\"\"")


def straighten(text: str) -> str:
    """Replace typographic quotes, character for character."""
    return text.translate(_PLAIN_QUOTES)


@lru_cache(maxsize=1 << 15)
def plain(token: str) -> str:
    """The form in which word lists and lexicons have a word."""
    return straighten(token).lower()


def fingerprint(text: str) -> str:
    """The letters and digits alone: equal where case, punctuation or tokenisation differ."""
    return "".join(filter(str.isalnum, text.casefold()))
