// A shortest path between two genes in one protein network.
// Where no path joins them, hops is empty.
// $a (gene)
// $b (gene)
// $network (network)
// Needs: ppi
MATCH (a:Gene) WHERE a.symbol = $a OR a.id = $a
MATCH (b:Gene) WHERE b.symbol = $b OR b.id = $b
OPTIONAL MATCH path = shortestPath((a)-[:INTERACTS_WITH*0..]-(b))
WHERE all(step IN relationships(path) WHERE step.source = $network)
RETURN a.symbol AS a, b.symbol AS b, length(path) AS hops,
       [gene IN nodes(path) | coalesce(gene.symbol, gene.id)] AS genes, path AS drawing
