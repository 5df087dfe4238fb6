// Values from this graph for every parameter of the library, so that each query in the guide has an answer.
WITH COLLECT {
       MATCH (:LncRNA)-[:ASSOCIATED_WITH {screen: false}]->(disease) WITH disease, count(*) AS reports
       RETURN disease.name ORDER BY reports DESC, disease.id LIMIT 2
     } AS diseases,
     head(COLLECT {
       MATCH (lncrna:LncRNA) RETURN lncrna
       ORDER BY COUNT { (lncrna)-[:COMPETES_WITH]->() } >= 10 DESC, COUNT { (lncrna)-[:ASSOCIATED_WITH]->() } DESC
       LIMIT 1
     }) AS lncrna,
     head(COLLECT { MATCH (:ProteinCoding)-[edge:INTERACTS_WITH]->() RETURN edge LIMIT 1 }) AS edge
RETURN diseases[0] AS disease, diseases[-1] AS other_disease, lncrna.symbol AS lncrna,
       head(COLLECT {
         MATCH (lncrna)-[pair:COMPETES_WITH]->(gene) RETURN gene.symbol
         ORDER BY EXISTS { (gene:ProteinCoding)-[:EXPRESSED_IN]->() } DESC,
                  COUNT { (gene)-[:INTERACTS_WITH]-() } DESC, gene.id LIMIT 1
       }) AS gene,
       startNode(edge).symbol AS a, endNode(edge).symbol AS b, edge.source AS network,
       head(COLLECT { MATCH (:LncRNA)-[:EXPRESSED_IN]->(tissue) RETURN tissue.name LIMIT 1 }) AS tissue,
       head(COLLECT {
         MATCH (run:Run) WHERE run.method <> 'cerna' AND NOT run.stale
         RETURN run.method ORDER BY size(run.inputs) DESC, run.method DESC LIMIT 1
       }) AS method,
       10 AS limit, 100000 AS distance
