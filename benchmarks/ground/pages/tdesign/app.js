import { createApp, h, reactive } from "vue";

const PARCELS = [["Walking boots", "Due today, by 15:00", 4, "Nearby", "warning"], ["Desk lamp", "Due on Thursday", 15, "Sorted", "primary"], ["Seed packets", "Left in the porch", 18, "Received", "success"], ["Wool jumper", "Sent back on 9 May", 8, "Returned", "danger"]];
const SIZES = { "Padded bag": 3.2, "Small box": 5.4, "Large box": 9.85 };
const BAR = [["Parcels", "home"], ["Send", "edit"], ["Lockers", "place"], ["Me", "user"]];
const state = reactive({ page: "Parcels", shelf: "All", part: "Journey", leave: "At my door", size: "Small box", to: "", postcode: "", extras: [], cover: [], "Out for delivery": true, "Locker codes": true });
const set = (changes) => () => Object.assign(state, changes);
const bind = (key) => [state[key], (value) => (state[key] = value)];
const money = (sum) => `£${sum.toFixed(2)}`;
const picture = (number, shape) => h("img", { class: shape, src: `/pictures/${number}.jpg`, alt: "" });
const panel = (...inside) => h("div", { class: "panel" }, inside);

export function start(kit) {
  const button = (text, changes) => h("div", { class: "pad" }, kit.button(text, set(changes)));
  const facts = (rows) => kit.cells(rows.map(([title, value, icon]) => ({ title, end: h("span", value), start: icon && kit.icon(icon) })));
  const total = () => money(SIZES[state.size] + 1.5 * state.cover.length);
  const pages = {
    Parcels: () => [
      kit.tabs(["All", "On the way", "Arrived"], ...bind("shelf")), kit.notice("No deliveries on 26 May."),
      kit.cells(PARCELS.filter((_, index) => state.shelf == "All" || (state.shelf == "Arrived") == index > 1).map(([title, note, number, status, tone]) => ({ title, note, start: picture(number, "thumb"), end: kit.tag(status, tone), tap: set({ page: "Your parcel" }) }))),
    ],
    "Your parcel": () => [
      picture(4, "wide"), state.changed && kit.notice("The driver has your note."), kit.tabs(["Journey", "Details"], ...bind("part")),
      state.part == "Journey"
        ? panel(kit.steps([["Collected", "Monday, 16:20"], ["At the depot", "Tuesday, 05:45"], ["On the van", "Six stops away"]], 2))
        : facts([["Number", "PP 4471 0935"], ["Weight", "1.8 kg"], ["Sender", "Fell Outfitters"], ["Leave it", state.leave]]),
      button("Change delivery", { page: "If you are out" }),
    ],
    "If you are out": () => [kit.radios(["At my door", "With a neighbour", "In a locker"], ...bind("leave")), kit.checks(["Ring the bell", "Take a photo"], ...bind("extras")), button("Save choice", { asking: ["Tell the driver?", "You can change this until noon.", { page: "Your parcel", changed: true }] })],
    Send: () => [
      state.tried && !(state.to && state.postcode) && kit.notice("Fill in both boxes first."),
      h("div", [kit.field("Name", "Who is it for?", ...bind("to")), kit.field("Postcode", "Where is it going?", ...bind("postcode"))]),
      kit.radios(Object.keys(SIZES), ...bind("size")), button("Get a price", state.to && state.postcode ? { page: "Your price" } : { tried: true }),
    ],
    "Your price": () => [
      facts([["To", state.to, "user"], ["Area", state.postcode, "place"], ["Collection", "Tomorrow", "clock"]]), kit.checks(["Insure the contents"], ...bind("cover")),
      facts([[state.size, money(SIZES[state.size])], ["Total", total()]]), button("Book collection", { asking: ["Ready to book?", `We will charge ${total()}.`, { page: "Booked" }] }),
    ],
    Booked: () => [panel(h("h3", "See you tomorrow"), h("p", "Write 83-K27 on the box."), kit.steps([["Paid", total()], ["Collection", "From 09:00"], ["Delivery", "In two days"]], 1)), button("Done", { page: "Parcels" })],
    Lockers: () => [picture(1, "wide"), kit.cells([["Station yard", "0.3 miles", "Full", "danger"], ["Corner shop", "0.6 miles", state.usual ? "Usual" : "9 free", "success"], ["Swimming pool", "1.4 miles", "2 free", "warning"]].map(([title, note, free, tone]) => ({ title, note, start: kit.icon("place"), end: kit.tag(free, tone), tap: set({ page: "Locker 12" }) })))],
    "Locker 12": () => [picture(22, "wide"), panel(h("p", "15 of 24 doors are in use"), kit.progress(62), h("p", "Rated by 87 people"), kit.stars(4)), facts([["Open", "06:00 to 23:00", "clock"], ["Street", "4 Mill Row", "place"]]), button("Make it my usual", { page: "Lockers", usual: true })],
    Me: () => [
      kit.cells([{ title: "Flat 7", note: "Member since 2021", start: picture(10, "thumb"), end: kit.tag("Gold", "warning") }]), panel(h("p", "340 points to a free parcel"), kit.progress(32)),
      kit.cells([["Notifications", "bell"], ["Receipts", "clock"], ["Addresses", "place"], ["Settings", "gear"]].map(([title, icon]) => ({ title, start: kit.icon(icon), tap: set({ page: pages[title] ? title : "Me" }) }))),
    ],
    Notifications: () => [kit.cells(["Out for delivery", "Running late", "Locker codes", "Offers"].map((title) => ({ title, end: kit.toggle(...bind(title)) }))), h("p", { class: "pad" }, "We stay quiet from 22:00 to 07:00.")],
    Receipts: () => [kit.cells([["Small box", "2 May", 5.4], ["Padded bag", "17 April", 3.2], ["Large box", "30 March", 11.35]].map(([title, note, sum]) => ({ title, note, end: h("span", money(sum)) }))), facts([["This year", "£19.95"]]), button("Email them to me", {})],
  };
  createApp(() => {
    const main = BAR.some(([page]) => page == state.page);
    if (main) state.tab = state.page;
    const [title, text, changes] = state.asking ?? [];
    return [
      kit.bar({ Parcels: "Parcel Post", Send: "New parcel", Lockers: "Near you", Me: "My account" }[state.page] ?? state.page, !main && (() => (state.page = state.tab))),
      h("main", { key: state.page }, pages[state.page]()),
      kit.tabbar(BAR.map(([page, icon]) => ({ page, icon, count: page == "Parcels" ? 2 : 0, tap: set({ page }) })), state.tab),
      title && kit.dialog(title, text, set({ asking: null }), set({ asking: null, ...changes })),
    ];
  }).mount("#app");
}
