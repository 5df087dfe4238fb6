// For each lncRNA: the protein-coding genes that its miRNAs also target, and how many miRNAs each shares.
// A pair that several sources report counts once. Genes are returned by their number within this server,
// which saves reading millions of ids.
UNWIND $lncrnas AS id
MATCH (lncrna:Gene {id: id})
CALL (lncrna) {
  MATCH (lncrna)<-[:TARGETS]-(mirna)
  WITH DISTINCT mirna
  MATCH (mirna)-[:TARGETS]->(gene:ProteinCoding)
  WITH gene, count(DISTINCT mirna) AS shared
  RETURN collect(id(gene)) AS genes, collect(shared) AS shared
}
RETURN id, genes, shared
