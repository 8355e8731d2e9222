"""Business records: their types, storage, name resolution, change sets and import."""
