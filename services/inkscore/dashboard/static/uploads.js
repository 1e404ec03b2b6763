// Sends files as soon as they are dropped or chosen, one at a time, so that a bad one holds up no other.

const form = document.getElementById("upload");
const waiting = [];
const tally = { files: 0, pages: 0, refused: 0 };
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const say = (text) => (document.getElementById("sending").textContent = text);

function report(text) {
  document.getElementById("sent").appendChild(document.createElement("li")).textContent = text;
}

async function send(file, body) {
  if (file.size > form.dataset.mostBytes) throw new Error("It is too large. Split it into smaller files.");
  body.set("scans", file);
  const reply = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } }).catch(() => {
    throw new Error("The server is out of reach, or this is a folder: drop the files that are in it.");
  });
  if (reply.redirected) throw new Error("You are signed out. Reload the page.");
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

async function take(files) {
  const idle = !waiting.length;
  waiting.push(...[...files].map((file) => [file, new FormData(form)]));
  form.elements.scans.value = "";
  form.elements.student.value = ""; // or the next student's files would join this one's script
  if (!idle) return;
  for (; waiting.length; waiting.shift()) {
    const [file, body] = waiting[0];
    say(`Sending ${file.name}; ${waiting.length - 1} more to go…`);
    try {
      const receipt = await send(file, body);
      tally.files += 1;
      tally.pages += receipt.pages;
      receipt.doubts.forEach(report);
    } catch (error) {
      tally.refused += 1;
      report(`${file.name} was not sent. ${error.message}`);
    }
  }
  const refused = tally.refused ? ` ${counted(tally.refused, "file")} could not be sent.` : "";
  say(`Sent ${counted(tally.files, "file")} with ${counted(tally.pages, "page")}.${refused}`);
}

if (form) {
  const zone = form.querySelector(".drop");
  document.getElementById("send").hidden = true;
  form.elements.scans.addEventListener("change", (event) => take(event.target.files));
  // Anywhere on the page, or a near miss would open the file in place of the dashboard.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    take(event.dataTransfer.files);
  });
  addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
}
