"""Fitting the merger, and measuring its gains."""
