// What was typed in a form is kept in this tab until it is saved, so that being signed out or refused loses nothing.
const KEY = "dipzine-draft";
const draft = JSON.parse(sessionStorage.getItem(KEY));
const isKept = (field) => field.name && !["hidden", "password", "file", "submit"].includes(field.type);
const fieldsOf = (form) => [...form.elements].filter(isKept);
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);

addEventListener("submit", ({ target: form }) => {
  if (form.method !== "post" || form.hasAttribute("data-interlude")) return;
  const values = fieldsOf(form).map((field) => (isTicked(field) ? field.checked : field.value));
  const place = [...document.forms].filter((each) => each.action === form.action).indexOf(form);
  sessionStorage.setItem(KEY, JSON.stringify({ action: form.action, place, values, lost: false }));
});

function restore() {
  const form = [...document.forms].filter((each) => each.action === draft.action)[draft.place];
  if (!form || !draft.values.length) return;
  fieldsOf(form).forEach((field, at) => (field[isTicked(field) ? "checked" : "value"] = draft.values[at]));
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "status" });
  notice.textContent = "This is as you left it. It is not saved yet.";
  form.prepend(notice);
  form.closest("details")?.setAttribute("open", "");
  form.scrollIntoView({ block: "center" });
}

// An interlude is a page that stands between a form and its saving: the sign-in page, or a refusal.
if (draft && document.querySelector("[data-interlude]")) {
  sessionStorage.setItem(KEY, JSON.stringify({ ...draft, lost: true }));
} else if (draft) {
  if (draft.lost) restore();
  sessionStorage.removeItem(KEY);
}
