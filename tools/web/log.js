// Keeps only those blocks of the log's list filled that are near the screen, so its length is no matter.
export function fillLog(blockFrom) {
  const blocks = [...document.querySelectorAll("[data-first]")];
  const wanted = blocks.map((block) => {
    const { top, bottom } = block.getBoundingClientRect();
    return (bottom > -innerHeight && top < 2 * innerHeight) || block.contains(document.activeElement);
  });
  blocks.forEach((block, at) => {
    if (wanted[at] !== block.hasChildNodes()) block.innerHTML = wanted[at] ? blockFrom(Number(block.dataset.first)) : "";
  });
}
