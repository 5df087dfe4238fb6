// How many distinct neighbours of one label each node has over one type of edge.
MATCH (n:__LABEL__)-[:__TYPE__]-(other:__OTHER__)
WITH n, count(DISTINCT other) AS degree
RETURN collect(n.id) AS ids, collect(degree) AS degrees
