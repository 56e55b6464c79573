"""The `drs-roles` command."""
