"""Correcting the roles of a DRS from a labeller's frames."""
