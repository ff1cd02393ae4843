"""Comparing recipes as the thesis did: a grid, repeated cross-validation, and wins minus losses."""
