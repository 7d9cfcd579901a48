// Marks the words of ?find= or ?cited= in the text, and boxes them and the #line- on the scan. It needs no server.
// The address follows the reader: #line- is the line in view, and ?at= the place of the match within it.
import { phrasesOf, wordsOf } from "./words.js";

const text = document.querySelector("#text");
const frame = document.querySelector("#scan");
const lines = [...text.children];
const entries = [...document.querySelectorAll("#contents a")];
const firstLineOf = (entry) => Number(entry.hash.slice("#line-".length));
const READABLE_WIDTH = 580;
const CITED_LINES = 4;
const SETTLED_MS = 120;

// Each match of some phrases in a run of lines, as its part of each line that it touches. No two overlap.
function findMatches(phrases, within) {
  const printed = within.map((line) => line.textContent);
  const words = wordsOf(printed.join("\n"));
  const longestFirst = phrases.toSorted((one, other) => other.length - one.length);
  const found = [];
  let row = 0;
  let rowStart = 0;
  for (let at = 0; at < words.length; at++) {
    const phrase = longestFirst.find((terms) => terms.every((term, step) => words[at + step]?.term === term));
    if (!phrase) continue;
    const [{ start }, { end }] = [words[at], words[(at += phrase.length - 1)]];
    const parts = [];
    for (; ; rowStart += printed[row++].length + 1) {
      const part = { line: within[row], start: Math.max(start - rowStart, 0), end: Math.min(end - rowStart, printed[row].length) };
      if (part.start === 0) part.start = Math.max(printed[row].search(/\S/), 0);
      if (part.start < part.end) parts.push(part);
      if (end <= rowStart + printed[row].length) break;
    }
    found.push({ parts, line: parts[0].line, start: parts[0].start });
  }
  return found;
}

// The words that a line is cited for: together if they stand so on it or just below, and otherwise one by one.
function findCited(cited) {
  const terms = wordsOf(cited).map((word) => word.term);
  const first = lines.indexOf(linked());
  if (!terms.length || first < 0) return [];
  const together = findMatches([terms], lines.slice(first, first + CITED_LINES)).slice(0, 1);
  const telling = terms.filter((term) => term.length > 2).map((term) => [term]);
  return together.length ? together : findMatches(telling, [linked()]);
}

// A part may straddle the end of an underline, and so need several marks. Ranges are avoided, since a browser
// updates each live one at every change to the page.
function markText({ line, start, end }) {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  const touched = [];
  for (let at = 0, node; at < end && (node = walker.nextNode()); at += node.length) {
    if (at + node.length > start) touched.push([node, Math.max(start - at, 0), Math.min(end - at, node.length)]);
  }
  return touched.map(([node, from, to]) => {
    node.splitText(to);
    const words = node.splitText(from);
    const mark = document.createElement("mark");
    words.replaceWith(mark);
    mark.append(words);
    return mark;
  });
}

// In fractions of the page. Part of a printed word, as the Bur of Par-Bur, gets its share of the word's box.
function boxOf(line, start = 0, end = Infinity) {
  const boxes = (line.dataset.boxes?.split(" ") ?? [])
    .map((word) => word.split(",").map(Number))
    .filter(([from, to]) => from < end && to > start)
    .map(([from, to, left, top, right, bottom]) => {
      const at = (place) => left + ((right - left) * (place - from)) / (to - from);
      return [at(Math.max(start, from)), top, at(Math.min(end, to)), bottom];
    });
  return boxes.length ? [Math.min, Math.min, Math.max, Math.max].map((pick, side) => pick(...boxes.map((box) => box[side]))) : null;
}

function openScan(matches) {
  const image = frame.querySelector("img");
  const viewer = OpenSeadragon({
    element: frame,
    tileSources: { type: "image", url: image.src },
    drawer: "canvas",
    showNavigationControl: false,
    maxZoomPixelRatio: 2,
    visibilityRatio: 0.8,
    animationTime: matchMedia("(prefers-reduced-motion)").matches ? 0 : 0.4,
    gestureSettingsMouse: { clickToZoom: false, dblClickToZoom: true },
  });
  viewer.canvas.setAttribute("role", "img");
  viewer.canvas.setAttribute("aria-label", `${image.alt}. Arrow keys move it; plus and minus zoom.`);
  image.remove();

  const place = ([left, top, right, bottom]) => {
    const { height } = viewer.world.getItemAt(0).getBounds();
    const margin = 0.003;
    return new OpenSeadragon.Rect(left - margin, top * height - margin, right - left + 2 * margin, (bottom - top) * height + 2 * margin);
  };
  const overlay = (box, className) => {
    const element = Object.assign(document.createElement("div"), { className });
    viewer.addOverlay({ element, location: place(box) });
    return element;
  };
  // The page's whole width, or as much of it around the box as can be read on a phone.
  const startAt = (box) => {
    const middle = box ? place(box).getCenter() : { x: 0, y: 0 };
    const width = box ? Math.min(1, frame.clientWidth / READABLE_WIDTH) : 1;
    const height = (width * frame.clientHeight) / frame.clientWidth;
    const within = (start, room) => Math.max(0, Math.min(start, room));
    const left = within(middle.x - width / 2, 1 - width);
    const top = within(middle.y - height / 2, viewer.world.getItemAt(0).getBounds().height - height);
    viewer.viewport.fitBounds(new OpenSeadragon.Rect(left, top, width, height), true);
  };
  let picked = null;
  const show = (line, box) => {
    if (!viewer.isOpen()) return;
    if (picked) viewer.removeOverlay(picked);
    const whole = line && boxOf(line);
    picked = whole && overlay(whole, "line-box");
    const target = (box ?? whole) && place(box ?? whole).getCenter();
    if (target && !viewer.viewport.getBounds().containsPoint(target)) viewer.viewport.panTo(target).applyConstraints();
  };

  viewer.addHandler("open", () => {
    for (const box of matches.flatMap((match) => match.boxes)) overlay(box, "hit-box");
    const box = linkedMatch()?.boxes[0] ?? (linked() && boxOf(linked()));
    startAt(box);
    show(linked(), box);
  });
  viewer.addHandler("open-failed", (event) => {
    event.preventDefault = true;
    frame.replaceChildren(Object.assign(document.createElement("p"), { className: "notice", textContent: "This scan cannot be shown." }));
  });
  const tools = document.querySelector(".tools");
  tools.hidden = false;
  tools.addEventListener("click", ({ target: { dataset: { zoom } } }) => {
    if (zoom === "whole") viewer.viewport.goHome();
    else if (zoom === "turn") viewer.viewport.setRotation(viewer.viewport.getRotation() + 90);
    else if (zoom) viewer.viewport.zoomBy(Number(zoom)).applyConstraints();
  });
  return show;
}

function linked() {
  return lines.find((line) => `#${line.id}` === location.hash);
}

function linkedMatch() {
  const line = linked();
  const at = Number(new URLSearchParams(location.search).get("at"));
  return matches.find((match) => !line || (match.line === line && match.start >= at));
}

// Only the text's own pane moves, so that the heading and the scan stay in view.
function reveal(element, down = 1 / 3) {
  const offset = element.getBoundingClientRect().top - text.getBoundingClientRect().top;
  text.scrollTop += offset - text.clientHeight * down;
  revealedAt = text.scrollTop;
}

function isInView(line) {
  const [pane, own] = [text.getBoundingClientRect(), line.getBoundingClientRect()];
  return own.bottom > pane.top && own.top < pane.bottom;
}

// The line at the height where `reveal` puts one.
function lineInView() {
  const height = text.getBoundingClientRect().top + text.clientHeight / 3;
  return lines.find((line) => line.textContent.trim() && line.getBoundingClientRect().bottom > height);
}

// Makes the address and the citation lead to a line, or to a match on it.
function leadTo(line, match) {
  const address = new URL(location.href);
  address.hash = line.id;
  address.searchParams.delete("cited");
  address.searchParams.delete("at");
  if (match && match !== matches.find((other) => other.line === line)) address.searchParams.set("at", match.start);
  history.replaceState(null, "", address);
  followAddress();
}

function followAddress() {
  const line = linked();
  text.querySelector(".picked")?.classList.remove("picked");
  line?.classList.add("picked");
  document.querySelector("#cited-line").textContent = line ? `, line ${lines.indexOf(line) + 1}` : "";
  permalink.textContent = pageAddress + (line ? location.hash : "");
  copy.textContent = copyLabel;
  showInContents(lines.indexOf(line) + 1);
}

// Only the list's own pane moves.
function showInContents(number) {
  const within = entries.findLast((entry) => firstLineOf(entry) <= number);
  for (const entry of entries) entry.ariaCurrent = entry === within ? "location" : null;
  const list = within?.closest("ol");
  const isInSight = list && within.offsetTop >= list.scrollTop && within.offsetTop < list.scrollTop + list.clientHeight - within.offsetHeight;
  if (list && !isInSight) list.scrollTop = within.offsetTop - list.clientHeight / 3;
}

function showMatch(match) {
  current = matches.indexOf(match);
  for (const mark of text.querySelectorAll("mark.current")) mark.classList.remove("current");
  for (const mark of match.marks) mark.classList.add("current");
  bar.querySelector("[role=status]").textContent = `Match ${current + 1} of ${matches.length}`;
  reveal(match.marks[0]);
}

function arrive() {
  followAddress();
  if (linkedMatch()) showMatch(linkedMatch());
  else if (linked()) reveal(linked());
}

// From the match that is shown, or else from the line that the reader has moved to.
function stepMatch(step) {
  const row = lines.indexOf(linked());
  const hasMoved = row >= 0 && matches[current]?.line !== linked();
  const below = hasMoved ? matches.filter((match) => lines.indexOf(match.line) < row).length : 0;
  const match = matches.at((hasMoved ? below + Math.min(step, 0) : current + step) % matches.length);
  leadTo(match.line, match);
  showMatch(match);
  showOnScan(match.line, match.boxes[0]);
}

// A reader who scrolls the linked line out of sight is reading another.
function followScroll() {
  const hasScrolled = Math.abs(text.scrollTop - revealedAt) > 1;
  if (hasScrolled && !(linked() && isInView(linked())) && lineInView()) leadTo(lineInView());
}

const [bar, permalink, copy] = ["#matches", "#permalink", "#copy"].map((id) => document.querySelector(id));
const pageAddress = permalink.textContent || new URL(".", location.href).href;
const copyLabel = copy.textContent;
const asked = new URLSearchParams(location.search);
const matches = asked.get("find") ? findMatches(phrasesOf(asked.get("find")), lines) : findCited(asked.get("cited") ?? "");
for (const match of matches) {
  match.marks = match.parts.flatMap(markText);
  match.boxes = match.parts.map((part) => boxOf(part.line, part.start, part.end)).filter(Boolean);
}
const showOnScan = frame ? openScan(matches) : () => {};
let current = -1;
let revealedAt = 0;
let settling;

bar.hidden = !(matches.length && asked.get("find"));
bar.querySelector("[role=status]").textContent = `${matches.length} match${matches.length > 1 ? "es" : ""}`;
for (const button of bar.querySelectorAll("button")) {
  button.hidden = matches.length < 2;
  button.addEventListener("click", () => stepMatch(Number(button.dataset.step)));
}

// A section is shown from its top. On a phone the list would push the text out of sight, and so starts folded.
for (const entry of entries) {
  const line = lines[firstLineOf(entry) - 1];
  line?.classList.add("opens");
  entry.addEventListener("click", (event) => {
    if (!line || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leadTo(line);
    reveal(line, 0);
    text.focus({ preventScroll: true });
    text.scrollIntoView({ block: "nearest" });
  });
}
const contents = document.querySelector("#contents details");
if (contents) contents.open = contents.getBoundingClientRect().right <= text.getBoundingClientRect().left;

function arriveFromOutside() {
  arrive();
  if (linked() || linkedMatch()) scrollTo(0, 0);
}
history.scrollRestoration = "manual";
arriveFromOutside();
addEventListener("load", () => requestAnimationFrame(arriveFromOutside));
addEventListener("hashchange", () => {
  arrive();
  showOnScan(linked());
});

text.addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(followScroll, SETTLED_MS);
});

text.addEventListener("click", ({ target }) => {
  const line = target.closest("#text > span");
  if (!line || !getSelection().isCollapsed) return;
  leadTo(line);
  showOnScan(line);
});

// A browser keeps the clipboard from a site that is not encrypted. The citation is then selected, to be copied by hand.
copy.hidden = false;
copy.addEventListener("click", async () => {
  followScroll();
  const citation = document.querySelector("#citation");
  if (!navigator.clipboard) return getSelection().selectAllChildren(citation);
  await navigator.clipboard.writeText(citation.textContent);
  copy.textContent = "Copied";
});
