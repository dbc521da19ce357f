// One annotated document: its text with highlights, beside its names by rank.

import { nameAddress } from "./api.js";
import { coloured, count, element, fill, hint, labelTag, link, number, separated, state, table } from "./dom.js";
import { highlighted } from "./highlights.js";
import { identifier, pubmedLink } from "./identifiers.js";

const NAMES_AT_FIRST = 15;
const NAMES_ADDED = 50;
const RELATIONS_SHOWN = 50;
const GAP = 5;

/** `view` has the model, the labels that are hidden, and whether there is a run to explore. */
export function documentCard(source, found, view) {
  const isShown = ({ label }) => !view.hiddenLabels.has(label);
  const text = new MarkedText(source.passages, found.mentions.filter(isShown), view);
  const isCitation = /^\d+$/.test(source.id) && source.passages[0].section.endsWith("title");
  return element("article", { class: "card document", "aria-label": source.id },
    element("div", {}, source.id !== "text" && element("h2", {}, isCitation ? pubmedLink(source.id) : source.id), text.node,
      relations(found, isShown, text)),
    element("aside", { "aria-label": "Names by rank" }, ranking(found.names.filter(isShown), found.mentions, text, view)));
}

function relations({ relations, mentions }, isShown, text) {
  const rows = relations.filter((relation) => relation.mentions.every((place) => isShown(mentions[place]))).map((relation) => {
    const [subject, object] = relation.mentions.map((place) => mentions[place]);
    const button = element("button", { type: "button", class: "quiet", title: "Show it in the text", onclick: () => text.choose([subject, object]) },
      `${subject.name} ${relation.verb} ${object.name}`);
    return [button, relation.score.toFixed(2)];
  });
  const shown = rows.slice(0, RELATIONS_SHOWN);
  return rows.length > 0 && element("div", { class: "relations" },
    table({ [count(rows.length, "relation")]: "", Confidence: "number" }, shown),
    hint(shown.length < rows.length && "The download has the rest. ", document.body.dataset.caveat));
}

const scoreWord = ({ model }) => (model.is_probability ? "Confidence" : "Score");
const score = (value, { model }) => value.toFixed(model.is_probability ? 2 : 1);
const tagOf = (label, { model }) => model.labels.length > 1 && labelTag(label, model.labels);

class MarkedText {
  #mentions = new Map();

  constructor(passages, mentions, view) {
    this.view = view;
    this.details = element("div", { class: "details", role: "status", tabindex: -1, hidden: true });
    let base = 0;
    const kinds = passages.map(({ section }) => section.startsWith("body.") && section.split(".").at(-1));
    const paragraphs = passages.map(({ section, text }, at) => {
      const characters = Array.from(text);
      const paragraph = highlighted(characters, base, mentions, (mention) => this.#mark(mention));
      paragraph.classList.add("passage", ["title", "vernacular_title"].includes(section) ? section : "body");
      base += characters.length + 1;
      return [kinds[at] !== kinds[at - 1] && kinds[at] && element("h3", { class: "kind" }, kinds[at]), paragraph];
    });
    this.marks = [...this.#mentions.keys()];
    this.current = this.marks[0];
    this.current?.setAttribute("tabindex", 0);
    const markOf = ({ target }) => target.closest("mark");
    this.node = element("div", {
      class: "passages",
      onfocusin: (event) => markOf(event) && this.#enter(markOf(event)),
      onclick: (event) => markOf(event) && this.#enter(markOf(event)),
      onfocusout: (event) => this.node.contains(event.relatedTarget) || this.#describe(null),
      onmouseover: (event) => this.details.contains(event.target) || this.#describe(markOf(event) ?? this.#focused),
      onmouseleave: () => this.#describe(this.#focused),
      onkeydown: (event) => this.#press(event),
    }, paragraphs, this.details);
  }

  /** Outlines these mentions, and brings the first into view. */
  choose(mentions) {
    const chosen = new Set(mentions);
    for (const [mark, mention] of this.#mentions) mark.classList.toggle("chosen", chosen.has(mention));
    this.node.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }

  get #focused() {
    return this.node.contains(document.activeElement) ? this.current : null;
  }

  #mark(mention) {
    const { labels } = this.view.model;
    const mark = element("mark", { tabindex: -1, "data-label": labels.length > 1 && mention.label });
    this.#mentions.set(mark, mention);
    return coloured(mark, mention.label, labels);
  }

  // A text is one stop for Tab, and the arrow keys move within it.
  #enter(mark) {
    this.current.tabIndex = -1;
    mark.tabIndex = 0;
    this.current = mark;
    this.#describe(mark);
  }

  #press(event) {
    const at = this.marks.indexOf(event.target);
    const to = { Enter: at, " ": at, ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: this.marks.length - 1 }[event.key];
    if (event.key === "Escape") {
      this.current.focus();
      this.#describe(null);
    } else if (at >= 0 && to !== undefined && !event.altKey && !event.metaKey) {
      event.preventDefault();
      this.marks[to]?.focus();
      this.#describe(this.current);
    }
  }

  #describe(mark) {
    this.details.hidden = !mark;
    // Until a name is clicked, the pointer passes through its details to the names beneath.
    this.details.classList.toggle("held", mark === this.#focused);
    if (!mark) return;
    if (mark !== this.described) this.#fillDetails(this.#mentions.get(mark));
    this.described = mark;
    this.#placeDetails();
    requestAnimationFrame(() => this.#placeDetails()); // the focus may scroll the page
  }

  #fillDetails(mention) {
    fill(this.details,
      element("p", {}, element("b", {}, mention.name), " ",
        labelTag(mention.label, this.view.model.labels), ` ${this.view.model.meanings[mention.label] ?? ""}`),
      mention.definition && element("p", {}, "Defined as ", element("i", {}, mention.definition)),
      mention.links.map((found) => element("p", {}, identifier(found))),
      hint(separated([
        `${scoreWord(this.view)} ${score(mention.score, this.view)}`,
        `${mention.start}–${mention.end}`,
        this.view.hasRun && link(nameAddress(mention.name), "Explore"),
      ], " · ")));
  }

  /** Under the name or, at the foot of the screen, over it. */
  #placeDetails() {
    const [lines, frame, { style }] = [[...this.described.getClientRects()], this.node.getBoundingClientRect(), this.details];
    if (!lines.length) return;
    style.left = 0;
    const { offsetWidth, offsetHeight } = this.details;
    const fitsBelow = lines.at(-1).bottom + GAP + offsetHeight <= document.documentElement.clientHeight;
    const line = lines.at(fitsBelow ? -1 : 0);
    style.left = `${Math.max(0, Math.min(line.left - frame.left, frame.width - offsetWidth))}px`;
    style.top = `${(fitsBelow ? line.bottom + GAP : line.top - GAP - offsetHeight) - frame.top}px`;
  }
}

function ranking(names, mentions, text, view) {
  if (!names.length) return state("No names at this cutoff. A lower one finds more.");
  const node = element("div");

  function row(name) {
    const own = name.mentions.map((place) => mentions[place]);
    const definitions = new Set(own.map((mention) => mention.definition));
    const choose = ({ target }) => {
      const wasChosen = target.ariaPressed === "true";
      node.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
      target.ariaPressed = String(!wasChosen);
      text.choose(wasChosen ? [] : own);
    };
    const notes = separated([...definitions, ...own[0].links.map((found) => identifier(found, false))], " · ");
    return [
      element("div", { class: "named" },
        element("button", { type: "button", class: "quiet", "aria-pressed": "false", title: "Show it in the text", onclick: choose }, name.name),
        tagOf(name.label, view),
        notes.length > 0 && hint(notes)),
      number(own.length),
      score(name.score, view),
      view.hasRun && element("a", { href: nameAddress(name.name), "aria-label": `Explore ${name.name}`, title: "Explore it in the run" }, "→"),
    ];
  }

  function draw(shown) {
    const showMore = () => draw(shown + NAMES_ADDED).querySelectorAll("[aria-pressed]")[shown].focus();
    const columns = { [count(names.length, "name")]: "", Count: "number", [scoreWord(view)]: "number", "": "number" };
    return fill(node,
      table(columns, names.slice(0, shown).map(row), { class: "ranked" }),
      names.length > shown && hint(element("button", { type: "button", class: "quiet", onclick: showMore },
        `Show ${number(Math.min(NAMES_ADDED, names.length - shown))} more`)));
  }

  return draw(NAMES_AT_FIRST);
}
