// Follows a running job, and shows the page afresh when it ends.
const panel = document.getElementById("job");

async function follow() {
  try {
    const reply = await fetch("/desk/job", { redirect: "manual" });
    const html = reply.ok ? await reply.text() : "";
    if (!html.includes("data-running")) return location.reload();
    panel.innerHTML = html;
  } catch {
    // The server may be busy.
  }
  setTimeout(follow, 500);
}

if (panel.querySelector("[data-running]")) setTimeout(follow, 300);
