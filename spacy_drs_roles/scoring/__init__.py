"""Exact scores for DRSs and frames."""
