// The marker says which home writes to this graph, and in which format.
MERGE (marker:LncGraph {id: 'marker'})
ON CREATE SET marker.graph = $graph, marker.home = $home, marker.format = $format, marker.revision = $graph
ON MATCH SET marker.home = CASE WHEN $local THEN $home ELSE marker.home END // restored from another home
