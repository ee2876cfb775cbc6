// Each set of controls filters the list that follows it.
for (const controls of document.querySelectorAll(".controls")) {
  const items = [...controls.nextElementSibling.children];
  const search = controls.querySelector("[type=search]");
  const doubtful = controls.querySelector("[type=checkbox]");
  const wholeWords = "words" in controls.dataset;
  const fold = (text) => text.normalize("NFC").toLowerCase();
  const texts = items.map((item) => fold((wholeWords ? item.lastElementChild : item).textContent));
  controls.addEventListener("input", () => {
    const query = fold(search.value.trim());
    // In word lists, "in" should find the class of "in", not every class with "-ing".
    const exact = texts.map((text) => wholeWords && text.split(" ").includes(query));
    const anyExact = exact.includes(true);
    items.forEach((item, index) => {
      const found = anyExact ? exact[index] : texts[index].includes(query);
      item.hidden = !found || Boolean(doubtful?.checked && !("doubtful" in item.dataset));
    });
    const shown = items.filter((item) => !item.hidden).length;
    controls.querySelector("output").value = `${shown} of ${items.length}`;
  });
}
