"""Moves, and the tables in which the core looks them up."""
