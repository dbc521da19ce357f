// What the texts say of a concept, by verb. Each claim opens its sentences.

import { Region, address, get } from "./api.js";
import { count, element, hint, number, pager, separated, state, yearsOf } from "./dom.js";
import { citationLine, conceptLink, markedText, select } from "./views.js";

const SENTENCES = 5;

function claim(item, view) {
  const region = new Region(element("div", { class: "evidence" }));
  const turn = (page) => region.show(async (signal) => {
    const { subject, object, type } = item;
    const answer = await get(address("/api/evidence", { subject, object, type, page, size: SENTENCES }), signal);
    const ends = ["subject", "object"].map((end) => conceptLink({ identifier: item[end], name: item[`${end}_name`] }));
    return [
      element("ol", { class: "sentences" }, answer.items.map((one) => element("li", {},
        markedText(one.sentences[0].pieces, view),
        citationLine(one, `confidence ${one.score.toFixed(2)}`, one.is_retracted && element("b", { class: "warning" }, "retracted"))))),
      pager(answer, () => "#relations", turn),
      hint("Go to ", separated(ends, " or ")),
    ];
  });
  const notes = [
    count(item.documents, "citation"),
    yearsOf(item),
    item.opposite > 0 && `${number(item.opposite)} to the contrary`,
    item.retracted > 0 && `${number(item.retracted)} retracted`,
  ];
  return element("details", { class: "claim", ontoggle: () => region.node.firstChild || turn(1) },
    element("summary", {}, `${item.subject_name} `, element("b", {}, item.verb), ` ${item.object_name} `,
      element("span", { class: "hint" }, separated(notes, " · "))),
    region.node);
}

export function relations({ items, verbs, caveat }, view) {
  if (!view.run.has_relations) return state("This run has none. ", element("code", {}, "medline-mm relate"), " finds them.");
  if (!verbs.length) return state("No relation was read for it in this run.");
  const choices = [["", "Every verb"], ...verbs.map(({ verb, pairs }) => [verb, `${verb} (${number(pairs)})`])];
  return [
    element("div", { class: "row" }, select("verb", "Verb", choices, view, { relations: null })),
    hint(caveat),
    items.map((item) => claim(item, view)),
  ];
}
