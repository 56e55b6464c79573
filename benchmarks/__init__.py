"""Our speed and memory beside the baselines: `python -m benchmarks --help`."""
