// A published site's search page. Results are built as text, never as markup.
import { parse } from "./query.js";
import { mended, wordsOf } from "./words.js";

const HITS_A_PAGE = 20;
const [WORDS_BEFORE, WORDS_AFTER] = [10, 18];
const MOST_MARKED = 60;
const asked = new URLSearchParams(location.search);
const form = document.querySelector("form");
const [help, count, repeats, list, more] = ["#help", "#count", "#repeats", "#hits", "#more"].map((id) => document.querySelector(id));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A passage's matches in runs that are near enough to share an excerpt. No two matches overlap.
function runsOf(stretches) {
  const runs = [];
  for (const [first, last] of stretches.toSorted((one, other) => one[0] - other[0] || other[1] - one[1])) {
    const run = runs.at(-1);
    if (run && first <= run.at(-1)[1]) continue;
    if (run && last <= run[0][0] + WORDS_AFTER) run.push([first, last]);
    else runs.push([[first, last]]);
  }
  return runs;
}

// The index numbers a masked word, which the text no longer has: `skipped` lists those numbers.
function excerpts({ issue, page, line, column, text, stretches, skipped }) {
  const words = wordsOf(text);
  const inText = stretches.map((stretch) => stretch.map((at) => at - skipped.filter((gap) => gap < at).length));
  const runs = runsOf(inText.filter(([, last]) => last < words.length));
  const phrases = runs.flat().map(([first, last]) => `"${words.slice(first, last + 1).map((word) => word.term).join(" ")}"`);
  const plain = (from, to) => mended(text.slice(from, to)).replace(/\s+/g, " ");
  return (runs.length ? runs : [[]]).map((run) => {
    const [first, last] = run.length ? [run[0][0], run.at(-1)[1]] : [0, 0];
    const start = first > WORDS_BEFORE ? words[first - WORDS_BEFORE].start : 0;
    const end = words[Math.max(first + WORDS_AFTER, last + 4)]?.end ?? text.length;
    let done = start;
    const pieces = run.flatMap(([from, to]) => [plain(done, words[from].start), element("mark", {}, plain(words[from].start, (done = words[to].end)))]);
    const above = text.slice(0, words[first]?.start ?? 0).split("\n");
    const href = new URL(`../issues/${issue.key}/${page}/#line-${line + above.length - 1}`, import.meta.url);
    const at = above.at(-1).length + (above.length > 1 ? 0 : column);
    if (run.length) href.search = new URLSearchParams({ find: [...new Set(phrases)].slice(0, MOST_MARKED).join(" "), at });
    return element("a", { className: "excerpt-link", href }, start ? "…" : "", ...pieces, plain(done, end), end < text.length ? "…" : "");
  });
}

function entry(hits) {
  const { issue } = hits[0];
  const item = element("li", {});
  let above = "";
  for (const hit of hits.toSorted((one, other) => one.at - other.at)) {
    const where = [issue.pages > 1 && `Page ${hit.page}`, hit.heading].filter(Boolean).join(" · ");
    const badge = hit.printings > 1 ? [" ", element("span", { className: "badge" }, `Notice, printed ${hit.printings} times`)] : [];
    if (where !== above || badge.length) item.append(element("h4", {}, (above = where), ...badge));
    item.append(...excerpts(hit).map((link) => element("p", {}, link)));
  }
  const title = element("a", { href: item.querySelector("a").href }, issue.title);
  item.prepend(element("h3", {}, title, " ", element("span", { className: "source quiet" }, issue.date)));
  return item;
}

// By relevance, notices come last, as they were first printed. An undated issue is last in any order of dates.
const ORDERS = {
  oldest: (one, other) => one.number - other.number,
  newest: (one, other) => !one.issue.year - !other.issue.year || (one.issue === other.issue ? one.at - other.at : other.number - one.number),
  relevance: (one, other) => !!one.notice - !!other.notice || (!one.notice && other.score - one.score) || one.number - other.number,
};

function noticesOnce(hits) {
  const printings = new Map();
  for (const { notice } of hits) if (notice) printings.set(notice, (printings.get(notice) ?? 0) + 1);
  const shown = new Set();
  const kept = hits.filter(({ notice }) => !notice || asked.get("repeats") || (!shown.has(notice) && shown.add(notice)));
  return kept.map((hit) => ({ ...hit, printings: printings.get(hit.notice) }));
}

async function search() {
  const { issues, passages, matching, printed } = await import("./published-index.js");
  for (const name of ["zine", "year"]) {
    const values = new Set(issues.map((issue) => issue[name]).filter(Boolean));
    form.elements[name].append(...[...values].sort().map((value) => new Option(value, value)));
    form.elements[name].value = asked.get(name) ?? "";
  }
  const filters = ["zine", "year"].filter((name) => asked.get(name));
  if (!form.elements.q.value.trim() && !filters.length) return;
  const { condition, isMalformed } = parse(form.elements.q.value);
  help.hidden = !isMalformed;
  help.textContent = "The query’s brackets or operators are out of place, so its words were searched for without them.";
  const found = condition || filters.length ? await matching(condition ?? { every: [] }) : [];
  const all = [...found]
    .map(([number, match]) => ({ number, ...passages[number], ...match }))
    .filter(({ issue }) => filters.every((name) => String(issue[name]) === asked.get(name)));
  const order = form.elements.sort.value || "relevance";
  const hits = noticesOnce(all.sort(ORDERS[order]));
  let shown = 0;
  const showMore = async () => {
    more.hidden = true;
    const next = await Promise.all(hits.slice(shown, (shown += HITS_A_PAGE)).map(async (hit) => ({ ...hit, ...(await printed(hit)) })));
    const groups = new Map();
    for (const hit of next) {
      const key = `${hit.issue.key} ${order === "relevance" && !!hit.notice}`;
      groups.set(key, [...(groups.get(key) ?? []), hit]);
    }
    list.append(...[...groups.values()].map(entry));
    more.hidden = shown >= hits.length;
  };
  await showMore();
  more.addEventListener("click", showMore);
  repeats.hidden = hits.length === all.length;
  repeats.querySelector("a").href = `?${asked}&repeats=1`;
  count.textContent = hits.length ? `${hits.length.toLocaleString("en")} passage${hits.length > 1 ? "s" : ""} found` : "Nothing was found";
}

form.elements.q.value = asked.get("q") ?? "";
form.elements.sort.value = asked.get("sort") ?? "";
search().catch(() => (count.textContent = "The search could not be loaded."));
