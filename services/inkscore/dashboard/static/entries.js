// Adds an empty entry to a list in a form.
for (const button of document.querySelectorAll("[data-another]")) {
  button.addEventListener("click", () => {
    const last = [...button.closest("fieldset").querySelectorAll("[data-entry]")].at(-1);
    const entry = last.cloneNode(true);
    const fields = entry.querySelectorAll("input, textarea");
    fields.forEach((field) => (field.value = ""));
    last.after(entry);
    fields[0].focus();
  });
}
