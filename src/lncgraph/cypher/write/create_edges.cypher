// Each distinct end is looked up once; the edges name their ends by position in those two lists.
CALL () {
  UNWIND $start_ids AS id
  OPTIONAL MATCH (n:__START__ {id: id})
  RETURN collect([n]) AS starts
}
CALL () {
  UNWIND $end_ids AS id
  OPTIONAL MATCH (n:__END__ {id: id})
  RETURN collect([n]) AS ends
}
UNWIND range(0, size($starts) - 1) AS i
WITH i, starts[$starts[i]][0] AS start, ends[$ends[i]][0] AS end
WHERE start IS NOT NULL AND end IS NOT NULL
CREATE (start)-[:__TYPE__ {__PROPERTIES__}]->(end)
