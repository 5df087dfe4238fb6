"use strict";
// Sorts a table by the heading that is clicked. A long table is also filtered, and shown a part at a time.
const words = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

for (const box of document.querySelectorAll(".sortable")) {
  const body = box.querySelector("tbody");
  const headings = [...box.querySelectorAll("th")];
  const [filter, more, count] = ["input", ".more button", "output"].map((part) => box.querySelector(part));
  const original = [...body.rows];
  let rows = original;
  let limit = Number(box.dataset.rows);

  const show = () => {
    const wanted = filter?.value.trim().toLowerCase();
    const found = wanted
      ? rows.filter((row) => [...row.cells].some((cell) => cell.textContent.toLowerCase().includes(wanted)))
      : rows;
    const shown = document.createDocumentFragment();
    for (const row of found.slice(0, limit)) {
      row.hidden = false;
      shown.append(row);
    }
    body.replaceChildren(shown);
    if (!filter) return;
    count.value = `${body.rows.length.toLocaleString("en")} of ${found.length.toLocaleString("en")} rows`;
    more.hidden = found.length <= limit;
  };

  headings.forEach((heading, column) =>
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const compare = "numeric" in heading.dataset ? (a, b) => a - b : words.compare;
      rows = original
        .map((row) => [row.cells[column].dataset.k ?? row.cells[column].textContent, row])
        .sort(([a], [b]) => (a === "" || b === "" ? (a === "") - (b === "") : sign * compare(a, b)))
        .map(([, row]) => row);
      show();
    }),
  );

  if (filter) {
    filter.hidden = false;
    filter.addEventListener("input", show);
    more.addEventListener("click", () => {
      limit *= 5;
      show();
    });
    body.replaceChildren();
    show();
  }
}
