// The Explore view: searching a run's concepts and names.

import { Region, address, changedAddress, get, linkedName, pageIn, parameters } from "./api.js";
import { byId, count, element, fill, hint, labelTag, link, number, pager, state, table, yearsOf } from "./dom.js";
import { conceptLink, tagOf } from "./views.js";

const SIZE = 25;
const CONCEPTS = 10;
const TYPING_MILLISECONDS = 200;

const [form, typed, labelChoice] = ["search", "q", "label"].map(byId);
const [found, concepts] = ["found", "concepts"].map((id) => new Region(byId(id)));

function pagerOf(page, key, region, make) {
  return pager(page, (to) => changedAddress({ [key]: to }), (to) => {
    history.pushState(null, "", changedAddress({ [key]: to }));
    region.reveal();
    region.show(make);
  });
}

async function conceptsLike(signal) {
  const { q = "", label } = parameters();
  const [run, page] = await Promise.all([
    get("/api/run", signal),
    get(address("/api/concepts", { q, label, page: pageIn("concepts"), size: CONCEPTS }), signal),
  ]);
  concepts.node.hidden = !run.concepts;
  if (!page.total) return state(`No concept of this run is like “${q}”.`);
  const labels = run.labels.map((row) => row.label);
  const rows = page.items.map((item) => [
    [
      conceptLink(item),
      tagOf(item.label, { labels }),
      q.trim() && item.matched.toLowerCase() !== item.name.toLowerCase() && element("span", { class: "hint" }, item.matched),
    ],
    item.documents ? number(item.documents) : "class",
    yearsOf(item),
  ]);
  return [
    hint(q.trim() ? `${count(page.total, "concept")} like “${q}”` : "The commonest concepts"),
    rows.length > 0 && table({ Concept: "", Citations: "number", Years: "number wide-only" }, rows),
    pagerOf(page, "concepts", concepts, conceptsLike),
  ];
}

function showRun(run) {
  fill(byId("totals"), `${count(run.citations, "citation")} · ${count(run.names, "name")}, with capitals and lower case counted as one · ${count(run.mentions, "mention")}`);
  const options = run.labels.map(({ label }) => element("option", { value: label }, label));
  if (labelChoice.length !== options.length + 1) fill(labelChoice, labelChoice.options[0], options);
  labelChoice.value = parameters().label ?? "";
  labelChoice.hidden = run.labels.length < 2;
}

async function names(signal) {
  const { q = "", label } = parameters();
  const [run, page] = await Promise.all([
    get("/api/run", signal),
    get(address("/api/names", { q, label, page: pageIn("page"), size: SIZE }), signal),
  ]);
  showRun(run);
  document.title = `${q.trim() || "Explore"} · medline-mm`;
  if (!run.names) return state("The model found no names in this run.");
  if (!page.total) return state(`No name${label ? ` labelled ${label}` : ""} is like “${q}”. Try a part of it, or a synonym.`);
  const labels = run.labels.map((row) => row.label);
  const rows = page.items.map((item) => [
    [
      link(linkedName(item.name, { label: labels.length > 1 && item.label }), item.name),
      labels.length > 1 && labelTag(item.label, labels),
      item.match === "close" && element("span", { class: "hint" }, "similar spelling"),
    ],
    number(item.mentions),
    yearsOf(item),
  ]);
  return [
    hint(element("span", { role: "status" }, q.trim() ? `${count(page.total, "name")} like “${q}”` : "The commonest names")),
    rows.length > 0 && table({ Name: "", Mentions: "number", Years: "number wide-only" }, rows),
    pagerOf(page, "page", found, names),
  ];
}

function show() {
  concepts.show(conceptsLike);
  found.show(names);
}

let typing;
function search({ isSubmitted = false } = {}) {
  clearTimeout(typing);
  const q = typed.value.toWellFormed();
  const [to, draft] = [address("/names", { q, label: labelChoice.value }), history.state?.draft];
  // Typing on, or mending the end of a word, makes no further entry in the history. A new word does.
  const isTypingOn = draft != null && (q.startsWith(draft) || draft.startsWith(q)) && (q || !draft);
  const change = isTypingOn || to === location.pathname + location.search ? "replaceState" : "pushState";
  history[change]({ draft: isSubmitted ? null : q }, "", to);
  show();
}

function restore() {
  typed.value = parameters().q ?? "";
  show();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  search({ isSubmitted: true });
});
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_MILLISECONDS);
});
addEventListener("keydown", (event) => {
  const stops = [typed, ...document.querySelectorAll("td a")];
  const [at, step] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (at < 0 || !step) return;
  event.preventDefault();
  stops[at + step]?.focus();
});
addEventListener("popstate", restore);
restore();
