// One row a node, with its edges in lists: the driver's cost is per row.
// The ends come as their numbers within this server, which saves reading an id for every edge.
MATCH (start:__START__)
CALL (start) {
  MATCH (start)-[r:__TYPE__]->(end:__END__)
  WHERE __WHERE__
  RETURN collect(id(end)) AS ends, collect(r) AS edges
}
WITH start, ends, edges WHERE size(ends) > 0
RETURN start.id, ends__PROPERTIES__
