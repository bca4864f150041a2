// Runs in every page of the tests. It turns a value that has leaked into the page's words, for however short a time,
// into an error in the console.

(() => {
  // Anywhere in a word, since a leak is often glued to its neighbours.
  const LEAK = /undefined|null|NaN|\[object \w+\]/;
  // A link's key is random letters.
  const INNOCENT = /annull|nullif|key=[\w-]+/gi;
  // The API's page shows JSON, in which null is a word.
  const NOT_WORDS = "script, style, .route pre";
  const ATTRIBUTES = [
    ...["title", "alt", "placeholder", "label", "value", "href", "download", "style"],
    ...["aria-label", "aria-description", "aria-valuetext", "data-waiting"],
  ];
  const told = new Set();

  function check(words, node) {
    if (!words || !LEAK.test(words) || !LEAK.test(words.replace(INNOCENT, "")) || told.has(words)) return;
    const element = node instanceof Element ? node : node.parentElement;
    if (element?.closest(NOT_WORDS)) return;
    told.add(words);
    console.error(`The page shows “${words}” in ${element?.cloneNode().outerHTML}`);
  }

  function scan(node, parent) {
    if (node instanceof Text) check(node.data, parent);
    if (node instanceof Element) for (const name of ATTRIBUTES) check(node.getAttribute(name), node);
    for (const child of node.childNodes) scan(child, node);
  }

  // What has gone by the time of the report is in the old values and the removed nodes.
  const observer = new MutationObserver((changes) => {
    for (const { target, attributeName, oldValue, addedNodes, removedNodes } of changes) {
      check(oldValue, target);
      check(attributeName ? target.getAttribute(attributeName) : target.nodeValue, target);
      for (const node of [...addedNodes, ...removedNodes]) scan(node, target);
    }
  });
  const text = { subtree: true, childList: true, characterDataOldValue: true };
  observer.observe(document, { ...text, attributeFilter: ATTRIBUTES, attributeOldValue: true });
  scan(document, document);

  // No observer hears of what a script puts in a box.
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
    const plain = Object.getOwnPropertyDescriptor(prototype, "value");
    Object.defineProperty(prototype, "value", {
      ...plain,
      set(value) {
        plain.set.call(this, value);
        check(this.value, this);
      },
    });
  }
})();
