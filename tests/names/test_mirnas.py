import pandas as pd
import pytest

from lncgraph.loaders.names.mirnas import MirnaNames


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("MIMAT9000002", "MIMAT9000002"),
        ("HSA-MIR-9901-3P", "MIMAT9000002"),
        ("miR9901_3p", "MIMAT9000002"),
        ("hsa.miR.9901.3p", "MIMAT9000002"),
        ("hsa-miR-9901*", "MIMAT9000002"),
        ("microRNA-9901", "MIMAT9000001"),
        ("hsa-mir-9901-2", "MIMAT9000001"),
        ("let-99a", "MIMAT9000005"),
        ("hsa-mir-9902", "ambiguous: hsa-miR-9902-3p, hsa-miR-9902-5p"),
        ("let-99a-5p", "miRBase names no such arm of this miRNA"),
        ("mmu-miR-9901-5p", "not a human miRNA"),
        ("MI9000001", "a precursor's accession: give the mature miRNA"),
        ("hsa-miR-990", "not in this miRBase release"),
        ("ZORB1", "unknown name"),
    ],
)
def test_mirna_names(catalog, name, expected):
    found = catalog.mirna_names.match(pd.Series([name]))
    assert found["id"].fillna(found["reason"]).item() == expected


def test_a_name_keeps_its_arm_when_release_22_adds_the_other():
    mirnas = {"id": ["MIMAT0039902", "MIMAT0009901"], "name": ["hsa-miR-9901-5p", "hsa-miR-9901-3p"]}
    assert MirnaNames(pd.DataFrame(mirnas)).match(pd.Series(["miR-9901"]))["id"].item() == "MIMAT0009901"
