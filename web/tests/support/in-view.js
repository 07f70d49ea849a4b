/** Runs in the page. Lists what a learner needs on one screen and would have to scroll to, or finds covered. */
export function outOfView() {
  const NEEDED = [
    ".caption, .step-text, .passing, .option, .outcome, .slot, .takers",
    ".log, .card, .coordinator, .figure-of, .pointed, .wanted",
    ".action-bar button, .play-row button, .step-buttons button, .run-switch tr, .notice",
  ];
  const faults = [];
  const root = document.documentElement;
  if (root.scrollHeight > root.clientHeight || root.scrollWidth > root.clientWidth) faults.push("the page scrolls");
  const overlaps = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  const floor = document.querySelector(".floor");
  for (const part of document.querySelectorAll(NEEDED.join())) {
    if (!part.checkVisibility()) continue;
    const [box, name] = [part.getBoundingClientRect(), `${part.className.trim().split(" ")[0]} "${part.textContent.slice(0, 24)}"`];
    const frame = part.closest(".step-buttons") ? root : (part.closest(".floor, .narration") ?? root);
    const edge = frame.getBoundingClientRect();
    const beyond = Math.max(edge.left - box.left, box.right - edge.right, edge.top - box.top, box.bottom - edge.bottom);
    if (beyond > 1) faults.push(`${name} is ${Math.round(beyond)} px out of view`);
    if (floor && !floor.contains(part) && overlaps(box, floor.getBoundingClientRect())) faults.push(`${name} floats over the stage`);
  }
  return faults;
}
