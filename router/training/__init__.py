"""Fitting a router to a catalog, and training the models."""
