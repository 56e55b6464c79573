"""The ways of deciding which edits to make."""
