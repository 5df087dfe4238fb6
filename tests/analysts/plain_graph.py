"""The graph as plain tables, from which tests work out answers without the code under test."""

import networkx as nx
import pandas as pd


class PlainGraph:
    def __init__(self, graph):
        nodes = graph.query(
            "MATCH (n:Gene|MiRNA|GOTerm|Disease|Tissue) RETURN collect(n {.*, kind: labels(n)[-1]}) AS rows"
        )
        edges = graph.query(
            "MATCH (a)-[r]->(b) RETURN type(r) AS type, collect(r {.*, start: a.id, end: b.id}) AS rows"
        )
        self.nodes = pd.DataFrame(nodes["rows"][0]).set_index("id")
        self.names = self.nodes["symbol"].fillna(self.nodes["name"])
        self.edges = {row.type: pd.DataFrame(row.rows) for row in edges.itertuples()}
        self.lncrnas = self.nodes.index[self.nodes["gene_class"] == "lncrna"]
        self.coding = self.nodes.index[self.nodes["gene_class"] == "protein_coding"]
        self.pairs = self.edges["COMPETES_WITH"]

    def id(self, name):
        [found] = self.names.index[self.names == name]
        return found

    def mirnas(self, gene):
        return set(self.edges["TARGETS"].query("end == @gene")["start"])

    def subtypes(self, disease):
        return {disease} | nx.ancestors(
            nx.DiGraph(self.edges["IS_A"][["start", "end"]].values.tolist()), disease
        )

    def associations(self, disease):
        links = self.edges["ASSOCIATED_WITH"]
        return links[links["end"].isin(self.subtypes(disease))]

    def disease_genes(self, disease):
        links = self.associations(disease)
        return set(links["start"][links["start"].isin(self.coding) & ~(links["confidence"] < 2)])

    def papers(self, disease):
        """Return each known lncRNA's PubMed ids, less the screens."""
        found = {}
        for link in self.associations(disease).query("screen == False").itertuples():
            found.setdefault(link.start, set()).update(set(link.pmids) - set(link.screen_pmids))
        return found
