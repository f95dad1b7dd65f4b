{
  // Each entry of the history remembers which folds were open, so the browser can return to the same place.
  const folds = [...document.querySelectorAll("details")];
  const remember = () => history.replaceState({ open: folds.map((fold) => fold.open) }, "");
  const restore = () => folds.forEach((fold, k) => (fold.open = history.state.open[k]));
  const reveal = () => {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
      fold.open = true;
    }
    target?.scrollIntoView();
    remember();
  };
  const arrive = () => (history.state ? restore() : reveal());
  arrive();
  addEventListener("popstate", arrive);
  addEventListener("click", (event) => {
    if (event.target.closest("a")?.href === location.href) reveal();
    else if (event.target.closest("a")) remember();
    else if (event.target.closest("summary")) setTimeout(remember);
  });

  // Print everything that is folded.
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = folds.filter((fold) => !fold.open);
    folded.forEach((fold) => (fold.open = true));
  });
  addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)));
}
