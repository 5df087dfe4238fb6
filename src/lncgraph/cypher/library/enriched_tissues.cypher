// The tissues in which a gene is enriched, in every atlas.
// Enriched means a level of at least 1, and four times the mean of the other tissues.
// $gene (gene)
// Needs: expression
MATCH (gene:Gene) WHERE gene.symbol = $gene OR gene.id = $gene
MATCH drawing = (gene)-[enriched:EXPRESSED_IN]->(tissue)
RETURN tissue.atlas AS atlas, tissue.name AS tissue, enriched.level AS level,
       enriched.specificity AS specificity, drawing
ORDER BY specificity DESC, atlas, tissue
