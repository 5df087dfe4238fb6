MATCH (marker:LncGraph) SET marker.revision = $change REMOVE marker.pending
