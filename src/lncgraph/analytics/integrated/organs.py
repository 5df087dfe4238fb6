"""Which of an atlas's tissues a disease's name, or an ancestor's, points to."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from lncgraph.analytics.hierarchy import Hierarchy

# The words for each organ, in the names of tissues and of diseases alike. Each matches the start of a word.
_ORGANS = (
    "adipose|fat\\b|obes|overnutrition|lipodystroph|liposarcoma",
    "adren",
    "arter|aort|vascul|vessel|athero|coronary",
    "(?<!gall )bladder|urinary ?bladder|urothel",
    "blood|leuko|leuke|lymph|marrow|myeloid|myeloma|hemato|spleen|splen|immun|tonsil|thymus",
    "brain|cerebr|cerebell|central nervous|(pre)?frontal|temporal lobe|cortex$"
    "|mental|cognitive|glio|astrocyt",
    "breast|mammary",
    "cervix|cervical(?! c-1)",
    "colon|colo(rect|n)|colitis|rect(um|al)|large intestin|bowel",
    "o?esophag",
    "gall ?bladder|bil(e|iary)|cholangi",
    "heart|cardiac|cardio|myocard",
    "kidney|renal|nephr",
    "liver|hepat",
    "lung|pulmonar|bronch|respiratory",
    "(?<!smooth )muscle|muscular\\b|myopath",
    "nerve|neuropath|peripheral nervous",
    "ovar",
    "pancrea|islet|diabet",
    "pituitar",
    "placent|eclampsia|trophoblast",
    "prostat",
    "retina|eye\\b",
    "saliva|oral\\b|mouth|tongue",
    "skin|derm|melanoma|psoria",
    "small intestin|duoden|ileum|ileal|jejun",
    "stomach|gastric",
    "test(is|es|ic)|male infertility",
    "thyroid",
    "uter|endometri",
    "vagin|vulva",
)
_PATTERNS = [re.compile(rf"\b(?:{words})") for words in _ORGANS]


def named_tissues(
    disease: str, tissues: Sequence[str], ontology: Hierarchy, titles: Mapping[str, str]
) -> np.ndarray:
    """Return weights over the tissues, from the nearest terms that mention any; else zeros."""
    names = [tissue.lower().replace("_", " ").strip() for tissue in tissues]
    weights, nearest = np.zeros(len(names), np.float32), None
    for term, steps in ontology.ancestors(disease).items():
        if nearest is not None and steps > nearest:
            break
        title = titles.get(term, term).lower()
        organs = [pattern for pattern in _PATTERNS if pattern.search(title)]
        mentioned = [f" {name} " in f" {title} " or any(o.search(name) for o in organs) for name in names]
        if any(mentioned):
            weights[mentioned], nearest = 1, steps
    return weights / max(weights.sum(), 1)
