"""A disease name as a list of standard words, so that spelling, word order and grammar do not matter."""

import re
from functools import lru_cache

from lncgraph.loaders.names.lookup import plain

Words = tuple[str, ...]

# Each site, then the other words for it.
_SITES = """
adrenal suprarenal | adrenal+cortex adrenocortical | anus anal | aorta aortic | appendix appendiceal
artery arterial | bladder | bone osseous | brain | brain+stem brainstem | breast mammary
bronchus bronchial | cecum cecal | cerebellum cerebellar | cerebrum cerebral | cervix cervical
choroid choroidal | colon colonic | colorectal colorectum | conjunctiva conjunctival | cornea corneal
cortex cortical | duodenum duodenal | endometrium endometrial | esophagus esophageal | eye ocular
gallbladder | gingiva gingival gum | glottis glottic | heart cardiac | hypopharynx hypopharyngeal
ileum ileal | intestine intestinal bowel | jejunum jejunal | kidney renal | larynx laryngeal
liver hepatic | lung pulmonary | mediastinum mediastinal | meninge meningeal | mouth oral
muscle muscular | nasopharynx nasopharyngeal | orbit orbital | oropharynx oropharyngeal | ovary ovarian
pancreas pancreatic | parathyroid | penis penile | peritoneum peritoneal | pharynx pharyngeal
pituitary | pleura pleural | prostate prostatic | rectum rectal | retina retinal
retroperitoneum retroperitoneal | skin cutaneous | spleen splenic | stomach gastric
testis testicular testicle | thymus thymic | thyroid | tongue | tonsil tonsillar | trachea tracheal
ureter ureteral | urethra urethral | uterus uterine uteri | uvea uveal | vagina vaginal
vein venous | vulva vulvar vulval
"""
_OTHER_WORDS = """
tumor neoplasm neoplasia | cancer malignancy | disease disorder | childhood pediatric
myeloid myelogenous myelocytic | nonfunctioning functionless nonfunctional | hereditary inherited
squamous+carcinoma scc | hepatocellular+carcinoma hepatocarcinoma | larynx+carcinoma laryngocarcinoma
secreting producing | infection infectious | megakaryocytic megakaryoblastic | hilar perihilar
calculus calculi | myoclonic myoclonus | positive +
estrogen+receptor er | progesterone+receptor pr | her2+receptor her2 erbb2
"""


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in re.split(r"[|\n]", text) if group.strip()]


SITES = frozenset(group[0] for group in _groups(_SITES))
_STANDARD = {word: group[0].split("+") for group in _groups(_SITES + _OTHER_WORDS) for word in group[1:]}
_FILLERS = frozenset({"of", "the", "and", "type", "subtype", "form", "system", "nos", "unspecified"})
_ALWAYS_MALIGNANT = ("cancer", "carcinoma", "sarcoma", "melanoma", "lymphoma", "leukemia", "mesothelioma")
_ROMAN = dict(zip(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], "123456789", strict=True))
_NUMERAL = re.compile(r"(i{1,3}|iv|vi{0,3}|ix)([a-h]?)")
_POSSESSIVE = re.compile(r"'s\b|'")
_PREFIX = re.compile(r"\b(non|pre|post|anti|intra|extra|without)[- ](?=[a-z])")
_WORD = re.compile(r"[a-z0-9]+(?:\.\d+)?|\+")
_GLANDS = "adrenal breast endocrine parathyroid parotid pineal pituitary prostate salivary thymus thyroid"
_PHRASES = {
    ("urinary", "bladder"): ("bladder",),
    ("gall", "bladder"): ("gallbladder",),
    ("uterus", "cervix"): ("cervix",),
    ("cervix", "uterus"): ("cervix",),
    ("mouth", "cavity"): ("mouth",),
    ("infection", "disease"): ("infection",),
    ("liver", "cell"): ("hepatocellular",),
    ("liver", "hepatocellular"): ("hepatocellular",),
    ("papilloma", "virus"): ("papillomavirus",),
    ("her", "2"): ("her2", "receptor"),
    ("kidney", "cell"): ("kidney", "cell"),  # renal cell carcinoma is not every renal carcinoma
    **{(gland, "gland"): (gland,) for gland in _GLANDS.split()},
}


@lru_cache(maxsize=1 << 16)
def _standard(word: str) -> Words:
    if len(word) > 4:
        word = re.sub(r"[ao]e(?=[a-z]{2}|a$)", "e", word)
        word = re.sub(r"(?<=[a-z]{3})our(?=s?$|al$)", "or", word).replace("isation", "ization")
        word = re.sub(r"(?<=[a-z]{2})oses$", "osis", re.sub(r"ies$", "y", word))
        if word != "pancreas":
            word = re.sub(r"(?<=[a-z]{3}[^sui\d])s$", "", word)
    return tuple(part for part in _STANDARD.get(word, [word]) if part not in _FILLERS)


def words_of(name: str) -> Words:
    """Return a name's standard words, in the order written."""
    written = _WORD.findall(_PREFIX.sub(r"\1", _POSSESSIVE.sub("", plain(name).lower())))
    words: list[str] = []
    for before, word in zip(["", *written], written, strict=False):
        # "type IIa" and "mucolipidosis II" hold numbers; "factor V" is named the same on both sides.
        if before and word[0] in "iv" and (numeral := _NUMERAL.fullmatch(word)):
            word = _ROMAN[numeral[1]] + numeral[2]
        for part in _standard(word):
            if words and (phrase := _PHRASES.get((words[-1], part))):
                words[-1:] = phrase
            elif part != "cell":
                words.append(part)
    if "malignant" in words:
        if "tumor" in words:
            words[words.index("tumor")] = "cancer"
        if any(word.endswith(_ALWAYS_MALIGNANT) for word in words):
            words.remove("malignant")
    return tuple(words)


def bag_key(words: Words) -> str:
    """Return the key of these words in any order. Numbers keep theirs: 1 of type 2 is not 2 of type 1."""
    numbers = [word for word in words if word.isdigit()]
    return "~" + " ".join(sorted(set(words) - set(numbers)) + numbers) if words else ""
