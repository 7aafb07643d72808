// Gives the page a clipboard that is its case's alone. The browser's own is shared, so one side could paste what the other copied.
(() => {
  if (window.__twinrun.pasted) return;
  const tell = (text) => window.__twinrunClipboard(`text:${text}`);
  const readers = [];
  window.__twinrun.pasted = (text) => readers.splice(0).forEach((resolve) => resolve(text));
  Object.assign(window.Clipboard?.prototype ?? {}, {
    writeText: async (text) => tell(text),
    write: async ([item]) => tell(item.types.includes("text/plain") ? await (await item.getType("text/plain")).text() : ""),
    readText: () => new Promise((resolve) => { readers.push(resolve); window.__twinrunClipboard("read"); }),
  });
  for (const type of ["copy", "cut"]) {
    addEventListener(type, (event) => tell(event.defaultPrevented ? event.clipboardData.getData("text/plain") : getSelection()));
  }
})();
