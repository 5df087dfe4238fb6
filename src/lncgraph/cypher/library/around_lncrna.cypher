// A lncRNA's neighbourhood: known and predicted diseases, ceRNA partners, miRNAs and tissues.
// The limit applies to each relation, strongest first.
// $lncrna (lncrna)
// $method (method)
// $limit (limit) = 10
MATCH (lncrna:LncRNA) WHERE lncrna.symbol = $lncrna OR lncrna.id = $lncrna
CALL (lncrna) {
  MATCH path = (lncrna) RETURN 'itself' AS relation, lncrna AS node, [path] AS drawing
  UNION ALL
  MATCH path = (lncrna)-[evidence:ASSOCIATED_WITH]->(node) WHERE NOT evidence.screen
  WITH node, collect(path) AS drawing, sum(size(evidence.pmids)) AS papers
  RETURN 'known disease' AS relation, node, drawing ORDER BY papers DESC, node.id LIMIT $limit
  UNION ALL
  MATCH path = (lncrna)-[prediction:PREDICTED_FOR {method: $method}]->(node)
  RETURN 'predicted disease' AS relation, node, [path] AS drawing ORDER BY prediction.rank, node.id LIMIT $limit
  UNION ALL
  MATCH path = (lncrna)-[pair:COMPETES_WITH]->(node)
  RETURN 'ceRNA partner' AS relation, node, [path] AS drawing ORDER BY pair.p, node.id LIMIT $limit
  UNION ALL
  MATCH path = (lncrna)<-[:TARGETS]-(node)
  WITH node, collect(path) AS drawing
  RETURN 'miRNA' AS relation, node, drawing
  ORDER BY size(drawing) DESC, COUNT { (node)-[:TARGETS]->() }, node.id LIMIT $limit
  UNION ALL
  MATCH path = (lncrna)-[enriched:EXPRESSED_IN]->(node)
  RETURN 'tissue' AS relation, node, [path] AS drawing ORDER BY enriched.specificity DESC, node.id LIMIT $limit
}
RETURN relation, node.id AS id, coalesce(node.symbol, node.name) AS name, drawing
