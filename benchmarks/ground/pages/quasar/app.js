// One app in two looks: Quasar's own Material one, and a flat one in the manner of iOS with another icon font.
const flat = new URLSearchParams(location.search).get("look") === "flat";
const ICONS = { back: ["arrow_back", "chevron-left"], Rooms: ["home", "home-outline"], Energy: ["bolt", "lightning-bolt-outline"], Scenes: ["schedule", "clock-outline"], Alerts: ["notifications", "bell-outline"], more: ["more_vert", "dots-horizontal"], find: ["search", "magnify"], lamp: ["lightbulb", "lightbulb-outline"], lock: ["lock", "lock-outline"], water: ["water_drop", "water-outline"], battery: ["battery_alert", "battery-alert-variant-outline"] };
const LOOK = flat
  ? { bar: "bg-white text-black", foot: "bg-white text-grey-7", field: { outlined: true, dense: true, bgColor: "white" }, button: { unelevated: true, rounded: true, noCaps: true }, card: { flat: true, style: "border-radius: 12px" } }
  : { bar: "", foot: "bg-grey-2 text-grey-8", field: { filled: true }, button: {}, card: {} };

const template = `
<q-layout view="hHh lpR fFf">
  <q-header :elevated="!flat" :bordered="flat" :class="look.bar"><q-toolbar>
    <q-btn v-if="inner" flat round dense :icon="icon('back')" aria-label="Back" @click="inner = ''" />
    <q-toolbar-title :class="{ 'text-center text-subtitle1': flat }">{{ inner || titles[tab] }}</q-toolbar-title>
    <q-btn flat round dense :icon="icon('more')" aria-label="More"><q-menu><q-list>
      <q-item v-for="one in ['Household', 'About the hub']" clickable v-close-popup @click="inner = one"><q-item-section>{{ one }}</q-item-section></q-item>
    </q-list></q-menu></q-btn>
  </q-toolbar></q-header>
  <q-page-container><q-page class="q-pa-md q-gutter-y-md">
    <template v-if="inner === 'Kitchen'">
      <q-img src="/pictures/3.jpg" :ratio="3" no-transition no-spinner class="rounded-borders" />
      <q-card v-bind="look.card"><q-card-section class="row items-center justify-between">
        <q-btn v-bind="look.button" color="secondary" label="Cooler" @click="heat -= 0.5" /><span class="text-h5">{{ heat.toFixed(1) }} °C</span><q-btn v-bind="look.button" color="secondary" label="Warmer" @click="heat += 0.5" />
      </q-card-section></q-card>
      <q-card v-bind="look.card"><q-list :separator="flat"><q-item v-for="(_, name) in lamps" tag="label">
        <q-item-section avatar><q-icon :name="icon('lamp')" /></q-item-section><q-item-section>{{ name }}</q-item-section><q-item-section side><q-toggle v-model="lamps[name]" :color="flat ? 'green' : 'primary'" /></q-item-section>
      </q-item></q-list></q-card>
      <div>Lamps lit: {{ Object.values(lamps).filter(Boolean).length }} of 3</div>
    </template>
    <template v-else-if="inner === 'New scene'">
      <q-input v-bind="look.field" v-model="scene" label="Scene name" :error="tried && !scene" error-message="Give it a name" no-error-icon />
      <q-input v-bind="look.field" v-model="starts" label="Starts at" hint="On a 24-hour clock" />
      <q-option-group v-model="days" :options="options('Every day', 'Weekdays', 'Weekends')" />
      <q-checkbox v-model="away" label="Skip when nobody is in" />
      <q-btn v-bind="look.button" color="primary" class="full-width" label="Save scene" @click="save" />
    </template>
    <q-card v-else-if="inner === 'Household'" v-bind="look.card"><q-list :separator="flat"><q-item v-for="[name, role] in [['Owner', 'Can change everything'], ['Lodger', 'Attic and kitchen only'], ['Cleaner', 'Thursdays, 10:00 to 13:00']]">
      <q-item-section avatar><q-avatar color="primary" text-color="white">{{ name[0] }}</q-avatar></q-item-section><q-item-section><q-item-label>{{ name }}</q-item-label><q-item-label caption>{{ role }}</q-item-label></q-item-section>
    </q-item></q-list></q-card>
    <q-timeline v-else-if="inner" color="secondary">
      <q-timeline-entry v-for="[title, subtitle, body] in [['Version 4.2', '12 May', 'Radiators learn how long a room takes to warm.'], ['Version 4.1', '3 March', 'Door locks report a low battery.']]" v-bind="{ title, subtitle, body }" />
    </q-timeline>
    <template v-else-if="tab === 'Rooms'">
      <q-input v-bind="look.field" v-model="query" placeholder="Find a room"><template #prepend><q-icon :name="icon('find')" /></template></q-input>
      <q-card v-if="found.length" v-bind="look.card"><q-list :separator="flat"><q-item v-for="[name, about, degrees, picture] in found" :key="name" clickable @click="inner = 'Kitchen'">
        <q-item-section avatar><q-avatar :rounded="flat" size="48px"><img :src="'/pictures/' + picture + '.jpg'" alt=""></q-avatar></q-item-section>
        <q-item-section><q-item-label>{{ name }}</q-item-label><q-item-label caption>{{ about }}</q-item-label></q-item-section><q-item-section side>{{ degrees }} °C</q-item-section>
      </q-item></q-list></q-card>
      <q-banner v-else rounded class="bg-amber-2">No room matches</q-banner>
    </template>
    <template v-else-if="tab === 'Energy'">
      <q-btn-toggle v-bind="look.button" v-model="span" spread color="white" text-color="black" :options="options('Day', 'Week', 'Month')" />
      <div class="text-center"><q-circular-progress show-value :value="{ Day: 42, Week: 67, Month: 88 }[span]" size="96px" color="primary" track-color="grey-4" instant-feedback /><div>Per cent of your budget</div></div>
      <q-table v-bind="look.card" :rows="usage" :columns="columns" :pagination="{ rowsPerPage: 0 }" hide-bottom />
    </template>
    <template v-else-if="tab === 'Scenes'">
      <q-card v-bind="look.card"><q-expansion-item v-for="[name, when, does] in scenes" group="scenes" :label="name" :caption="when"><q-card-section>{{ does }}</q-card-section></q-expansion-item></q-card>
      <q-btn v-bind="look.button" color="primary" class="full-width" label="Add a scene" @click="inner = 'New scene'" />
    </template>
    <template v-else>
      <div><q-chip v-for="(_, name) in shown" v-model:selected="shown[name]" :outline="flat" color="primary" text-color="white">{{ name }}</q-chip></div>
      <q-card v-for="[kind, picture, text, when] in alerts.filter(([kind]) => shown[kind])" :key="text" v-bind="look.card"><q-item>
        <q-item-section avatar><q-icon :name="icon(picture)" color="negative" /></q-item-section><q-item-section>{{ text }}</q-item-section><q-item-section side><q-badge color="grey-7">{{ when }}</q-badge></q-item-section>
      </q-item></q-card>
      <q-banner v-if="!alerts.length" rounded class="bg-green-2">Nothing needs your attention</q-banner>
      <q-btn v-bind="look.button" color="negative" label="Dismiss all" :disable="!alerts.length" @click="asking = true" />
    </template>
  </q-page></q-page-container>
  <q-dialog v-model="asking" :position="flat ? 'bottom' : 'standard'"><q-card>
    <q-card-section class="text-h6">Dismiss every alert?</q-card-section><q-card-section class="q-pt-none">They stay in the log for 30 days.</q-card-section>
    <q-card-actions :vertical="flat" :align="flat ? 'center' : 'right'"><q-btn flat :no-caps="flat" label="Keep them" v-close-popup /><q-btn flat :no-caps="flat" color="negative" label="Go ahead" v-close-popup @click="alerts = []" /></q-card-actions>
  </q-card></q-dialog>
  <q-footer bordered :class="look.foot"><q-tabs v-model="tab" :no-caps="flat" dense align="justify" active-color="primary" :indicator-color="flat ? 'transparent' : 'primary'">
    <q-tab v-for="(_, name) in titles" :name="name" :label="name" :icon="icon(name)" class="q-px-xs" @click="inner = ''" />
  </q-tabs></q-footer>
</q-layout>`;

document.body.classList.toggle("flat", flat);
Vue.createApp({
  template,
  data: () => ({
    flat, look: LOOK, tab: "Rooms", inner: "", query: "", heat: 19.5, span: "Day", scene: "", starts: "18:30", days: "Every day", away: false, tried: false, asking: false,
    titles: { Rooms: "Home control", Energy: "What you use", Scenes: "Daily routine", Alerts: "Needs a look" },
    lamps: { "Ceiling light": true, "Worktop strip": false, "Pantry bulb": false },
    shown: { Safety: true, Upkeep: true },
    scenes: [["Wake up", "06:45, Weekdays", "Opens the blinds and warms the bathroom to 22 °C."], ["Lights out", "23:15, Every day", "Locks both doors and dims the landing to 10%."]],
    alerts: [["Safety", "lock", "Back door left open", "08:12"], ["Safety", "water", "Leak under the sink", "07:40"], ["Upkeep", "battery", "Hall sensor at 9%", "Monday"]],
    columns: [["Device", "left"], ["Units", "right"], ["Cost", "right"]].map(([label, align], at) => ({ name: label, label, align, field: (row) => row[at] })),
  }),
  computed: {
    found: ({ query }) => [["Kitchen", "3 lamps, 1 radiator", 19.5, 3], ["Living room", "5 lamps, 2 radiators", 21, 6], ["Bathroom", "Heated floor", 22.5, 10], ["Attic", "Window open", 14, 15], ["Garage", "Car charging", 8.5, 19], ["Bedroom", "Blinds closed", 17, 22]].filter(([name]) => name.toLowerCase().includes(query)),
    usage: ({ span }) => [["Heat pump", 6.2], ["Car charger", 4.8], ["Oven", 1.3], ["Lighting", 0.4]].map(([name, daily]) => {
      const units = daily * { Day: 1, Week: 7, Month: 30 }[span];
      return [name, `${units.toFixed(1)} kWh`, `€${(units * 0.31).toFixed(2)}`];
    }),
  },
  methods: {
    icon: (name) => (flat ? `mdi-${ICONS[name][1]}` : ICONS[name][0]),
    options: (...labels) => labels.map((label) => ({ label, value: label })),
    save() {
      this.tried = true;
      if (this.scene) this.scenes.push([this.scene, `${this.starts}, ${this.days}`, "Does nothing yet."]), (this.inner = "");
    },
  },
}).use(Quasar, flat ? { iconSet: Quasar.IconSet.mdiV7 } : {}).mount("#app");
