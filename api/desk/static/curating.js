// A record that is added from the viewer is of the line that has been picked there.
addEventListener("submit", ({ target: form }) => {
  const line = form.querySelector("input[name=line]");
  if (line) line.value = location.hash.match(/^#line-(\d+)$/)?.[1] ?? "";
});
