"""The spaCy components and Doc extensions."""
