"use strict";

function saveFigure(button) {
  const text = new XMLSerializer().serializeToString(button.closest("figure").querySelector("svg"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.download = button.dataset.file;
  link.click();
}

function sortTable(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = heading.closest("table").tBodies[0];
  const words = new Intl.Collator("en", { numeric: true });
  const keys = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, value: Number(cell?.dataset.value), text: cell?.textContent ?? "" };
  });
  keys.sort((a, b) =>
    isNaN(a.value) - isNaN(b.value) ||
    sign * (isNaN(a.value) ? words.compare(a.text, b.text) : a.value - b.value));
  body.replaceChildren();
  for (const key of keys) body.append(key.row);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".save")) saveFigure(target);
  const heading = target.closest(".sortable th");
  if (heading) sortTable(heading);
});
