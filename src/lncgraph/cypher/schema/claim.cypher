// The marker says which home writes to this graph, and in which format.
MERGE (marker:LncGraph {id: 'marker'})
ON CREATE SET marker.graph = $graph, marker.home = $home, marker.format = $format, marker.revision = $graph
