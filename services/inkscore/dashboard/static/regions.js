// Drawing regions on a worksheet. The form's fields are the regions; the boxes only show them.

const form = document.getElementById("regions");
const SIDES = ["x", "y", "width", "height"];
const LEAST = 1; // percent of the page: a smaller drag was a click
const rows = () => [...form.querySelectorAll(".region")];
const field = (row, name) => row.querySelector(`[name=${name}]`);

function shape(parent, tag, attributes) {
  const made = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return made;
}

function draw() {
  document.querySelectorAll(".sheet svg").forEach((page) => page.replaceChildren());
  rows().forEach((row, n) => {
    row.querySelector(".place").textContent = n + 1;
    row.querySelector("legend").textContent = `Region ${n + 1}`;
    const page = document.querySelector(`[data-page="${Number(field(row, "page").value)}"]`);
    if (!page) return;
    const box = Object.fromEntries(SIDES.map((side) => [side, `${Math.max(Number(field(row, side).value), 0)}%`]));
    const group = shape(page, "g", { class: row.contains(document.activeElement) ? "lit" : "" });
    shape(group, "rect", box);
    const label = shape(group, "text", { x: box.x, y: box.y, dx: 6, dy: 17 });
    label.textContent = `${n + 1}: ${field(row, "holds").selectedOptions[0].text}`;
  });
}

// It holds the name, or else the first item that has no region yet.
function addRow() {
  const taken = ["id", ...rows().map((row) => field(row, "holds").value)];
  const row = document.getElementById("new-region").content.firstElementChild.cloneNode(true);
  const choices = [...field(row, "holds").options];
  (choices.find((one) => !taken.includes(one.value)) ?? choices.at(-1)).selected = true;
  document.getElementById("after-regions").before(row);
  return row;
}

function drag(page, down) {
  const at = (event) => {
    const frame = page.getBoundingClientRect();
    const shares = [(event.clientX - frame.left) / frame.width, (event.clientY - frame.top) / frame.height];
    return shares.map((share) => Math.round(1000 * Math.min(Math.max(share, 0), 1)));
  };
  const [x0, y0] = at(down);
  const row = addRow();
  field(row, "page").value = page.dataset.page;
  page.onpointermove = (event) => {
    const [x, y] = at(event);
    const tenths = [Math.min(x, x0), Math.min(y, y0), Math.abs(x - x0), Math.abs(y - y0)];
    SIDES.forEach((side, n) => (field(row, side).value = tenths[n] / 10));
    draw();
  };
  page.onlostpointercapture = () => {
    page.onpointermove = null;
    if (Math.min(field(row, "width").value, field(row, "height").value) < LEAST) row.remove();
    else field(row, "holds").focus({ preventScroll: true });
    draw();
  };
  page.setPointerCapture(down.pointerId);
  page.onpointermove(down);
}

if (form) {
  for (const page of document.querySelectorAll(".sheet svg")) {
    page.addEventListener("pointerdown", (event) => event.isPrimary && !event.button && drag(page, event));
  }
  const add = document.getElementById("add-region");
  add.addEventListener("click", () => field(addRow(), "holds").focus());
  form.addEventListener("click", (event) => {
    if (!event.target.matches("[data-remove]")) return;
    event.target.closest(".region").remove();
    add.focus();
  });
  for (const name of ["input", "focusin", "click"]) form.addEventListener(name, draw);
  draw();
}
