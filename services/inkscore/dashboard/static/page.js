// What every page shares. Forms and links do the work; this adds keys, late pictures and live updates.

// The owner's link keeps its code after the #, which a browser sends to no server.
const signIn = document.getElementById("sign-in");
function followLink() {
  if (!signIn || !location.hash.startsWith("#code=")) return;
  signIn.elements.code.value = location.hash.slice("#code=".length);
  history.replaceState(null, "", location.pathname);
  signIn.submit();
}
followLink();
addEventListener("hashchange", followLink);

// A second press, before the next page has come, must not send a form twice. Nor may the second half of a
// double click land on that page, where the same control is for another answer or another student's page.
const RESEND_AFTER = 3000; // milliseconds
const DOUBLE_PRESS = 300; // milliseconds since the press that led here: nobody has read the page by then
const followsForm = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
let sent = -Infinity;
addEventListener("submit", (event) => {
  const method = event.submitter?.formMethod || event.target.method;
  if (event.defaultPrevented || method !== "post" || "download" in event.target.dataset) return;
  if (event.timeStamp - sent < RESEND_AFTER || (followsForm && event.timeStamp < DOUBLE_PRESS)) event.preventDefault();
  else sent = event.timeStamp;
});

// data-key: that key presses the control. Speech input needs a way to turn such keys off.
const keysOn = document.getElementById("keys-on");
if (keysOn) {
  keysOn.checked = !localStorage.keysOff;
  keysOn.addEventListener("change", () => (localStorage.keysOff = keysOn.checked ? "" : "yes"));
}
addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || localStorage.keysOff) return;
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  const besideScore = event.target.matches("[data-score]") && /^[a-z]$/i.test(event.key);
  if ((typing && !besideScore) || document.querySelector("dialog[open]")) return;
  const controls = [...document.querySelectorAll("[data-key]")];
  const control = controls.find((one) => one.dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.click();
});

// data-load: the address of a picture, fetched once it is nearly in view.
const nearing = new IntersectionObserver(
  (entries) => entries.filter((one) => one.isIntersecting).forEach((one) => load(one.target)),
  { rootMargin: "600px" },
);
async function load(place) {
  nearing.unobserve(place);
  const reply = await fetch(place.dataset.load).catch(() => null);
  if (reply?.ok && !reply.redirected) place.innerHTML = (await reply.text()).trim();
  else place.textContent = "The picture could not be loaded.";
  delete place.dataset.load;
}
document.querySelectorAll("[data-load]").forEach((place) => nearing.observe(place));

// data-live: the address that answers, with this same page, once there is news.
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
async function stayLive(shown) {
  const state = document.getElementById("live-state");
  const say = (text) => state.textContent === text || (state.textContent = text);
  for (;; await pause(500)) {
    if (document.hidden) continue;
    try {
      const reply = await fetch(shown.dataset.live, { headers: { "X-Refresh": "yes" } });
      if (reply.redirected) return location.reload();
      if (!reply.ok) throw new Error(reply.statusText);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      replace(shown, page.querySelector("[data-live]"));
      say("Live");
    } catch {
      say("Out of touch with the server. Trying again…");
      await pause(2000);
    }
  }
}

// Whoever is on a control stays on it.
function replace(shown, fresh) {
  shown.dataset.live = fresh.dataset.live;
  if (shown.innerHTML === fresh.innerHTML) return;
  const name = (control) => control.href ?? control.form?.outerHTML ?? control.ariaLabel;
  const focused = shown.contains(document.activeElement) && name(document.activeElement);
  shown.replaceChildren(...fresh.childNodes);
  const controls = [...shown.querySelectorAll("a, button, [tabindex]")];
  if (focused) controls.find((one) => name(one) === focused)?.focus({ preventScroll: true });
}
document.querySelectorAll("[data-live]").forEach(stayLive);
