"""The labeller's networks and their Thinc architectures."""
