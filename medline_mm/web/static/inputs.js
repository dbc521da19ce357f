// The form's text, files or PMIDs as a source, and a source as documents.

import { address, get, mistake, request, sentence } from "./api.js";
import { byId } from "./dom.js";

const form = byId("input");

export const kind = () => form.elements.kind.value;

export function showKind(chosen = kind()) {
  form.elements.kind.value = chosen;
  for (const panel of form.querySelectorAll("[data-kind]")) panel.hidden = panel.dataset.kind !== chosen;
}

/** As they are copied from a paper, a spreadsheet or a browser's address bar. */
function pmidsIn(typed) {
  const words = typed.normalize("NFKC")
    .replace(/[^\s,;|]*?(?:pubmed\.ncbi\.nlm\.nih\.gov|\/pubmed)\/(\d+)(?:(?!https?:)[^\s,;|])*/gi, " $1 ")
    .replace(/\b(?:pmids?|pubmed)\b:?|\bpmid(?=\d)|\[(?:pmid|uid)\]|\b(?:or|and)\b|\.0*(?!\S)/gi, " ")
    .split(/[\s\u200b,;|"'()[\]]+/).filter(Boolean);
  const odd = words.find((word) => !/^0*[1-9]\d{0,17}$/.test(word));
  if (odd) throw mistake(`“${odd.slice(0, 60)}” is not a PMID, which is a number such as 12345678.`);
  const pmids = [...new Set(words.map((word) => word.replace(/^0+/, "")))];
  if (!pmids.length) throw mistake("Type a PMID first.");
  if (pmids.length > form.dataset.pmids) throw mistake(`That is ${pmids.length} PMIDs, and the limit is ${form.dataset.pmids}.`);
  return pmids;
}

async function chosenFiles() {
  const files = [...byId("file").files];
  if (!files.length) throw mistake("Choose a file first.");
  if (files.reduce((size, file) => size + file.size, 0) > form.dataset.bodyBytes) {
    const subject = files.length > 1 ? "These files are" : `${files[0].name} is`;
    throw mistake(`${subject} over ${form.dataset.bodyBytes >> 20} MB, the limit. medline-mm tag takes any size.`);
  }
  return Promise.all(files.map(async (file) => ({
    name: file.name,
    content: await file.arrayBuffer().catch(() => {
      throw mistake(`${file.name} cannot be read. If it has changed, choose it again.`);
    }),
  })));
}

/** What the form holds now. A source is a copy, so later edits leave it alone. Equal ids mean equal sources. */
export async function formSource() {
  if (kind() === "pmids") return pmidSource(pmidsIn(byId("pmids").value).join(" "));
  const id = `${Date.now()} ${Math.random()}`;
  if (kind() === "file") return { id, kind: "file", files: await chosenFiles() };
  const text = byId("text").value.toWellFormed();
  if (!text.trim()) throw mistake("Paste a text first.");
  return { id, kind: "text", text };
}

export const pmidSource = (pmids) => ({ id: pmids, kind: "pmids", pmids });

export function showInForm(source) {
  showKind(source?.kind ?? "text");
  if (source?.kind === "file") {
    const files = new DataTransfer();
    for (const { name, content } of source.files) files.items.add(new File([content], name));
    byId("file").files = files.files;
  } else if (source) byId(source.kind).value = source[source.kind];
}

/** A file that cannot be read gives a warning, unless no file can be. */
async function fileDocuments({ files }, model) {
  const [documents, warnings, errors] = [[], [], []];
  for (const { name, content } of files) {
    try {
      const found = await (await request(address("/api/documents/read", { name, model }), { method: "POST", body: content })).json();
      documents.push(...found.documents);
      if (found.warning) warnings.push(sentence(found.warning));
    } catch (error) {
      if (!(error.status < 500)) throw error;
      errors.push(error.message);
    }
  }
  if (!documents.length) throw mistake(errors.join(" "));
  return { documents, warnings: [...errors, ...warnings] };
}

const READERS = {
  text: async ({ text }) => ({ documents: [{ id: "text", passages: [{ section: "text", text }] }], warnings: [] }),
  file: fileDocuments,
  async pmids({ pmids }, model) {
    const { documents, warning } = await get(address("/api/documents", { pmid: pmidsIn(pmids), model }));
    return { documents, warnings: warning ? [sentence(warning)] : [] };
  },
};
let last = {};

/** The model decides a citation's sections. A reading is shared by all who ask for it, and is never cancelled. */
export function read(source, model) {
  const key = `${source.id} ${model.sections}`;
  if (last.key !== key) {
    const reading = (last = { key, result: READERS[source.kind](source, model.name) });
    reading.result.catch(() => delete reading.key);
  }
  return last.result;
}
