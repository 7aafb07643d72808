const GOODS = [
  ["Mountain honey", "340 g", "£6.40"], ["Sourdough loaf", "800 g", "£3.95"], ["Smoked cheddar", "200 g", "£4.75"], ["Orchard cider", "750 ml", "£5.20"],
];
const DAIRY = [
  ["Whole milk", "£1.35"], ["Salted butter", "£2.60"], ["Greek yoghurt", "£1.90"], ["Free-range eggs", "£2.85"], ["Double cream", "£1.55"], ["Goat's cheese", "£3.70"],
  ["Duck eggs", "£3.40"], ["Kefir", "£2.25"], ["Blue cheese", "£4.10"], ["Clotted cream", "£2.95"], ["Buttermilk", "£0.99"], ["Ricotta", "£2.30"],
  ["Quail eggs", "£3.15"], ["Halloumi", "£2.80"], ["Cottage cheese", "£1.45"], ["Custard", "£1.75"],
];
const $ = (selector) => [...document.querySelectorAll(selector)].at(-1);
const each = (list, draw) => list.map(draw).join("");
const go = (name) => $("ons-navigator").pushPage(null, { pageHTML: PAGES[name]() });
const picture = (n) => `<div class="left"><img class="list-item__thumbnail" alt="" src="/pictures/${n}.jpg"></div>`;
const twoLines = (title, more) => `<div class="center"><span class="list-item__title">${title}</span><span class="list-item__subtitle">${more}</span></div>`;
const line = ([label, value]) => `<ons-list-item><div class="center">${label}</div><div class="right">${value}</div></ons-list-item>`;
const choice = (tag, more = "") => ([label, state], n) => `<ons-list-item tappable>
  <label class="left"><${tag} ${more} input-id="${tag}${n}" ${state}></${tag}></label><label class="center" for="${tag}${n}">${label}</label></ons-list-item>`;
const toggle = ([label, state], n) => `<ons-list-item><label class="center" for="switch-${label}">${label}</label>
  <div class="right"><ons-switch input-id="switch-${label}" ${state}></ons-switch></div></ons-list-item>`;
const wide = (label, action, more = "") => `<div class="padded"><ons-button modifier="large" onclick="${action}" ${more}>${label}</ons-button></div>`;
const page = (title, body, { left = "<ons-back-button>Back</ons-back-button>", right = "" } = {}) =>
  `<ons-page><ons-toolbar><div class="left">${left}</div><div class="center">${title}</div><div class="right">${right}</div></ons-toolbar>${body}</ons-page>`;
const tool = (label, action) => `<ons-toolbar-button onclick="${action}">${label}</ons-toolbar-button>`;

const TABS = {
  Shop: ["ion-ios-home, material:md-home", page("Larder", `<div class="padded"><ons-search-input placeholder="Find food" style="width: 100%"></ons-search-input></div>
    <ons-list-title>Picked this week</ons-list-title><div class="grid">${each(GOODS, ([name, size, price], n) => `
      <ons-card onclick="go('product')"><img alt="" src="/pictures/${n + 3}.jpg"><p>${name}</p><p class="quiet">${size}</p><p><b>${price}</b></p></ons-card>`)}</div>
    <p class="padded quiet">Delivery is free on orders over £40.00.</p>`, { left: tool("Aisles", "$('ons-splitter-side').open()") })],
  Farms: ["ion-ios-pin, material:md-pin", page("Our growers", each([["Hollow Oak", "Apples and pears from 14 acres, pressed within a day."], ["High Fell", "A flock of 220 ewes, and 30 hives on the heather."]],
    ([name, text], n) => `<ons-card><img class="hero" style="height: 150px" alt="" src="/pictures/${n + 10}.jpg"><div class="title">${name}</div><div class="content">${text}</div></ons-card>`), { left: "" })],
  List: ["ion-ios-list, material:md-view-list", page("To buy", `<ons-list id="wanted">${each([["Carrots, 1 kg", "checked"], ["Oat milk", ""], ["Coffee beans", ""], ["6 lemons", "checked"], ["Brown rice", ""]], choice("ons-checkbox"))}</ons-list>
    ${wide("Clear ticked", "clearTicked()")}`, { left: "", right: tool("New", "ons.notification.prompt('What do you need?', { title: 'Add an item', defaultValue: 'Flour', buttonLabels: ['Cancel', 'Add'], autofocus: false })") })],
  Orders: ["ion-ios-cart, material:md-shopping-cart", page("History", `<ons-list><ons-list-header>This month</ons-list-header>${each([
      [10482, "Out for delivery", "£27.35"], [10391, "Delivered on 9 May", "£41.80"], [10277, "Delivered on 2 May", "£18.05"], [10164, "Refunded", "-£12.60"]],
    ([id, state, total]) => `<ons-list-item modifier="chevron" tappable onclick="go('order')">${twoLines(`Order ${id}`, state)}<div class="right">${total}</div></ons-list-item>`)}</ons-list>`, { left: "" })],
  Settings: ["ion-ios-settings, material:md-settings", page("Preferences", `<ons-list><ons-list-header>Diet</ons-list-header>${each([["Vegetarian", "checked"], ["No gluten", ""], ["No nuts", "checked"]], toggle)}
    <ons-list-header>Account</ons-list-header>${each([["schedule", "Delivery times"], ["credit_card", "Payment"], ["place", "Addresses"], ["help", "Contact us"]], ([icon, label]) => `
    <ons-list-item modifier="chevron" tappable onclick="go('times')"><div class="left"><span class="material-icons">${icon}</span></div><div class="center">${label}</div></ons-list-item>`)}</ons-list>
    <p class="padded quiet">Version 3.8.1</p>`, { left: "" })],
};

const PAGES = {
  home: () => `<ons-page><ons-tabbar position="bottom">${each(Object.entries(TABS), ([label, [icon]], n) => `
    <ons-tab page="${label}" label="${label}" icon="${icon}" ${n ? "" : "active"} ${label === "Orders" ? 'badge="1"' : ""}></ons-tab>`)}</ons-tabbar></ons-page>`,
  product: () => page("Honey", `<img class="hero" alt="Heather on the fell" src="/pictures/3.jpg"><div class="padded"><b>Mountain honey, £6.40</b>
    <p class="quiet">Raw heather honey from High Fell. It keeps for 18 months in a cool cupboard.</p>
    <ons-segment active-index="1" style="width: 100%"><button>120 g</button><button>340 g</button><button>900 g</button></ons-segment></div>
    <ons-list>${line(["Jars", '<ons-select><option>1 jar</option><option selected>2 jars</option><option>3 jars</option></ons-select>'])}${toggle(["Gift wrap", ""])}${line(["In stock", "17"])}</ons-list>
    ${wide("Add to basket", "go('basket')")}`, { right: tool('<ons-icon icon="fa-share-alt"></ons-icon>', "") }),
  basket: () => page("Basket", `<ons-list>${each([[0, 2, "£12.80"], [1, 1, "£3.95"], [2, 2, "£9.50"]], ([n, count, total]) => `
    <ons-list-item>${picture(n + 3)}${twoLines(GOODS[n][0], `${count} × ${GOODS[n][2]}`)}<div class="right">${total}</div></ons-list-item>`)}
    ${each([["Subtotal", "£26.25"], ["Voucher", "-£2.00"], ["To pay", "<b>£24.25</b>"]], line)}</ons-list>${wide("Go to checkout", "go('checkout')")}`),
  checkout: () => page("Checkout", `<ons-list><ons-list-header>Address</ons-list-header>${each([["House", "The Old Forge"], ["Street", ""], ["Postcode", "LA22 9SH"]], ([label, value]) => `
    <ons-list-item><ons-input placeholder="${label}" value="${value}" style="width: 100%"></ons-input></ons-list-item>`)}
    <ons-list-header>Speed</ons-list-header>${each([["Standard", "checked"], ["Express", ""], ["Collect from the farm", ""]], choice("ons-radio", 'name="speed"'))}
    ${toggle(["Leave it in the porch", "checked"])}</ons-list>${wide("Place order", "confirmOrder()")}`),
  thanks: () => page("Thank you", `<div class="padded" style="text-align: center"><ons-icon icon="fa-check-circle" size="72px" style="color: #2e9e5b"></ons-icon>
    <h2>Order 10519 is placed</h2><p>We will bring it on Friday, and charge £24.25 then.</p><img class="hero" alt="" src="/pictures/12.jpg"></div>
    ${wide("Track it", "", "disabled")}`, { left: "" }),
  order: () => page("Your order", `<div class="padded"><p>Out for delivery: 3 stops away</p><ons-progress-bar value="75"></ons-progress-bar></div><img class="hero" alt="The route" src="/pictures/15.jpg">
    <ons-list>${each([["Items", "7"], ["Goods", "£23.85"], ["Delivery", "£3.50"], ["Paid", "£27.35"]], line)}</ons-list>`,
    { right: tool("More", "ons.openActionSheet({ title: 'Order 10482', buttons: ['Order again', 'Email the receipt', 'Report a problem', 'Close'] })") }),
  times: () => page("When", `<ons-list><ons-list-header>Days</ons-list-header>${each([["Tuesday", "checked"], ["Thursday", ""], ["Friday", "checked"], ["Saturday", ""]], toggle)}
    <ons-list-header>Notice: 30 minutes</ons-list-header><ons-list-item><ons-range value="30" style="width: 100%"></ons-range></ons-list-item></ons-list>
    <div class="padded"><textarea class="textarea" rows="3" style="width: 100%">Ring twice. The dog is friendly.</textarea></div>`),
  dairy: () => page("Dairy", `<ons-list>${each(DAIRY, ([name, price], n) => `<ons-list-item>${picture(n + 6)}<div class="center">${name}</div><div class="right">${price}</div></ons-list-item>`)}</ons-list>`),
};

async function confirmOrder() {
  if (await ons.notification.confirm("3 items, £24.25 in all.", { title: "Send this order?", buttonLabels: ["Not yet", "Yes, order"] })) go("thanks");
}
function clearTicked() {
  const ticked = document.querySelectorAll("#wanted input:checked");
  for (const box of ticked) box.closest("ons-list-item").remove();
  ons.notification.toast(`${ticked.length} items were cleared`, { buttonLabel: "Undo" });
}

for (const [id, [, innerHTML]] of Object.entries(TABS)) document.body.append(Object.assign(document.createElement("template"), { id, innerHTML }));
ons.ready(() => {
  $("#aisles").innerHTML = each([["apple-alt", "Fruit", 42], ["carrot", "Vegetables", 58], ["egg", "Dairy and eggs", 16], ["bread-slice", "Bakery", 23], ["fish", "Fish", 9]], ([icon, name, count]) => `
    <ons-list-item tappable onclick="$('ons-splitter-side').close(); go('dairy')"><div class="left"><ons-icon fixed-width icon="fa-${icon}"></ons-icon></div>
    <div class="center">${name}</div><div class="right">${count}</div></ons-list-item>`);
  go("home");
});
