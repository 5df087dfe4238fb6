// All mature miRNAs, and those that target both a lncRNA and a protein-coding gene.
MATCH (mirna:MiRNA)
RETURN count(mirna) AS all,
       count(CASE WHEN EXISTS { (mirna)-[:TARGETS]->(:LncRNA) }
                   AND EXISTS { (mirna)-[:TARGETS]->(:ProteinCoding) } THEN 1 END) AS covered
