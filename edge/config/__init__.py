"""The settings schema and its loaders."""
