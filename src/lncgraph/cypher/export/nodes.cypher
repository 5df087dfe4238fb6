// The properties of the numbered nodes.
MATCH (n) WHERE id(n) IN $numbers
RETURN collect(id(n)) AS numbers, collect(properties(n)) AS properties
