UNWIND $ids AS id
MATCH (start:__START__ {id: id})-[r:__TYPE__]->(end)
WHERE __WHERE__
DELETE r
