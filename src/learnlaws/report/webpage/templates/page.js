const form = document.getElementById(":filter");
const claims = [...document.querySelectorAll("article")];

function filter() {
  const { text, verdict, steps, count } = form.elements;
  const words = text.value.toLowerCase().split(/\s+/);
  for (const claim of claims) {
    const known = `${claim.id} ${claim.dataset.says}`.toLowerCase();
    claim.hidden =
      !words.every((word) => known.includes(word)) ||
      (verdict.value !== "" && claim.dataset.verdict !== verdict.value) ||
      (!steps.checked && "step" in claim.dataset);
  }
  count.value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length}`;
}

function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // a stray % in the address
  }
}

// A link must lead somewhere even when its target is filtered out or folded away.
function reveal(hash) {
  const target = targetOf(hash);
  if (target?.hidden) {
    form.reset();
    filter();
  }
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}

// Each row borrows its claim's sentence, which the file then holds only once.
function annotate(graph) {
  const lines = graph.querySelectorAll("path");
  graph.querySelectorAll("li").forEach((row, place) => {
    const says = targetOf(row.firstChild.hash).querySelector(".says").cloneNode(true);
    row.appendChild(document.createElement("span")).append(...says.childNodes);
    row.onmouseenter = () => lines[place].classList.add("lit");
    row.onmouseleave = () => lines[place].classList.remove("lit");
  });
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.hash);
});
document.querySelectorAll(".graph").forEach(annotate);
filter();
reveal(location.hash);
