// A disease's stored predictions, each with the run, settings and source files behind it.
// The graph holds the top 200 new candidates of each disease and method.
// $disease (disease)
// $method (method)
// $limit (limit) = 25
// Needs: predictions
MATCH (disease:Disease) WHERE disease.name = $disease OR disease.id = $disease
MATCH drawing = (lncrna)-[prediction:PREDICTED_FOR {method: $method}]->(disease)
WITH * ORDER BY prediction.rank, lncrna.id LIMIT $limit
MATCH (run:Run {id: prediction.run})
RETURN prediction.rank AS rank, lncrna.id AS id, lncrna.symbol AS symbol, prediction.score AS score,
       run.method AS method, run.id AS run, run.created_at AS created_at, run.settings AS settings,
       COLLECT {
         MATCH (source:Source) WHERE source.name IN run.inputs
         RETURN source.name + ' (' + left(source.sha256, 8) + ')' ORDER BY source.position
       } AS sources, drawing
ORDER BY rank, id
