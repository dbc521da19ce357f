// Identifiers, as links to their databases where the form tells which.

import { element, outsideLink } from "./dom.js";

const DATABASES = [
  [/^(?:MESH:)?([CD]\d{6}(?:\d{3})?)$/i, "https://meshb.nlm.nih.gov/record/ui?ui="],
  [/^CHEBI:(\d+)$/i, "https://www.ebi.ac.uk/chebi/CHEBI:"],
  [/^NCBIGene:(\d+)$/, "https://www.ncbi.nlm.nih.gov/gene/"],
  [/^NCBITaxon:(\d+)$/, "https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id="],
  [/^Cellosaurus:(CVCL_\w+)$/, "https://www.cellosaurus.org/"],
  [/^dbSNP:(rs\d+)$/, "https://www.ncbi.nlm.nih.gov/snp/"],
  [/^PubChem:(\d+)$/, "https://pubchem.ncbi.nlm.nih.gov/compound/"],
];

/** An article with no PMID is stored under the negative of its PMC number. */
export const pubmedLink = (pmid) => (pmid < 0
  ? outsideLink(`https://pmc.ncbi.nlm.nih.gov/articles/PMC${-pmid}/`, `PMC${-pmid}`)
  : outsideLink(`https://pubmed.ncbi.nlm.nih.gov/${pmid}/`, `PMID ${pmid}`));

export function identifier(link, withName = true) {
  const [pattern, base] = DATABASES.find(([form]) => form.test(link.identifier)) ?? [];
  return element("span", { title: link.method && `From ${link.lexicon}; method: ${link.method}` },
    pattern ? outsideLink(base + link.identifier.match(pattern)[1], link.identifier) : link.identifier,
    withName && link.preferred_name && ` ${link.preferred_name}`,
    link.ambiguous && element("span", { class: "warning" }, " (ambiguous)"));
}
