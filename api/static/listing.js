// Narrows a list as its form is filled in. The server does the work, or in a published site the list's own index.
import { plainWords } from "./plain.js";

const AT_A_TIME = 150;
const TYPING_PAUSE = 200;
const form = document.querySelector(".sieve");
const count = document.querySelector("#count");
const listed = document.querySelector("#listed");
let index;
let timer;
let latest;

async function fromServer(asked) {
  const reply = await fetch(`${form.action}?${asked}`);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  return { words: page.querySelector("#count").textContent, nodes: [...page.querySelector("#listed").childNodes] };
}

async function fromIndex(asked) {
  index ??= await (await fetch(form.dataset.rows)).json();
  const { q = "", sort, ...facets } = Object.fromEntries(asked);
  const terms = plainWords(q).map((word) => ` ${word}`);
  const fits = (row) =>
    terms.every((term) => row.text.includes(term)) && Object.entries(facets).every(([name, value]) => row.facets[name]?.includes(value));
  const found = (index.orders[sort] ?? [...index.rows.keys()]).map((at) => index.rows[at]).filter(fits);
  const [some, all] = [found.length, index.rows.length].map((number) => number.toLocaleString("en"));
  return { words: `${some === all ? "" : `${some} of `}${all} in this list`, nodes: tableOf(found) };
}

function tableOf(rows) {
  const table = listed.querySelector("table").cloneNode(true);
  const more = Object.assign(document.createElement("button"), { className: "secondary", textContent: "Show more" });
  table.tBodies[0].replaceChildren();
  more.onclick = () => {
    table.tBodies[0].insertAdjacentHTML("beforeend", rows.splice(0, AT_A_TIME).map((row) => row.html).join(""));
    more.hidden = !rows.length;
  };
  more.onclick();
  return [table, more];
}

async function show() {
  clearTimeout(timer);
  const asked = (latest = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim())));
  const found = await (form.dataset.rows ? fromIndex : fromServer)(asked).catch(() => null);
  if (asked !== latest) return;
  count.textContent = found?.words ?? "The list could not be fetched. Please try again.";
  if (found) listed.replaceChildren(...found.nodes);
  history.replaceState(null, "", `${asked}` ? `?${asked}` : location.pathname);
}

form.hidden = false;
if (form.hasAttribute("data-in-place")) {
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_PAUSE);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show();
  });
}
if (form.dataset.rows && location.search) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (field) field.value = value;
  }
  show();
}
