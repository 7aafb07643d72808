// The review queue. Decisions gather in this browser, and leave as a file or a command for `twinrun triage`.
addEventListener("DOMContentLoaded", () => {
  const queue = one("[data-queue]");
  if (!queue) return;
  const [items, tray, key] = [all(".item", queue), one(".tray"), `twinrun-decisions-${queue.dataset.queue}`];
  const [note, everything] = [one("[name=note]", tray), one("[name=all]", tray)];
  const shown = () => items.filter((item) => !item.hidden);
  const selected = () => shown().filter((item) => one("input", item).checked);
  const undone = [];
  let [current, decisions] = [null, {}];

  // A decision is on the values that were seen, so it does not carry over to a finding that has changed since.
  function load() {
    const kept = JSON.parse(remembered(key) ?? "{}");
    const stands = (item) => kept[item.id]?.values === item.dataset.values;
    decisions = Object.fromEntries(items.filter(stands).map((item) => [item.id, kept[item.id]]));
    draw();
  }
  function keep(next) {
    decisions = next;
    remembered(key, JSON.stringify(decisions));
    draw();
  }

  // JSON's strings are TOML's too, but for DEL and half a surrogate pair.
  const quoted = (text) => JSON.stringify(text.toWellFormed().replaceAll("\x7f", ""));
  function file() {
    const entries = Object.entries(decisions).map(([id, made]) => [
      "[[triage]]",
      `finding = "${id}"`,
      `decision = "${made.decision}"`,
      `title = ${quoted(one("h2", document.getElementById(id)).textContent.trim())}`,
      `note = ${quoted(made.note)}`,
      `values = ${JSON.stringify(made.values.split(",").filter(Boolean))}`,
    ].join("\n"));
    return `# Apply with: twinrun triage --from twinrun-decisions.toml\n\n${entries.join("\n\n")}\n`;
  }
  function command() {
    const ending = ({ decision, note }) => decision + (note && ` --note='${note.replaceAll("'", "'\\''")}'`);
    const named = ([id, made]) => (made.decision === "confirmed" ? id : `${id}:${made.values}`);
    const alike = Map.groupBy(Object.entries(decisions), ([, made]) => ending(made));
    return [...alike].map(([end, group]) => `twinrun triage ${group.map(named).join(" ")} ${end}`).join(" &&\n");
  }

  function draw() {
    for (const item of items) {
      const made = decisions[item.id];
      for (const button of all("[data-decide]", item)) button.ariaPressed = button.dataset.decide === made?.decision;
      one(".choices span", item).textContent = made?.note ?? "";
    }
    const [count, chosen, link] = [Object.keys(decisions).length, selected().length, one("[download]", tray)];
    one("output", tray).textContent = `${count} of ${items.length} decided`;
    one("pre", tray).textContent = command();
    count ? (link.href = `data:application/toml,${encodeURIComponent(file())}`) : link.removeAttribute("href");
    one("[data-selected]", tray).textContent = chosen ? `${chosen} selected` : "Select all shown";
    everything.checked = chosen > 0 && chosen === shown().length;
    everything.indeterminate = chosen > 0 && !everything.checked;
  }

  function go(item) {
    if (!item) return;
    current?.classList.remove("current");
    (current = item).classList.add("current");
    one(".viewer") ? enlarge(one(".stage", item)) : item.focus({ preventScroll: true });
    item.scrollIntoView({ block: "nearest" });
  }
  const move = (by) => go(shown()[Math.max(0, shown().indexOf(current) + by)]);
  function decide(chosen, decision) {
    if (!chosen.length) return;
    undone.push([decisions, chosen[0]]);
    const next = { ...decisions };
    for (const item of chosen) {
      decision ? (next[item.id] = { decision, note: note.value.trim(), values: item.dataset.values }) : delete next[item.id];
      one("input", item).checked = false;
    }
    note.value = "";
    keep(next);
  }
  function decideAndGoOn(decision) {
    const chosen = selected().length ? selected() : shown().filter((item) => item === current);
    decide(chosen, decision);
    go(shown().slice(shown().indexOf(chosen.at(-1)) + 1).find((item) => !decisions[item.id]));
  }
  function undo() {
    const [before, item] = undone.pop() ?? [decisions];
    keep(before);
    go(item);
  }
  function select(chosen, checked) {
    for (const item of chosen) one("input", item).checked = checked;
    draw();
  }

  on("click", ".item [data-decide]", (button) => decide([button.closest(".item")], button.ariaPressed === "true" ? "" : button.dataset.decide));
  on("click", ".tray [data-decide]", (button) => decideAndGoOn(button.dataset.decide));
  on("change", ".item input", draw);
  on("focusin", ".item", (item) => {
    current?.classList.remove("current");
    (current = item).classList.add("current");
  });
  everything.addEventListener("change", () => select(shown(), everything.checked));
  note.addEventListener("keydown", (event) => ["Enter", "Escape"].includes(event.key) && (event.stopPropagation(), go(current ?? shown()[0])));
  addEventListener("filtered", draw);
  addEventListener("storage", load); // another tab has decided something
  Object.assign(keys, {
    j: () => move(1),
    k: () => move(-1),
    x: () => current && select([current], !one("input", current).checked),
    a: () => select(shown(), !everything.checked),
    e: () => decideAndGoOn("expected"),
    f: () => decideAndGoOn("false-alarm"),
    c: () => decideAndGoOn("confirmed"),
    u: undo,
    n: () => note.focus(),
    Enter: () => current && enlarge(one(".stage", current)),
  });
  load();
});
