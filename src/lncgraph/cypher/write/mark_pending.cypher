// Part of every transaction of a change. It locks the marker, so a change that is being finished after a
// kill waits for any transaction that the killed command left behind.
MATCH (marker:LncGraph) SET marker.pending = $change
