// Fills the blocks of the log's list that are near the screen and empties the rest, so any length is quick.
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
