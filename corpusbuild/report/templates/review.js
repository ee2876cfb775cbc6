// Judging a stratified sample of sentence pairs. Verdicts are stored by the text of the pair.
const { pairs, bands, langs } = JSON.parse(document.getElementById("review-data").textContent);
const Z_95 = 1.96;
const cleanText = (text) => text.replace(/\s+/g, " ").trim();
const getStorageKey = (pair) => JSON.stringify(["corpusbuild-review", 1, pair.source, pair.target]);

function accessStorage(operation) {
  try {
    return operation(localStorage);
  } catch {
    document.getElementById("storage-warning").hidden = false;
    return null;
  }
}

// A judgement is {verdict: "yes" | "no", texts: [source, target]}, with the texts as corrected.
const judgements = pairs.map((pair) =>
  JSON.parse(accessStorage((storage) => storage.getItem(getStorageKey(pair)))) ?? pair.judgement,
);
const getOriginalTexts = (index) => [pairs[index].source, pairs[index].target];
const getCorrections = (index) =>
  getOriginalTexts(index).map((original, side) => {
    const text = judgements[index].texts[side];
    return cleanText(text) === cleanText(original) ? "" : text;
  });
const isCorrect = (index) => judgements[index].verdict === "yes" && !getCorrections(index).join("");

// The stratified mean, with a Wilson interval at Kish's effective sample size. A band with no
// judgement widens the interval by its whole weight.
function estimatePrecision(strata) {
  const sum = (items, getValue) => items.reduce((total, item) => total + getValue(item), 0);
  const judged = strata.filter((stratum) => stratum.judgedCount);
  const size = sum(strata, (stratum) => stratum.size);
  const judgedCount = sum(judged, (stratum) => stratum.judgedCount);
  if (!judgedCount) return { size, judgedCount };
  const judgedSize = sum(judged, (stratum) => stratum.size);
  const mean = sum(judged, (s) => (s.size * s.correctCount) / s.judgedCount) / judgedSize;
  const inverseCount = sum(
    judged,
    (s) => ((s.size / judgedSize) ** 2 * (1 - s.judgedCount / s.size)) / s.judgedCount,
  );
  const spread = Z_95 ** 2 * inverseCount;
  const center = (mean + spread / 2) / (1 + spread);
  const radius = Math.sqrt(spread * mean * (1 - mean) + spread ** 2 / 4) / (1 + spread);
  const weight = judgedSize / size;
  const low = weight * Math.max(center - radius, 0);
  return { size, judgedCount, mean, low, high: weight * (center + radius) + 1 - weight };
}

function renderPrecision() {
  const strata = bands.map((band) => ({ ...band, judgedCount: 0, correctCount: 0 }));
  pairs.forEach((pair, index) => {
    if (!judgements[index]) return;
    strata[pair.band].judgedCount += 1;
    strata[pair.band].correctCount += isCorrect(index);
  });
  const formatPercent = (value) => `${Math.round(100 * value)}%`;
  const body = document.getElementById("precision");
  body.replaceChildren();
  strata.forEach((stratum, index) => {
    if (!stratum.size) return;
    const { size, judgedCount, mean, low, high } = estimatePrecision(strata.slice(index));
    const estimate = judgedCount ? [formatPercent(mean), `${formatPercent(low)}–${formatPercent(high)}`] : ["", ""];
    const row = body.insertRow(0);
    for (const value of [stratum.threshold, size.toLocaleString("en"), judgedCount, ...estimate]) {
      row.insertCell().textContent = value;
    }
  });
  document.getElementById("progress").value = `${judgements.filter(Boolean).length} of ${pairs.length} judged`;
}

function renderPair(index) {
  const texts = judgements[index]?.texts ?? getOriginalTexts(index);
  texts.forEach((text, side) => {
    rows[index].children[side].textContent = text;
    rows[index].children[side].contentEditable = "inherit";
  });
  const verdict = judgements[index]?.verdict ?? "";
  rows[index].dataset.verdict = verdict === "yes" && !isCorrect(index) ? "corrected" : verdict;
  rows[index].querySelector("small").textContent = `${rows[index].dataset.verdict} ${pairs[index].score.toFixed(2)}`;
}

function storeJudgement(index, judgement) {
  judgements[index] = judgement;
  const key = getStorageKey(pairs[index]);
  accessStorage((storage) => (judgement ? storage.setItem(key, JSON.stringify(judgement)) : storage.removeItem(key)));
  renderPrecision();
}

function judgePair(index, verdict) {
  const texts = verdict === "yes" ? readTexts(index) : getOriginalTexts(index);
  storeJudgement(index, verdict ? { verdict, texts } : null);
  renderPair(index);
  focusPair(verdict ? index + 1 : index);
}

// An emptied side is no correction: it gets its original text back.
const readTexts = (index) =>
  getOriginalTexts(index).map((original, side) => cleanText(rows[index].children[side].innerText) || original);
const focusPair = (index) => rows[Math.min(Math.max(index, 0), rows.length - 1)].focus();

function editPair(index) {
  for (const side of [0, 1]) rows[index].children[side].contentEditable = "plaintext-only";
  rows[index].children[1].focus();
  getSelection().selectAllChildren(rows[index].children[1]);
  getSelection().collapseToEnd();
}

const COMMANDS = {
  y: (index) => judgePair(index, "yes"),
  n: (index) => judgePair(index, "no"),
  u: (index) => judgePair(index, null),
  e: editPair,
  j: (index) => focusPair(index + 1),
  k: (index) => focusPair(index - 1),
  arrowdown: (index) => focusPair(index + 1),
  arrowup: (index) => focusPair(index - 1),
};
const EDITING_COMMANDS = {
  enter: COMMANDS.y,
  escape: (index) => {
    storeJudgement(index, judgementBeforeEdit);
    renderPair(index);
    focusPair(index);
  },
};
let currentIndex = 0;
let judgementBeforeEdit = null;

const rows = pairs.map((_, index) => {
  const row = document.getElementById("pair-template").content.firstElementChild.cloneNode(true);
  row.addEventListener("focusin", () => {
    currentIndex = index;
    judgementBeforeEdit = judgements[index];
  });
  // Each keystroke is saved, so a reload in the middle of a correction loses nothing.
  row.addEventListener("input", () => storeJudgement(index, { verdict: "yes", texts: readTexts(index) }));
  row.addEventListener("click", (event) => COMMANDS[event.target.closest("button")?.value]?.(index));
  return row;
});

document.addEventListener("keydown", (event) => {
  const command = (event.target.isContentEditable ? EDITING_COMMANDS : COMMANDS)[event.key.toLowerCase()];
  if (!command || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  event.preventDefault();
  command(currentIndex);
});

document.getElementById("download").addEventListener("click", () => {
  const lines = [["source", "target", "judgement", "corrected_source", "corrected_target"]];
  judgements.forEach((judgement, index) => {
    if (judgement) lines.push([...getOriginalTexts(index), judgement.verdict, ...getCorrections(index)]);
  });
  const content = lines.map((cells) => `${cells.map(cleanText).join("\t")}\n`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(content, { type: "text/tab-separated-values" }));
  link.download = `judgements.${langs.join("-")}.tsv`;
  link.click();
});

document.getElementById("pairs").append(...rows);
rows.forEach((_, index) => renderPair(index));
renderPrecision();
focusPair(judgements.findIndex((judgement) => !judgement));
