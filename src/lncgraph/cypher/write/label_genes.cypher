// A gene's second label follows its class.
MATCH (gene:Gene)
FOREACH (_ IN CASE WHEN gene.gene_class = 'lncrna' THEN [1] END | SET gene:LncRNA REMOVE gene:ProteinCoding)
FOREACH (_ IN CASE WHEN gene.gene_class = 'protein_coding' THEN [1] END | SET gene:ProteinCoding REMOVE gene:LncRNA)
FOREACH (_ IN CASE WHEN gene.gene_class = 'other' THEN [1] END | REMOVE gene:LncRNA:ProteinCoding)
