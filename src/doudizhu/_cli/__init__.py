"""The ``doudizhu`` command."""
