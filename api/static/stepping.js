// Steps through a game by fetching each season's page and showing it in place, and plays the game by itself.
// The map keeps its zoom. Without this script, the same links load whole pages.
import { startZooming, zooms } from "./zooming.js";

const PAUSE = 2200;
const main = document.querySelector("main");
const announcer = document.querySelector("#announcer");
const find = (selector) => main.querySelector(selector);
let isPlaying = false;
let isByTheRules = false;
let timer;
let latest;
let view;
let shown = location.pathname;

async function fetchSeason(address) {
  const reply = await fetch(address);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!reply.ok || !page.querySelector(".stepper")) throw new Error("not a season");
  chooseMap(page);
  // Drawn before it is shown, so that the map does not blink.
  const map = page.querySelector(".map .frame img");
  if (map) await Object.assign(new Image(), { src: new URL(map.getAttribute("src"), reply.url) }).decode().catch(() => {});
  return page;
}

async function go(address, { remember = true } = {}) {
  clearTimeout(timer);
  const asked = (latest = Symbol());
  const page = await fetchSeason(address).catch(() => null);
  if (asked !== latest) return;
  if (!page) return location.assign(address);
  const focused = document.activeElement.closest("[data-control]")?.dataset.control;
  view = zooms.get(find(".map .zoomable"))?.view ?? view;
  if (remember) history.pushState(null, "", address);
  shown = location.pathname;
  main.replaceChildren(...page.querySelector("main").childNodes);
  document.title = page.title;
  announcer.textContent = find("h1").textContent;
  startZooming();
  const zoom = zooms.get(find(".map .zoomable"));
  if (zoom && view) zoom.view = view;
  showControls();
  if (focused) (find(`[data-control=${focused}]`) ?? find("[data-control=season]")).focus({ preventScroll: true });
}

function chooseMap(root) {
  const choice = root.querySelector(`input[name=results][value=${isByTheRules ? "rules" : "published"}]`);
  if (!choice) return;
  choice.setAttribute("checked", "");
  choice.checked = true;
  root.querySelector(".map .frame img").setAttribute("src", choice.dataset.map);
  for (const words of root.querySelectorAll("[data-results]")) words.hidden = words.dataset.results !== choice.value;
}

function showControls() {
  const next = find(".stepper a[rel=next]");
  isPlaying &&= Boolean(next);
  for (const control of main.querySelectorAll("[data-scripted]")) control.hidden = false;
  Object.assign(find("[data-control=play]"), { textContent: isPlaying ? "Pause" : "Play", disabled: !next });
  clearTimeout(timer);
  if (isPlaying) timer = setTimeout(() => go(next.href), PAUSE);
}

main.addEventListener("click", (event) => {
  const step = event.target.closest(".stepper a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (step && !opensElsewhere) {
    event.preventDefault();
    isPlaying = false;
    go(step.href);
  } else if (event.target.closest("[data-control=play]")) {
    isPlaying = !isPlaying;
    latest = null;
    showControls();
    if (isPlaying) go(find(".stepper a[rel=next]").href);
  }
});

main.addEventListener("change", ({ target }) => {
  if (target.name === "results") {
    isByTheRules = target.value === "rules";
    chooseMap(main);
  } else if (target.name === "season") {
    isPlaying = false;
    go(new URL(target.value, location).href);
  }
});

addEventListener("popstate", () => {
  isPlaying = false;
  if (location.pathname !== shown) go(location.href, { remember: false });
});

chooseMap(main);
showControls();
