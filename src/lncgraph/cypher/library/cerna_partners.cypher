// A lncRNA's ceRNA partners, with the miRNAs that it shares with each.
// The most significant come first.
// $lncrna (lncrna)
// $limit (limit) = 25
// Needs: cerna
MATCH (lncrna:LncRNA) WHERE lncrna.symbol = $lncrna OR lncrna.id = $lncrna
WITH lncrna, COLLECT { MATCH (lncrna)<-[:TARGETS]-(mirna) RETURN DISTINCT mirna } AS own
MATCH drawing = (lncrna)-[pair:COMPETES_WITH]->(gene)
WITH own, pair, gene, drawing ORDER BY pair.p, gene.id LIMIT $limit
RETURN gene.id AS id, gene.symbol AS symbol, pair.shared AS shared, pair.p AS p, pair.q AS q,
       COLLECT {
         MATCH (gene)<-[:TARGETS]-(mirna) WHERE mirna IN own
         RETURN DISTINCT mirna.name AS name ORDER BY name
       } AS mirnas, drawing
