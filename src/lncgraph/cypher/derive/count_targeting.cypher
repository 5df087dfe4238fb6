// How many miRNAs target each gene of a class. With $covered, only those that target both classes count.
MATCH (mirna:MiRNA)
WHERE NOT $covered
   OR (EXISTS { (mirna)-[:TARGETS]->(:LncRNA) } AND EXISTS { (mirna)-[:TARGETS]->(:ProteinCoding) })
CALL (mirna) {
  MATCH (mirna)-[:TARGETS]->(gene:__LABEL__)
  RETURN DISTINCT gene
}
WITH gene, count(*) AS mirnas
RETURN collect(gene.id) AS ids, collect(mirnas) AS mirnas
