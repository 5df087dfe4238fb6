// The lncRNAs known for both of two diseases, subtypes included.
// Those best supported for both come first. Screens do not count.
// $disease (disease)
// $other_disease (disease)
// $limit (limit) = 25
// Needs: lncrna-diseases
UNWIND [0, 1] AS side
WITH side, [$disease, $other_disease][side] AS name
MATCH (disease:Disease) WHERE disease.name = name OR disease.id = name
MATCH (disease)<-[:IS_A*0..]-(kind)
WITH DISTINCT side, kind
MATCH path = (kind)<-[evidence:ASSOCIATED_WITH]-(lncrna:LncRNA) WHERE NOT evidence.screen
UNWIND [pmid IN evidence.pmids WHERE NOT pmid IN evidence.screen_pmids] + [null] AS pmid
WITH lncrna, side, count(DISTINCT pmid) AS papers, head(collect(path)) AS path ORDER BY side
WITH lncrna, collect(papers) AS both, min(papers) AS fewer, collect(path) AS drawing WHERE size(both) = 2
WITH * ORDER BY fewer DESC, both[0] + both[1] DESC, lncrna.id LIMIT $limit
RETURN lncrna.id AS id, lncrna.symbol AS symbol, both[0] AS papers, both[1] AS other_papers, drawing
