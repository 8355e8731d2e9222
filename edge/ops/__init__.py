"""Operations: diagnostics, offline bundles, backups and plan evaluation."""
