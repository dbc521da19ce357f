// A name's page. Its sections load apart, and each one's page and choices are in the address.

import { Region, address, get, linkedName, nameAddress, parameters } from "./api.js";
import { byId, count, element, fill, hint, labelTag, link, number, state, yearsOf } from "./dom.js";
import { identifier } from "./identifiers.js";
import * as sections from "./sections.js";
import { conceptLink, sectionsOf, structure } from "./views.js";

const SUGGESTIONS = 8;
const name = byId("name").textContent;
const subject = () => ({ label: parameters().label, match_case: parameters().match_case });
const showSections = sectionsOf(sections, (id, values, signal) => {
  const { syntax, cautioned, meaning } = parameters();
  const options = id === "query" && { syntax, cautioned, meaning, counts: "false" };
  return get(nameAddress(name, { ...subject(), ...options, ...values }, `/api/${id}`), signal);
});

function facts(summary, run) {
  const { label = "", match_case: matchCase } = subject();
  const labels = run.labels.map((row) => row.label);
  const choice = (to, values, isCurrent, ...words) =>
    element("a", { href: nameAddress(to, { ...subject(), ...values }), "aria-current": isCurrent && "true" }, words);
  const rows = {
    Labels: labels.length > 1 && [
      summary.labels.length > 1 && choice(name, { label: null }, !label, "all"),
      summary.labels.map((row) =>
        choice(name, { label: row.label }, row.label === label || summary.labels.length === 1, labelTag(row.label, labels), ` ${number(row.mentions)}`)),
    ],
    Written: summary.forms.length > 1 && [
      choice(name, { match_case: null }, !matchCase, "in any case"),
      summary.forms.map((row) =>
        choice(row.name, { match_case: true, label: null }, Boolean(matchCase) && row.name === summary.name, `${row.name} (${number(row.mentions)})`)),
    ],
    Structure: structure(summary.structure),
    Concepts: summary.concepts.length > 0 && summary.concepts.map((row) => element("span", {}, conceptLink(row), ` (${number(row.documents)})`)),
    Identifiers: summary.links.length > 0 ? summary.links.map((found) => identifier(found))
      : run.has_links && "None in this run’s lexicons",
  };
  return [
    hint([count(summary.mentions, "mention"), yearsOf(summary), `highest score ${summary.score.toFixed(2)}`].filter(Boolean).join(" · ")),
    element("dl", { class: "facts" },
      Object.entries(rows).map(([term, value]) => value && [element("dt", {}, term), element("dd", {}, value)])),
  ];
}

async function suggestions(error, signal) {
  if (error.status !== 404) throw error;
  const { items } = await get(address("/api/names", { q: name, size: SUGGESTIONS }), signal);
  const names = [...new Set(items.map((item) => item.name))];
  return element("div", { class: "card" },
    state(error.message, names.length ? " These are like it:" : [" Try ", link("/names", "searching"), " for a part of it, or for a synonym."]),
    names.length > 0 && element("ul", {}, names.map((other) => element("li", {}, link(linkedName(other), other)))));
}

async function page(signal) {
  const [run, summary] = await Promise.all([get("/api/run", signal), get(nameAddress(name, subject(), "/api/names"), signal)]);
  fill(byId("name"), summary.name);
  showSections(run);
  return facts(summary, run);
}

const summary = new Region(byId("summary"));
const restore = () => summary.show((signal) => page(signal).catch((error) => suggestions(error, signal)));
addEventListener("popstate", restore);
restore();
