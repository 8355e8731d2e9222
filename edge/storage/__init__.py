"""SQL storage: database access, table definitions, migrations, and the repositories of runs and turns."""
