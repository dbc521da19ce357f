// The Explore view: searching a run's names.

import { Region, address, changedAddress, get, nameAddress, pageIn, parameters } from "./api.js";
import { byId, count, element, fill, hint, labelTag, link, number, pager, state, table, yearsOf } from "./dom.js";

const SIZE = 25;
const TYPING_MILLISECONDS = 200;

const [form, typed, labelChoice] = ["search", "q", "label"].map(byId);
const found = new Region(byId("found"));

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
      link(nameAddress(item.name, { label: labels.length > 1 && item.label }), item.name),
      labels.length > 1 && labelTag(item.label, labels),
      item.match === "close" && element("span", { class: "hint" }, "similar spelling"),
    ],
    number(item.mentions),
    yearsOf(item),
  ]);
  const turn = (to) => {
    history.pushState(null, "", changedAddress({ page: to }));
    found.reveal();
    found.show(names);
  };
  return [
    hint(element("span", { role: "status" }, q.trim() ? `${count(page.total, "name")} like “${q}”` : "The commonest names")),
    rows.length > 0 && table({ Name: "", Mentions: "number", Years: "number wide-only" }, rows),
    pager(page, (to) => changedAddress({ page: to }), turn),
  ];
}

let typing;
function search() {
  clearTimeout(typing);
  // Typing on makes no further entries in the history.
  const change = history.state?.isTyped ? "replaceState" : "pushState";
  history[change]({ isTyped: true }, "", address("/names", { q: typed.value.toWellFormed(), label: labelChoice.value }));
  found.show(names);
}

function restore() {
  typed.value = parameters().q ?? "";
  found.show(names);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_MILLISECONDS);
});
addEventListener("keydown", (event) => {
  const stops = [typed, ...found.node.querySelectorAll("td a")];
  const [at, step] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (at < 0 || !step) return;
  event.preventDefault();
  stops[at + step]?.focus();
});
addEventListener("popstate", restore);
restore();
