"""Training, distilling and bundling labellers."""
