// The address holds the filter and the target: ?verdict=refuted#active/cor-8.4. Each entry of the
// history also holds the reader's place, and what was unfolded, for Back and for a reload.
const form = document.getElementById(":filter");
const fields = [...form.querySelectorAll("input, select")];
const claims = [...document.querySelectorAll("article")];
const folds = [...document.querySelectorAll("details")];

const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s,]+|\.(\s+|$)/g, " ").trim();
const names = new Map(claims.map((claim) => [claim, `${plain(claim.dataset.name)} `]));
const words = new Map(claims.map((claim) => [claim, names.get(claim) + plain(claim.dataset.words)]));

function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // a stray % in the address
  }
}

// A result's name finds that result and its steps. Other text finds the claims with all its words.
function search(text) {
  const named = claims.filter((claim) => names.get(claim).startsWith(`${text} `));
  if (/\d/.test(text) && named.length) return named;
  return claims.filter((claim) => text.split(" ").every((word) => words.get(claim).includes(word)));
}

// The target is shown even if the filter leaves it out, so that a link never costs the filter.
function filter() {
  const [text, ...choices] = fields;
  const fits = (claim) => choices.every(({ name, value }) => !value || claim.dataset[name] === value);
  const found = new Set(search(plain(text.value)).filter(fits));
  const target = targetOf(location.hash);
  for (const claim of claims) claim.hidden = !found.has(claim) && claim !== target;
  for (const section of document.querySelectorAll(".claims section")) {
    section.hidden = !section.querySelector("article:not([hidden])");
  }
  const { clear, count } = form.elements;
  clear.disabled = fields.every((field) => !field.value);
  count.value = found.size ? `${found.size} of ${claims.length}` : "No claim matches.";
  document.querySelector("nav [href='#:claims']").textContent =
    clear.disabled ? "Search" : `Found ${found.size}`;
  document.querySelector(".target")?.classList.remove("target");
  target?.classList.add("target");
}

function show(place) {
  const query = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = query.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  filter();
  if (place) {
    folds.forEach((fold, index) => (fold.open = place.open.includes(index)));
    scrollTo(0, place.top);
  } else {
    const target = targetOf(location.hash);
    target?.closest("details")?.setAttribute("open", "");
    target?.scrollIntoView();
  }
}

function remember(address = location.href) {
  const open = folds.flatMap((fold, index) => (fold.open ? [index] : []));
  history.replaceState({ top: scrollY, open }, "", address);
}

function refilter() {
  const address = new URL("#:claims", location.href);
  const chosen = fields.filter((field) => field.value).map(({ name, value }) => [name, value]);
  address.search = new URLSearchParams(chosen);
  remember(address);
  filter();
}

function follow(event) {
  const link = event.target.closest("a[href^='#'], a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  remember();
  if (link.href !== location.href) history.pushState(null, "", link.href);
  show(null);
  // As after a plain link, the keyboard goes on from the target.
  targetOf(location.hash)?.setAttribute("tabindex", "-1");
  targetOf(location.hash)?.focus({ preventScroll: true });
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

let resting;
function rememberAtRest() {
  clearTimeout(resting);
  resting = setTimeout(remember, 150);
}

form.addEventListener("input", refilter);
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.clear.addEventListener("click", () => (form.reset(), refilter()));
addEventListener("click", follow);
addEventListener("scroll", rememberAtRest);
addEventListener("toggle", rememberAtRest, { capture: true });
addEventListener("popstate", () => show(history.state));
history.scrollRestoration = "manual"; // the browser would restore it before the filter is applied
document.querySelectorAll(".graph").forEach(annotate);
const arrival = history.state;
show(arrival);
addEventListener("load", () => show(arrival)); // the figures have taken their room by now
