// The Annotate view. All that it shows follows from the history's entry: the model, cutoff, page and PMIDs are in
// its address, and a text or files are in its state. An event changes the entry and then calls `render`.

import { Region, address, changedAddress, get, pageIn, parameters, post, sentence } from "./api.js";
import { documentCard } from "./document.js";
import { byId, count, element, fill, labelTag, number, pager } from "./dom.js";
import { formSource, pmidSource, read, showInForm, showKind } from "./inputs.js";

const DOCUMENTS_A_PAGE = 10;
const SETTLING_MILLISECONDS = 60;
const EXAMPLE = `A made-up study of nicotine, caffeine and transmitters in the rat striatum.
Rats were given nicotine (0.4 mg/kg), caffeine or saline for 14 days. Dopamine, γ-aminobutyric acid (GABA) and 5-hydroxytryptamine (5-HT) were then measured in striatal dialysates, with 3,4-dihydroxyphenylacetic acid (DOPAC) as an index of turnover. Nicotine raised dopamine and DOPAC, and lowered GABA; caffeine changed only 5-HT. Haloperidol and (+)-butaclamol blocked the rise in DOPAC, but N-methyl-D-aspartate (NMDA) did not. In slices, the release of dopamine needed Ca2+ and was abolished by tetrodotoxin. Neither α-tocopherol nor ascorbic acid had any effect. We conclude that nicotine, unlike caffeine, shifts the balance of dopamine and GABA.`;

const [form, model, cutoff] = ["input", "model", "cutoff"].map(byId);
const results = new Region(byId("results"), "Still working. A model’s first use can take half a minute, while it is compiled.");
const emptyState = [...results.node.childNodes];
const hasRun = results.node.classList.contains("with-run");
const modelNames = [...model.options].map((option) => option.value);
const modelInfos = new Map();
const hiddenLabels = new Set();
let shown = null; // the documents on show, with their model, cutoff and warnings

function entry() {
  const { pmids, model: name, cutoff: typed } = parameters();
  const isOffered = !name || modelNames.includes(name);
  return {
    source: pmids ? pmidSource(pmids) : history.state?.source,
    model: (isOffered && name) || modelNames[0],
    cutoff: isOffered && typed && Number.isFinite(Number(typed)) ? Number(typed) : null,
    page: pageIn("page"),
  };
}

function change(changes, how = "replaceState", state = history.state) {
  history[how](state, "", changedAddress(changes));
  render();
}

const warn = (warnings) => fill(byId("notes"), warnings.map((warning) => element("p", { class: "warning" }, warning)));

function showModel(info, chosenCutoff) {
  const value = chosenCutoff ?? info.cutoff;
  Object.assign(cutoff, { min: info.lowest, max: info.highest, step: info.is_probability ? 0.01 : 0.05, disabled: false });
  if (!settling) showCutoff(value);
  byId("cutoff-reset").disabled = chosenCutoff === null;
  const scale = info.is_probability ? "confidence, from 0 to 1," : "score (log10 of how much likelier its letters are in a name)";
  fill(byId("about"), `${info.purpose} A name is shown if its ${scale} is above the cutoff.`);
}

function showCutoff(value) {
  cutoff.value = value;
  byId("cutoff-value").value = Number(value).toFixed(2);
}

function cards(sources, found, page, info) {
  const mentions = found.flatMap((document) => document.mentions);
  const total = shown.documents.length;
  const toggle = (label) => element("label", {},
    element("input", {
      type: "checkbox",
      checked: !hiddenLabels.has(label),
      "data-focus": `label ${label}`,
      onchange({ target }) {
        hiddenLabels[target.checked ? "delete" : "add"](label);
        results.replace(cards(sources, found, page, info));
      },
    }),
    labelTag(label, info.labels), ` ${mentions.filter((mention) => mention.label === label).length}`,
    info.meanings[label] ? ` (${info.meanings[label]})` : "");
  const turn = (to) => {
    results.reveal();
    change({ page: to }, "pushState");
  };
  const scope = sources.length < total
    ? ` on this page, which has ${sources.length} of the ${number(total)} documents`
    : total > 1 && ` in ${total} documents`;
  return [
    element("div", { class: "overview" },
      element("span", { role: "status" }, count(mentions.length, "mention"), scope),
      info.labels.length > 1 && info.labels.map(toggle),
      mentions.length > 0 && element("span", { class: "wide-only" }, "Click a name for its details, or Tab to it and use ← →.")),
    sources.map((source, at) => documentCard(source, found[at], { model: info, hiddenLabels, hasRun })),
    pager({ total, page, size: DOCUMENTS_A_PAGE }, (to) => changedAddress({ page: to }), turn),
  ];
}

function setShown(value) {
  shown = value;
  byId("download").disabled = !shown?.documents.length;
  warn(shown?.warnings ?? []);
}

async function annotated(signal) {
  const { source, page: wantedPage, ...choice } = entry();
  if (!modelInfos.has(choice.model)) {
    cutoff.disabled = true;
    modelInfos.set(choice.model, await get(`/api/models/${encodeURIComponent(choice.model)}`, signal));
  }
  signal.throwIfAborted();
  const info = modelInfos.get(choice.model);
  showModel(info, choice.cutoff);
  const { documents, warnings } = source ? await read(source, info) : { documents: [], warnings: [] };
  const page = Math.min(wantedPage, Math.ceil(documents.length / DOCUMENTS_A_PAGE));
  const sources = documents.slice((page - 1) * DOCUMENTS_A_PAGE, page * DOCUMENTS_A_PAGE);
  const found = sources.length && await (await post("/api/documents/annotate", { documents: sources, ...choice }, signal)).json();
  signal.throwIfAborted();
  setShown({ documents, choice, info, warnings: found.warning ? [...warnings, sentence(found.warning)] : warnings });
  return found ? cards(sources, found.documents, page, info) : !source && emptyState;
}

/** An error takes the place of all that was shown. */
function show(make) {
  results.show((signal) => make(signal).catch((error) => {
    if (!signal.aborted) setShown(null);
    throw error;
  }));
}

function render() {
  if (model.value !== entry().model) hiddenLabels.clear();
  model.value = entry().model;
  show(annotated);
}

async function submit() {
  try {
    const source = await formSource();
    change({ pmids: source.pmids, page: null }, "pushState", source.pmids ? null : { source });
  } catch (error) {
    show(() => Promise.reject(error));
  }
}

function arrive() {
  showInForm(entry().source);
  render();
}

async function download() {
  const { value: format, dataset } = byId("format").selectedOptions[0];
  const { documents, choice, info, warnings } = shown;
  const labels = info.labels.filter((label) => !hiddenLabels.has(label));
  try {
    const response = await post(address("/api/documents/export", { format }), { documents, labels, ...choice });
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: `${documents.length > 1 ? "names" : documents[0].id}.${dataset.ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const losesNested = format === "conll" && results.node.querySelector("mark mark");
    warn(losesNested ? [...warnings, "CoNLL has one tag a token, so nested names are left out."] : warnings);
  } catch (error) {
    warn([...warnings, error.message]);
  }
}

let settling = null;
function settle(changes, milliseconds = 0) {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    change(changes);
  }, milliseconds);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
form.addEventListener("keydown", (event) => {
  const isEnough = event.ctrlKey || event.metaKey || (event.target.id === "pmids" && !event.shiftKey);
  if (event.key !== "Enter" || !isEnough) return;
  event.preventDefault();
  submit();
});
form.querySelector(".tabs").addEventListener("change", () => showKind());
byId("file").addEventListener("change", ({ target }) => target.files.length && submit());
byId("example").addEventListener("click", () => {
  showInForm({ kind: "text", text: EXAMPLE });
  submit();
});
model.addEventListener("change", () => {
  clearTimeout(settling);
  settling = null;
  hiddenLabels.clear();
  change({ model: model.selectedIndex ? model.value : null, cutoff: null });
});
cutoff.addEventListener("input", () => {
  showCutoff(cutoff.value);
  settle({ cutoff: cutoff.value }, SETTLING_MILLISECONDS);
});
byId("cutoff-reset").addEventListener("click", () => {
  cutoff.focus();
  settle({ cutoff: null });
});
byId("download").addEventListener("click", download);
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  showKind("file");
  byId("file").files = event.dataTransfer.files;
  submit();
});
addEventListener("popstate", arrive);
arrive();
