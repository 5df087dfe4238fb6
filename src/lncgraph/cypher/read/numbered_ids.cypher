// The ids of nodes, in the order of their numbers within this server.
UNWIND range(0, size($numbers) - 1) AS position
MATCH (n) WHERE id(n) = $numbers[position]
WITH position, n.id AS id ORDER BY position
RETURN collect(id)
