// The lncRNAs that compete with a protein-coding gene, with the miRNAs that each shares with it.
// The most significant come first.
// $gene (coding-gene)
// $limit (limit) = 25
// Needs: cerna
MATCH (gene:Gene) WHERE gene.symbol = $gene OR gene.id = $gene
WITH gene, COLLECT { MATCH (gene)<-[:TARGETS]-(mirna) RETURN DISTINCT mirna } AS own
MATCH drawing = (lncrna)-[pair:COMPETES_WITH]->(gene)
WITH own, pair, lncrna, drawing ORDER BY pair.p, lncrna.id LIMIT $limit
RETURN lncrna.id AS id, lncrna.symbol AS symbol, pair.shared AS shared, pair.p AS p, pair.q AS q,
       COLLECT {
         MATCH (lncrna)<-[:TARGETS]-(mirna) WHERE mirna IN own
         RETURN DISTINCT mirna.name AS name ORDER BY name
       } AS mirnas, drawing
