"""The papers' protocols, each from the graph to a summary table."""
