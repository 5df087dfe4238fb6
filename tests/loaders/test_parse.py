"""Options, columns, sample sheets and mappings; and the files that must be refused."""

import gzip

import pytest
from loaders.examples import EXAMPLES, read, records, tabbed
from loaders.resaving import as_xlsx, zipped

from lncgraph.errors import InputError
from lncgraph.loaders.parse import parse
from lncgraph.loaders.records import SourceSpec

EDGES = "FAKE1\tFAKE2\n"
SAMPLES = "gene,1-a,s2,s3,s4,s5\nFAKE1,1,2,9,4,100\nFAKE2,NA,3,5,NA,100\n"
FIVE_VALUES = "GeneID\tGene Name\tg1\tg10\nENSG01\tFAKE1\t0,1,2.5,3,4\t7,7,7,7,7\n"
CONFIGURATION = """<?xml version="1.0"?><configuration><analytics><assay_groups>
<assay_group id="g10" label="lung"><assay>R1</assay></assay_group>
<assay_group id="g1" label="liver"><assay>R2</assay></assay_group>
</assay_groups></analytics></configuration>"""


def content(name):
    return EXAMPLES[name].content


def side_file(tmp_path, text):
    path = tmp_path / "side"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "options", "kept"),
    [
        ("mirtarbase", {"strong": True}, 1),
        ("mirtarbase", {"strong": False}, 2),
        ("string", {"min_score": 0}, 2),
        ("miranda", {"min_score": 100, "max_energy": 0}, 3),
        ("bare edges", {"min_score": 0.5}, 1),
        ("mitab", {"min_score": 0.4}, 2),
    ],
)
def test_options_decide_what_is_kept(tmp_path, name, options, kept):
    assert len(read(tmp_path, EXAMPLES[name].kind, content(name), options=options).rows) == kept


@pytest.mark.parametrize(
    ("kind", "text", "fields", "message"),
    [
        ("ppi", EDGES, {"options": {"min_scor": 1}}, 'Did you mean "min_score"'),
        ("ppi", EDGES, {"options": {"strong": True}}, 'ppi has no option "strong"'),
        ("ppi", EDGES, {"options": {"min_score": "high"}}, "must be a number"),
        ("ppi", EDGES, {"options": {"min_score": 1}}, "no score column"),
        ("ppi", EDGES, {"options": {"encoding": "klingon"}}, "is no encoding"),
        ("ppi", EDGES, {"options": {"sheet": "Data"}}, "is no workbook"),
        ("ppi", EDGES, {"columns": {"mirna": "x"}}, 'no column role "mirna"'),
        ("ppi", "x,y\nA,B\n", {"columns": {"a": "z"}}, 'no column "z"'),
        ("ppi", "x,y\nA,B\n", {"columns": {"a": "x", "b": "x"}}, "two roles"),
        ("ppi", content("mitab"), {"columns": {"a": "5"}}, "columns are fixed"),
        ("ppi", "", {}, "is empty"),
        ("ppi", "gene1,gene2\n", {}, "no rows of data"),
        ("ppi", "<!DOCTYPE html>\n<title>404 Not Found</title>", {}, "web page.*404 Not Found"),
        ("ppi", "Service temporarily unavailable\n", {}, "has no a column"),
        ("ppi", "Not Found\n", {}, "has no a column"),
        ("ppi", '{"error": "no such file", "code": 404}\n', {}, "not data"),
        ("ppi", EDGES.encode("utf-16"), {}, "not UTF-8"),
        ("ppi", gzip.compress(EDGES.encode() * 99)[:-9], {}, "truncated"),
        ("ppi", zipped({"x": EDGES})[:-9], {}, "truncated"),
        ("ppi", zipped({"x": EDGES, "y": EDGES}), {}, "holds x, y"),
        ("ppi", EDGES + "FAKE3", {}, "truncated.*line 2"),
        ("ppi", 'gene1,gene2\nA,B\nC,"D', {}, "line 3: a quote is never closed"),
        ("ppi", "FAKE1\t11\tFAKE2\t12\nFAKE2\t12\tFAKE3\t13\n", {}, "--column a=NUMBER"),
        ("ppi", content("own targets"), {}, "does not look like ppi"),
        ("ppi", content("gaf"), {}, "Load it as go-annotations"),
        ("mirna-targets", "gene,score,source\nA,1,x\n", {}, "no mirna column. Found: gene, score, source"),
        ("mirna-targets", content("encori"), {"options": {"strong": True}}, "no support column"),
        ("mirna-targets", content("miranda").removesuffix("Complete\n"), {}, "truncated"),
        (
            "mirna-targets",
            "miRNAname\tgeneName\tclipExpNum\nA parameter is wrong!\n",
            {},
            "parameter is wrong",
        ),
        ("mirnas", content("mirbase").replace("hsa", "mmu"), {}, "other species"),
        ("genes", content("gtf").replace("ENSG", "ENSMUSG"), {}, "not a human"),
        ("genes", content("gtf")[:-5], {}, "truncated"),
        ("go", content("doid"), {}, "first term is DOID:1"),
        ("go", content("go").replace("id: GO:1\n", "id: GO:5\n"), {}, "lacks GO:1"),
        ("disease-genes", "gene,disease,score\nFAKE1,Ink rash,0.1\n", {}, "unknown scale"),
        ("disease-genes", EDGES, {}, "has no gene column"),
        ("expression", "gene,site,low,high\n" + "FAKE1,liver,1,2\n" * 5, {}, "--column tissue=NAME"),
        ("disease-genes", "FAKE1,Ink rash,0.1\n", {}, "unknown scale"),
        ("disease-genes", "gene,disease,confidence\nFAKE1,Ink rash,70\n", {}, "line 2: the confidence 70"),
        ("lncrna-diseases", "gene,disease\nFAKE1,Fever, Quill\nFAKE2,Ink rash\n", {}, "line 2: 3 cells"),
        ("lncrna-diseases", "gene,disease\nFAKE1,Fièvre\n".encode("cp1252"), {}, "line 2.*not UTF-8"),
        ("expression", content("gct 1.2").replace("3\t2", "4\t2"), {}, "declares 4 rows and has 3"),
        ("expression", "gene,liver,lung\nFAKE1,-1,2\n", {}, "line 2: -1 in column liver"),
        ("expression", "gene,liver,liver\nFAKE1,1,2\n", {}, 'several columns "liver"'),
        ("expression", "gene,logFC,PValue\nFAKE1,1,0.2\n", {}, "test results"),
        ("expression", FIVE_VALUES, {}, "configuration.xml"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(tmp_path, kind, text, fields, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, kind, text, **fields)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        parse(SourceSpec("ppi", "Test", tmp_path / "absent"))
    with pytest.raises(InputError, match="cannot be read"):
        parse(SourceSpec("ppi", "Test", tmp_path))


def test_named_columns_overrule_those_found(tmp_path):
    text = "My list\ngene_id,gene,hit,illness,score\nENSG09,FAKE9,FAKE1,Ink rash,3.5\n"
    columns = {"gene": "Hit", "disease": "4", "confidence": "score"}
    rows = read(tmp_path, "disease-genes", text, columns=columns).rows
    assert records(rows, "row gene_id gene disease confidence") == [(3, None, "FAKE1", "Ink rash", 3.5)]


def test_string_can_be_cut_off_by_one_channel(tmp_path):
    text = "protein1 protein2 experimental combined_score\n9606.P1 9606.P2 0 900\n9606.P1 9606.P3 750 800\n"
    columns = {"a": "protein1", "b": "protein2", "score": "experimental"}
    assert records(read(tmp_path, "ppi", text, columns=columns).rows, "b_id") == [("P3",)]


def test_a_score_of_unknown_scale_only_filters(tmp_path):
    text = "gene,disease,score\nFAKE1,Ink rash,0.1\nFAKE2,Ink rash,0.9\n"
    rows = read(tmp_path, "disease-genes", text, options={"min_score": 0.5}).rows
    assert records(rows, "gene confidence") == [("FAKE2", None)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_can_be_named(tmp_path, encoding):
    text = "gene,disease\nFAKE1,Fièvre\n".encode(encoding)
    assert (
        read(tmp_path, "lncrna-diseases", text, options={"encoding": encoding}).rows["disease"][0] == "Fièvre"
    )


@pytest.mark.parametrize(
    ("members", "options"),
    [
        ({"human_negative.txt": "X\tY\n", "human.txt": EDGES}, {}),
        ({"ALL-Human_Herpesvirus_1.txt": "X\tY\n", "ALL-Homo_sapiens.txt": EDGES}, {}),
        ({"a.txt": "X\tY\n", "in/b.txt": EDGES}, {"member": "b.txt"}),
    ],
)
def test_the_right_member_of_a_zip_is_read(tmp_path, members, options):
    assert records(read(tmp_path, "ppi", zipped(members), options=options).rows, "a b") == [
        ("FAKE1", "FAKE2")
    ]


def test_one_of_several_sheets_must_be_named(tmp_path):
    book = as_xlsx(Up=[["from", "to"], ["A", "B"]], Down=[["from", "to"], ["C", "D"]])
    with pytest.raises(InputError, match="several sheets: Up, Down"):
        read(tmp_path, "ppi", book)
    assert records(read(tmp_path, "ppi", book, options={"sheet": "Down"}).rows, "a b") == [("C", "D")]


@pytest.mark.parametrize(
    "sheet",
    [
        "X1.a,liver\ns2,Liver\ns3,liver\ns4,lung\n",
        tabbed("age | SMTSD | SAMPID\n1 | liver | 1-a\n2 | liver | S2\n3 | liver | s3\n4 | lung | s4"),
    ],
)
def test_a_tissue_is_the_median_of_its_listed_samples(tmp_path, sheet):
    rows = read(tmp_path, "expression", SAMPLES, samples=side_file(tmp_path, sheet)).rows
    assert records(rows, list(rows.columns[2:])) == [("FAKE1", 2.0, 4.0), ("FAKE2", 4.0, None)]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("sample,tissue\nz1,liver\n", "none of the samples"),
        ("sample,tissue\ns2,liver\ns2,lung\n", "two tissues"),
        ("sample,age,site\ns2,1,liver\n", "--column tissue=NAME"),
        (CONFIGURATION[:-9], "damaged XML"),
    ],
)
def test_a_bad_sample_sheet_is_refused(tmp_path, sheet, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, "expression", SAMPLES, samples=side_file(tmp_path, sheet))


def test_an_atlas_configuration_names_the_groups_of_five_values(tmp_path):
    rows = read(tmp_path, "expression", FIVE_VALUES, samples=side_file(tmp_path, CONFIGURATION)).rows
    assert records(rows, "gene_id liver lung") == [("ENSG01", 2.5, 7.0)]


@pytest.mark.parametrize(
    "text",
    [
        "my gene,ENSG00000000001\nink rash,DOID:1\n",
        "my gene\tENSG00000000001\nink rash\tDOID:1\nnot yet\t\n",
        "name,id\nmy gene,ENSG00000000001\nink rash,DOID:1\n",
        "ID;Name\nENSG00000000001;my gene\nDOID:1;ink rash\n",
    ],
)
def test_a_mapping_is_read_with_or_without_a_header(tmp_path, text):
    mapping = read(tmp_path, "ppi", EDGES, mapping=side_file(tmp_path, text)).mapping
    assert mapping == {"my gene": "ENSG00000000001", "ink rash": "DOID:1"}


def test_a_mapping_may_not_contradict_itself(tmp_path):
    with pytest.raises(InputError, match=r"line 2.*both DOID:1 and DOID:2"):
        read(tmp_path, "ppi", EDGES, mapping=side_file(tmp_path, "rash,DOID:1\nrash,DOID:2\n"))
