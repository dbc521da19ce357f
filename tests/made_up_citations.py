"""Made-up citations about the concepts of `made_up_vocabulary`. Nothing that they say is a finding."""

from tests.made_up import Record

NSAIDS = ("D000894", "Anti-Inflammatory Agents, Non-Steroidal", "adverse effects")
AKI = ("D058186", "Acute Kidney Injury", "chemically induced")

CITATIONS = [
    Record(
        1,
        "Ibuprofen causes acute kidney injury (AKI) in children.",
        "AKI followed ibuprofen and aspirin.",
        year=2001,
        headings=[("D007052", "Ibuprofen"), AKI],
    ),
    Record(
        2,
        "Acute renal failure induced by Advil.",
        "Patients took Advil and developed acute renal failure.",
        year=2002,
        headings=[AKI],
    ),
    Record(
        3,
        "NSAIDs relieve pain.",
        "Aspirin (ASA) was given. ASA reduced pain in all patients.",
        year=2002,
        headings=[NSAIDS],
    ),
    Record(
        4, "Paracetamol for the treatment of pain.", "Patients took paracetamol and amoxycillin.", year=2003
    ),
    Record(
        5,
        "Acetaminophen and amoxicillin in rats.",
        "Lipid peroxidation raised malondialdehyde (MDA). MDA fell later.",
        year=2003,
    ),
    Record(
        6,
        "3,4-Methylenedioxyamphetamine (MDA) raises dopamine in mice.",
        "MDA was injected daily.",
        year=2004,
    ),
    Record(
        7,
        "Cisplatin-induced acute kidney injury.",
        "Cisplatin caused acute kidney injury in rats, and curcumin prevented it.",
        year=2004,
        headings=[AKI],
    ),
    Record(
        8,
        "DNMT3A R882H in patients with breast cancer.",
        "The DNMT3A mutation p.Arg882His was common.",
        year=2005,
    ),
    Record(
        9,
        "Cobalt and copper in water.",
        "Levels of Co, Cu and carbon monoxide (CO) were measured. CO rose.",
        year=2005,
    ),
    Record(
        10,
        "Shutdown of the kidneys after a painkiller.",
        "Oliguria followed it within days.",
        year=2005,
        headings=[NSAIDS, AKI],
    ),
]
