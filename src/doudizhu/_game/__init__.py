"""One whole deal, and what each seat knows of it."""
