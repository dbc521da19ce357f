// Addresses, requests, and the regions of a page that wait for them.

import { element, fill } from "./dom.js";

const SLOW_MILLISECONDS = 1500;

/** Empty values are left out, and a list repeats its key. */
export function address(path, values = {}) {
  const pairs = Object.entries(values).flatMap(([key, value]) => [value].flat().map((item) => [key, item]));
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value || value === 0)));
  return query ? `${path}?${query}` : path;
}

export const nameAddress = (name, values, base = "/names") => address(`${base}/${encodeURIComponent(name)}`, values);
export const conceptAddress = (concept, values) => nameAddress(concept, values, "/concepts").replaceAll("%3A", ":");
/** Case tells short names apart: Co is not CO. */
export const linkedName = (name, values) =>
  nameAddress(name, { match_case: name.replace(/\P{L}/gu, "").length <= 3, ...values });
export const everyValue = (key) => new URLSearchParams(location.search).getAll(key);
export const parameters = () => Object.fromEntries(new URLSearchParams(location.search));
export const changedAddress = (changes) => address(location.pathname,
  { ...Object.fromEntries(Object.keys(parameters()).map((key) => [key, everyValue(key)])), ...changes });
export const pageIn = (key) => Math.max(1, parseInt(parameters()[key]) || 1);

export async function request(url, options = {}) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is medline-mm serve still running?");
  });
  if (response.ok) return response;
  const { detail = `The server answers ${response.status}` } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(sentence(detail)), { status: response.status });
}

export const sentence = (cause) => `${cause.replace(/^(the|this) /, (word) => `T${word.slice(1)}`).replaceAll("`", "")}.`;
export const get = async (url, signal) => (await request(url, { signal })).json();
export const post = (url, body, signal) =>
  request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });

/** A part of the page with loading and error states. Only its latest request is ever shown. */
export class Region {
  constructor(node, slowNotice = "Still working. After a start or an update, the run’s names are read first.") {
    this.node = node;
    this.slowNotice = slowNotice;
  }

  /** `make` takes an abort signal and gives the content. */
  async show(make) {
    this.current?.abort();
    const { signal } = (this.current = new AbortController());
    const { node } = this;
    const loading = element("p", { class: "state loading", role: "status" }, "Loading…");
    node.querySelector(":scope > .loading")?.remove();
    if (!node.firstChild) node.append(loading);
    node.setAttribute("aria-busy", "true");
    const timer = setTimeout(() => signal.aborted || node.prepend(fill(loading, this.slowNotice)), SLOW_MILLISECONDS);
    const content = await make(signal).catch((error) => this.#failure(error, make));
    clearTimeout(timer);
    if (signal.aborted) return;
    node.removeAttribute("aria-busy");
    this.replace(content);
  }

  /** The keyboard's focus passes to the control with the same `data-focus`, or else to the region. */
  replace(content) {
    const focused = this.node.contains(document.activeElement) && document.activeElement;
    fill(this.node, content);
    if (!focused) return;
    const twin = [...this.node.querySelectorAll("[data-focus]")].find((node) => node.dataset.focus === focused.dataset.focus);
    if (!twin) this.node.tabIndex = -1;
    (twin ?? this.node).focus({ preventScroll: true });
  }

  /** For a new page of a list, whose top may have scrolled away. */
  reveal() {
    if (this.node.getBoundingClientRect().top < 0) (this.node.closest(".card") ?? this.node).scrollIntoView();
  }

  #failure(error, make) {
    const mayPass = !error.isMistake && !(error.status < 500);
    return element("p", { class: "state error", role: "alert" }, error.message, " ",
      mayPass && element("button", { type: "button", class: "quiet", onclick: () => this.show(make) }, "Try again"));
  }
}

/** An error in what was typed, which asking again would not cure. */
export const mistake = (message) => Object.assign(new Error(message), { isMistake: true });
