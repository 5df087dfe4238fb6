MATCH (n:__LABEL__)
WHERE __WHERE__
RETURN collect(n.id) AS ids
