"""CCG categories, derivations and their reduction to terms."""
