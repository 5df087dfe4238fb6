// The lncRNAs enriched in a tissue, in each atlas that has a tissue of that name.
// The most specific come first. level is in the atlas's own unit.
// $tissue (tissue)
// $limit (limit) = 25
// Needs: expression
MATCH (tissue:Tissue) WHERE toLower(tissue.name) = toLower($tissue) OR tissue.id = $tissue
MATCH drawing = (tissue)<-[enriched:EXPRESSED_IN]-(lncrna:LncRNA)
RETURN lncrna.id AS id, lncrna.symbol AS symbol, tissue.atlas AS atlas, tissue.name AS tissue,
       enriched.level AS level, enriched.specificity AS specificity, drawing
ORDER BY specificity DESC, level DESC, id, atlas LIMIT $limit
