// A disease's neighbourhood: known and predicted lncRNAs, genes, top three tissues and parents.
// The limit applies to each relation, strongest first. Evidence for a subtype counts.
// $disease (disease)
// $method (method)
// $limit (limit) = 10
MATCH (disease:Disease) WHERE disease.name = $disease OR disease.id = $disease
WITH disease, COLLECT { MATCH (disease)<-[:IS_A*0..]-(kind) RETURN DISTINCT kind } AS kinds
CALL (disease, kinds) {
  MATCH path = (disease) RETURN 'itself' AS relation, disease AS node, disease AS via, path
  UNION ALL
  UNWIND kinds AS kind
  MATCH path = (kind)<-[evidence:ASSOCIATED_WITH]-(node:LncRNA) WHERE NOT evidence.screen
  WITH node, head(collect(path)) AS path, sum(size(evidence.pmids)) AS papers
  RETURN 'known lncRNA' AS relation, node, nodes(path)[0] AS via, path ORDER BY papers DESC, node.id LIMIT $limit
  UNION ALL
  MATCH path = (disease)<-[prediction:PREDICTED_FOR {method: $method}]-(node)
  RETURN 'predicted lncRNA' AS relation, node, disease AS via, path ORDER BY prediction.rank, node.id LIMIT $limit
  UNION ALL
  UNWIND kinds AS kind
  MATCH path = (kind)<-[evidence:ASSOCIATED_WITH]-(node)
  WHERE coalesce(evidence.confidence, 2) >= 2 AND node:ProteinCoding
  WITH node, head(collect(path)) AS path, count(*) AS reports
  RETURN 'gene' AS relation, node, nodes(path)[0] AS via, path ORDER BY reports DESC, node.id LIMIT $limit
  UNION ALL
  MATCH path = (disease)-[manifests:MANIFESTS_IN]->(node)
  RETURN 'tissue' AS relation, node, disease AS via, path ORDER BY manifests.importance DESC, node.id LIMIT 3
  UNION ALL
  MATCH path = (disease)-[:IS_A]->(node)
  WITH node, head(collect(path)) AS path
  RETURN 'parent' AS relation, node, disease AS via, path ORDER BY node.id LIMIT $limit
}
RETURN relation, node.id AS id, coalesce(node.symbol, node.name) AS name,
       CASE WHEN via <> disease THEN via.name END AS subtype,
       [path, shortestPath((via)-[:IS_A*0..]->(disease))] AS drawing
