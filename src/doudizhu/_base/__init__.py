"""Errors, argument checks and other helpers that know nothing about cards."""
