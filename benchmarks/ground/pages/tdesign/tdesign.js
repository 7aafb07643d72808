import { h } from "vue";
import { Button, Cell, CellGroup, Checkbox, CheckboxGroup, Dialog, Input, Navbar, NoticeBar, Progress, Radio, RadioGroup, Rate, StepItem, Steps, Switch, TabBar, TabBarItem, TabPanel, Tabs, Tag } from "tdesign-mobile-vue";
import { Edit1Icon, HomeIcon, LocationIcon, NotificationIcon, SettingIcon, TimeIcon, UserIcon } from "tdesign-icons-vue-next";
import "tdesign-mobile-vue/es/style/index.css";
import { start } from "./app.js";

const ICONS = { home: HomeIcon, edit: Edit1Icon, place: LocationIcon, user: UserIcon, clock: TimeIcon, bell: NotificationIcon, gear: SettingIcon };
const icon = (name) => h(ICONS[name], { size: "22px" });

start({
  icon,
  bar: (title, back) => h(Navbar, { title, fixed: false, leftArrow: Boolean(back), onLeftClick: back || undefined }),
  button: (text, onClick) => h(Button, { theme: "primary", size: "large", block: true, onClick }, () => text),
  cells: (rows) => h(CellGroup, () => rows.map(({ title, note, start, end, tap }) => h(Cell, { key: title, title, description: note, arrow: Boolean(tap), onClick: tap }, { leftIcon: () => start, note: () => end }))),
  checks: (names, value, onChange) => h(CheckboxGroup, { value, onChange }, () => names.map((label) => h(Checkbox, { label, value: label, icon: "rectangle" }))),
  dialog: (title, content, onCancel, onConfirm) => h(Dialog, { visible: true, title, content, cancelBtn: "Cancel", confirmBtn: "Confirm", onCancel, onConfirm }),
  field: (label, placeholder, value, onChange) => h(Input, { label, placeholder, value, onChange }),
  notice: (content) => h(NoticeBar, { visible: true, content, prefixIcon: () => icon("bell") }),
  progress: (percentage) => h(Progress, { percentage }),
  radios: (names, value, onChange) => h(RadioGroup, { value, onChange }, () => names.map((label) => h(Radio, { label, value: label }))),
  stars: (value) => h(Rate, { value }),
  steps: (all, current) => h(Steps, { layout: "vertical", theme: "dot", current }, () => all.map(([title, content]) => h(StepItem, { title, content }))),
  tabbar: (all, value) => h(TabBar, { value, theme: "tag", split: false }, () => all.map(({ page, icon: name, count, tap }) => h(TabBarItem, { value: page, badgeProps: count ? { count } : {}, onClick: tap }, { icon: () => icon(name), default: () => page }))),
  tabs: (names, value, onChange) => h(Tabs, { value, onChange }, () => names.map((label) => h(TabPanel, { label, value: label }))),
  tag: (text, theme) => h(Tag, { theme, variant: "light" }, () => text),
  toggle: (value, onChange) => h(Switch, { value: Boolean(value), onChange }),
});
