"""The steps behind `project.yml`."""
