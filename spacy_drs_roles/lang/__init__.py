"""Words, lemmas and lexicons."""
