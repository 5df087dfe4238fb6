UNWIND $nodes AS properties
MERGE (n:__LABEL__ {id: properties.id})
SET n = properties
