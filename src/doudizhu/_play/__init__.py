"""Card play: judging a play, hints, positions and search."""
