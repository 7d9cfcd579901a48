// Answers a condition from the files that api/search_files.py writes.
import { isPattern } from "./query.js";

const MOST_FITS = 200;
const USUAL_LENGTH = 250;
const fetched = new Map();

function read(name) {
  const address = new URL(`../search/${name}.json`, import.meta.url);
  if (!fetched.has(name)) fetched.set(name, fetch(address).then((reply) => (reply.ok ? reply.json() : Promise.reject(reply))));
  return fetched.get(name);
}

const { letters, filed, issues } = await read("contents");
export { issues };
// Every passage, the oldest first. `at` is its place in its issue.
export const passages = issues.flatMap((issue) => issue.lengths.map((length, at) => ({ issue, at, length, notice: issue.notices[at] })));

export async function printed({ issue, at }) {
  const [page, line, column, heading, text, skipped] = (await read(`passages/${issue.key}`))[at];
  return { page, line, column, heading, text, skipped };
}

// For each passage with a term, a list of its number and then the term's places.
async function placesOfTerm(term) {
  const start = [...term].slice(0, letters);
  if (!filed.includes(start.join(""))) return [];
  const file = await read(`terms/${start.map((letter) => letter.codePointAt(0).toString(16)).join("-")}`);
  return file.find(([other]) => other === term)?.[1] ?? [];
}

async function fitting(term) {
  if (!isPattern(term)) return [term];
  // A closing question mark may be only punctuation.
  const forms = [term, term.replace(/\?+$/, "")].map((form) => form.replaceAll("*", ".*").replaceAll("?", "."));
  const pattern = new RegExp(`^(?:${forms.join("|")})$`, "u");
  return (await read("words")).filter((word) => pattern.test(word)).slice(0, MOST_FITS);
}

async function placesOfWord(word) {
  const terms = (await Promise.all(word.map(fitting))).flat();
  const places = new Map();
  for (const [number, ...own] of (await Promise.all(terms.map(placesOfTerm))).flat()) {
    places.set(number, new Set([...(places.get(number) ?? []), ...own]));
  }
  return places;
}

// For each passage with a phrase, the first and last word of each match.
async function stretchesOf({ words, within }) {
  const byWord = await Promise.all(words.map(placesOfWord));
  const found = new Map();
  for (const number of byWord[0].keys()) {
    const places = byWord.map((word) => word.get(number));
    if (places.includes(undefined)) continue;
    const near = (own, others) => [...own].filter((at) => [...others].some((other) => Math.abs(at - other) <= within));
    const stretches = within
      ? [...near(places[0], places[1]), ...near(places[1], places[0])].map((at) => [at, at])
      : [...places[0]].filter((at) => places.every((word, step) => word.has(at + step))).map((at) => [at, at + words.length - 1]);
    if (stretches.length) found.set(number, stretches);
  }
  return found;
}

// The passages that meet a condition, by number, each with its score (BM25) and its stretches to mark.
export async function matching(condition) {
  if (condition.words) {
    const found = await stretchesOf(condition);
    const rarity = Math.log(1 + (passages.length - found.size + 0.5) / (found.size + 0.5));
    const score = (uses, number) => (rarity * uses) / (uses + 0.3 + (0.9 * passages[number].length) / USUAL_LENGTH);
    return new Map([...found].map(([number, stretches]) => [number, { stretches, score: score(stretches.length, number) }]));
  }
  const [parts, without] = await Promise.all(
    [condition.either ?? condition.every, condition.without ?? []].map((some) => Promise.all(some.map(matching))),
  );
  const candidates = parts.length ? new Set(parts.flatMap((part) => [...part.keys()])) : passages.keys();
  const found = new Map();
  for (const number of candidates) {
    const own = parts.map((part) => part.get(number)).filter(Boolean);
    if ((condition.every && own.length < parts.length) || without.some((part) => part.has(number))) continue;
    found.set(number, { stretches: own.flatMap((each) => each.stretches), score: own.reduce((sum, each) => sum + each.score, 0) });
  }
  return found;
}
