"""Where a reader can look an id up. An id of another shape gets no link."""

import re

_ADDRESSES = {
    r"ENSG\d{11}": "https://www.ensembl.org/id/{}",
    r"DOID:\d+": "https://disease-ontology.org/?id={}",
    r"\d+": "https://pubmed.ncbi.nlm.nih.gov/{}/",
}


def link(identifier: object) -> str | None:
    """Return the page of an Ensembl gene id, a DOID or a PubMed id."""
    for shape, address in _ADDRESSES.items():
        if re.fullmatch(shape, str(identifier), re.ASCII):
            return address.format(identifier)
    return None
