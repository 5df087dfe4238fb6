// The lncRNAs with the most ceRNA partners, with their numbers of miRNAs and of diseases they are known for.
// $limit (limit) = 25
// Needs: cerna
MATCH (lncrna:LncRNA)
WITH lncrna, COUNT { (lncrna)-[:COMPETES_WITH]->() } AS partners WHERE partners > 0
WITH * ORDER BY partners DESC, lncrna.id LIMIT $limit
RETURN lncrna.id AS id, lncrna.symbol AS symbol, partners,
       COUNT { MATCH (lncrna)<-[:TARGETS]-(mirna) RETURN DISTINCT mirna } AS mirnas,
       COUNT {
         MATCH (lncrna)-[:ASSOCIATED_WITH {screen: false}]->(disease) RETURN DISTINCT disease
       } AS known_diseases
