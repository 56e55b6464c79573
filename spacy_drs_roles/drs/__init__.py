"""The DRS model, its two notations and their checks."""
