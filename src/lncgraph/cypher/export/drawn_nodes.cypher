// The numbers of the nodes that a neighbourhood query draws.
CALL () {
__NEIGHBOURHOOD__
}
UNWIND drawing AS path
UNWIND nodes(path) AS node
RETURN collect(DISTINCT id(node)) AS numbers
