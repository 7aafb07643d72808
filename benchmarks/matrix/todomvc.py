"""Mutations of TodoMVC in real Chromium: a changed AngularJS build against Backbone, or both changed alike."""

import contextlib
import tempfile
from functools import partial
from urllib.parse import parse_qs, urlsplit

from support import NODE_MODULES, QuietFiles, serving, twinrun, write

from .tally import of_document

CASE = """\
# Add, complete, filter, clear
1. Type "Buy milk" into "What needs to be done?" and press Enter
   - Expect: "Buy milk" is shown and "1 item left" is shown
2. Type "Walk the dog" into "What needs to be done?" and press Enter
   - Expect: "2 items left" is shown and "Buy milk" is above "Walk the dog"
3. Tap the checkbox next to "Buy milk"
   - Expect: "1 item left" is shown and the checkbox next to "Buy milk" is checked
4. Tap "Active"
   - Expect: "Buy milk" is not shown and "Walk the dog" is shown
5. Tap "All", then tap "Clear completed"
   - Expect: "Buy milk" is not shown
"""

# `each` changes matching elements whenever the page does; `deaf` swallows an event on them.
TOOLS = """
const css = (rules) => document.head.insertAdjacentHTML("beforeend", `<style>${rules}</style>`);
const each = (selector, change) => {
  const watch = () => observer.observe(document.body, {subtree: true, childList: true, characterData: true});
  const observer = new MutationObserver(() => {
    observer.disconnect();
    document.querySelectorAll(selector).forEach(change);
    watch();
  });
  watch();
};
const reword = (selector, from, to) => each(selector, (node) => {
  for (const text of node.childNodes) if (text.nodeType == 3) text.data = text.data.replace(from, to);
});
const deaf = (selector, type) => addEventListener(type, (event) => {
  if (event.target.matches(selector)) { event.preventDefault(); event.stopPropagation(); }
}, true);
const add = (html) => todoapp.insertAdjacentHTML("beforebegin", html);
"""

DEFECTS = {
    "wrong digit": 'reword("#todo-count strong", "2", "3")',
    "stale badge": 'reword("#todo-count strong", "2", "1")',
    "wrong plural": 'reword("#todo-count, #todo-count *", "items", "item")',
    "wrong label": 'reword("#filters a", "Completed", "Done")',
    "lost input": 'reword("#todo-list label", "Walk the dog", "Walk the")',
    "dead button": 'deaf("#clear-completed", "click")',
    "dead checkbox": 'deaf(".toggle", "click")',
    "dead link": 'deaf("#filters a", "click")',
    "missing control": 'css("#filters li:last-child {display: none}")',
    "missing checkbox": 'css("#todo-list .toggle {display: none}")',
    "disabled control": 'each("#clear-completed", (button) => button.disabled = true)',
    "wrong order": 'css("#todo-list {display: flex; flex-direction: column-reverse}")',
    "wrong selection": 'each("#filters a", (link) => link.classList.toggle("selected", link.text == "Completed"))',
    "off-screen text": 'css("#todo-count {position: relative; left: -5000px}")',
    "invisible text": 'css("#todo-count, #todo-count * {color: #fff !important} #footer {background: #fff}")',
    "covered text": """each("#footer", (bar) => window.lid ??= bar.appendChild(
        Object.assign(document.createElement("i"),
        {style: "position: absolute; left: 0; top: 0; width: 140px; height: 40px; background: teal; z-index: 9"})))""",
    "missing row": 'css("#todo-list li:nth-child(2) {display: none}")',
    "field not cleared": 'addEventListener("keyup", ({target}) => setTimeout(() => target.value ||= "Buy milk"))',
    "stray error": 'addEventListener("hashchange", () => window.said ??= add("<p>Could not sync your list</p>") ?? 1)',
    "blank screen": 'addEventListener("hashchange", () => document.body.hidden = location.hash == "#/active")',
    "wrong colour": 'css("#todo-list li.completed label {color: red; text-decoration: none}")',
}
PIXELS_ONLY = {"wrong colour"}
# With the same defect on both sides, only an expectation can catch it. These are the ones that the case speaks of.
ON_BOTH = (
    *("wrong digit", "stale badge", "wrong plural", "lost input", "dead button", "dead checkbox", "dead link"),
    *("wrong order", "off-screen text", "invisible text", "covered text", "missing row", "blank screen"),
)

VARIATIONS = {
    "screen size": "",
    "font scale": 'css("#todoapp * {font-size: 17px !important}")',
    "dark mode": 'css("html {filter: invert(1)}")',
    "slow animation": 'css("@keyframes in {from {opacity: 0; translate: 200px}} #todo-list li {animation: in .9s}")',
    "spinner": 'add("<progress></progress>")',
    "running clock": """add("<p id=clock></p>");
        setInterval(() => clock.textContent = new Date().toTimeString().slice(0, 8), 200)""",
    "late answer": """addEventListener("click", (event) => {
        if (event.isTrusted && event.target.matches("#clear-completed")) {
          event.stopPropagation();
          setTimeout(() => event.target.click(), 900);
        }}, true)""",
    "extra wrappers": """const outer = document.createElement("div");
        todoapp.before(outer); outer.appendChild(document.createElement("div")).append(todoapp)""",
    "kinds of space": 'reword("#todo-list label, #todo-count, #todo-count *", / /g, "\\u00a0")',
    "letter case": 'reword("#filters a", /.+/, (text) => text.toUpperCase())',
    "line wrapping": 'css("#todo-list li label {max-width: 70px}")',
    "unseen labels": 'each(".toggle", (box) => box.ariaLabel = "Toggle todo")',
}


class Mutating(QuietFiles):
    def do_GET(self):
        address = urlsplit(self.path)
        if not (name := parse_qs(address.query).get("change")):
            super().do_GET()
            return
        page = (NODE_MODULES / "todomvc" / address.path.strip("/") / "index.html").read_text()
        script = f"addEventListener('load', () => {{{TOOLS}{(DEFECTS | VARIATIONS)[name[0]]}}})"
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"{page}<script>{script}</script>".encode())


def trial(name, both=False):
    with (
        serving(partial(Mutating, directory=NODE_MODULES / "todomvc")) as url,
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
    ):
        config = ""
        for side in ("backbone", "angularjs"):
            changed = both or side == "angularjs"
            query = f"?change={name.replace(' ', '+')}" * changed
            size = [390, 844] if changed and name == "screen size" else [800, 900]
            config += f'[sides.{side}]\nplatform = "web"\nurl = "{url}/examples/{side}/{query}"\nviewport = {size}\n'
        write("twinrun.toml", config)
        write("cases/todo.md", CASE)
        document = twinrun("run", "--json").json
    where = "both sides" if both else "one side"
    return of_document(name, name in DEFECTS, where, document, needs_model=name in PIXELS_ONLY)


def trials():
    yield from (trial(name) for name in DEFECTS)
    yield from (trial(name, both=True) for name in ON_BOTH)
    yield from (trial(name, both=name == "running clock") for name in VARIATIONS)
