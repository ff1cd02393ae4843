// The attributes on the engine's own elements. page.css gives them their effect.

/** Sets an attribute on exactly the elements given, and takes it off those that had it before. */
export class Mark {
  /** @type {Map<Element, string>} */
  #marked = new Map();

  /** @param {string} attribute */
  constructor(attribute) {
    this.attribute = attribute;
  }

  /** @param {[Element, string][]} values */
  set(values) {
    const wanted = new Map(values);
    for (const element of this.#marked.keys()) if (!wanted.has(element)) element.removeAttribute(this.attribute);
    for (const [element, value] of wanted) {
      if (element.getAttribute(this.attribute) !== value) element.setAttribute(this.attribute, value);
    }
    this.#marked = wanted;
  }
}
