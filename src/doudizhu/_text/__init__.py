"""Reading cards as people type them, and writing them for JSON."""
