import { h } from "vue";
import { Button, Cell, CellGroup, Checkbox, CheckboxGroup, Dialog, Input, Navbar, Noticebar, Progress, Radio, RadioGroup, Rate, Step, Steps, Switch, TabPane, Tabbar, TabbarItem, Tabs, Tag } from "@nutui/nutui";
import { Clock, Edit, Home, Location2, My, Notice, Right, Setting } from "@nutui/icons-vue";
import "@nutui/nutui/dist/style.css";
import { start } from "./app.js";

const ICONS = { home: Home, edit: Edit, place: Location2, user: My, clock: Clock, bell: Notice, gear: Setting };
const icon = (name) => h(ICONS[name], { width: "18px", height: "18px" });
const model = (modelValue, change) => ({ modelValue, "onUpdate:modelValue": change });
const panel = (inside) => h("div", { class: "panel" }, inside);
const row = (...inside) => h("div", { style: "display: flex; align-items: center; gap: 8px; white-space: nowrap" }, inside);

start({
  icon,
  bar: (title, back) => h(Navbar, { title, leftShow: Boolean(back), onClickBack: back || undefined, style: "margin: 0" }),
  button: (text, onClick) => h(Button, { type: "primary", block: true, onClick }, () => text),
  cells: (rows) => h(CellGroup, { class: "pad" }, () => rows.map(({ title, note, start, end, tap }) => h(Cell, { key: title, title, subTitle: note, center: true, onClick: tap }, { ...(start && { icon: () => start }), link: () => row(end, tap && h(Right, { width: "12px" })) }))),
  checks: (names, ...bound) => panel(h(CheckboxGroup, { ...model(...bound), style: "display: grid; gap: 14px" }, () => names.map((label) => h(Checkbox, { label }, () => label)))),
  dialog: (title, content, onCancel, onOk) => h(Dialog, { visible: true, title, content, cancelText: "Cancel", okText: "Confirm", onCancel, onOk }),
  field: (label, placeholder, ...bound) => h(Input, { placeholder, ...model(...bound) }, { left: () => h("div", { style: "width: 70px" }, label) }),
  notice: (text) => h(Noticebar, { text, scrollable: false }),
  progress: (percentage) => h(Progress, { percentage }),
  radios: (names, ...bound) => panel(h(RadioGroup, { ...model(...bound), style: "display: grid; gap: 10px" }, () => names.map((label) => h(Radio, { label }, () => label)))),
  stars: (modelValue) => h(Rate, { modelValue, readonly: true }),
  steps: (all, current) => h(Steps, { direction: "vertical", progressDot: true, current: current + 1, style: "height: 190px" }, () => all.map(([title, content]) => h(Step, { title, content }))),
  tabbar: (all, modelValue) => h(Tabbar, { modelValue, bottom: true }, () => all.map(({ page, icon: name, count, tap }) => h(TabbarItem, { name: page, tabTitle: page, value: count || undefined, onClick: tap }, { icon: () => icon(name) }))),
  tabs: (names, ...bound) => h(Tabs, { ...model(...bound), type: "smile" }, () => names.map((title) => h(TabPane, { title, paneKey: title, style: "padding: 0" }))),
  tag: (text, type) => h(Tag, { type, round: true }, () => text),
  toggle: (value, change) => h(Switch, model(Boolean(value), change)),
});
