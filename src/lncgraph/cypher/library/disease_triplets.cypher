// lncRNA-miRNA-gene triplets whose gene is a disease's gene and a ceRNA partner of the lncRNA.
// Each pair comes once before any comes again: the most significant first, with its most selective miRNA.
// known says whether the lncRNA is already known for the disease.
// $disease (disease)
// $limit (limit) = 25
// Needs: cerna, disease-genes
MATCH (disease:Disease) WHERE disease.name = $disease OR disease.id = $disease
MATCH (disease)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind
MATCH (kind)<-[evidence:ASSOCIATED_WITH]-(gene)
WHERE coalesce(evidence.confidence, 2) >= 2 OR gene:LncRNA
WITH collect(DISTINCT CASE WHEN gene:ProteinCoding THEN gene END) AS genes,
     collect(DISTINCT CASE WHEN evidence.screen = false THEN gene END) AS known
CALL (genes) {
  UNWIND genes AS gene
  MATCH (lncrna)-[pair:COMPETES_WITH]->(gene)
  RETURN lncrna, gene, pair ORDER BY pair.p, lncrna.id, gene.id LIMIT $limit
}
CALL (lncrna, gene) {
  MATCH path = (lncrna)<-[:TARGETS]-(mirna)-[:TARGETS]->(gene)
  USING JOIN ON mirna
  WITH mirna, head(collect(path)) AS path
  ORDER BY COUNT { (mirna)-[:TARGETS]->() }, mirna.id
  RETURN collect(path) AS paths
}
UNWIND range(0, size(paths) - 1) AS turn
WITH lncrna, gene, pair, known, paths[turn] AS drawing
ORDER BY turn, pair.p, lncrna.id, gene.id LIMIT $limit
RETURN lncrna.symbol AS lncrna, nodes(drawing)[1].name AS mirna, gene.symbol AS gene,
       pair.shared AS shared, pair.q AS q, lncrna IN known AS known,
       lncrna.id AS lncrna_id, gene.id AS gene_id, drawing
