// The nodes to export: all that stand for something biological, or those numbered in $among.
MATCH (n:Gene|MiRNA|GOTerm|Disease|Tissue)
WHERE n.id IS NOT NULL AND ($among IS NULL OR id(n) IN $among)
RETURN collect(id(n)) AS number, collect(toString(n.id)) AS id,
       collect(toString(coalesce(n.symbol, n.name, n.id))) AS name,
       collect(head([kind IN $kinds WHERE kind IN labels(n)])) AS kind,
       collect(COUNT { (n)-->() }) AS degree
