"""The connection, the local server, sources and runs: tables in, tables out."""
