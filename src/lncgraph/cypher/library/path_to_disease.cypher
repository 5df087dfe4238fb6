// A shortest path from a lncRNA to a disease or one of its subtypes, over evidence and never a prediction.
// It follows up to three ceRNA, miRNA or protein edges, then one association. Where none does, hops is empty.
// $lncrna (lncrna)
// $disease (disease)
MATCH (lncrna:LncRNA) WHERE lncrna.symbol = $lncrna OR lncrna.id = $lncrna
MATCH (disease:Disease) WHERE disease.name = $disease OR disease.id = $disease
CALL (disease) {
  MATCH (disease)<-[:IS_A*0..]-(kind)
  WITH DISTINCT kind
  MATCH (kind)<-[evidence:ASSOCIATED_WITH]-(gene)
  WHERE coalesce(NOT evidence.screen, evidence.confidence >= 2, true)
  WITH gene, head(collect(evidence)) AS evidence
  RETURN collect(gene) AS genes, collect(evidence) AS associations
}
WITH *, CASE WHEN size(genes) = 0 THEN null WHEN lncrna IN genes THEN lncrna ELSE coalesce(
  head(COLLECT {
    MATCH (lncrna)-[pair:COMPETES_WITH]->(gene) WHERE gene IN genes
    RETURN gene ORDER BY pair.p, gene.id LIMIT 1 }),
  head(COLLECT {
    MATCH (lncrna)-[:COMPETES_WITH|TARGETS|INTERACTS_WITH*..2]-(gene)
    WITH DISTINCT gene WHERE gene IN genes RETURN gene LIMIT 1 }),
  head(COLLECT {
    MATCH (lncrna)-[:COMPETES_WITH|TARGETS|INTERACTS_WITH*..3]-(gene)
    WITH DISTINCT gene WHERE gene IN genes RETURN gene LIMIT 1 })
) END AS near
OPTIONAL MATCH path = shortestPath((lncrna)-[:COMPETES_WITH|TARGETS|INTERACTS_WITH*0..3]-(near))
WITH lncrna, disease, path, head([edge IN associations WHERE startNode(edge) = near]) AS last
RETURN lncrna.symbol AS lncrna, disease.name AS disease, length(path) + 1 AS hops,
       [node IN nodes(path) + endNode(last) | coalesce(node.symbol, node.name, node.id)] AS nodes,
       [edge IN relationships(path) + last | type(edge)] AS edges, [path, last, endNode(last)] AS drawing
