// Changes a tree in place to match a newer rendering, so that animations and boards carry on.

const keyOf = (node) => node.dataset?.key;

/** The server writes no `style`, so one that a script has set stays. */
function copyAttributes(node, next) {
  for (const { name } of [...node.attributes]) if (name !== "style" && !next.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of next.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/**
 * Give `parent` the children of `next`. A child is kept if it has the same tag and `data-key`.
 * The contents of elements that match the selector `drawnByScript` are left alone.
 */
export function morph(parent, next, drawnByScript) {
  const spare = [...parent.childNodes];
  const children = [...next.childNodes].map((child) => {
    const index = spare.findIndex((each) => each.nodeName === child.nodeName && keyOf(each) === keyOf(child));
    if (index < 0) return child;
    const [kept] = spare.splice(index, 1);
    if (kept instanceof Element) {
      copyAttributes(kept, child);
      if (!kept.matches(drawnByScript)) morph(kept, child, drawnByScript);
    } else if (kept.nodeValue !== child.nodeValue) {
      kept.nodeValue = child.nodeValue;
    }
    return kept;
  });
  for (const each of spare) each.remove();
  children.forEach((child, index) => parent.childNodes[index] === child || parent.insertBefore(child, parent.childNodes[index] ?? null));
}
