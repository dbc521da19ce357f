"""What the shipped models are for, and what their labels stand for where the spelling does not say."""

PURPOSES = {
    "crf": "Finds chemical names in English, with formulae and acronyms. It is the most accurate for them.",
    "biomed": "Finds chemicals, diseases, genes, species, mutations and cell lines in English. Its chemicals "
    "include brands, antibodies and classes of drug.",
    "markov": "Finds chemical names by their letters alone, as Wren (2006) did. It is the quickest.",
    "markov-plus": "Finds chemical names by their letters alone. It finds more of them than markov does.",
    "jnlpba-crf": "Finds proteins, DNA, RNA, cell lines and cell types in English molecular biology.",
    "jnlpba-hmm": "Finds the same five kinds as jnlpba-crf, less accurately, with a hidden Markov model.",
    "quaero": "Finds ten kinds of medical term in French. In a citation it reads only the French title.",
}
MEANINGS = {
    "gene": "genes, proteins and their families",
    "mutation": "sequence variants",
    "ANAT": "anatomy",
    "CHEM": "chemicals and drugs",
    "DEVI": "devices",
    "DISO": "disorders",
    "GEOG": "geographic areas",
    "LIVB": "living beings",
    "OBJC": "objects",
    "PHEN": "phenomena",
    "PHYS": "physiology",
    "PROC": "procedures",
}


def described(label: str) -> str:
    return f"{label} ({MEANINGS[label]})" if label in MEANINGS else label
