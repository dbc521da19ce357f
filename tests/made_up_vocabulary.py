"""A small vocabulary for tests. Its identifiers are real, and its selection and layout are made up."""

from medline_mm.cli.main import execute

# identifier; label; name; synonyms; parents; taxon
CONCEPTS = """
MESH:D000894; chemical; Anti-Inflammatory Agents, Non-Steroidal; NSAIDs|Nonsteroidal Antiinflammatory Drugs
MESH:D007052; chemical; Ibuprofen; Advil|Motrin; MESH:D000894
MESH:D001241; chemical; Aspirin; acetylsalicylic acid; MESH:D000894
MESH:D010894; chemical; Piroxicam; Feldene; MESH:D000894
MESH:D000082; chemical; Acetaminophen; paracetamol
MESH:D002945; chemical; Cisplatin
MESH:D003474; chemical; Curcumin
MESH:D008687; chemical; Metformin
MESH:D004298; chemical; Dopamine
MESH:D000658; chemical; Amoxicillin
MESH:D015104; chemical; 3,4-Methylenedioxyamphetamine; MDA
MESH:D008315; chemical; Malondialdehyde; MDA
MESH:D013759; chemical; Dronabinol; THC|tetrahydrocannabinol
MESH:C020491; chemical; rhein; Rh
MESH:D012238; chemical; Rhodium
MESH:D003300; chemical; Copper
MESH:D003035; chemical; Cobalt
MESH:D002248; chemical; Carbon Monoxide
MESH:D011188; chemical; Potassium
MESH:D008715; chemical; Methionine
MESH:D008277; chemical; Magnesium Oxide
MESH:D011765; chemical; Pyruvaldehyde; methylglyoxal|MGO
MESH:D007854; chemical; Lead
MESH:D002857; chemical; Chromium
MESH:C074702; chemical; chromium hexavalent ion; Cr(VI)
MESH:C000615243; chemical; Nitrogen-15
MESH:D011458; chemical; Prostaglandins E
MESH:D052203; chemical; Ferrosoferric Oxide
MESH:D000068877; chemical; Imatinib Mesylate; imatinib|Gleevec
MESH:D014443; chemical; Tyrosine
CHEBI:17895; chemical; L-tyrosine; (S)-tyrosine
MESH:C024836; chemical; 4-nitrophenol
MESH:C041596; chemical; 3-nitrophenol
MESH:D014801; chemical; Vitamin A
MESH:D001205; chemical; Ascorbic Acid; Vitamin C
MESH:D014810; chemical; Vitamin E
MESH:D017239; chemical; Paclitaxel; Tax
MESH:D007674; disease; Kidney Diseases
MESH:D058186; disease; Acute Kidney Injury; Acute Renal Failure; MESH:D007674
MESH:D000140; disease; Acidosis, Lactic
MESH:D010146; disease; Pain
MESH:D009369; disease; Neoplasms; Cancer
MESH:D001943; disease; Breast Neoplasms; Breast Cancer; MESH:D009369
MESH:D010051; disease; Ovarian Neoplasms; Ovarian Cancer; MESH:D009369
NCBIGene:7157; gene; TP53; p53|tumor protein p53; ; 9606
NCBIGene:22059; gene; Trp53; p53|Tp53; ; 10090
NCBIGene:1788; gene; DNMT3A; ; ; 9606
NCBIGene:13435; gene; Dnmt3a; ; ; 10090
NCBIGene:25; gene; ABL1; ; ; 9606
NCBITaxon:9606; species; Homo sapiens; human
NCBITaxon:10090; species; Mus musculus; house mouse
NCBITaxon:10116; species; Rattus norvegicus; Norway rat
Cellosaurus:CVCL_0030; cell_line; HeLa; ; ; 9606
"""


def write_table(path, without=()):
    rows = [line.split(";") for line in CONCEPTS.strip().splitlines()]
    lines = ["\t".join(cell.strip() for cell in row) for row in rows if row[0] not in without]
    path.write_text("\n".join(["identifier\tlabel\tname\tsynonyms\tparents\ttaxon", *lines]))
    return path


def build(folder, without=()):
    folder.mkdir(exist_ok=True)
    table = write_table(folder / "made-up.tsv", without)
    assert execute(["vocabulary", "build", str(table), "--output", str(folder / "vocabulary")]) == 0
    return folder / "vocabulary"
