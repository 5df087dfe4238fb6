// What stands behind the links of a lncRNA's paths. Each path is {gene, mirnas, disease}.
MATCH (lncrna:Gene {id: $lncrna})
UNWIND $paths AS path
MATCH (gene:Gene {id: path.gene}), (disease:Disease {id: path.disease})
RETURN gene.id AS gene,
       head([(lncrna)-[r:COMPETES_WITH]->(gene) | r.q]) AS q,
       COLLECT {
         MATCH (gene)<-[r:TARGETS]-(mirna) WHERE mirna.id IN path.mirnas
         RETURN DISTINCT r.source + coalesce(' (' + r.support + ')', '') AS support ORDER BY support
       } AS target_sources,
       COLLECT {
         MATCH (gene)-[r:ASSOCIATED_WITH]->(disease) RETURN r.source ORDER BY r.source
       } AS disease_sources,
       COLLECT {
         MATCH (gene)-[r:ASSOCIATED_WITH]->(disease) UNWIND r.pmids AS pmid
         RETURN DISTINCT pmid ORDER BY pmid DESC
       } AS pmids
