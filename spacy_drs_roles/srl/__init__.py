"""Frames, their file formats and their conversion from PMB annotation."""
