// Sends files one document at a time, so that a broken connection costs one file and each has the whole size limit.
"use strict";

const form = document.getElementById("sender");
const drop = form.querySelector(".drop");
const sending = document.getElementById("sending");
const progress = document.getElementById("progress");
let queue = Promise.resolve();
let unsent = 0;
let timer, shown;

function complain(name, why) {
  const item = document.createElement("li");
  item.className = "notice anywhere";
  item.textContent = `${name}: ${why}`;
  document.getElementById("refused").append(item);
}

async function refresh() {
  clearTimeout(timer);
  try {
    const reply = await fetch("/desk/progress", { redirect: "manual" });
    if (reply.type === "opaqueredirect" && !unsent) return location.reload();
    const html = await reply.text();
    const isBeingTypedIn = progress.contains(document.activeElement) && document.activeElement.value;
    if (reply.ok && html !== shown && !isBeingTypedIn) progress.innerHTML = shown = html;
  } catch {
    // The server may be starting again.
  }
  clearTimeout(timer);
  if (progress.querySelector("[data-busy='1']")) timer = setTimeout(refresh, 1000);
}

async function walk(entry) {
  if (entry.isFile) return [{ path: entry.fullPath, file: await new Promise((ok, no) => entry.file(ok, no)) }];
  const reader = entry.createReader();
  const found = [];
  // A folder's entries come a hundred at a time.
  for (let more; (more = await new Promise((ok, no) => reader.readEntries(ok, no))).length; ) {
    for (const child of more.filter((each) => !each.name.startsWith("."))) found.push(...(await gather(child)));
  }
  return found;
}

function gather(entry) {
  return walk(entry).catch(() => (complain(entry.name, "it could not be opened."), []));
}

function post(files, options, onProgress) {
  const body = new FormData();
  for (const [name, value] of options) body.append(name, value);
  for (const { path, file } of files) body.append("files", file, path);
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => resolve(request.response ?? { detail: "it did not arrive. Please add it again." });
    request.send(body);
  });
}

// The server is first told every name, so that it can list those that never arrive. It answers with the batch's name.
async function announce(files, options) {
  const body = new FormData();
  body.append(...options.find(([name]) => name === "csrf"));
  body.append("names", new Blob([files.map(({ path }) => path.replaceAll("\n", " ")).join("\n")]));
  try {
    const reply = await fetch("/desk/announced/uploads", { method: "POST", body, headers: { Accept: "application/json" } });
    return await reply.json();
  } catch {
    return { detail: "dipzine does not answer. Please add them again when it does." };
  }
}

async function send(files, options, announced) {
  if (announced.detail) return complain("No files were sent", announced.detail);
  options = [...options, ["batch", announced.batch]];
  const groups = new Map();
  for (const each of files.sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }))) {
    const key = options.some(([name]) => name === "pages") ? each.path.replace(/[^/]*$/, "") : each;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  const bar = sending.querySelector("progress");
  sending.hidden = false;
  sending.scrollIntoView({ block: "nearest" });
  bar.max = groups.size;
  refresh();
  for (const [done, group] of [...groups.values()].entries()) {
    const name = group[0].file.name;
    sending.firstChild.textContent = `Sending ${done + 1} of ${groups.size}: ${name}. Keep this page open.`;
    const tooLarge = group.reduce((sum, { file }) => sum + file.size, 0) > Number(form.dataset.limit);
    const reply = tooLarge ? { detail: "it is over the size limit." } : await post(group, options, (part) => (bar.value = done + part));
    if (reply.detail) complain(name, reply.detail);
    if (done % 10 === 0) refresh();
  }
  sending.hidden = true;
  await refresh();
}

function add(files) {
  const options = [...new FormData(form)].filter(([name]) => name !== "files");
  unsent++;
  const announced = Promise.resolve(files).then((all) => announce(all, options));
  queue = queue.then(async () => send(await files, options, await announced)).finally(() => unsent--);
}

for (const input of form.querySelectorAll("input[type=file]")) {
  input.className = "unseen";
  input.addEventListener("change", () => {
    add([...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.value = "";
  });
}
// The whole window takes a drop, so that a near miss does not open the file in place of this page.
addEventListener("dragover", (event) => (event.preventDefault(), drop.classList.add("over")));
addEventListener("dragleave", () => drop.classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  const found = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? gather(entry) : [{ path: item.getAsFile().name, file: item.getAsFile() }];
  });
  add(Promise.all(found).then((lists) => lists.flat()));
});
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
form.addEventListener("submit", (event) => event.preventDefault());
drop.classList.add("live");
for (const label of drop.querySelectorAll("span")) label.className = "button";
document.getElementById("drop-hint").hidden = false;
document.getElementById("send").hidden = true;
refresh();
