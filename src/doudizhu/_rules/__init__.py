"""The house rules, the stakes and the roles."""
