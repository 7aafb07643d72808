import { createApp } from "vue/dist/vue.esm-bundler.js";

const MOVES = {
  "Money out": [["cart", "Greengrocer", "Today", "-£12.85"], ["cup", "Station cafe", "Yesterday", "-£3.40"], ["bike", "Cycle repair", "2 March", "-£46.00"], ["film", "Picture house", "1 March", "-£19.50"]],
  "Money in": [["wallet", "Wages", "28 February", "+£1,940.00"], ["gift", "Birthday gift", "21 February", "+£25.00"]],
};
const BUDGETS = { "This month": [["Food", 62, "£95 left"], ["Travel", 35, "£78 left"], ["Going out", 90, "£8 left"]], "Last month": [["Food", 96, "£10 left"], ["Travel", 71, "£35 left"], ["Going out", 48, "£42 left"]] };
const BILLS = [[["Rent", "1st", "£640"], ["Power", "6th", "£71"], ["Water", "9th", "£34"]], [["Broadband", "14th", "£27"], ["Insurance", "20th", "£12"], ["Gym", "25th", "£22"]]];
const QUESTIONS = [["Why did water go up?", "The new rate began in February."], ["Can I change a date?", "Ask the supplier five days ahead."]];
const TITLES = { home: "Overview", spend: "What did you buy?", budget: "Spending limits", pots: "Savings", pot: "Island holiday", bills: "Regular payments", settings: "Preferences" };
const PLACES = [["home", "Home"], ["budget", "Budget"], ["pots", "Pots"], ["bills", "Bills"]];

const template = `
<header><KRound v-if="PARENTS[page]" icon="back" label="Back" @click="page = PARENTS[page]"/><h1 class="grow">{{ TITLES[page] }}</h1><KRound icon="settings" label="Settings" @click="page = 'settings'"/></header>
<main v-if="page == 'home'">
  <KNote v-if="saved" tone="success" :text="'Recorded £' + amount + ' at ' + shop + '.'"/>
  <KCard><div class="row"><KFigure class="grow" :title="name" :value="switches['Hide my balance'] ? 'Hidden' : saved ? '£1,265.70' : '£1,284.10'"/><KTag tone="success" text="On track"/></div></KCard>
  <KButton main icon="plus" text="New expense" @click="page = 'spend'"/>
  <KTabs v-model="way" :names="Object.keys(MOVES)"/>
  <div class="row" v-for="[icon, title, day, sum] in MOVES[way]" :key="title"><KAvatar :icon="icon"/><div class="grow">{{ title }}<small>{{ day }}</small></div><b>{{ sum }}</b></div>
</main>
<main v-if="page == 'spend'">
  <div class="field"><label for="amount">Amount</label><KInput name="amount" v-model="amount"/></div>
  <KNote v-if="tried && !amount" tone="error" text="Say how much it cost."/>
  <div class="field"><label for="shop">Paid to</label><KInput name="shop" v-model="shop"/><small>A shop or a friend.</small></div>
  <h2>Category</h2><KRadios v-model="category" :names="['Food', 'Travel', 'Household']"/>
  <KCheck v-model="split" text="Split with flatmates"/><p v-if="split">Each of you owes a quarter.</p>
  <KButton main text="Record it" @click="tried = true; asking = !!amount"/>
</main>
<main v-if="page == 'budget'">
  <KSegments v-model="month" :names="Object.keys(BUDGETS)"/>
  <div class="field" v-for="[title, share, left] in BUDGETS[month]" :key="month + title"><div class="row"><h2 class="grow">{{ title }}</h2><span>{{ left }}</span></div><KBar :share="share"/></div>
  <KNote v-if="month == 'This month'" tone="warning" text="Going out is nearly used up."/><KNote v-else tone="info" text="You kept £87 in February."/>
</main>
<main v-if="page == 'pots'">
  <KCard v-for="[title, sum, picture] in [['Island holiday', '£420 of £900', 6], ['Rainy day', '£1,150 of £2,000', 13]]"><div class="stack"><img :src="'/pictures/' + picture + '.jpg'" alt=""><div class="row"><div class="grow"><h2>{{ title }}</h2><small>{{ sum }}</small></div><KButton text="Open" @click="page = 'pot'"/></div></div></KCard>
</main>
<main v-if="page == 'pot'">
  <img src="/pictures/6.jpg" alt=""><div class="row"><KFigure class="grow" title="Saved so far" :value="'£' + pot"/><KTag tone="warning" text="Due in August"/></div>
  <KBar :key="pot" :share="Math.round(pot / 9)"/><KCheck v-model="rounding" text="Round up my spending"/>
  <KHistory :items="[['Added £120', '1 March'], ['Added £300', '1 February']]"/>
  <KButton main icon="plus" text="Top up" @click="topping = true"/>
</main>
<main v-if="page == 'bills'">
  <KTable :heads="['Bill', 'Day', 'Cost']" :rows="BILLS[sheet - 1]"/><KPages v-model="sheet"/><KFolds :items="QUESTIONS"/>
</main>
<main v-if="page == 'settings'">
  <div class="row"><KAvatar icon="user"/><div class="grow"><h2>Shared account</h2><small>Four members</small></div><KTag tone="info" text="Free plan"/></div>
  <div class="row" v-for="(_, title) in switches"><span class="grow" @click="switches[title] = !switches[title]">{{ title }}</span><KSwitch v-model="switches[title]" :label="title"/></div>
  <div class="field"><label for="name">Account name</label><KInput name="name" v-model="name"/></div>
</main>
<nav><button v-for="[place, label] in PLACES" :class="{ here: place == (PARENTS[page] ?? page) }" @click="page = place"><KIcon :icon="place" :size="22"/>{{ label }}</button></nav>
<KDialog v-model="asking" title="Check the details"><div class="stack"><p>£{{ amount }} to {{ shop }}, under {{ category }}.</p><div class="row" style="justify-content: end"><KButton text="Edit" @click="asking = false"/><KButton main text="Yes, record" @click="asking = false; saved = true; page = 'home'"/></div></div></KDialog>
<KSheet v-model="topping" title="How much?"><div class="stack"><KSegments v-model="extra" :names="['£10', '£25', '£50']"/><p>It comes out of your main balance.</p><KButton main text="Move money" @click="topping = false; pot += +extra.slice(1)"/></div></KSheet>`;

const PROPS = {
  KIcon: ["icon", "size"], KRound: ["icon", "label"], KButton: { text: String, icon: String, main: Boolean }, KNote: ["tone", "text"], KTag: ["tone", "text"], KCard: [],
  KFigure: ["title", "value"], KAvatar: ["icon"], KBar: ["share"], KHistory: ["items"], KFolds: ["items"], KTable: ["heads", "rows"],
};
const MODELS = { KTabs: ["names"], KRadios: ["names"], KSegments: ["names"], KInput: ["name"], KCheck: ["text"], KSwitch: ["label"], KPages: [], KDialog: ["title"], KSheet: ["title"] };

// `parts` has a template for each K component, in which `model` stands for its v-model.
export function start(kit, icons, accent, parts) {
  document.documentElement.style.setProperty("--accent", accent);
  const app = createApp({
    template,
    data: () => ({
      MOVES, BUDGETS, BILLS, QUESTIONS, TITLES, PLACES, PARENTS: { spend: "home", pot: "pots" }, page: "home", way: "Money out", amount: "", shop: "", category: "Food",
      split: false, tried: false, asking: false, saved: false, month: "This month", pot: 420, rounding: false, topping: false, extra: "£10", sheet: 1, name: "Everyday money",
      switches: { "Hide my balance": false, "Weekly summary": true, "Low balance warning": true },
    }),
  }).use(kit);
  app.config.globalProperties.icons = icons;
  const model = { get() { return this.modelValue; }, set(value) { this.$emit("update:modelValue", value); } };
  for (const [name, props] of Object.entries(PROPS)) app.component(name, { props, template: parts[name] });
  for (const [name, props] of Object.entries(MODELS)) app.component(name, { props: [...props, "modelValue"], emits: ["update:modelValue"], computed: { model }, template: parts[name] });
  app.mount("#app");
}
