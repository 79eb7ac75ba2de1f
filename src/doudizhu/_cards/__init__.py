"""Cards and hands, and reading them as people type them."""
