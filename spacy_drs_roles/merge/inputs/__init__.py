"""Finding each DRS's text, and checking that the two belong together."""
