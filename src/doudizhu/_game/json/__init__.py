"""Actions and views as JSON, and reading the formats of earlier releases."""
