"""Cards and hands, shuffling them, and choosing their suits."""
