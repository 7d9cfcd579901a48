// Sets a collector's list beside the archive's holdings, in a published site. It reads a title and then its numbers,
// on each line or between semicolons. The server, where there is one, reads more forms than these.
import { plainWords } from "./plain.js";

const LONGEST_RANGE = 1000;
const ITEM = /(\d+)\s*(?:-|–|—|to)\s*(\d+)|(?:[IVX]+\.)?\d+(?:[./]\d+|[a-e]\b)?/g;
const ENTRY = new RegExp(`^(.*?\\p{L}.*?)[\\s:,#–—-]+(all|(?:(?:${ITEM.source})(?:[\\s,&#]|and)*)+)[\\s.,]*$`, "u");
const form = document.querySelector(".collector");
const shelves = fetch(form.dataset.shelves).then((reply) => reply.json());

function titleKey(title) {
  const words = plainWords(title);
  return words.slice(words.length > 1 && words[0] === "the" ? 1 : 0).join("");
}

// Each issue of a run such as "1-4, 7", or null if a range runs backwards or is absurdly long.
function issuesIn(run) {
  const issues = [];
  for (const [label, first, last] of run.matchAll(ITEM)) {
    if (!first) issues.push(label);
    else if (+last < +first || last - first > LONGEST_RANGE) return null;
    else for (let number = +first; number <= +last; number++) issues.push(String(number));
  }
  return issues;
}

function asRun(issues) {
  const sorted = [...issues].sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const follows = (at) => /^\d+$/.test(sorted[at]) && String(sorted[at] - 1) === sorted[at - 1];
  return sorted.map((label, at) => (!follows(at) ? `, ${label}` : follows(at + 1) ? "" : `-${label}`)).join("").slice(2);
}

function weigh(text, zines) {
  const known = new Map(zines.flatMap((zine) => zine.keys.map((key) => [key, zine])));
  const offered = new Map();
  const unread = [];
  for (const line of text.replaceAll('"', "").split(/[\r\n]|;(?!\s*(?:\d|all\b))/)) {
    const [, title, run] = (line.length < 2000 && line.replaceAll(";", ",").trim().match(ENTRY)) || [];
    const zine = title && (known.get(titleKey(title)) ?? { title, held: [], wanted: [], first: [] });
    const issues = zine && (run === "all" ? [...zine.wanted, ...zine.held] : issuesIn(run));
    if (issues?.length) {
      known.set(titleKey(title), zine);
      offered.set(zine, new Set([...(offered.get(zine) ?? []), ...issues]));
    } else if (title || /\d/.test(line)) unread.push(line.trim());
  }
  const [needed, spare] = [[], []];
  for (const [zine, issues] of offered) {
    const isHeld = (issue) => issue.split("/").every((number) => zine.held.includes(number));
    const [held, lacking] = [[...issues].filter(isHeld), [...issues].filter((issue) => !isHeld(issue))];
    const first = lacking.filter((issue) => zine.first.includes(issue));
    if (held.length) spare.push(`${zine.title} ${asRun(held)}`);
    if (first.length) needed.unshift(`${zine.title} ${asRun(lacking)} (${asRun(first)} would complete a game)`);
    else if (lacking.length) needed.push(`${zine.title} ${asRun(lacking)}`);
  }
  return { needed, spare, unread: offered.size || unread.length ? unread : ["No zine and issues were found."] };
}

form.hidden = false;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const found = weigh((await form.elements.file.files[0]?.text()) ?? form.elements.typed.value, await shelves);
  for (const [id, lines] of Object.entries(found)) {
    const items = lines.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    document.querySelector(`#${id} ul`).replaceChildren(...items);
    document.getElementById(id).hidden = !lines.length;
  }
  document.querySelector("#none-needed").hidden = found.needed.length > 0 || !found.spare.length;
  Object.assign(document.querySelector("#answer"), { hidden: false }).focus();
});
