"""Declarative pipelines (the catalog's `staff`): stages that query records, apply rules and format the results."""
