"""The evidence for a lncRNA and a disease, one kind a module. `report/` puts it into words and pictures."""
