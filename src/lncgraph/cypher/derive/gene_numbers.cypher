MATCH (gene:ProteinCoding)
RETURN collect(id(gene)) AS numbers, collect(gene.id) AS ids
