"""Online learning: user corrections, labels from the upstream (teacher) model, rule mining and rollback."""
