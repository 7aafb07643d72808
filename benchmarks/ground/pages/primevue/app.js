import { createApp } from "vue/dist/vue.esm-bundler.js";
import PrimeVue from "primevue/config";
import aura from "@primeuix/themes/aura";
import material from "@primeuix/themes/material";
import lara from "@primeuix/themes/lara";
import nora from "@primeuix/themes/nora";
import {
  Accordion, AccordionContent, AccordionHeader, AccordionPanel, Avatar, Badge, Button, Card, Checkbox, Column, DataTable, Dialog, Divider, Drawer,
  InputText, Message, ProgressBar, RadioButton, Rating, SelectButton, Tab, TabList, Tabs, Tag, Textarea, Timeline, ToggleSwitch, Toolbar,
} from "primevue";

const TRAINS = [
  { at: "08:12", about: "1 h 24, direct", fare: "£23.40", state: "On time", severity: "success" },
  { at: "08:47", about: "1 h 51, one change", fare: "£17.90", state: "Busy", severity: "warn" },
  { at: "09:30", about: "1 h 26, direct", fare: "£14.60", state: "Off-peak", severity: "info" },
];
const STOPS = [["08:12", "Ashcombe"], ["08:39", "Fenny Cross"], ["09:04", "Long Marsh"], ["09:36", "Saltby Sands"]];
const BOARDS = {
  Departures: [{ time: "10:05", place: "Kingsmoor", platform: 2 }, { time: "10:18", place: "Saltby Sands", platform: 4 }, { time: "10:26", place: "Wren Hill", platform: 1 }, { time: "10:41", place: "Dunmere", platform: 3 }],
  Arrivals: [{ time: "10:02", place: "Long Marsh", platform: 4 }, { time: "10:21", place: "Elder Bridge", platform: 2 }, { time: "10:37", place: "Fenny Cross", platform: 1 }],
};
const TITLES = { plan: "Where to?", trains: "Friday 9 May", train: "The 08:12", pay: "Checkout", tickets: "My wallet", board: "Ashcombe station", help: "Support" };
const PARENTS = { trains: "plan", train: "trains", pay: "train" };
const PLACES = [["plan", "Plan", "map"], ["tickets", "Tickets", "ticket"], ["board", "Live", "clock"], ["help", "Help", "question-circle"]];

const template = `
<Toolbar style="border-radius: 0">
  <template #start><Button v-if="PARENTS[page]" icon="pi pi-arrow-left" text rounded aria-label="Back" @click="page = PARENTS[page]"/><h1>{{ TITLES[page] }}</h1></template>
  <template #end><Button icon="pi pi-cog" text rounded aria-label="Settings" @click="settings = true"/></template>
</Toolbar>

<main v-if="page == 'plan'">
  <SelectButton v-model="way" :options="['Single', 'Return']" :allow-empty="false"/>
  <div class="field"><label for="from">Leaving from</label><InputText id="from" model-value="Ashcombe"/></div>
  <div class="field"><label for="to">Going to</label><InputText id="to" v-model="to" :invalid="tried && !to"/></div>
  <Message v-if="tried && !to" severity="error" icon="pi pi-times-circle">Choose a destination first.</Message>
  <Button label="Find trains" icon="pi pi-search" @click="tried = true; page = to ? 'trains' : page"/>
  <h2>Days out</h2>
  <div class="two"><div class="field" v-for="[name, fare, picture] in [['Wren Hill', '£8.20', 4], ['Dunmere', '£11.75', 9]]"><img :src="'/pictures/' + picture + '.jpg'" alt=""><span>{{ name }}</span><small>From {{ fare }}</small></div></div>
</main>

<main v-if="page == 'trains'">
  <p>Ashcombe to {{ to }}</p>
  <Card v-for="train in TRAINS"><template #content><div class="row"><div class="field grow"><div class="row"><h2>{{ train.at }}</h2><Tag :value="train.state" :severity="train.severity"/></div><small>{{ train.about }}</small></div><Button :label="train.fare" outlined @click="page = 'train'"/></div></template></Card>
</main>

<main v-if="page == 'train'">
  <Tabs v-model:value="tab"><TabList><Tab value="stops">Stops</Tab><Tab value="aboard">On board</Tab></TabList></Tabs>
  <Timeline v-if="tab == 'stops'" :value="STOPS"><template #opposite="{ item }">{{ item[0] }}</template><template #content="{ item }">{{ item[1] }}</template></Timeline>
  <template v-else><div class="row" v-for="[icon, text] in [['wifi', 'Free Wi-Fi'], ['bolt', 'Sockets at every seat'], ['briefcase', 'Luggage racks in coach C']]"><Avatar :icon="'pi pi-' + icon" shape="circle"/>{{ text }}</div><p>Seats taken</p><ProgressBar :value="64"/></template>
  <Button label="Continue" @click="page = 'pay'"/>
</main>

<main v-if="page == 'pay'">
  <div class="row" v-for="(price, name) in fares"><RadioButton v-model="fare" :input-id="name" :value="name" name="fare"/><label class="grow" :for="name">{{ name }}</label><span>£{{ price.toFixed(2) }}</span></div>
  <Divider/>
  <div class="row"><Checkbox v-model="bike" binary input-id="bike"/><label class="grow" for="bike">Bicycle space</label><span>£3.00</span></div>
  <div class="field"><label for="email">Email</label><InputText id="email" v-model="email"/><small>Your receipt goes here.</small></div>
  <div class="row"><h2 class="grow">To pay</h2><h2>{{ total }}</h2></div>
  <Button label="Buy ticket" icon="pi pi-credit-card" :disabled="!email" @click="asking = true"/>
</main>

<main v-if="page == 'tickets'">
  <Message v-if="bought" severity="success" icon="pi pi-check">Paid {{ total }}. Coach B, seat 42.</Message>
  <SelectButton v-model="shelf" :options="['Valid', 'Used']" :allow-empty="false"/>
  <Card v-if="shelf == 'Valid'"><template #header><img src="/pictures/15.jpg" alt=""></template><template #title>Coast rover</template><template #subtitle>Until 30 June</template><template #content><div class="row"><span class="grow">Journeys left</span><Badge value="6"/></div></template></Card>
  <div v-else class="row" v-for="[name, day, fare] in [['Kingsmoor', '18 April', '£31.20'], ['Wren Hill', '2 April', '£8.20'], ['Elder Bridge', '14 March', '£19.05']]"><Avatar icon="pi pi-ticket"/><div class="field grow"><span>{{ name }}</span><small>{{ day }}</small></div><span>{{ fare }}</span></div>
</main>

<main v-if="page == 'board'">
  <Tabs v-model:value="board"><TabList><Tab v-for="(_, name) in BOARDS" :value="name">{{ name }}</Tab></TabList></Tabs>
  <DataTable :value="BOARDS[board]" striped-rows><Column field="time" header="Time"/><Column field="place" header="Station" sortable/><Column field="platform" header="Plat."/></DataTable>
  <Message severity="warn" icon="pi pi-exclamation-triangle">The lift to platform 3 is closed.</Message>
</main>

<main v-if="page == 'help'">
  <Accordion><AccordionPanel v-for="[title, text] in [['Late trains', 'Claim half your fare after 30 minutes.'], ['Lost property', 'We keep what we find for 12 weeks.']]" :value="title"><AccordionHeader>{{ title }}</AccordionHeader><AccordionContent><p>{{ text }}</p></AccordionContent></AccordionPanel></Accordion>
  <h2>How was your last trip?</h2><Rating :model-value="4"/>
  <div class="field"><label for="words">Comments</label><Textarea id="words" v-model="words" rows="3"/></div>
  <Button label="Send feedback" severity="secondary" :disabled="!words"/>
</main>

<nav><Button v-for="[name, label, icon] in PLACES" :label="label" :icon="'pi pi-' + icon" icon-pos="top" size="small" text :severity="name == (page in PARENTS ? 'plan' : page) ? undefined : 'secondary'" @click="page = name"/></nav>
<Dialog v-model:visible="asking" modal header="Confirm payment" style="width: 88vw"><p>{{ total }} will be taken from your saved card.</p><template #footer><Button label="Cancel" text @click="asking = false"/><Button label="Pay now" @click="asking = false; bought = true; page = 'tickets'"/></template></Dialog>
<Drawer v-model:visible="settings" position="bottom" header="Preferences" style="height: auto"><div class="stack"><div class="row" v-for="(_, name) in switches"><label class="grow" :for="name">{{ name }}</label><ToggleSwitch v-model="switches[name]" :input-id="name"/></div></div></Drawer>`;

const look = new URLSearchParams(location.search).get("look");
document.documentElement.style.fontFamily = look == "material" ? "Roboto" : "Inter";
createApp({
  template,
  components: {
    Accordion, AccordionContent, AccordionHeader, AccordionPanel, Avatar, Badge, Button, Card, Checkbox, Column, DataTable, Dialog, Divider, Drawer,
    InputText, Message, ProgressBar, RadioButton, Rating, SelectButton, Tab, TabList, Tabs, Tag, Textarea, Timeline, ToggleSwitch, Toolbar,
  },
  data: () => ({
    TRAINS, STOPS, BOARDS, TITLES, PARENTS, PLACES, page: "plan", way: "Single", to: "", tried: false, tab: "stops", shelf: "Valid", board: "Departures",
    fares: { Standard: 23.4, "First class": 41.8 }, fare: "Standard", bike: false, email: "", words: "", asking: false, bought: false, settings: false,
    switches: { "Delay alerts": true, "Quiet coach": false, "Step-free routes": false },
  }),
  computed: { total() { return `£${(this.fares[this.fare] + 3 * this.bike).toFixed(2)}`; } },
}).use(PrimeVue, { theme: { preset: { aura, material, lara, nora }[look], options: { darkModeSelector: false } } }).mount("#app");
