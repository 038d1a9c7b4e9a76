// Names come from users' files, so the page builds elements and sets text, and never parses HTML.

/** @param {string} id */
function byId(id) { return /** @type {HTMLElement} */ (document.getElementById(id)); }

/** @param {string} id */
function inputById(id) { return /** @type {HTMLInputElement} */ (byId(id)); }

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node|string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {Element} target @param {string} text */
function setText(target, text) { if (target.textContent !== text) target.textContent = text; }

/** @type {WeakMap<Element, string>} */
const filledFor = new WeakMap();

/** Fills an element anew only if its key has changed, so that focus and clicks last. @param {Element} target @param {unknown} key @param {() => (Node|string)[]} children */
function refill(target, key, children) {
  const text = JSON.stringify(key ?? null);
  if (filledFor.get(target) !== text) target.replaceChildren(...children());
  filledFor.set(target, text);
}

/** @type {Map<string, string>} */
const inks = new Map();

/** Gives a colour of the palette. @param {string} name @param {number} opacity */
function ink(name, opacity = 1) {
  if (!inks.has(name)) inks.set(name, getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim());
  return faded(inks.get(name) ?? '', opacity);
}

/** @param {string} colour as #rrggbb @param {number} opacity */
function faded(colour, opacity) { return colour.slice(0, 7) + Math.round(255 * clamp(opacity, 0, 1)).toString(16).padStart(2, '0'); }

/** Cuts out the middle, since names often differ only at their ends. @param {string} text @param {number} most */
function shorten(text, most) { return text.length > most ? `${text.slice(0, (most + 1) >> 1)}…${text.slice(1 - (most >> 1))}` : text; }

/** @param {string} news which fades */
function mention(news) {
  setText(byId('news'), news);
  byId('news').animate([{opacity: 1}, {opacity: 1, offset: 0.85}, {opacity: 0}], Math.max(3000, 90 * news.length));
}

/** Gives the greatest 1, 2 or 5 times a power of ten that is not above x. @param {number} x */
function roundBelow(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return Number((power * ([5, 2].find(digit => digit * power <= x) ?? 1)).toPrecision(1));
}
