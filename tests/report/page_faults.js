() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const screen = document.documentElement.clientWidth;
  const faults = [];
  all("details").forEach((fold) => (fold.open = true));
  if (document.documentElement.scrollWidth > screen) faults.push("the page is wider than the screen");
  for (const box of all(".table, pre")) {
    if (box.scrollWidth > box.clientWidth) faults.push(`a box scrolls sideways in ${box.closest("[id]")?.id}`);
  }
  for (const formula of all("math")) {
    const room = formula.closest("p, li, dt, dd, td, th, summary, main").getBoundingClientRect();
    const right = Math.max(...[...formula.children].map((part) => part.getBoundingClientRect().right));
    if (right > room.right + 1) faults.push(`a formula sticks out: ${formula.textContent}`);
  }
  for (const link of all("a:not([href])")) faults.push(`a link leads nowhere: ${link.textContent}`);
  for (const image of all("img")) if (!image.naturalWidth) faults.push(`${image.src} does not load`);
  scrollTo(0, document.documentElement.scrollHeight);
  const nav = document.querySelector("nav").getBoundingClientRect();
  if (nav.top < 0 || nav.height > innerHeight / 6) faults.push("the navigation is out of view, or too tall");
  if (all("nav a").length > 8) faults.push("there are more than eight tabs");
  return faults;
}
