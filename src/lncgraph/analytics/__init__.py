"""Methods and evaluation on arrays and DataFrames: no files, no Neo4j, no printing."""
