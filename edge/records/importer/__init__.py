"""Converts a CSV or Excel file to a change set."""
