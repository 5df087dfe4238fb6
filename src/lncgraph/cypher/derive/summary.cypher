MATCH (lncrna)-[:COMPETES_WITH]->(gene)
RETURN count(*) AS edges, count(DISTINCT lncrna) AS lncrnas, count(DISTINCT gene) AS genes
