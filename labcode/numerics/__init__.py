"""Bases, least squares, scores, splitters and cross validation. Needs NumPy only."""
