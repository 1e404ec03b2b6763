// Correcting a word: from a click on its ink or its text, or from the keyboard.

const dialog = document.getElementById("correction");
const words = [...document.querySelectorAll("button[data-word]")];
const twins = (word) => [...document.querySelectorAll(`[data-word="${word.dataset.word}"]`)];

function open(word) {
  const text = twins(word).find((one) => one.matches("button"));
  const ink = inkOf(word);
  const fields = dialog.querySelector("form").elements;
  [fields.page.value, fields.line.value, fields.word.value] = word.dataset.word.split(" ");
  fields.text.value = text.textContent;
  document.getElementById("close-up").replaceChildren(...(ink ? [closeUp(ink)] : []));
  text.focus();
  dialog.showModal();
  fields.text.select();
}

// A page with two parts of the answer is drawn twice, and only one of the drawings shows the word.
function inkOf(word) {
  return twins(word).find((one) => {
    if (!one.matches("rect")) return false;
    const [box, frame] = [one, one.ownerSVGElement].map((each) => each.getBoundingClientRect());
    return box.bottom > frame.top && box.top < frame.bottom && box.right > frame.left && box.left < frame.right;
  });
}

function closeUp(ink) {
  const drawing = ink.ownerSVGElement.cloneNode(true);
  drawing.setAttribute("viewBox", ink.dataset.view);
  drawing.ariaLabel = "The word, enlarged";
  for (const one of drawing.querySelectorAll(".word, .keyword")) {
    if (one.dataset.word === ink.dataset.word) delete one.dataset.word;
    else one.remove();
  }
  return drawing;
}

if (dialog) {
  for (const word of document.querySelectorAll("[data-word]")) {
    const light = (on) => () => twins(word).forEach((one) => one.classList.toggle("lit", on));
    for (const name of ["pointerenter", "focus"]) word.addEventListener(name, light(true));
    for (const name of ["pointerleave", "blur"]) word.addEventListener(name, light(false));
    word.addEventListener("click", () => open(word));
  }
  // The words are reached by the arrows, so that Tab need not pass through every one.
  const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  words.forEach((word, n) =>
    word.addEventListener("keydown", (event) => {
      // What is typed at a word corrects it, and must not give a score or undo one.
      if (/^\S$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
        event.stopPropagation();
        return open(word);
      }
      if (event.key === "Escape") return word.blur();
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      const line = step > 0 ? word.parentNode.nextElementSibling : word.parentNode.previousElementSibling;
      (/Up|Down/.test(event.key) ? line?.querySelector("[data-word]") : words[n + step])?.focus();
    }),
  );
  const doubtful = words.find((word) => word.querySelector("mark"));
  document.getElementById("correct")?.addEventListener("click", () => (doubtful ?? words[0])?.focus());
  document.getElementById("cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => document.activeElement.blur()); // so that the keys mark again
}
