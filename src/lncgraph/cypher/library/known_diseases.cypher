// The diseases that a lncRNA has been reported for, by source, with papers, assays and directions.
// Where screen is true, only screens report it, which does not make it known.
// $lncrna (lncrna)
// $limit (limit) = 25
// Needs: lncrna-diseases
MATCH (lncrna:LncRNA) WHERE lncrna.symbol = $lncrna OR lncrna.id = $lncrna
MATCH drawing = (lncrna)-[evidence:ASSOCIATED_WITH]->(disease)
RETURN disease.id AS id, disease.name AS disease, evidence.source AS source, evidence.screen AS screen,
       size(evidence.pmids) AS papers, evidence.directions AS directions, evidence.assays AS assays,
       evidence.pmids AS pmids, drawing
ORDER BY screen, papers DESC, id, source LIMIT $limit
