// Tints the words that the answer before did not have, since neighbours often differ in only a few.
// Below this share of common words, nearly all would be tinted, which helps nobody.
const MIN_COMMON_WORDS = 0.4;
let wordsBefore = [];

// The browser knows where Japanese words end. A formula is compared symbol by symbol.
function wordsIn(box) {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    const node = texts.currentNode;
    for (const { segment, index, isWordLike } of segmenter.segment(node.data)) {
      const endOffset = index + segment.length;
      const range = new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset });
      if (isWordLike) found.push({ text: segment.toLowerCase(), range });
    }
  }
  return found;
}

function tintNewWords(box) {
  if (!CSS.highlights || !Intl.Segmenter) return;
  const now = box ? wordsIn(box) : [];
  // A word counts as seen only beside one of the same neighbours, so that a "not" stands out wherever it is added.
  const pairAt = (list, index) => `${list[index]?.text} ${list[index + 1]?.text}`;
  const seen = new Set(wordsBefore.map((_, index) => pairAt(wordsBefore, index)));
  const fresh = now.filter((_, index) => !seen.has(pairAt(now, index - 1)) && !seen.has(pairAt(now, index)));
  const isSimilar = fresh.length <= (1 - MIN_COMMON_WORDS) * now.length;
  CSS.highlights.set("new", new Highlight(...(isSimilar ? fresh.map(({ range }) => range) : [])));
  wordsBefore = now;
}
