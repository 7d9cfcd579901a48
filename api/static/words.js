// Text to search terms, as search/words.py and ingest/hyphens.py have them. A test holds the two to the same answers.
const WORD = /\p{Nd}{4}-\0*[A-Za-z]{1,2}(?![\p{L}\p{N}\0])|[\p{L}\p{N}]+(?:[\u0300-\u036f\0]+[\p{L}\p{N}]*)*/gu;
const BREAK = /(?<![\p{L}\p{N}])([\p{L}\p{N}]+\)?)([-\u00ad\u2010¬])[ \t]*\r?\n[ \t]*(?=([\p{L}\p{N}]+))/gu;
const UNIT_BEFORE = /(?:\b[AF] ?\(?|\b(?:Army|Fleet) |\()$/;
const UNSPLIT = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", ς: "σ" };
const LONGEST = 60;
const LONGEST_ABBREVIATION = 3;

const isUpper = (word) => word === word.toUpperCase() && word !== word.toLowerCase();
const isLower = (word) => word === word.toLowerCase() && word !== word.toUpperCase();

function fold(word) {
  const letters = word.replaceAll("\0", "").slice(0, LONGEST).normalize("NFKD").toLowerCase();
  return letters.replace(/[æœøłđıßς]/g, (letter) => UNSPLIT[letter]).replace(/[^\p{L}\p{N}]/gu, "").slice(0, LONGEST) || "_";
}

function isOneWord(head, tail, afterUnit) {
  if (!/^\p{L}+$/u.test(head + tail)) return false;
  const lengths = [head.length, tail.length];
  if (isUpper(head) && isUpper(tail)) return !(afterUnit && Math.max(...lengths) <= LONGEST_ABBREVIATION);
  if (afterUnit && isLower(head) && lengths.every((length) => length === LONGEST_ABBREVIATION)) return false;
  return isLower(tail[0]);
}

// The text with the words that a line's end broke made whole. A filler keeps its length.
export function mended(text, filler = "") {
  return text.replace(BREAK, (broken, head, hyphen, tail, at) => {
    const afterUnit = UNIT_BEFORE.test(text.slice(Math.max(0, at - 8), at));
    const kept = hyphen === "\u00ad" || isOneWord(head, tail, afterUnit) ? head : `${head}-`;
    return kept + filler.repeat(broken.length - kept.length);
  });
}

// Each word's term, and where it starts and ends in the text.
export function wordsOf(text) {
  const found = mended(text.replaceAll("\0", " "), "\0").matchAll(WORD);
  return [...found].map(({ 0: word, index }) => ({ term: fold(word), start: index, end: index + word.length }));
}

// The terms of each "quoted phrase" and of each word outside one.
export function phrasesOf(text) {
  const pieces = text.split('"').map((piece) => wordsOf(piece).map((word) => word.term));
  return pieces.flatMap((terms, at) => (at % 2 ? [terms] : terms.map((term) => [term]))).filter((terms) => terms.length);
}
