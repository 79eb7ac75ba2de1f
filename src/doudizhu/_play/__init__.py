"""The card play: classifying cards, listing and judging moves, and positions."""
