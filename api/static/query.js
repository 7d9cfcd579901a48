// A typed query to a condition, as search/queries.py has it. A test holds the two to the same answers.
// A condition is {words} for a phrase, {words, within} for two near words, {either} or {every, without}.
// Each of `words` is a list of the terms that may stand there, which may hold the wildcards * and ?.
import { wordsOf } from "./words.js";

const [MOST_CHARACTERS, MOST_WORDS, MOST_WILDCARDS, MOST_BRACKETS] = [1000, 32, 4, 10];
const [USUAL_DISTANCE, MOST_DISTANCE] = [10, 100];
const OPERATOR = String.raw`(?:AND|OR|NOT|NEAR(?:/[^\s"()]*)?)(?![^\s"()])`;
const PLACE = String.raw`(?!${OPERATOR})[^\s"()]+(?:\([^\s"()]*\)[^\s"()]*)*`;
const SPACED = String.raw`(?:${PLACE}|\([\p{L}\p{N}_]+\)[^\s"()]*)`;
const NUMBERED = ["no", "nr", "vol", "issue", "number"].join("|").replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const PIECES = new RegExp(
  [
    String.raw`"(?<quoted>[^"]*)(?:"(?:~(?<slop>\d{1,9}))?)?`,
    String.raw`(?<operator>${OPERATOR}|[()]|(?<![^\s(])-(?=[\p{L}"(]))`,
    String.raw`(?:[AF] |[af] (?=[a-z]{3}-))${SPACED}(?: ?[-–] ?${SPACED}| [SC] [AF] ${SPACED}| H\b)*`,
    String.raw`(?:${NUMBERED})\.? +#?(?=\d)${PLACE}`,
    PLACE,
  ].join("|"),
  "gu",
);

class Malformed extends Error {}

export const isPattern = (term) => /[*?]/.test(term);

// Gives {condition, isMalformed}. The words of a malformed query are sought without its operators.
export function parse(typed) {
  const tokens = tokensOf(typed.slice(0, MOST_CHARACTERS).replace(/[“”„«»]/g, '"').trim().replace(/\s+/g, " "));
  try {
    return { condition: tokens.length ? whole([...tokens]) : null };
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    const every = tokens.filter((token) => typeof token !== "string");
    return { condition: every.length ? { every, without: [] } : null, isMalformed: true };
  }
}

// Operators are strings, and operands are conditions.
function tokensOf(text) {
  const tokens = [];
  const used = { words: 0, wildcards: 0 };
  for (const { 0: piece, groups } of text.matchAll(PIECES)) {
    if (groups.operator) {
      tokens.push(piece === "-" ? "NOT" : piece);
      continue;
    }
    const terms = termsOf(groups.quoted ?? piece, used);
    const words = terms.slice(0, MOST_WORDS - used.words).map((term) => [term]);
    used.words += words.length;
    if (words.length > 1 && Number(groups.slop)) {
      const within = Math.min(Number(groups.slop) + 1, MOST_DISTANCE);
      tokens.push({ every: words.slice(1).map((word, at) => ({ words: [words[at], word], within })), without: [] });
    } else if (words.length) tokens.push({ words });
    if (words.length < terms.length) break;
  }
  return tokens;
}

function termsOf(text, used) {
  const plain = (piece) => (isPattern(piece) ? piece : wordsOf(piece).map((word) => word.term).join(""));
  return wordsOf(text.replace(/[*?]/g, "x")).flatMap(({ start, end }) => {
    const term = text.slice(start, end).split(/([*?]+)/).map(plain).join("").replace(/\*+/g, "*").slice(0, 60);
    const letters = term.replace(/[*?]/g, "");
    const isWild = term !== letters && letters.length >= 2 && used.wildcards < MOST_WILDCARDS;
    used.wildcards += isWild;
    return isWild ? [term] : letters ? [letters] : [];
  });
}

// From the loosest to the tightest: OR, AND (or nothing), NOT, NEAR. Each takes its tokens from the list's head.
function whole(tokens) {
  const condition = either(tokens, 0);
  if (tokens.length) throw new Malformed();
  return condition;
}

const take = (tokens, operator) => tokens[0] === operator && tokens.shift();

function either(tokens, depth) {
  const parts = [every(tokens, depth)];
  while (take(tokens, "OR")) parts.push(every(tokens, depth));
  return parts.length > 1 ? { either: parts } : parts[0];
}

function every(tokens, depth) {
  const found = { every: [], without: [] };
  do {
    let isExcluded = false;
    while (take(tokens, "NOT")) isExcluded = !isExcluded;
    (isExcluded ? found.without : found.every).push(near(tokens, depth));
  } while (take(tokens, "AND") || ![undefined, "OR", ")"].includes(tokens[0]));
  return found.every.length === 1 && !found.without.length ? found.every[0] : found;
}

function near(tokens, depth) {
  const sides = [operand(tokens, depth)];
  const pairs = [];
  while (tokens[0]?.startsWith?.("NEAR")) {
    const distance = tokens.shift().replace(/^NEAR$/, `NEAR/${USUAL_DISTANCE}`).slice("NEAR/".length);
    if (!/^0*[1-9][0-9]{0,8}$/.test(distance)) throw new Malformed();
    sides.push(operand(tokens, depth));
    pairs.push({ words: sides.slice(-2).map(anchor), within: Math.min(Number(distance), MOST_DISTANCE) });
  }
  return pairs.length ? { every: [...pairs, ...sides.filter((side) => side.words?.length !== 1)], without: [] } : sides[0];
}

function operand(tokens, depth) {
  if (take(tokens, "(")) {
    if (depth === MOST_BRACKETS) throw new Malformed();
    const inside = either(tokens, depth + 1);
    if (!take(tokens, ")")) throw new Malformed();
    return inside;
  }
  if (typeof tokens[0] !== "object") throw new Malformed();
  return tokens.shift();
}

// What NEAR measures from: a phrase's longest word.
function anchor(side) {
  if (side.either) return side.either.flatMap(anchor);
  if (!side.words) throw new Malformed();
  return side.words.reduce((longest, word) => (word[0].length >= longest[0].length ? word : longest));
}
