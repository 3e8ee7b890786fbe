"use strict";

function sortKey(cell) {
  if (!("value" in cell.dataset)) return cell.textContent.trim();
  return Number(cell.dataset.value.replace("inf", "Infinity"));
}

function sortBy(header) {
  const direction = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = direction > 0 ? "ascending" : "descending";
  const body = header.closest("table").tBodies[0];
  const rows = [...body.rows].map((row) => [sortKey(row.cells[header.cellIndex]), row]);
  rows.sort(([a], [b]) => {
    // A missing number comes last in both directions.
    if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) - Number.isNaN(b);
    if (typeof a === "number" && typeof b === "number") return direction * ((a > b) - (a < b));
    return direction * String(a).localeCompare(String(b), "en", { numeric: true });
  });
  body.append(...rows.map(([, row]) => row));
}

async function asPng(url) {
  const scale = 4;
  const image = new Image();
  image.src = url;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

async function save(figure, format) {
  const text = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const url = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(text);
  const link = document.createElement("a");
  link.download = figure.dataset.filename + "." + format;
  link.href = format === "png" ? await asPng(url) : url;
  link.click();
}

for (const header of document.querySelectorAll("table.sortable thead th:not(.unsorted)")) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  header.append(button);
  header.addEventListener("click", () => sortBy(header));
}
for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => save(button.closest("figure"), button.dataset.save));
}
for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copy);
    getSelection().selectAllChildren(source);
    await navigator.clipboard.writeText(source.innerText);
    button.textContent = "Copied";
  });
}
