// The left and right arrow keys turn the page, unless something that has the focus uses them.
addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (rel && !modified && !event.target.closest("input, select, textarea, #scan, .scroll, .frame.zoomed")) {
    document.querySelector(`.turner a[rel=${rel}]`)?.click();
  }
});
