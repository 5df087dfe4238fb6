// The lncRNAs known for a disease or one of its subtypes, with their papers.
// Those with the most papers come first. Screens do not count.
// $disease (disease)
// $limit (limit) = 25
// Needs: lncrna-diseases
MATCH (disease:Disease) WHERE disease.name = $disease OR disease.id = $disease
MATCH (disease)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind
MATCH path = (kind)<-[evidence:ASSOCIATED_WITH]-(lncrna:LncRNA) WHERE NOT evidence.screen
UNWIND [pmid IN evidence.pmids WHERE NOT pmid IN evidence.screen_pmids] + [null] AS pmid
WITH * ORDER BY kind.name, pmid
WITH lncrna, collect(DISTINCT pmid) AS pmids, collect(DISTINCT kind.name) AS diseases,
     collect(DISTINCT evidence.source) AS sources, collect(DISTINCT path) AS drawing
RETURN lncrna.id AS id, lncrna.symbol AS symbol, size(pmids) AS papers, sources, diseases, pmids, drawing
ORDER BY papers DESC, id LIMIT $limit
