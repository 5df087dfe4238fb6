"""Files to tidy tables, names to ids, manifests and downloads."""
