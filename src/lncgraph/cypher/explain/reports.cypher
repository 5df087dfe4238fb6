// What each source reports of some lncRNAs, for any disease.
UNWIND $lncrnas AS id
MATCH (:Gene {id: id})-[r:ASSOCIATED_WITH]->(disease:Disease)
RETURN id AS lncrna, disease.id AS disease, disease.name AS name, r.source AS source,
       coalesce(r.pmids, []) AS pmids, coalesce(r.screen_pmids, []) AS screen_pmids,
       coalesce(r.screen, false) AS screen,
       coalesce(r.assays, []) AS assays, coalesce(r.directions, []) AS directions
ORDER BY source
