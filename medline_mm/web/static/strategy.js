// A search strategy, with a tick for each term. The ticks that were changed are in the address.

import { address, everyValue, parameters } from "./api.js";
import { count, element, hint, number, outsideLink, table } from "./dom.js";
import { pubmedLink } from "./identifiers.js";
import { caution, copyable, select } from "./views.js";

const ROWS_SHOWN = 600;
const LONGEST_LINK = 4000;
const opened = new Map(); // each list that is open, and how far it is scrolled, across redrawing

function tick(term, view) {
  function onchange({ target }) {
    const [same, opposite] = target.checked ? ["keep", "drop"] : ["drop", "keep"];
    const others = everyValue(opposite).filter((one) => one !== term.term);
    const isUndoing = others.length < everyValue(opposite).length;
    view.change(isUndoing ? { [opposite]: others } : { [same]: [...everyValue(same), term.term] });
  }
  return element("label", {},
    element("input", { type: "checkbox", checked: term.is_wanted, "data-focus": `term ${term.term}`, onchange }), ` ${term.term}`);
}

function disclosure(key, words, content) {
  const box = element("div", { tabindex: 0, onscroll: () => opened.set(key, box.scrollTop) }, content);
  const ontoggle = ({ target }) => {
    if (target.open) box.scrollTop = opened.set(key, opened.get(key) ?? 0).get(key);
    else opened.delete(key);
  };
  return element("details", { open: opened.has(key), ontoggle }, element("summary", {}, words), box);
}

function block({ title, terms, indexed, found, missed }, view) {
  const listed = terms.filter((term) => !term.folded_into);
  // Headings first, and then an order that no tick changes.
  const weight = (term) => (term.citations ?? 1e9) / (term.caution ? 100 : 1);
  listed.sort((one, other) => weight(other) - weight(one));
  const rows = listed.slice(0, ROWS_SHOWN).map((term) => [
    [tick(term, view), hint(term.source), caution(term.caution)],
    term.citations != null && number(term.citations),
    term.added != null && number(term.added),
  ]);
  const used = listed.filter((term) => term.is_wanted).length;
  return [
    element("h3", {}, title),
    indexed > 0 && hint(`The text words find ${number(found)} of the ${count(indexed, "citation")} with an abstract that NLM indexed under it.`),
    disclosure(title, `${count(used, "term")} used, ${number(listed.length - used)} left out`, [
      table({ Term: "", Citations: "number", Adds: "number" }, rows),
      listed.length > ROWS_SHOWN && hint(`These are the ${ROWS_SHOWN} commonest. The API and medline-mm expand list them all.`),
    ]),
    missed.length > 0 && disclosure(`missed ${title}`, "Indexed citations that the text words miss",
      element("ul", {}, missed.map(([pmid, words]) => element("li", {}, pubmedLink(pmid), ` ${words}`)))),
  ];
}

export function strategy(answer, view) {
  if (!answer) {
    return element("div", { class: "row" },
      element("button", { type: "button", onclick: () => view.change({ building: true }) }, "Build it"),
      hint("For PubMed or Ovid, from the subject headings, names and spellings of these concepts."));
  }
  const { syntax, lines } = parameters();
  const { box, button, said } = copyable(lines ? answer.lines.map((line) => `${line.number}\t${line.text}`).join("\n") : answer.query);
  const search = address("https://pubmed.ncbi.nlm.nih.gov/", { term: answer.query });
  return [
    box,
    element("div", { class: "row" },
      button,
      select("syntax", "Syntax", [["", "PubMed"], ["ovid", "Ovid"]], view),
      select("lines", "Form", [["", "One string"], ["true", "Numbered lines"]], view),
      syntax !== "ovid" && search.length < LONGEST_LINK && outsideLink(search, "Search PubMed"),
      said),
    hint(`Tried on ${answer.is_complete ? "the" : "a sample of"} ${count(answer.citations, "citation")} of this run:`),
    table({ Line: "number start", What: "", Hits: "number", "Only it": "number" },
      answer.lines.map((line) => [line.number, line.title, number(line.hits), line.only != null && number(line.only)])),
    answer.blocks.map((one) => block(one, view)),
  ];
}
