// The sections of a name's page. Each takes the API's answer and the page's `view`.

import { Region, address, linkedName, parameters } from "./api.js";
import { count, element, hint, link, number, outsideLink, state, table } from "./dom.js";
import { caution, citationLine, copyable, markedText, sectionName, select, tagOf } from "./views.js";

export { trend } from "./views.js";

const searchLink = (name) => link(address("/names", { q: name }), name);

export function sentences({ items }, view) {
  return element("ol", { class: "sentences" }, items.map((item) => element("li", {},
    markedText([{ text: item.before }, item, { text: item.after }], view),
    citationLine(item, sectionName(item.section), tagOf(item.label, view)))));
}

export function query(answer, view) {
  const { syntax, cautioned } = parameters();
  if (!answer.spellings.length) return state("A name with no letter or digit cannot be searched for.");
  const { box, button, said } = copyable(answer.query);
  const doubtful = answer.spellings.filter((row) => row.caution).length;
  const counts = new Region(element("div", { tabindex: 0 }), "Counting…");
  const ontoggle = () => counts.node.firstChild || counts.show(async (signal) => {
    const { spellings } = await view.ask({ counts: true }, signal);
    return table({ Spelling: "", Citations: "number", Added: "number" },
      spellings.map((row) => [[row.spelling, caution(row.caution)], number(row.citations), number(row.added)]));
  });
  const onchange = ({ target }) => view.change({ cautioned: target.checked });
  return [
    answer.meanings.length > 0 && element("label", { class: "row" }, "Taken as",
      select("meaning", "Meaning", answer.meanings.map((name, at) => [at + 1, name]), view)),
    box,
    element("div", { class: "row" },
      button,
      select("syntax", "Syntax", [["", "PubMed"], ["ovid", "Ovid"]], view),
      syntax !== "ovid" && outsideLink(address("https://pubmed.ncbi.nlm.nih.gov/", { term: answer.query }), "Search PubMed"),
      said),
    doubtful > 0 && hint(element("label", {},
      element("input", { type: "checkbox", checked: Boolean(cautioned), "data-focus": "cautioned", onchange }),
      ` Include ${count(doubtful, "spelling")} that may mean something else`)),
    element("details", { ontoggle }, element("summary", {}, "What each spelling adds"), counts.node),
  ];
}

export function acronyms({ items, total }) {
  if (!total) return state("No text in this run defines an acronym for it, or defines it as one.");
  return table({ Acronym: "number start", "Stands for": "", Times: "number" }, items.map((item) => [
    !item.is_meaning && item.is_name ? link(linkedName(item.acronym), item.acronym) : item.acronym,
    item.is_meaning && item.is_name ? link(linkedName(item.definition), item.definition) : item.definition,
    number(item.definitions),
  ]));
}

export function variants({ items, total }, view) {
  const advice = !view.run.has_variants && hint("To find misspellings too, run ", element("code", {}, "medline-mm variants"), " on this run.");
  if (!total) return [state("This run spells it in no other way."), advice];
  // Signs and brackets say what changed, so that it does not rest on colour or on a line through it.
  const marked = ({ change, text }) => ({
    equal: text,
    insert: ["[+", element("ins", {}, text), "]"],
    delete: ["[−", element("del", {}, text), "]"],
  })[change];
  return [
    table({ Spelling: "", Uses: "number" }, items.map((item) => [
      [
        searchLink(item.spelling),
        hint(element("span", { class: "difference" }, item.pieces.map(marked))),
        caution(item.caution),
      ],
      number(item.uses),
    ])),
    advice,
  ];
}

export function together({ items, total, citations, is_complete }, view) {
  if (!total) return state("No other name is in its citations.");
  const rows = items.map((item) => [
    [link(linkedName(item.name, { label: view.labels.length > 1 && item.label }), item.name), tagOf(item.label, view)],
    number(item.documents),
  ]);
  return [
    !is_complete && hint(`Counted in its ${number(citations)} citations with the highest PMIDs.`),
    table({ Name: "", "Shared citations": "number" }, rows),
  ];
}
