// Sorts the table by a column. Counts start from the greatest, and a second press turns the order round.
const body = document.querySelector("tbody");
const headings = [...document.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });

headings.forEach((heading, column) => {
  const key = (row) => row.cells[column].dataset.rank ?? row.cells[column].textContent;
  heading.querySelector("button").addEventListener("click", () => {
    const before = heading.getAttribute("aria-sort");
    const descending = before ? before === "ascending" : heading.classList.contains("count");
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    body.append(...[...body.rows].sort((a, b) => (descending ? -1 : 1) * collator.compare(key(a), key(b))));
  });
});
