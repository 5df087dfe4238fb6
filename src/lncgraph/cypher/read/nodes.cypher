// The nodes of one label whose properties have one of the values that $where lists for them.
MATCH (n:__LABEL__)
WHERE __WHERE__
RETURN collect(properties(n)) AS nodes
