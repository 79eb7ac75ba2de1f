"""Errors, argument checks, files and the choice of core: nothing about cards."""
