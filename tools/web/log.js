// Keeps only those blocks of the log's list filled that are near the screen, so its length is no matter.
export function fillLog(blockFrom) {
  const blocks = [...document.querySelectorAll("[data-first]")];
  const wanted = blocks.map((block, at) => {
    const { top, bottom } = block.getBoundingClientRect();
    const isForKeys = at === 0 || block.contains(document.activeElement); // Tab must find a line
    return isForKeys || (bottom > -innerHeight / 2 && top < 1.5 * innerHeight);
  });
  blocks.forEach((block, at) => {
    if (wanted[at] !== block.hasChildNodes()) block.innerHTML = wanted[at] ? blockFrom(Number(block.dataset.first)) : "";
  });
}
