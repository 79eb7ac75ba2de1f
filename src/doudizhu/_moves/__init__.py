"""What a move can be, what beats what, and the house rules."""
