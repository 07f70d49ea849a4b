// Puts under each figure the HTML that makes it, and the file that this names.
for (const figure of document.querySelectorAll("kafka-groupsim")) {
  const attributes = [...figure.attributes].map(({ name, value }) => (value ? `${name}="${value}"` : name));
  const [accent, label] = attributes.splice(-2);
  const scenario = figure.textContent?.replaceAll(/^ {6}/gm, "");
  const details = document.createElement("details");
  /** @param {string} text */
  const show = (text) => details.append(Object.assign(document.createElement("pre"), { textContent: text }));
  details.append(Object.assign(document.createElement("summary"), { textContent: "The HTML of this figure" }));
  show(`<kafka-groupsim ${attributes.join(" ")}\n  ${accent} ${label}>${scenario}</kafka-groupsim>`);
  const file = figure.getAttribute("file");
  if (file) details.addEventListener("toggle", async () => show(`# ${file}\n${await (await fetch(file)).text()}`), { once: true });
  figure.after(details);
}
