// The genes within a distance of a gene on its chromosome, the nearest first.
// gap is the number of bases between the two.
// $gene (gene)
// $distance (bases) = 100000
MATCH (gene:Gene) WHERE gene.symbol = $gene OR gene.id = $gene
WITH gene, gene.chromosome AS chromosome, gene.start AS first, gene.end AS last
MATCH (other:Gene)
WHERE other.chromosome = chromosome AND other <> gene
WITH gene, other, CASE WHEN other.start > last THEN other.start - last - 1
                       WHEN other.end < first THEN first - other.end - 1
                       WHEN other.start <= last AND other.end >= first THEN -1 END AS gap
WHERE gap <= $distance
RETURN other.id AS id, other.symbol AS symbol, other.biotype AS biotype, other.chromosome AS chromosome,
       other.start AS start, other.end AS end, gap < 0 AS overlaps, CASE WHEN gap < 0 THEN 0 ELSE gap END AS gap,
       other.strand = gene.strand AS same_strand
ORDER BY gap, overlaps DESC, id
