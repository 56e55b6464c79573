"""What conversion and merging share to tie a DRS's referents to the words of its text."""
