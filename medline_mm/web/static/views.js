// What the pages of names and of concepts share: sections that load apart, with their choices in the address.

import { Region, address, changedAddress, conceptAddress, pageIn, parameters } from "./api.js";
import { byId, coloured, element, fill, hint, labelTag, link, pager, separated } from "./dom.js";
import { pubmedLink } from "./identifiers.js";
import { trendChart } from "./trend.js";

const SIZE = 10;

/**
 * Gives a function that shows every section. Each of `sections` takes the API's answer and a `view`.
 * `ask(id, values, signal)` gives that answer.
 */
export function sectionsOf(sections, ask) {
  const regions = Object.keys(sections).map((id) => [id, new Region(byId(id).lastElementChild)]);
  function show(id, region, run) {
    const change = (changes) => {
      history.pushState(null, "", changedAddress(changes));
      show(id, region, run);
    };
    const turn = (to) => {
      region.reveal();
      change({ [id]: to });
    };
    region.show(async (signal) => {
      const own = (more, signal) => ask(id, { page: pageIn(id), size: SIZE, ...more }, signal);
      const answer = await own({}, signal);
      const view = { run, labels: run.labels.map((row) => row.label), change, ask: own };
      return [sections[id](answer, view), answer?.items && pager(answer, (to) => changedAddress({ [id]: to }), turn)];
    });
  }
  return (run) => {
    byId("sections").hidden = false;
    for (const [id, region] of regions) show(id, region, run);
  };
}

export const tagOf = (label, { labels }) => label && labels.length > 1 && labelTag(label, labels);
export const caution = (cause) => cause && element("p", { class: "warning" }, `Caution: ${cause}`);
export const conceptLink = (concept) => link(conceptAddress(concept.identifier), concept.name);

/** `choices` are pairs of a value and its words. The choice is kept in the address, under `key`. */
export function select(key, label, choices, view, alsoChanged = {}) {
  const onchange = ({ target }) => view.change({ [key]: target.value, ...alsoChanged });
  return element("select", { "aria-label": label, "data-focus": key, onchange },
    choices.map(([value, words]) => element("option", { value, selected: String(value) === parameters()[key] }, words)));
}

export function trend(answer, view) {
  const control = select("scale", "Scale", [["", "Citations"], ["share", "Per 1,000 of the year"]], view);
  return trendChart(answer, parameters().scale === "share", control);
}

export const markedText = (pieces, view) => element("p", {},
  pieces.map(({ text, label }) => (label ? coloured(element("mark", { title: label }, text), label, view.labels) : text)));

export const sectionName = (section) => section.split(".").at(-1).replace("_", " ");

export const citationLine = (item, ...more) => hint(separated([
  pubmedLink(item.pmid),
  item.year && String(item.year),
  item.journal,
  ...more,
  item.pmid > 0 && element("a", { href: address("/", { pmids: item.pmid }), title: item.title }, "Annotate"),
], " · "));

/** A search in a box, and a button that copies it with a place to say so. */
export function copyable(query) {
  const box = element("textarea", { readonly: true, rows: 4, class: "query", "aria-label": "The query" }, query);
  const said = element("span", { class: "hint", role: "status" });
  async function copy() {
    box.select();
    // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
    const isCopied = await navigator.clipboard?.writeText(query).then(() => true, () => false);
    fill(said, isCopied ? "Copied" : "Selected: press Ctrl+C");
  }
  return { box, said, button: element("button", { type: "button", onclick: copy }, "Copy") };
}

export const structure = (own) => own && element("div", { class: "structure" },
  own.picture && element("img", { src: own.picture, alt: `The structure of ${own.name}` }),
  hint(`${own.formula} · ${own.inchikey}`), hint(`Read from the name “${own.name}”: `, element("code", {}, own.smiles)));
