// What on this page would bar someone: a control with no name, pale text, or a page wider than the screen.
() => {
  const found = [];
  const shown = (one) => one.checkVisibility() && !one.closest(".unseen, .skip");
  for (const one of [...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a, img, svg")].filter(shown)) {
    const own = one.matches("a, button") && one.textContent.trim();
    if (!(own || one.ariaLabel || one.alt || one.labels?.length || one.ariaHidden)) found.push(`unnamed: ${one.outerHTML}`);
  }
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const light = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, n) => {
      const part = channels(colour)[n] / 255;
      return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  const behind = (one) => {
    const colour = getComputedStyle(one).backgroundColor;
    return channels(colour)[3] === 0 ? behind(one.parentElement) : colour;
  };
  for (const one of [...document.body.querySelectorAll("*")].filter(shown)) {
    if (![...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) continue;
    const ratio = light(getComputedStyle(one).color) / light(behind(one));
    if (Math.max(ratio, 1 / ratio) < 4.5) found.push(`pale: ${one.outerHTML}`);
  }
  if (document.querySelectorAll("h1").length !== 1) found.push("it needs one heading");
  if (document.documentElement.scrollWidth > innerWidth) found.push("it scrolls sideways");
  return found;
}
