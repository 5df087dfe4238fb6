// The edges that start at the numbered nodes, as lists: the driver's cost is per row.
MATCH (start) WHERE id(start) IN $numbers
CALL (start) {
  MATCH (start)-[r]->(end)
  WHERE $among IS NULL OR id(end) IN $among
  RETURN r, end
}
RETURN collect(id(start)) AS starts, collect(type(r)) AS types, collect(id(end)) AS ends,
       collect(properties(r)) AS properties
