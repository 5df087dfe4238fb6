// The genes with the most interactors in one protein network.
// $network (network)
// $limit (limit) = 25
// Needs: ppi
MATCH (a:ProteinCoding)-[:INTERACTS_WITH {source: $network}]->(b)
UNWIND [a, b] AS gene
WITH gene, count(*) AS interactors
RETURN gene.id AS id, gene.symbol AS symbol, interactors
ORDER BY interactors DESC, id LIMIT $limit
