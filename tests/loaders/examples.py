"""An invented file in every layout, with what reading it must give."""

from dataclasses import dataclass, field

from lncgraph.loaders.parse import parse
from lncgraph.loaders.records import SourceSpec


@dataclass(frozen=True)
class Example:
    kind: str
    layout: str
    text: str  # cells are separated by " | "
    columns: str
    rows: list
    filtered: dict = field(default_factory=dict)
    is_table: bool = True

    @property
    def content(self):
        return tabbed(self.text)


def tabbed(text):
    return "".join(
        line.strip().replace(" | ", "\t").replace("∅", "") + "\n" for line in text.strip().split("\n")
    )


def read(tmp_path, kind, content, **fields):
    path = tmp_path / "input"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return parse(SourceSpec(kind, "Test", path, **fields))


def records(rows, columns):
    chosen = rows[columns.split() if isinstance(columns, str) else columns].astype(object)
    return list(chosen.where(chosen.notna(), None).itertuples(index=False, name=None))


def _gtf(chromosome, feature, start, end, gene, rest=""):
    return f'{chromosome} | X | {feature} | {start} | {end} | . | - | . | gene_id "{gene}"; {rest}'.strip()


def _mitab(a, b, taxon=9606, kind="0915", negative="false", other="-", alias="-"):
    cells = [
        a,
        b,
        other,
        "-",
        alias,
        "-",
        'psi-mi:"MI:0018"(two hybrid)',
        "-",
        "pubmed:1",
        "taxid:9606(human)",
    ]
    cells += [
        f"taxid:{taxon}(x)",
        f'psi-mi:"MI:{kind}"(x)',
        "-",
        "-",
        "intact-miscore:0.4",
        *"-" * 20,
        negative,
    ]
    cells[27] = '"figure legend":"Fig. 1, left"|comment:"an open quote'
    return " | ".join(cells)


_GENE_COLUMNS = "gene_id symbol biotype strand start end transcripts exons length transcript_ids protein_ids"
_LNC = 'gene_type "lncRNA"; gene_name "FAKE-AS1";'
_OBO = r"""
    format-version: 1.2
    default-namespace: invented

    [Term]
    id: {0}:1
    name: root
    alt_id: {0}:9

    [Term]
    id: {0}:2
    name: Quill's leaf ! a remark
    def: "Not read." []
    synonym: "the \"leaf\"" EXACT []
    synonym: "foliage" RELATED []
    xref: MESH:D000001 {{source="x"}}
    is_a: {0}:1 ! root
    is_a: CL:7
    relationship: part_of {0}:1 ! root
    relationship: regulates {0}:3

    [Term]
    id: {0}:3
    name: gone
    is_obsolete: true
    replaced_by: {0}:2

    [Term]
    id: CL:7
    name: foreign

    [Typedef]
    id: part_of
    is_a: other
"""
_OBO_COLUMNS = "name namespace obsolete replaced_by alt_ids is_a part_of synonyms other_synonyms xrefs"


def _ontology(kind, p):
    rows = [
        ("root", "invented", False, [], [f"{p}:9"], [], [], [], [], []),
        (
            "Quill's leaf",
            "invented",
            False,
            [],
            [],
            [f"{p}:1"],
            [f"{p}:1"],
            ['the "leaf"'],
            ["foliage"],
            ["MESH:D000001"],
        ),
        ("gone", "invented", True, [f"{p}:2"], [], [], [], [], [], []),
    ]
    return Example(kind, "OBO", _OBO.format(p), _OBO_COLUMNS, rows, {"term of another ontology": 1}, False)


def _diseases(channel, rest, confidence):
    text = f"ENSP01 | FAKE1 | DOID:1 | Quill fever | {rest}\nENSP02 | FAKE2 | ICD10:A1 | Ink, dry | {rest}"
    rows = [("ENSP01", "DOID:1", "Quill fever", confidence), ("ENSP02", "ICD10:A1", "Ink, dry", confidence)]
    return Example(
        "disease-genes", f"DISEASES {channel}", text, "gene_id disease_id disease confidence", rows
    )


EXAMPLES = {
    "gtf": Example(
        "genes",
        "GTF",
        "\n".join(
            [
                "##description: invented",
                _gtf("chrX", "gene", 20001, 20500, "ENSG01.2", _LNC),
                _gtf("chrX", "transcript", 20001, 20500, "ENSG01.2", 'transcript_id "ENST01";'),
                _gtf("chrX", "exon", 20001, 20100, "ENSG01.2", 'transcript_id "ENST01";'),
                _gtf("chrX", "exon", 20401, 20500, "ENSG01.2", 'transcript_id "ENST01";'),
                _gtf("chrX", "transcript", 20001, 20150, "ENSG01.2", 'transcript_id "ENST02";'),
                _gtf("chrX", "exon", 20001, 20100, "ENSG01.2", 'transcript_id "ENST02";'),
                _gtf("chrX", "exon", 20051, 20150, "ENSG01.2", 'transcript_id "ENST02";'),
                _gtf("chrX", "CDS", 20051, 20150, "ENSG01.2", 'transcript_id "ENST02"; protein_id "ENSP02";'),
                _gtf("chrY", "gene", 1, 500, "ENSG01.2_PAR_Y", _LNC),
                _gtf("chrY", "transcript", 1, 500, "ENSG01.2_PAR_Y", 'transcript_id "ENST01_PAR_Y";'),
                _gtf("chrY", "gene", 20001, 20500, "ENSG03.1", _LNC),
                _gtf("chrY", "gene", 30001, 30500, "ENSG04.1", 'gene_biotype "protein_coding";'),
            ]
        ),
        _GENE_COLUMNS,
        [
            (
                "ENSG01.2",
                "FAKE-AS1",
                "lncRNA",
                "-",
                20001,
                20500,
                2,
                3,
                250,
                ["ENST01", "ENST02"],
                ["ENSP02"],
            ),
            ("ENSG04.1", None, "protein_coding", "-", 30001, 30500, None, None, None, [], []),
        ],
        {"Y-chromosome copy": 2},
    ),
    "ensembl gff3": Example(
        "genes",
        "GFF3",
        """
        ##gff-version 3
        1 | X | chromosome | 1 | 9000 | . | . | . | ID=chromosome:1
        ###
        1 | X | ncRNA_gene | 11 | 90 | . | + | . | ID=gene:ENSG01;Name=FAKE1;biotype=lncRNA;gene_id=ENSG01
        1 | X | lnc_RNA | 11 | 90 | . | + | . | ID=transcript:ENST01;Parent=gene:ENSG01;Name=FAKE1-201
        1 | X | exon | 11 | 20 | . | + | . | Parent=transcript:ENST01;Name=ENSE01
        1 | X | CDS | 11 | 20 | . | + | 0 | ID=CDS:ENSP01;Parent=transcript:ENST01;protein_id=ENSP01
        """,
        _GENE_COLUMNS,
        [("ENSG01", "FAKE1", "lncRNA", "+", 11, 90, 1, 1, 10, ["ENST01"], ["ENSP01"])],
    ),
    "hgnc": Example(
        "gene-names",
        "HGNC",
        """
        hgnc_id | symbol | name | locus_type | status | alias_symbol | prev_symbol | entrez_id
        HGNC:1 | FAKE1 | fake 1 | RNA, long non-coding | Approved | "F1|FK1" | OLD1 | 11
        HGNC:2 | FAKE2 | fake 2 | gene with protein product | Approved | ∅ | ∅ | ∅
        HGNC:3 | FAKE3~withdrawn | gone | unknown | Entry Withdrawn | ∅ | ∅ | ∅
        """,
        "symbol gene_class aliases previous entrez ensembl hgnc",
        [
            ("FAKE1", "lncrna", ["F1", "FK1"], ["OLD1"], "11", [], "HGNC:1"),
            ("FAKE2", "protein_coding", [], [], None, [], "HGNC:2"),
        ],
        {"withdrawn": 1},
    ),
    "gene_info": Example(
        "gene-names",
        "NCBI gene_info",
        """
        #tax_id | GeneID | Symbol | Synonyms | dbXrefs | description | type_of_gene
        9606 | 11 | FAKE1 | F1|FK1 | MIM:1|HGNC:HGNC:1|Ensembl:ENSG01|Ensembl:ENSG02 | fake 1 | ncRNA
        9606 | 12 | FAKE2 | - | - | fake 2 | pseudo
        10090 | 13 | Fake1 | - | - | fake 1 | ncRNA
        """,
        "symbol gene_class aliases entrez ensembl hgnc",
        [
            ("FAKE1", None, ["F1", "FK1"], "11", ["ENSG01", "ENSG02"], "HGNC:1"),
            ("FAKE2", "other", [], "12", [], None),
        ],
        {"other species": 1},
    ),
    "protein.info": Example(
        "gene-names",
        "STRING protein.info",
        "#string_protein_id | preferred_name | annotation\n9606.ENSP01 | FAKE1 | Binds; folds, too.",
        "protein symbol",
        [("ENSP01", "FAKE1")],
    ),
    "mirbase": Example(
        "mirnas",
        "miRBase GFF3",
        """
        chr1 | . | miRNA_primary_transcript | 1 | 80 | . | + | . | ID=MI9000001;Name=hsa-mir-9901
        chr1 | . | miRNA | 1 | 22 | . | + | . | ID=MIMAT9000001_1;Alias=MIMAT9000001;Name=hsa-miR-9901-5p
        """,
        "accession name",
        [("MIMAT9000001", "hsa-miR-9901-5p")],
        {"precursor": 1},
    ),
    "aliases": Example(
        "mirna-names",
        "miRBase aliases",
        """
        MI9000001 | hsa-mir-9901;
        MIMAT9000001 | hsa-miR-9901;hsa-miR-9901-5p;
        MIMAT9000002 | mmu-miR-9901;
        """,
        "accession names",
        [("MIMAT9000001", ["hsa-miR-9901", "hsa-miR-9901-5p"])],
        {"other species": 1, "precursor": 1},
    ),
    "go": _ontology("go", "GO"),
    "doid": _ontology("diseases", "DOID"),
    "encori": Example(
        "mirna-targets",
        "ENCORI",
        """
        #please cite:
        miRNAid | miRNAname | geneID | geneName | geneType | clipExpNum | pancancerNum
        MIMAT9000001 | hsa-miR-9901 | ENSG01 | FAKE1 | lncRNA | 2 | 0 | HeLa,MCF7
        MIMAT9000001 | hsa-miR-9901 | ENSG02 | FAKE2 | lncRNA | 0 | 4 | HeLa
        """,
        "mirna_id mirna gene_id gene",
        [("MIMAT9000001", "hsa-miR-9901", "ENSG01", "FAKE1")],
        {"no CLIP support": 1},
    ),
    "mirtarbase": Example(
        "mirna-targets",
        "miRTarBase",
        """
        miRNA | Species (miRNA) | Target Gene | Target Gene (Entrez ID) | Species (Target Gene) | Support Type
        hsa-miR-9901 | hsa | FAKE1 | 11.0 | hsa | Functional MTI
        hsa-miR-9902 | Homo sapiens | FAKE2 | 12 | Homo sapiens | Functional MTI (WeaK)
        hsa-miR-9902 | hsa | FAKE1 | 11 | hsa | Non-Functional MTI (Weak)
        ebv-miR-BART99 | ebv | FAKE1 | 11 | hsa | Functional MTI
        hsa-miR-9902 | hsa | Fake1 | 13 | mmu | Functional MTI
        """,
        "mirna gene_id support",
        [("hsa-miR-9901", "11", "Functional MTI"), ("hsa-miR-9902", "12", "Functional MTI (Weak)")],
        {"other species": 2, "non-functional": 1},
    ),
    "tarbase": Example(
        "mirna-targets",
        "TarBase",
        """
        species | mirna_name | mirna_id | gene_name | gene_id | experimental_method | regulation
        Homo sapiens | hsa-miR-9901 | MIMAT9000001 | FAKE1 | ENSG01 | PAR-CLIP | Negative
        Mus musculus | mmu-miR-9901 | MIMAT9000002 | Fake1 | ENSMUSG01 | PAR-CLIP | Negative
        """,
        "mirna gene_id support",
        [("hsa-miR-9901", "ENSG01", "PAR-CLIP")],
        {"other species": 1},
    ),
    "miranda": Example(
        "mirna-targets",
        "miRanda",
        """
        miranda v3.3a    microRNA Target Scanning Algorithm
        Performing Scan: hsa-miR-9901 vs ENST01.1|ENSG01.2|FAKE1
        >hsa-miR-9901 | ENST01.1|ENSG01.2|FAKE1 | 150.00 | -21.50 | 2 12 | 5 26
        >hsa-miR-9901 | ENST01.1|ENSG01.2|FAKE1 | 120.00 | -21.50 | 2 12 | 45 66
        >hsa-miR-9901 | ENST01.1|ENSG01.2|FAKE1 | 150.00 | -3.00 | 2 12 | 85 106
        >>hsa-miR-9901 | ENST01.1|ENSG01.2|FAKE1 | 420.00 | -46.00 | 150.00 | -21.50
        Complete
        """,
        "row mirna gene_id",
        [(3, "hsa-miR-9901", "ENSG01")],
        {"score below min_score": 1, "energy above max_energy": 1},
        is_table=False,
    ),
    "own targets": Example(
        "mirna-targets",
        "miRNA-gene table",
        "MIR9901HG | miR-9901\nMIR9902HG | miR-let-7z\nFAKE3 | mmu-miR-9901",
        "mirna gene",
        [("miR-9901", "MIR9901HG"), ("miR-let-7z", "MIR9902HG")],
        {"other species": 1},
    ),
    "gaf": Example(
        "go-annotations",
        "GAF",
        "!gaf-version: 2.2\n"
        + "\n".join(
            f"UniProtKB | P00001 | FAKE1 | {qualifier} | GO:0000001 | PMID:1 | {evidence} | ∅ | F | a, b | ∅"
            f" | protein | taxon:{taxon} | 20200101 | X | ∅ | ∅"
            for qualifier, evidence, taxon in [
                ("enables", "IDA", "9606|taxon:1280"),
                ("NOT|enables", "IDA", 9606),
                ("∅", "ND", 9606),
                ("∅", "IEA", "10090|taxon:9606"),
            ]
        ),
        "gene_id gene term evidence",
        [("P00001", "FAKE1", "GO:0000001", "IDA")],
        {"other species": 1, "NOT qualifier": 1, "no data (ND)": 1},
    ),
    "gene2go": Example(
        "go-annotations",
        "gene2go",
        """
        #tax_id | GeneID | GO_ID | Evidence | Qualifier | GO_term | PubMed | Category
        3702 | 10 | GO:0000001 | IDA | - | leaf | - | Process
        9606 | 11 | GO:0000001 | IDA | enables | leaf | - | Process
        9606 | 12 | GO:0000001 | IDA | NOT enables | leaf | - | Process
        """,
        "gene_id term",
        [("11", "GO:0000001")],
        {"other species": 1, "NOT qualifier": 1},
    ),
    "biogrid": Example(
        "ppi",
        "BioGRID",
        "#BioGRID Interaction ID | Entrez Gene Interactor A | Entrez Gene Interactor B | "
        "Official Symbol Interactor A | Official Symbol Interactor B | Experimental System Type | "
        """Organism Interactor A | Organism Interactor B
        1 | 11 | - | FAKE1 | FAKE2 | physical | 9606 | 9606
        2 | 11 | 12 | FAKE1 | FAKE2 | genetic | 9606 | 9606
        3 | 11 | 13 | FAKE1 | Fake2 | physical | 9606 | 10090
        """,
        "a_id a b_id b",
        [("11", "FAKE1", None, "FAKE2")],
        {"other species": 1, "not physical": 1},
    ),
    "mitab": Example(
        "ppi",
        "PSI-MITAB",
        "\n".join(
            [
                _mitab(
                    "intact:EBI-1",
                    "uniprotkb:P00002-2",
                    other="uniprotkb:P00001",
                    alias="uniprotkb:FAKE1(gene name)",
                ),
                _mitab("entrez gene/locuslink:11", "intact:EBI-2"),
                _mitab("uniprotkb:P00001", "uniprotkb:P00003", negative="true"),
                _mitab("uniprotkb:P00001", "uniprotkb:P00004", taxon=10090),
                _mitab("uniprotkb:P00001", "uniprotkb:P00005", kind="0403"),
                _mitab("uniprotkb:P00001", 'chebi:"CHEBI:1"'),
                _mitab("uniprotkb:P00001", "-"),
            ]
        ),
        "a_id a b_id b",
        [("P00001", "FAKE1", "P00002", None), ("11", None, None, "intact:EBI-2")],
        {
            "negative result": 1,
            "other species": 1,
            "not physical": 1,
            "not a protein": 1,
            "one interactor only": 1,
        },
    ),
    "string": Example(
        "ppi",
        "STRING",
        "protein1 protein2 combined_score\n9606.ENSP01 9606.ENSP02 700\n9606.ENSP01 9606.ENSP03 699",
        "a_id b_id",
        [("ENSP01", "ENSP02")],
        {"score below min_score": 1},
        is_table=False,
    ),
    "iid": Example(
        "ppi",
        "IID",
        """
        uniprot1 | uniprot2 | symbol1 | symbol2 | evidence_type
        P00001 | P00002 | FAKE1 | FAKE2 | exp;pred
        P00001 | P00003 | FAKE1 | FAKE3 | ortho;pred
        """,
        "a_id b",
        [("P00001", "FAKE2")],
        {"predicted": 1},
    ),
    "hprd": Example(
        "ppi",
        "HPRD",
        """
        - | 00003 | NP_3.1 | FAKE2 | 00002 | NP_2.1 | in vitro | 1
        FAKE1 | 00001 | NP_1.1 | FAKE2 | 00002 | NP_2.1 | in vivo;yeast 2-hybrid | 1,2
        """,
        "a b",
        [("FAKE1", "FAKE2")],
        {"a name is missing": 1},
    ),
    "hippie": Example(
        "ppi",
        "HIPPIE",
        "FAK1_HUMAN | 11 | FAK2_HUMAN | 12 | 0.76 | experiments:in vivo;pmids:1,2;sources:X",
        "a_id b_id",
        [("11", "12")],
    ),
    "sif": Example(
        "ppi",
        "SIF",
        "FAKE1 | pp | FAKE2 | FAKE3\nFAKE2 | pd | FAKE3\nFAKE4 | pp | FAKE1",
        "a b",
        [("FAKE1", "FAKE2"), ("FAKE1", "FAKE3"), ("FAKE4", "FAKE1")],
        {"not physical": 1},
    ),
    "edges under a comment": Example(
        "ppi",
        "edge list",
        "# Invented\n# gene_ID_1 | gene_ID_2 | source\n11 | 12 | binary\n12 | 13 | binary;other",
        "a_id b_id",
        [("11", "12"), ("12", "13")],
    ),
    "bare edges": Example(
        "ppi",
        "edge list",
        "FAKE1 | FAKE2 | 0.5\nFAKE2 | FAKE3 | 0.25",
        "a b",
        [("FAKE1", "FAKE2"), ("FAKE2", "FAKE3")],
    ),
    "knowledge": _diseases("knowledge", "Somewhere | CURATED | 4", 4.0),
    "experiments": _diseases("experiments", "Somewhere | p-value = 1e-9 | 0.75", 0.75),
    "text mining": _diseases("text mining", "6.5 | 3.25 | https://example.org/x", 3.25),
    "integrated": _diseases("integrated", "2.5", 2.5),
    "disgenet": Example(
        "disease-genes",
        "DisGeNET",
        """
        geneId | geneSymbol | DSI | diseaseId | diseaseName | score | source
        11 | FAKE1 | 0.5 | C0000001 | Quill fever | 0.3 | BEFREE;CTD_human
        12 | FAKE2 | 0.5 | C0000001 | Quill fever | 0.9 | BEFREE;CTD_mouse
        13 | FAKE3 | 0.5 | C0000001 | Quill fever | 0.9 | ∅
        """,
        "gene_id disease_id confidence",
        [("11", "C0000001", None)],
        {"not curated": 2},
    ),
    "own disease genes": Example(
        "disease-genes",
        "gene-disease table",
        "Disease | Gene symbol | Confidence\nFever, Quill | FAKE1 | 2.5\nInk rash | FAKE2 | ∅",
        "gene disease confidence",
        [("FAKE1", "Fever, Quill", 2.5)],
        {"no confidence": 1},
    ),
    "lncrnadisease": Example(
        "lncrna-diseases",
        "LncRNADisease",
        """
        ncRNA Symbol | ncRNA Category | Species | Disease Name | Dysfunction Pattern | Text | PubMed ID
        FAKE1 | LncRNA | Homo sapiens | Fever, Quill | up | "Two
        lines" | 30000001
        FAKE9 | CircRNA | Homo sapiens | Ink rash | up | text | 30000002
        Fake1 | LncRNA | Mus musculus | Ink rash | up | text | 30000003
        """,
        "gene disease direction pmids",
        [("FAKE1", "Fever, Quill", "up", "30000001")],
        {"other species": 1, "circRNA": 1},
    ),
    "lnc2cancer": Example(
        "lncrna-diseases",
        "Lnc2Cancer",
        "name | cancer type | methods | regulated | pubmed id\n"
        "FAKE1 | quill cancer | qPCR | up-regulated | 30000001",
        "gene disease assay pmids",
        [("FAKE1", "quill cancer", "qPCR", "30000001")],
    ),
    "own associations": Example(
        "lncrna-diseases",
        "lncRNA-disease table",
        "gene_id | gene | doid | disease | pmid\nENSG01 | FAKE1 | DOID:1 | Quill fever | 30000001",
        "gene_id disease_id pmids",
        [("ENSG01", "DOID:1", "30000001")],
    ),
    "gct 1.2": Example(
        "expression",
        "GCT 1.2",
        """
        #1.2
        3 | 2
        Name | Description | Liver | Lung
        ENSG01.1 | FAKE1 | 0.5 | 0
        ENSG02.1 | FAKE2 | NA | 2.25
        ENSG02.1_PAR_Y | FAKE2 | 0 | 0
        """,
        "gene_id gene Liver Lung",
        [("ENSG01.1", "FAKE1", 0.5, 0.0), ("ENSG02.1", "FAKE2", None, 2.25)],
        {"Y-chromosome copy": 1},
    ),
    "gct 1.3": Example(
        "expression",
        "GCT 1.3",
        """
        #1.3
        2 | 2 | 2 | 1
        id | Name | Description | Liver | Lung
        donors | na | na | 7 | 9
        0 | ENSG01.1 | FAKE1 | 0.5 | 1
        1 | ENSG02.1 | FAKE2 | 3 | 4
        """,
        "gene_id gene Liver Lung",
        [("ENSG01.1", "FAKE1", 0.5, 1.0), ("ENSG02.1", "FAKE2", 3.0, 4.0)],
    ),
    "atlas": Example(
        "expression",
        "Expression Atlas",
        "# Expression Atlas\nGene ID | Gene Name | liver | lung\n"
        "ENSG01 | FAKE1 | ∅ | 0.5\nENSG02 | FAKE2 | 3 | ∅",
        "gene_id liver lung",
        [("ENSG01", 0.0, 0.5), ("ENSG02", 3.0, 0.0)],
    ),
    "own atlas": Example(
        "expression",
        "gene-by-tissue table",
        "Entrez | Length | liver | lung\n11 | 900 | ∅ | 0.5\n12 | 800 | 3 | 1.25\n13 | 700 | NA | NA",
        "gene_id liver lung",
        [("11", None, 0.5), ("12", 3.0, 1.25)],
        {"no values": 1},
    ),
    "long atlas": Example(
        "expression",
        "gene and tissue list",
        """
        Gene | Gene name | Tissue | TPM | nTPM
        ENSG01 | FAKE1 | liver | 9 | 0.5
        ENSG01 | FAKE1 | lung | 9 | 1.5
        ENSG02 | FAKE2 | lung | 9 | 2
        """,
        "gene_id gene liver lung",
        [("ENSG01", "FAKE1", 0.5, 1.5), ("ENSG02", "FAKE2", None, 2.0)],
    ),
}
