const PAYMENTS = [
  ["Corner Bakery", "14 May", "-€6.40", "baguette", "Out"], ["Salary", "12 May", "+€2,310.00", "briefcase", "In"], ["City Trams", "11 May", "-€49.00", "tram", "Out"],
  ["Power Co-op", "9 May", "-€83.15", "flash", "Out"], ["Book refund", "7 May", "+€17.99", "book", "In"], ["Lido Pool", "5 May", "-€5.50", "swim", "Out"],
  ["Rent", "1 May", "-€940.00", "home", "Out"], ["Interest", "30 April", "+€3.12", "percent", "In"], ["Night Market", "28 April", "-€27.80", "food", "Out"],
];
const GOALS = [["Alpine summer", "€1,240 of €2,000", 62, 4], ["Cabin deposit", "€3,500 of €14,000", 25, 9], ["Coast walk", "€410 of €450", 91, 17]];
const TABS = [["Home", "bank"], ["Transfer", "swap-horizontal"], ["Goals", "piggy-bank"], ["Settings", "cog"]];

const SCREENS = {
  Home: `
    <v-card color="primary" class="ma-4" subtitle="Current account" title="€4,182.66" text="IE29 0000 1234 5678" append-icon="mdi-contactless-payment" />
    <v-tabs v-model="flow" grow><v-tab v-for="one in ['All', 'In', 'Out']" :value="one">{{ one }}</v-tab></v-tabs>
    <v-list lines="two"><v-list-item v-for="[name, day, sum, icon, way] in PAYMENTS.filter((one) => ['All', one[4]].includes(flow))" :key="name"
      :title="name" :subtitle="day" :prepend-icon="'mdi-' + icon" @click="screen = 'Payment'">
      <template #append><span :class="{ 'text-success': way === 'In' }">{{ sum }}</span></template></v-list-item></v-list>`,
  Payment: `
    <v-card class="ma-4" title="Power Co-op" subtitle="Direct debit, 9 May" prepend-icon="mdi-flash">
      <v-table><tbody><tr v-for="[name, value] in [['Energy', '€68.20'], ['Standing charge', '€8.08'], ['Tax', '€6.87'], ['Paid', '€83.15']]"><td>{{ name }}</td><td class="text-right">{{ value }}</td></tr></tbody></v-table>
      <v-card-text><v-chip-group v-model="label" color="primary"><v-chip v-for="one in ['Bills', 'Household', 'Shared']" :value="one" filter>{{ one }}</v-chip></v-chip-group></v-card-text>
      <v-card-actions><v-btn @click="disputed = true" :disabled="disputed">Dispute</v-btn></v-card-actions></v-card>
    <v-alert v-if="disputed" class="ma-4" type="warning" title="Case 7731 is open" text="We will answer within 5 working days." />`,
  Transfer: `
    <v-form class="pa-4" @submit.prevent="tried = true; asking = Boolean(payee && amount)">
      <v-text-field v-model="payee" label="Payee" prepend-inner-icon="mdi-account" :error-messages="tried && !payee ? 'Name the payee' : ''" />
      <v-text-field v-model="amount" label="Amount" suffix="EUR" hint="Up to 5,000 a day" persistent-hint class="mb-3" />
      <v-select label="From" :items="['Current account', 'Savings']" model-value="Current account" />
      <v-radio-group v-model="speed"><v-radio label="Next day, free" value="slow" /><v-radio label="Instant, €0.50" value="fast" /></v-radio-group>
      <v-checkbox v-model="monthly" label="Repeat every month" /><v-btn type="submit" block size="large">Review</v-btn></v-form>
    <v-dialog v-model="asking"><v-card title="Send the money?" :text="'€' + amount + ' goes to ' + payee + '. This cannot be undone.'">
      <v-card-actions><v-btn @click="asking = false">Cancel</v-btn><v-btn @click="asking = false; screen = 'Receipt'">Send</v-btn></v-card-actions></v-card></v-dialog>`,
  Receipt: `
    <v-alert class="ma-4" type="success" variant="tonal" title="Money sent" text="Your balance is now €4,062.16." />
    <v-timeline side="end" density="compact" class="ma-4"><v-timeline-item v-for="[what, colour] in [['Approved by you', 'success'], ['Left your account', 'success'], ['Reaching the other bank', 'grey']]" size="small" :dot-color="colour">{{ what }}</v-timeline-item></v-timeline>`,
  Goals: `
    <v-card v-for="[name, saved, share, picture] in GOALS" class="ma-4" @click="screen = 'Goal'"><v-img :src="'/pictures/' + picture + '.jpg'" height="120" cover :alt="name" />
      <v-card-item :title="name" :subtitle="saved" /><v-progress-linear :model-value="share" height="6" /></v-card>`,
  Goal: `
    <v-img src="/pictures/4.jpg" height="180" cover alt="" />
    <v-card class="ma-4" title="Alpine summer" subtitle="Due on 1 August"><v-card-text class="d-flex ga-6 align-center">
      <v-progress-circular :model-value="saved / 20" size="80" width="8">{{ saved / 20 }}%</v-progress-circular><span>€{{ 2000 - saved }} to go</span></v-card-text>
      <v-card-actions><v-btn prepend-icon="mdi-plus" @click="saved += 100">Put in €100</v-btn></v-card-actions></v-card>
    <v-expansion-panels class="px-4"><v-expansion-panel title="Round-ups" text="Each card payment is rounded up to a whole euro, and the change comes here." />
      <v-expansion-panel title="Taking money out" text="There is no notice and no fee." /></v-expansion-panels>`,
  Settings: `
    <v-list><v-list-item prepend-avatar="/pictures/20.jpg" title="Sample Saver" subtitle="Customer 880214" /><v-divider /><v-list-subheader>Card ending 7302</v-list-subheader></v-list>
    <div class="px-4"><v-switch v-for="(_, name) in card" v-model="card[name]" :label="name" color="primary" hide-details />
      <p>Cash limit: €300</p><v-slider :model-value="300" max="1000" aria-label="Cash limit" />
      <v-btn variant="outlined" color="error" prepend-icon="mdi-alert" @click="lost = true">Report lost card</v-btn></div>
    <v-bottom-sheet v-model="lost"><v-list><v-list-subheader>What happened?</v-list-subheader><v-list-item title="I mislaid it" prepend-icon="mdi-help-circle" />
      <v-list-item title="It was stolen" prepend-icon="mdi-shield-alert" /><v-list-item title="A machine kept it" prepend-icon="mdi-cash" /></v-list></v-bottom-sheet>`,
};

const template = `<v-app>
  <v-app-bar :title="screen === 'Home' ? 'Pocket bank' : screen + ' details'"><template #append><v-btn icon aria-label="Messages"><v-badge content="3" color="error"><v-icon icon="mdi-bell" /></v-badge></v-btn></template></v-app-bar>
  <v-main>${Object.entries(SCREENS).map(([name, body]) => `<div v-if="screen === '${name}'">${body}</div>`).join("")}</v-main>
  <v-bottom-navigation :model-value="screen" grow><v-btn v-for="[name, icon] in TABS" :value="name" @click="screen = name"><v-icon :icon="'mdi-' + icon" />{{ name }}</v-btn></v-bottom-navigation>
</v-app>`;
const data = () => ({
  PAYMENTS, GOALS, TABS, screen: "Home", flow: "All", label: "Bills", disputed: false, payee: "", amount: "", speed: "slow", monthly: false, tried: false, asking: false,
  saved: 1240, lost: false, card: { "Online payments": true, "Use abroad": false, Contactless: true },
});
const blueprint = Vuetify.blueprints[new URLSearchParams(location.search).get("look")];
Vue.createApp({ template, data }).use(Vuetify.createVuetify({ blueprint })).mount("#app");
