const STAYS = [
  ["Lake Bled", "Slovenia", "$125.00", 4.8], ["Lofoten Cabins", "Norway", "$189.50", 4.9], ["Douro Valley", "Portugal", "$96.00", 4.6],
  ["Lake Louise", "Canada", "$240.00", 4.7], ["Atlas Lodge", "Morocco", "$74.25", 4.4], ["Isle of Skye", "Scotland", "$132.00", 4.5],
  ["Lake Tekapo", "New Zealand", "$158.75", 4.8], ["Cinque Terre", "Italy", "$171.00", 4.3], ["Hakone Springs", "Japan", "$210.40", 4.9],
  ["Torres Camp", "Chile", "$88.00", 4.2], ["Tatra Chalet", "Slovakia", "$67.90", 4.1], ["Azores Farm", "Portugal", "$81.00", 4.6],
];
const $ = (selector) => [...document.querySelectorAll(selector)].at(-1);
const each = (list, draw) => list.map(draw).join("");
const go = (name) => $("ion-nav").push(page(name));
const home = (name) => $("ion-nav").setRoot(page(name));
const page = (name) => Object.assign(document.createElement("div"), { innerHTML: PAGES[name]() });

async function present(tag, properties) {
  const overlay = Object.assign(document.createElement(tag), properties);
  $("ion-app").append(overlay);
  await customElements.whenDefined(tag);
  await overlay.present();
}

const header = (title, { back = true, end = "", more = "" } = {}) => `
  <ion-header><ion-toolbar>
    ${back ? '<ion-buttons slot="start"><ion-back-button></ion-back-button></ion-buttons>' : ""}
    <ion-title>${title}</ion-title><ion-buttons slot="end">${end}</ion-buttons>
  </ion-toolbar>${more && `<ion-toolbar>${more}</ion-toolbar>`}</ion-header>`;
const TABS = [["explore", "Explore", "compass"], ["trips", "Trips", "airplane"], ["wallet", "Wallet", "wallet"], ["inbox", "Inbox", "mail"], ["account", "Account", "person"]];
const tabs = (chosen) => `<ion-tab-bar selected-tab="${chosen}">${each(TABS, ([tab, label, icon]) => `
  <ion-tab-button tab="${tab}" onclick="home('${tab}')"><ion-icon name="${icon}" aria-hidden="true"></ion-icon><ion-label>${label}</ion-label>
  ${tab === "inbox" ? '<ion-badge color="danger">2</ion-badge>' : ""}</ion-tab-button>`)}</ion-tab-bar>`;
const segment = (labels, target) => `<ion-segment value="0">${each(labels, (label, n) => `
  <ion-segment-button value="${n}" onclick="$('#part').innerHTML = ${target}[${n}]()"><ion-label>${label}</ion-label></ion-segment-button>`)}</ion-segment>`;
const line = ([label, value]) => `<ion-item><ion-label>${label}</ion-label><ion-note slot="end">${value}</ion-note></ion-item>`;
const stayRow = (stay) => `
  <ion-item button onclick="go('stay')"><ion-thumbnail slot="start"><img alt="" src="/pictures/${STAYS.indexOf(stay)}.jpg"></ion-thumbnail>
  <ion-label><h2>${stay[0]}</h2><p>${stay[1]}</p></ion-label><ion-note slot="end">${stay[2]}</ion-note></ion-item>`;
const trip = ([stay, dates, status, colour]) => `
  <ion-item><ion-thumbnail slot="start"><img alt="" src="/pictures/${stay}.jpg"></ion-thumbnail>
  <ion-label><h2>${STAYS[stay][0]}</h2><p>${dates}</p></ion-label><ion-badge slot="end" color="${colour}">${status}</ion-badge></ion-item>`;
const said = (who, text) => `<ion-item lines="none"><ion-label><p>${who}</p><h3>${text}</h3></ion-label></ion-item>`;

const STAY_PARTS = [
  () => `<p class="ion-padding-horizontal">A timber house on the quiet shore, ten minutes on foot from the castle. It sleeps 4 and has its own jetty.</p>
    <div class="amenities">${each([["wifi", "Free Wi-Fi"], ["local_parking", "Parking"], ["pets", "Pets welcome"], ["hot_tub", "Sauna"]],
      ([icon, label]) => `<div><span class="material-icons">${icon}</span>${label}</div>`)}</div>
    <ion-list>${each([["Per night", "$125.00"], ["Check-in", "from 15:00"], ["Rating", "4.8 of 5"]], line)}</ion-list>`,
  () => `<ion-list>${each([["Guest from Graz", "Calm, clean and close to the water.", 5], ["Guest from Leeds", "The sauna alone is worth it.", 5], ["Guest from Lyon", "Steep drive in the snow.", 3]],
    ([who, text, stars], n) => `<ion-item><ion-avatar slot="start"><img alt="" src="/pictures/${14 + n}.jpg"></ion-avatar>
      <ion-label><h3>${who}</h3><p>${text}</p></ion-label><ion-note slot="end">${stars}/5</ion-note></ion-item>`)}</ion-list>`,
];
const TRIP_PARTS = [
  () => each([[1, "12 to 16 March", "Confirmed", "success"], [8, "2 to 9 May", "Unpaid", "warning"], [4, "21 to 24 June", "Confirmed", "success"]], trip),
  () => each([[2, "3 to 6 October", "Done", "medium"], [5, "14 to 20 August", "Done", "medium"], [7, "1 to 4 July", "Cancelled", "danger"], [10, "8 to 12 February", "Done", "medium"]], trip),
];

const PAGES = {
  explore: () => `${header("Explore", { back: false, end: `<ion-button onclick="go('search')">All stays</ion-button>` })}
    <ion-content>${each(STAYS.slice(0, 2), ([name, country, price, rating], n) => `
      <ion-card button onclick="go('stay')"><img class="cover" alt="" src="/pictures/${n}.jpg">
      <ion-card-header><ion-card-title>${name}</ion-card-title></ion-card-header>
      <ion-card-content>${country} · rated ${rating} · ${price} a night</ion-card-content></ion-card>`)}
      <div class="ion-padding-horizontal">${each([["Beach", "sunny"], ["Snow", "snow"], ["City", "business"]],
        ([label, icon]) => `<ion-chip><ion-icon name="${icon}"></ion-icon><ion-label>${label}</ion-label></ion-chip>`)}</div>
    </ion-content>${tabs("explore")}`,
  search: () => `${header("Stays", { end: '<ion-button onclick="filters()">Filters</ion-button>', more: '<ion-searchbar placeholder="Search stays" oninput="search(event.target.value)"></ion-searchbar>' })}
    <ion-content><ion-list id="found">${each(STAYS, stayRow)}</ion-list></ion-content>`,
  stay: () => `${header("Lake Bled", { end: '<ion-button aria-label="Favourite"><ion-icon slot="icon-only" name="heart-outline"></ion-icon></ion-button>' })}
    <ion-content><img class="cover" style="height: 210px" alt="The house" src="/pictures/0.jpg">
      <div class="ion-padding">${segment(["About", "Reviews"], "STAY_PARTS")}</div><div id="part">${STAY_PARTS[0]()}</div></ion-content>
    <ion-footer class="ion-padding"><ion-button expand="block" onclick="go('booking')">Book now</ion-button></ion-footer>`,
  booking: () => `${header("Your details")}<ion-content><ion-list>
      <ion-item><ion-input label="Full name" label-placement="stacked" placeholder="As on your passport"></ion-input></ion-item>
      <ion-item><ion-input label="Email" label-placement="stacked" type="email" value="guest@example.com"></ion-input></ion-item>
      <ion-item><ion-input label="Nights" label-placement="stacked" type="number" value="3"></ion-input></ion-item>
      <ion-item><ion-select label="Room" value="double"><ion-select-option value="double">Double</ion-select-option><ion-select-option value="twin">Twin</ion-select-option></ion-select></ion-item>
      <ion-item><ion-textarea label="Requests" label-placement="stacked" value="A cot for 1 child"></ion-textarea></ion-item>
      <ion-item><ion-checkbox>Add breakfast</ion-checkbox></ion-item>
      <ion-item><ion-checkbox checked>Send me a receipt</ion-checkbox></ion-item>
      <ion-item><ion-toggle>Travelling for work</ion-toggle></ion-item></ion-list>
    <ion-button class="ion-margin" expand="block" onclick="go('summary')">Continue</ion-button></ion-content>`,
  summary: () => `${header("Summary")}<ion-content><ion-list>${stayRow(STAYS[0])}
      ${each([["3 nights", "$375.00"], ["Breakfast", "$36.00"], ["Member discount", "-$18.50"], ["Tourist tax", "$20.00"], ["Total", "$412.50"]], line)}</ion-list>
    <ion-button class="ion-margin" expand="block" onclick="pay()">Pay $412.50</ion-button>
    <ion-button class="ion-margin" expand="block" fill="outline" disabled>Use a voucher</ion-button></ion-content>`,
  booked: () => `${header("Booked", { back: false })}<ion-content class="ion-padding ion-text-center">
    <ion-icon name="checkmark-circle" color="success" style="font-size: 96px"></ion-icon><h1>You are going to Bled</h1>
    <p>Your reference is WF-20871.</p><img class="cover" alt="" src="/pictures/0.jpg"><p>Cancel for free up to 48 hours before you arrive.</p>
    <ion-button onclick="home('trips')">See my trips</ion-button></ion-content>`,
  trips: () => `${header("My trips", { back: false, more: segment(["Upcoming", "Past"], "TRIP_PARTS") })}
    <ion-content><ion-list id="part">${TRIP_PARTS[0]()}</ion-list>
    <ion-fab slot="fixed" vertical="bottom" horizontal="end"><ion-fab-button aria-label="New trip"><ion-icon name="add"></ion-icon></ion-fab-button></ion-fab></ion-content>${tabs("trips")}`,
  wallet() {
    setTimeout(chart, 50);
    return `${header("Balance", { back: false, end: '<ion-button onclick="topUp()">Top up</ion-button>' })}<ion-content>
      <div class="ion-padding"><h1 id="balance">$284.10</h1><canvas width="700" height="260" style="width: 350px"></canvas>
      <p>640 of 1,000 points to Gold</p><ion-progress-bar value="0.64"></ion-progress-bar></div>
      <ion-list>${each([["Lofoten deposit", "-$189.50"], ["Refund, Cinque Terre", "+$171.00"], ["Airport train", "-$14.20"], ["Gift card", "+$25.00"]], line)}</ion-list>
      </ion-content>${tabs("wallet")}`;
  },
  inbox: () => `${header("Messages", { back: false })}<ion-content><ion-list>${each([
      ["Harbour Hotel", "Your room is ready early", "Mon"], ["Atlas Lodge", "Do you need a transfer?", "Sun"], ["Wayfarer", "You earned 120 points", "Fri"],
      ["Hakone Springs", "Payment is due in 5 days", "Thu"], ["Tatra Chalet", "Thank you for staying", "Tue"]], ([who, text, day], n) => `
      <ion-item button onclick="go('chat')"><ion-avatar slot="start"><img alt="" src="/pictures/${17 + n}.jpg"></ion-avatar>
      <ion-label><h2>${who}</h2><p>${text}</p></ion-label><ion-note slot="end">${day}</ion-note></ion-item>`)}</ion-list></ion-content>${tabs("inbox")}`,
  chat: () => `${header("Harbour Hotel")}<ion-content><ion-list id="chat">${said("Reception", "Your room is ready early. It is number 214.")}
      ${said("You", "Lovely. Is there somewhere to leave two bicycles?")}${said("Reception", "Yes, in the yard. The gate code is 7391.")}</ion-list></ion-content>
    <ion-footer><ion-item><ion-input aria-label="Message" placeholder="Message"></ion-input><ion-button slot="end" onclick="send()">Send</ion-button></ion-item></ion-footer>`,
  account: () => `${header("Profile", { back: false })}<ion-content color="light"><ion-list inset>
      <ion-item><ion-avatar slot="start"><img alt="" src="/pictures/22.jpg"></ion-avatar><ion-label><h2>Sample Guest</h2><p>Silver member since 2019</p></ion-label></ion-item></ion-list>
    <ion-list inset>${each([["notifications", "Notifications", ""], ["card", "Payment cards", "2"], ["language", "Language", "English"], ["lock-closed", "Privacy", ""], ["help-circle", "Help", ""]],
      ([icon, label, note]) => `<ion-item button onclick="go('${label === "Help" ? "help" : "notifications"}')"><ion-icon slot="start" name="${icon}" aria-hidden="true"></ion-icon>
      <ion-label>${label}</ion-label><ion-note slot="end">${note}</ion-note></ion-item>`)}</ion-list>
    <ion-button class="ion-margin" expand="block" color="danger">Sign out</ion-button></ion-content>${tabs("account")}`,
  notifications: () => `${header("Notify me", { end: `<ion-button onclick="$('ion-nav').pop()">Save</ion-button>` })}<ion-content><ion-list>
      ${each([["Booking updates", "checked"], ["Price drops", ""], ["New messages", "checked"], ["Partner offers", "disabled"]], ([label, state]) => `<ion-item><ion-toggle ${state}>${label}</ion-toggle></ion-item>`)}
      <ion-list-header>Digest</ion-list-header><ion-radio-group value="Daily">${each(["Daily", "Weekly", "Never"], (label) => `<ion-item><ion-radio value="${label}">${label}</ion-radio></ion-item>`)}</ion-radio-group>
      <ion-item><ion-range label="Volume" value="60"></ion-range></ion-item></ion-list></ion-content>`,
  help: () => `${header("Questions")}<ion-content><ion-accordion-group>${each([
      ["Can I cancel a booking?", "Yes. It is free up to 48 hours before check-in, and costs 20% after that."], ["When is my card charged?", "On the day that you book."],
      ["How do points work?", "Each dollar earns 2 points."], ["Can I bring a pet?", "Where the stay says so."]], ([question, answer], n) => `
      <ion-accordion value="${n}"><ion-item slot="header"><ion-label>${question}</ion-label></ion-item><div class="ion-padding" slot="content">${answer}</div></ion-accordion>`)}
    </ion-accordion-group></ion-content>`,
};

function chart() {
  const pen = $("canvas").getContext("2d");
  pen.font = "22px sans-serif";
  [["Jan", 90], ["Feb", 150], ["Mar", 60], ["Apr", 210], ["May", 170], ["Jun", 120]].forEach(([month, spent], n) => {
    pen.fillStyle = "#3a7be0";
    pen.fillRect(20 + n * 114, 225 - spent, 80, spent);
    pen.fillStyle = "#444";
    pen.fillText(month, 40 + n * 114, 252);
  });
}
const search = (words) => ($("#found").innerHTML = each(STAYS.filter(([name]) => name.toLowerCase().includes(words)), stayRow));
const pay = () => present("ion-alert", {
  header: "Pay now?", message: "We will charge $412.50 to the card ending in 4242.", buttons: ["Cancel", { text: "Confirm", handler: () => void home("booked") }],
});
function credit(amount) {
  $("#balance").textContent = `$${(284.1 + amount).toFixed(2)}`;
  present("ion-toast", { message: `$${amount}.00 was added to your wallet`, positionAnchor: $("ion-tab-bar") });
}
const topUp = () => present("ion-action-sheet", {
  header: "Top up your wallet", buttons: [...[20, 50, 100].map((amount) => ({ text: `Add $${amount}.00`, handler: () => credit(amount) })), { text: "Cancel", role: "cancel" }],
});
const filters = () => present("ion-modal", {
  component: Object.assign(document.createElement("div"), { innerHTML: `${header("Narrow down", { back: false, end: "<ion-button>Done</ion-button>" })}<ion-content><ion-list>
    ${each([["Free cancellation", "checked"], ["Breakfast included", ""], ["Step-free access", ""], ["Rated 4.5 or more", "checked"]], ([label, state]) => `<ion-item><ion-checkbox ${state}>${label}</ion-checkbox></ion-item>`)}
    <ion-item><ion-input label="Highest price" value="200"></ion-input></ion-item></ion-list><ion-button class="ion-margin" expand="block">Show 3 stays</ion-button></ion-content>` }),
});
function send() {
  $("#chat").insertAdjacentHTML("beforeend", said("You", $("ion-input").value));
  $("ion-input").value = "";
}

customElements.whenDefined("ion-nav").then(() => home("explore"));
