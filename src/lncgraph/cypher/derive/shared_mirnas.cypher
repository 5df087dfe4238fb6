// For each lncRNA: the protein-coding genes that its miRNAs also target, and how many miRNAs each shares.
// A pair that several sources report counts once. Each miRNA's targets are read once and then counted from
// a list, as their numbers within this server, which is several times quicker than walking every path.
UNWIND $lncrnas AS id
MATCH (:Gene {id: id})<-[:TARGETS]-(mirna)
WITH mirna, collect(DISTINCT id) AS lncrnas
CALL (mirna) {
  MATCH (mirna)-[:TARGETS]->(gene:ProteinCoding)
  RETURN collect(DISTINCT id(gene)) AS genes
}
WITH collect(lncrnas) AS lncrnas_of, collect(genes) AS genes_of
CALL (lncrnas_of) {
  UNWIND range(0, size(lncrnas_of) - 1) AS mirna
  UNWIND lncrnas_of[mirna] AS id
  RETURN id, collect(mirna) AS mirnas
}
CALL (mirnas, genes_of) {
  UNWIND mirnas AS mirna
  UNWIND genes_of[mirna] AS gene
  WITH gene, count(*) AS shared
  RETURN collect(gene) AS genes, collect(shared) AS shared
}
RETURN id, genes, shared
