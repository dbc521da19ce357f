// The page of a concept, or of several: those of the path are joined by OR, and each `and` adds a group.

import { Region, address, changedAddress, conceptAddress, everyValue, get, nameAddress, parameters } from "./api.js";
import { byId, count, element, fill, hint, link, number, separated, state, table, yearsOf } from "./dom.js";
import { identifier } from "./identifiers.js";
import { relations } from "./relations.js";
import { strategy } from "./strategy.js";
import { citationLine, conceptLink, markedText, sectionName, sectionsOf, select, structure, tagOf, trend } from "./views.js";

const NEIGHBOURS_SHOWN = 12;
const SECTIONS = ["title", "abstract", "introduction", "methods", "results", "discussion", "caption", "table"];
const CANDIDATES = 6;
const TYPING_MILLISECONDS = 200;

const groups = () => [byId("name").dataset.concept, ...everyValue("and")].map((group) => group.split("|"));
const selection = () => ({ concept: groups().map((group) => group.join("|")), below: parameters().below, section: parameters().section });

function addressOf(chosen) {
  const [first, ...others] = chosen.filter((group) => group.length).map((group) => group.join("|"));
  const { below, section, building } = parameters();
  return conceptAddress(first, { and: others, below, section, building });
}
const narrowed = (concept) => addressOf([...groups(), [concept.identifier]]);
const widened = (concept) => addressOf([...groups().slice(0, -1), [...groups().at(-1), concept.identifier]]);
const joining = (href, word, concept) => element("a", { href, class: "join", "aria-label": `${word} ${concept.name}` }, word);

const placeOf = ({ section, heading }) => section.startsWith("body.") && [sectionName(section), heading && ` (${heading})`];

function citations({ items, total }, view) {
  if (!total) return state("No citation of this run mentions them all.");
  const downloads = Object.entries({ csv: "CSV", ris: "RIS", pmids: "PMIDs" })
    .map(([format, words]) => link(address("/api/selection/download", { ...selection(), format }), words));
  return [
    hint(`Download ${total === 1 ? "it" : `all ${number(total)}`} as `, separated(downloads, ", ")),
    element("ol", { class: "sentences" }, items.map((item) => element("li", {},
      item.sentences.map(({ pieces }) => markedText(pieces, view)), citationLine(item, placeOf(item.sentences[0]))))),
  ];
}

function together({ items, total, citations, is_complete }, view) {
  const kinds = [["", "Every kind"], ...view.labels.map((label) => [label, label])];
  const rows = items.map((item) => [
    [conceptLink(item), tagOf(item.label, view)], number(item.documents), joining(narrowed(item), "AND", item),
  ]);
  return [
    view.labels.length > 1 && element("div", { class: "row" }, select("kind", "Kind", kinds, view, { together: null })),
    !is_complete && hint(`Counted in the ${number(citations)} citations with the highest PMIDs.`),
    total ? table({ Concept: "", Citations: "number", Combine: "number" }, rows) : state("No other concept is in these citations."),
  ];
}

function spellings({ items, total }) {
  if (!total) return state("No text of this run names it.");
  const rows = items.map((item) => [
    [
      link(nameAddress(item.spelling, { match_case: true }), item.spelling),
      item.spelling.toLowerCase() !== item.name.toLowerCase() && element("span", { class: "hint" }, item.name),
    ],
    number(item.documents),
  ]);
  return table({ Spelling: "", Citations: "number" }, rows);
}

const showSections = sectionsOf({ strategy, relations, trend, citations, together, spellings }, (id, values, signal) => {
  const { kind, verb, syntax, building } = parameters();
  if (id === "strategy" && !building) return null;
  const options = {
    together: { label: kind },
    relations: { type: verb },
    strategy: { syntax, keep: everyValue("keep"), drop: everyValue("drop") },
  }[id];
  return get(address(`/api/selection/${id}`, { ...selection(), ...options, ...values }), signal);
});

function neighbours(concepts) {
  const links = concepts.map(conceptLink);
  const rest = links.splice(NEIGHBOURS_SHOWN);
  const onclick = ({ target }) => target.replaceWith(...rest);
  return links.length > 0 && [links, rest.length > 0 && element("button", { type: "button", class: "quiet", onclick }, `${number(rest.length)} more`)];
}

function facts(concepts, view) {
  const [only, other] = concepts.flat();
  const without = (concept) => addressOf(concepts.map((group) => group.filter((one) => one !== concept).map((one) => one.identifier)));
  const rows = other ? {
    Concepts: concepts.flat().map((one) => element("span", {}, conceptLink(one), " ", tagOf(one.label, view), " ", joining(without(one), "Remove", one))),
  } : {
    Kind: tagOf(only.label, view),
    Identifiers: [only.identifier, ...only.xrefs].map((one) => identifier({ identifier: one })),
    Structure: structure(only.structure),
    Broader: neighbours(only.broader),
    Narrower: neighbours(only.narrower),
  };
  const change = (changes) => {
    history.pushState(null, "", changedAddress(changes));
    restore();
  };
  const onchange = ({ target }) => change({ below: !target.checked && "false" });
  const sections = [["", "In any section"], ...SECTIONS.map((kind) => [kind, `Only in: ${kind}`])];
  return [
    !other && hint(only.mentions ? `Named itself in ${count(only.documents, "citation")} ${yearsOf(only) && `· ${yearsOf(only)}`}` : "No text names the class itself."),
    element("dl", { class: "facts" },
      Object.entries(rows).map(([term, value]) => value && [element("dt", {}, term), element("dd", {}, value)])),
    view.run.has_full_texts && element("div", { class: "row" }, select("section", "Section", sections, { change })),
    concepts.flat().some((one) => one.narrower.length) && element("label", { class: "row" },
      element("input", { type: "checkbox", checked: parameters().below !== "false", "data-focus": "below", onchange }),
      "Include the narrower concepts"),
  ];
}

async function page(signal) {
  const about = (concept) => get(nameAddress(concept, {}, "/api/concepts"), signal);
  const [run, ...concepts] = await Promise.all([get("/api/run", signal), ...groups().map((group) => Promise.all(group.map(about)))]);
  const title = concepts.map((group) => group.map((one) => one.name).join(" OR ")).join(" AND ");
  fill(byId("name"), title);
  document.title = `${title} · medline-mm`;
  showSections(run);
  return facts(concepts, { run, labels: run.labels.map((row) => row.label) });
}

function notFound(error) {
  if (![404, 422].includes(error.status)) throw error;
  return element("div", { class: "card" }, state(error.message, " Try ", link(address("/names", { q: groups()[0][0] }), "searching"), "."));
}

async function candidates(signal) {
  const q = byId("other").value.toWellFormed().trim();
  if (!q) return null;
  const { items } = await get(address("/api/concepts", { q, size: CANDIDATES }), signal);
  const rows = items.map((item) => [
    [item.name, element("span", { class: "hint" }, item.label)],
    number(item.documents),
    [joining(narrowed(item), "AND", item), " ", joining(widened(item), "OR", item)],
  ]);
  return rows.length ? table({ Concept: "", Citations: "number", Combine: "number" }, rows) : state(`No concept is like “${q}”.`);
}

const [summary, offered] = ["summary", "candidates"].map((id) => new Region(byId(id)));
const restore = () => summary.show((signal) => page(signal).catch(notFound));
let typing;
byId("other").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => offered.show(candidates), TYPING_MILLISECONDS);
});
addEventListener("popstate", restore);
restore();
