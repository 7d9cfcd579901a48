// Zooms and pans the picture in each .zoomable. Panning is the frame's own scrolling, so keys and touch need no code.
// `data-legible` is the width, in pixels, at which the picture's words are easily read.
// `data-look` is the point, in fractions of its sides, that is in view at first.
const STEP = 1.5;
// A picture starts whole, unless that leaves its words at less than this share of a legible size.
const SMALLEST_AT_FIRST = 0.6;
const MOST_LEGIBLE_WIDTHS = 4;

export class Zoom {
  constructor(figure) {
    this.frame = figure.querySelector(".frame");
    this.buttons = Object.fromEntries([...figure.querySelectorAll("[data-zoom]")].map((each) => [each.dataset.zoom, each]));
    this.legible = Number(figure.dataset.legible);
    this.scale = 1;
    figure.querySelector(".zoom-tools").hidden = false;
    this.buttons.in.onclick = () => this.zoomTo(this.scale * STEP);
    this.buttons.out.onclick = () => this.zoomTo(this.scale / STEP);
    this.buttons.whole.onclick = () => this.zoomTo(1);
    this.listenToMouse();
    this.listenToFingers();
    this.frame.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey) this.buttons[{ "+": "in", "=": "in", "-": "out", 0: "whole" }[event.key]]?.click();
    });
    const needed = this.legible / this.frame.clientWidth;
    const [x, y] = (figure.dataset.look ?? "0.5 0.5").split(" ").map(Number);
    this.view = { scale: needed * SMALLEST_AT_FIRST > 1 ? needed : 1, x, y };
  }

  // The scale, and the point of the picture that is in the middle of the frame.
  get view() {
    const { frame, scale } = this;
    const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    return { scale, x, y: (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight };
  }

  set view({ scale, x, y }) {
    const { frame } = this;
    this.resize(scale);
    frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
  }

  resize(scale) {
    const most = Math.max(STEP, (MOST_LEGIBLE_WIDTHS * this.legible) / this.frame.clientWidth);
    this.scale = Math.min(Math.max(scale, 1), most);
    this.frame.style.setProperty("--scale", this.scale);
    this.frame.classList.toggle("zoomed", this.scale > 1);
  }

  // What is under the pointer stays there. With no pointer, the middle does.
  zoomTo(scale, pointer) {
    const { frame } = this;
    if (!pointer) return void (this.view = { ...this.view, scale });
    const corner = frame.getBoundingClientRect();
    const [x, y, before] = [pointer.clientX - corner.left, pointer.clientY - corner.top, this.scale];
    const [left, top] = [frame.scrollLeft + x, frame.scrollTop + y];
    this.resize(scale);
    frame.scrollTo((left * this.scale) / before - x, (top * this.scale) / before - y);
  }

  listenToMouse() {
    const { frame } = this;
    frame.addEventListener("dblclick", (event) => this.zoomTo(this.scale * (event.shiftKey ? 1 / STEP : STEP), event));
    frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return; // A touchpad's pinch comes as this too.
      event.preventDefault();
      this.zoomTo(this.scale * Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event);
    }, { passive: false });
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    frame.addEventListener("pointerdown", (down) => {
      const isOnScrollBar = down.target === frame;
      if (down.pointerType !== "mouse" || down.button || isOnScrollBar) return;
      const [left, top] = [frame.scrollLeft + down.clientX, frame.scrollTop + down.clientY];
      frame.setPointerCapture(down.pointerId);
      frame.onpointermove = (move) => frame.scrollTo(left - move.clientX, top - move.clientY);
    });
    frame.addEventListener("lostpointercapture", () => (frame.onpointermove = null));
  }

  listenToFingers() {
    const spread = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    let scalePerPixel = 0;
    this.frame.addEventListener("touchstart", ({ touches }) => {
      if (touches.length === 2) scalePerPixel = this.scale / spread(touches);
    }, { passive: true });
    this.frame.addEventListener("touchmove", (event) => {
      if (event.touches.length !== 2 || !scalePerPixel) return;
      if (event.cancelable) event.preventDefault();
      const [one, other] = event.touches;
      const between = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
      this.zoomTo(scalePerPixel * spread(event.touches), between);
    }, { passive: false });
  }
}

export const zooms = new WeakMap();

export function startZooming() {
  for (const figure of document.querySelectorAll(".zoomable")) zooms.set(figure, new Zoom(figure));
}

startZooming();
