// What has been loaded and computed.
RETURN head(COLLECT { MATCH (marker:LncGraph) RETURN properties(marker) }) AS marker,
       COLLECT { MATCH (:LncGraph) MATCH (source:Source) RETURN properties(source) } AS sources,
       COLLECT { MATCH (:LncGraph) MATCH (run:Run) RETURN properties(run) } AS runs,
       EXISTS { MATCH () } AS occupied
