"""Cards and decks as integers."""
