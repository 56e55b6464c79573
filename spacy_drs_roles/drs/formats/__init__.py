"""Clauses, SBN, and the layouts of their files."""
