// Runs in the preview's frame, which has no origin, and whose policy lets it load nothing but this script. It draws a copy of
// a Pod's page that is made only of what is listed here. A frame with no origin cannot import modules.
(() => {
  const ELEMENTS = new Set(
    `a abbr address article aside b big blockquote br button caption center cite code col colgroup dd del details dfn div dl dt
    em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i img input ins kbd label legend li main mark nav ol
    option p pre q s samp section select small span strong style sub summary sup table tbody td textarea tfoot th thead time tr tt
    u ul var`.split(/\s+/),
  );
  const ATTRIBUTES = new Set(
    `align alt bgcolor border cellpadding cellspacing checked class color colspan dir disabled height hidden id lang open
    placeholder rowspan size start style title type value width`.split(/\s+/),
  );
  /** Of any other element, the content is kept. */
  const WITHOUT_CONTENT = new Set(["script", "title", "template", "iframe", "noembed", "noframes", "svg", "math"]);
  const CONSOLE = new URL(location.href).origin;

  /** @param {Node} from @param {Node} into */
  function copyChildren(from, into) {
    for (const child of from.childNodes) {
      if (child.nodeType === Node.TEXT_NODE) into.appendChild(document.createTextNode(child.textContent ?? ""));
      else if (child instanceof Element && !WITHOUT_CONTENT.has(child.localName))
        copyChildren(child, ELEMENTS.has(child.localName) ? into.appendChild(copyOf(child)) : into);
    }
  }

  /** @param {Element} element */
  function copyOf(element) {
    const copy = document.createElement(element.localName);
    for (const { name, value } of element.attributes) {
      if (ATTRIBUTES.has(name)) copy.setAttribute(name, value);
      else if (name === "src" && copy instanceof HTMLImageElement && value.startsWith("data:image/")) copy.src = value;
      else if (name === "href" && copy instanceof HTMLAnchorElement) link(copy, value);
    }
    if (copy instanceof HTMLInputElement) copy.readOnly = true;
    return copy;
  }

  /** The console decides what following it means. @param {HTMLAnchorElement} anchor @param {string} target */
  function link(anchor, target) {
    anchor.href = "#";
    anchor.title = target;
    anchor.addEventListener("click", (event) => {
      event.preventDefault();
      parent.postMessage({ link: target }, CONSOLE);
    });
  }

  addEventListener("message", (event) => {
    if (parent === window || event.source !== parent || event.origin !== CONSOLE) return;
    document.body.replaceChildren();
    const page = new DOMParser().parseFromString(String(event.data), "text/html");
    const body = copyOf(page.body.localName === "body" ? page.body : page.createElement("body"));
    copyChildren(page.documentElement, body);
    document.body.replaceWith(body);
    scrollTo(0, 0);
  });
})();
