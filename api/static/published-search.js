// A published site's search, on Pagefind's index. Results are built as text, never as markup.
const HITS_A_PAGE = 20;
const WORDS_AROUND = 14;
const root = new URL("..", import.meta.url);
const asked = new URLSearchParams(location.search);
const form = document.querySelector("form");
const [count, hits, more] = ["#count", "#hits", "#more"].map((id) => document.querySelector(id));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function entry({ content, locations, meta, raw_url }) {
  const words = content.split(/\s+/);
  const matched = new Set(locations);
  const from = Math.max(0, Math.min(...locations, words.length) - WORDS_AROUND);
  const shown = words.slice(from, from + 3 * WORDS_AROUND);
  const snippet = shown.flatMap((word, at) => [matched.has(from + at) ? element("mark", {}, word) : word, " "]);
  const address = new URL(`.${raw_url}`, root);
  address.searchParams.set("find", [...new Set(locations.map((at) => words[at]))].slice(0, 60).join(" "));
  const year = element("span", { className: "source quiet" }, meta.year ?? "");
  const heading = element("h3", {}, element("a", { href: address }, meta.title), " ", year);
  return element("li", {}, heading, element("p", {}, from ? "…" : "", ...snippet, from + shown.length < words.length ? "…" : ""));
}

async function search() {
  const pagefind = await import(new URL("pagefind/pagefind.js", root));
  const offered = await pagefind.filters();
  const filters = {};
  for (const name of ["zine", "year"]) {
    form.elements[name].append(...Object.keys(offered[name] ?? {}).sort().map((value) => new Option(value, value)));
    form.elements[name].value = asked.get(name) ?? "";
    if (asked.get(name)) filters[name] = asked.get(name);
  }
  const query = form.elements.q.value.trim();
  if (!query && !Object.keys(filters).length) return;
  const order = { oldest: "asc", newest: "desc" }[asked.get("sort")];
  const { results } = await pagefind.search(query || null, { filters, ...(order && { sort: { date: order } }) });
  const showMore = async () => {
    more.hidden = true;
    const next = results.slice(hits.children.length, hits.children.length + HITS_A_PAGE);
    hits.append(...(await Promise.all(next.map((result) => result.data()))).map(entry));
    more.hidden = hits.children.length >= results.length;
  };
  await showMore();
  more.addEventListener("click", showMore);
  count.textContent = results.length ? `${results.length} page${results.length > 1 ? "s" : ""} found` : "Nothing was found";
}

form.elements.q.value = asked.get("q") ?? "";
form.elements.sort.value = asked.get("sort") ?? "";
search().catch(() => (count.textContent = "The search could not be loaded."));
