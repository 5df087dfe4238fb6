// The GO terms most over-represented among a lncRNA's ceRNA partners.
// Direct annotations only, of terms with two partners or more. genes is the term's size, and fold its share
// of the annotated partners over its share of all annotated genes. The order is by log-likelihood ratio.
// $lncrna (lncrna)
// $limit (limit) = 25
// Needs: cerna, go-annotations
WITH COUNT { MATCH (gene:ProteinCoding) WHERE EXISTS { (gene)-[:ANNOTATED_WITH]->() } } AS annotated
MATCH (lncrna:LncRNA) WHERE lncrna.symbol = $lncrna OR lncrna.id = $lncrna
MATCH (lncrna)-[:COMPETES_WITH]->(gene) WHERE EXISTS { (gene)-[:ANNOTATED_WITH]->() }
WITH annotated, collect(DISTINCT gene) AS own
UNWIND own AS gene
MATCH (gene)-[:ANNOTATED_WITH]->(term)
WITH term, annotated, size(own) AS drawn, count(DISTINCT gene) AS partners, collect(DISTINCT gene) AS members
WHERE partners >= 2
CALL (term) {
  MATCH (term)<-[:ANNOTATED_WITH]-(gene)
  RETURN count(DISTINCT gene) AS genes
}
WITH term, partners, members, genes, toFloat(drawn) * genes / annotated AS expected
WHERE partners > expected
WITH * ORDER BY partners * log(partners / expected) - partners + expected DESC, term.id LIMIT $limit
RETURN term.id AS id, term.name AS name, term.namespace AS namespace, partners, genes,
       partners / expected AS fold,
       COLLECT { UNWIND members AS gene RETURN gene.symbol AS symbol ORDER BY symbol } AS symbols
