// Marks the words of ?find= in the text, and boxes them and the #line- on the scan. It needs no server.
const text = document.querySelector("#text");
const frame = document.querySelector("#scan");
const lines = [...text.children];
const READABLE_WIDTH = 580;

// These two follow search/words.py.
const WORD = /(?<![\p{L}\p{N}])\d{4}-[A-Za-z]{1,2}(?![\p{L}\p{N}])|(?:[\p{L}\p{N}]\p{M}*)+/gu;
const UNSPLIT = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss" };
const fold = (word) =>
  word.normalize("NFKD").toLowerCase().replace(/[æœøłđıß]/g, (letter) => UNSPLIT[letter]).replace(/[^\p{L}\p{N}]/gu, "");
const wordsOf = (words) =>
  [...words.matchAll(WORD)].map((found) => ({ term: fold(found[0]), start: found.index, end: found.index + found[0].length }));

function findMatches(terms) {
  const matches = [];
  let broken = null;
  for (const line of lines) {
    const words = wordsOf(line.textContent).map((word) => ({ ...word, line }));
    if (broken && words.length && terms.has(broken.term + words[0].term)) {
      if (matches.at(-1) !== broken) matches.push(broken);
      matches.push(words.shift());
    }
    matches.push(...words.filter((word) => terms.has(word.term)));
    broken = /[-\u00ad\u2010¬]\s*$/.test(line.textContent) ? words.at(-1) : null;
  }
  return matches;
}

// A match may straddle the end of an underline, and so need several marks.
function markText({ line, start, end }) {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  const ranges = [];
  for (let at = 0, node; (node = walker.nextNode()); at += node.length) {
    if (at < end && at + node.length > start) {
      const range = new Range();
      range.setStart(node, Math.max(start - at, 0));
      range.setEnd(node, Math.min(end - at, node.length));
      ranges.push(range);
    }
  }
  return ranges.map((range) => {
    const mark = document.createElement("mark");
    range.surroundContents(mark);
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
    for (const match of matches) if (match.box) overlay(match.box, "hit-box");
    const box = firstMatch()?.box ?? (linked() && boxOf(linked()));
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

function firstMatch() {
  return matches.find((match) => !linked() || match.line === linked());
}

function pick(line) {
  text.querySelector(".picked")?.classList.remove("picked");
  line?.classList.add("picked");
}

// Only the text's own pane moves, so that the heading and the scan stay in view.
function reveal(element) {
  const offset = element.getBoundingClientRect().top - text.getBoundingClientRect().top;
  text.scrollTop += offset - text.clientHeight / 3;
}

const asked = new URLSearchParams(location.search).get("find") ?? "";
const matches = asked ? findMatches(new Set(wordsOf(asked).map((word) => word.term))) : [];
for (const match of matches) {
  match.marks = markText(match);
  match.box = boxOf(match.line, match.start, match.end);
}
const showOnScan = frame ? openScan(matches) : () => {};

let current = Math.max(0, matches.indexOf(firstMatch()));
function arrive() {
  const target = firstMatch()?.marks[0] ?? linked();
  pick(linked());
  if (target) {
    reveal(target);
    scrollTo(0, 0);
  }
}
arrive();
addEventListener("load", () => requestAnimationFrame(arrive));
addEventListener("hashchange", () => {
  pick(linked());
  showOnScan(linked());
});

if (matches.length) {
  const bar = document.querySelector("#matches");
  const count = () => (bar.firstElementChild.textContent = `Match ${current + 1} of ${matches.length}`);
  bar.hidden = false;
  bar.lastElementChild.hidden = matches.length < 2;
  bar.lastElementChild.addEventListener("click", () => {
    const match = matches[(current = (current + 1) % matches.length)];
    count();
    pick(match.line);
    reveal(match.marks[0]);
    showOnScan(match.line, match.box);
  });
  count();
}

text.addEventListener("click", ({ target }) => {
  const line = target.closest("#text > span");
  if (!line || !getSelection().isCollapsed) return;
  history.replaceState(null, "", `#${line.id}`);
  pick(line);
  showOnScan(line);
});

document.querySelector("#permalink").textContent ||= new URL(".", location.href);
const copy = document.querySelector("#copy");
copy.hidden = !navigator.clipboard;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(document.querySelector("#citation").textContent);
  copy.textContent = "Copied";
});
