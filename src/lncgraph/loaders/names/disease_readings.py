"""What else a disease name may mean, from the closest reading to the broadest."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from lncgraph.loaders.names.disease_words import SITES, Words, bag_key, words_of

_PREFIXES = {
    "DO": "DOID",
    "UMLSCUI": "UMLS",
    "CUI": "UMLS",
    "MSH": "MESH",
    "MIM": "OMIM",
    "NCIT": "NCI",
    "ORPHANET": "ORDO",
    "ORPHA": "ORDO",
}
_ID = re.compile(
    r"(?:HTTP\S+/)?([A-Z][A-Z\d_]*?)(?:: ?|_(?=[A-Z]?\d+$)|(?<=DOID) ?(?=\d))([A-Z]{0,2}\d[\w./-]*)"
)
_SPACED_ID = re.compile(r"^(MESH|UMLS|O?MIM|NCIT)[: ]+#? ?")
_TWO_TYPES = re.compile(r"\b(?:\d+|i+) ?(?:and|or|[/&]) ?(?:type )?(?:\d+|i+)\b", re.IGNORECASE)
_BARE_IDS = [("UMLS", re.compile(r"C\d{7}")), ("MESH", re.compile(r"[CD]\d{6}(?:\d{3})?"))]

# A disease with one of these is still that disease.
_QUALIFYING = """
early-onset late-onset adult-onset childhood-onset early-stage late-stage high-grade low-grade
locally-advanced muscle-invasive nonmuscle-invasive bone-invasive susceptibility-to advanced recurrent
relapsed refractory sporadic familial hereditary primary metastatic nonmetastatic invasive
aggressive severe mild human
clinical childhood adult neonatal postmenopausal premenopausal idiopathic chronic acute infantile juvenile
congenital diffuse diabetic ischemic lacunar calcific extramedullary extrahepatic basal-like luminal
viral bacterial fungal alcoholic mesial knee hip carotid coronary
"""
_QUALIFIERS = [words_of(phrase) for phrase in _QUALIFYING.split()]
_CAUSES = {"induced", "associated", "related", "mediated", "resistant", "positive", "negative", "mutant"}
_CAUSES |= {"mutated", "rearranged", "driven"}
# A name with one of these is about more than one disease, or about a trait of its patients.
_CONNECTIVES = {"in", "to", "or", "with", "vs", "versus", "by", "after", "for"}
_CONNECTIVES |= {"measurement", "survival", "response", "mortality"}
_GLIOMAS = {"glioma", "astrocytoma", "ependymoma"}
_TUMOURS = ("oma", "leukemia", "tumor")
_HISTOLOGIES = set(words_of("squamous serous mucinous papillary endometrioid ductal neuroendocrine"))
_SITELESS = ("sarcoma", "melanoma", "lymphoma")
_COMMON_SITES_OF_METASTASIS = {"brain", "bone", "liver"}
_TOO_BROAD = {"disease", "syndrome", "cancer", "tumor", "carcinoma", "infection"}


def id_key(folded: str) -> str | None:
    """Return an id with one spelling of its database, or None for a text that is no id."""
    if found := _ID.fullmatch(_SPACED_ID.sub(r"\1:", folded)):
        database = re.sub(r"_US_.*|_", "", found[1])
        return f"{_PREFIXES.get(database, database)}:{found[2]}"
    return next((f"{database}:{folded}" for database, form in _BARE_IDS if form.fullmatch(folded)), None)


@cache
def _curated() -> dict[str, list[Words]]:
    lines = files(__package__).joinpath("disease_synonyms.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return {
        bag_key(words_of(row["name"])): [words_of(name) for name in row["means"].split("|")] for row in rows
    }


def curated_meanings(words: Words) -> list[Words]:
    """Return what the shipped table says that a name means: several things, if it is ambiguous."""
    return _curated().get(bag_key(words), [])


def without_abbreviation(name: str) -> str:
    """Return "gastric cancer" for "gastric cancer (GC)", but keep "(survival)"."""
    found = re.fullmatch(r"(.+?) ?\(([\w-]{2,8})\)", name)
    if found:
        letters = iter(found[1].lower())
        short = re.sub(r"\W", "", found[2].lower())
        is_initials = (
            len(short) <= 6 and short[:1] == found[1][0].lower() and all(c in letters for c in short)
        )
        if is_initials or words_of(found[1]) in curated_meanings(words_of(found[2])):
            return found[1]
    return name


def names_two_types(name: str) -> bool:
    """Tell "type 1 and type 2 diabetes", which has the words of "type 1 diabetes 2"."""
    return _TWO_TYPES.search(name) is not None


def swap(words: Words, old: str, *new: str) -> Words:
    return tuple(part for word in words for part in (new if word == old else (word,)))


def equivalents(words: Words) -> Iterator[Words]:
    """Yield the wordings that authors use for the same disease."""
    if "tumor" in words and "benign" not in words:  # MeSH files each cancer under "Neoplasms"
        words = swap(words, "tumor", "cancer")
        yield words
    if "cancer" in words:
        yield swap(words, "cancer", "carcinoma")
    if "carcinoma" in words:
        yield swap(words, "carcinoma", "cancer")
    if _HISTOLOGIES.intersection(words):
        yield swap(swap(words, "cancer", "carcinoma"), "carcinoma", "adenocarcinoma")
        yield swap(words, "adenocarcinoma", "carcinoma")
    if _GLIOMAS.intersection(words) and "benign" not in words:
        yield ("malignant", *words)  # the ontology has no term for these tumours of any grade
    if "kidney" in words and len(words) > 2:
        carcinoma = swap(words, "cancer", "carcinoma")
        yield swap(carcinoma, "cell") if "cell" in words else (*carcinoma, "cell")
    if "acute" in words:
        yield swap(words, "lymphocytic", "lymphoblastic")
        yield swap(words, "lymphoblastic", "lymphocytic")
    if "diabete" in words:
        yield (*words, "mellitus")
    # A virus is named after the infection that it causes, or else after a tumour that few carriers get.
    if words[-2:] == ("virus", "infection") and not any(word.endswith(_TUMOURS) for word in words):
        yield words[:-2]
    if words[:1] == ("tcga",):
        yield words[1:]


def broader(words: Words) -> list[Words]:
    """Return names of which this one is a special case, those that lose the fewest words first."""
    found = {words: None}
    for _ in range(3):
        found |= dict.fromkeys(wider for narrower in found for wider in _one_step_broader(narrower))
    wider = [name for name in found if name != words and set(name) - _TOO_BROAD]
    return sorted(wider, key=len, reverse=True)


def _one_step_broader(words: Words) -> Iterator[Words]:
    if _CONNECTIVES.intersection(swap(words, "to") if "susceptibility" in words else words):
        return
    for qualifier in _QUALIFIERS:
        if qualifier == ("metastatic",) and _COMMON_SITES_OF_METASTASIS.intersection(words):
            continue
        if qualifier == ("low", "grade") and "low" in words and _GLIOMAS.intersection(words):
            yield ("low", "grade", "glioma")  # without its grade, it would be read as high grade
            continue
        if qualifier[0] in words:
            at = words.index(qualifier[0])
            if words[at : at + len(qualifier)] == qualifier:
                yield words[:at] + words[at + len(qualifier) :]
    for at, word in enumerate(words[1:5], start=1):
        if word in _CAUSES:
            yield words[: at - 1] + words[at + 1 :]
            yield words[at + 1 :]
    for at, word in enumerate(words[:-1]):
        if word == "stage" and words[at + 1][0].isdigit():
            yield words[:at] + words[at + 2 :]
    if "hypertension" in words:
        yield swap(words, "artery")
    if len(words) > 1 and any(word.endswith(_SITELESS) for word in words):
        yield tuple(word for word in words if word not in SITES)
    if {"carcinoma", "adenocarcinoma", "cancer"}.intersection(words):
        yield swap(words, "adenocarcinoma", "carcinoma")
        yield tuple(word for word in words if word not in _HISTOLOGIES and not word.isdigit())
