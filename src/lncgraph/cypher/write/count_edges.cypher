// Where the edges to delete start, so that they can go in batches of a bounded size.
MATCH (start:__START__)-[r:__TYPE__]->(end)
WHERE __WHERE__
WITH start, count(r) AS edges
RETURN collect(start.id) AS ids, collect(edges) AS edges
