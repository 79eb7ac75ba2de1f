"""All the text that players read, in English and Chinese."""
