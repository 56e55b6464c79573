"""Semantic roles for spaCy, and a merger that uses them to correct DRS parsers."""

__version__ = "0.1.0"
