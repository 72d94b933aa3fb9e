const form = document.getElementById(":filter");
const claims = [...document.querySelectorAll("article")];

function filter() {
  const { text, verdict, steps, count } = form.elements;
  for (const claim of claims) {
    const words = `${claim.id} ${claim.querySelector("p").textContent}`.toLowerCase();
    claim.hidden =
      !words.includes(text.value.trim().toLowerCase()) ||
      (verdict.value !== "" && claim.dataset.verdict !== verdict.value) ||
      (!steps.checked && "step" in claim.dataset);
  }
  count.value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length}`;
}

// A link must lead somewhere even when the filter hides its target.
function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (target?.hidden) {
    form.reset();
    filter();
  }
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.getAttribute("href"));
});
filter();
reveal(location.hash);
