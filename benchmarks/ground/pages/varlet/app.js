const SITES = [
  { name: "Heron Meadow", about: "Riverside, 12 miles", price: 18, picture: 2, kind: "Tents" },
  { name: "Gorse Head", about: "Cliff top, 31 miles", price: 24, picture: 7, kind: "Vans" },
  { name: "Larch Hollow", about: "Woodland, 8 miles", price: 56, picture: 13, kind: "Cabins" },
  { name: "Mill Pond Farm", about: "Farm, 19 miles", price: 15, picture: 18, kind: "Tents" },
  { name: "Otter Creek", about: "Estuary, 44 miles", price: 62, picture: 21, kind: "Cabins" },
];
const TITLES = { explore: "Find a campsite", site: "Heron Meadow", stay: "Your stay", done: "All set", trips: "My trips", kit: "Packing list", me: "My account" };
const PARENTS = { site: "explore", stay: "site" };

const template = `
<var-app-bar :title="TITLES[page]">
  <template #left><var-button v-if="PARENTS[page]" round text color="transparent" aria-label="Back" @click="page = PARENTS[page]"><var-icon name="chevron-left" :size="24"/></var-button></template>
  <template #right><var-button round text color="transparent" aria-label="Notices" @click="notices = true"><var-icon name="bell-outline" :size="24"/></var-button></template>
</var-app-bar>

<main v-if="page == 'explore'">
  <var-input variant="outlined" size="small" placeholder="Site name" aria-label="Site name" v-model="query"><template #append-icon><var-icon name="magnify"/></template></var-input>
  <div class="row start"><var-chip v-for="one in ['All', 'Tents', 'Vans', 'Cabins']" :type="one == kind ? 'primary' : 'default'" @click="kind = one">{{ one }}</var-chip></div>
  <div><var-cell v-for="site in sites" :key="site.name" border :title="site.name" :description="site.about" @click="page = 'site'">
    <template #icon><img class="thumb" :src="'/pictures/' + site.picture + '.jpg'" alt=""></template><template #extra><span class="price">£{{ site.price }}</span></template>
  </var-cell></div>
  <p>{{ sites.length }} of 5 sites, priced by the night</p>
</main>

<main v-if="page == 'site'">
  <var-card src="/pictures/2.jpg" image-height="130px" title="Grass pitches by the river" subtitle="From £18 a night"/>
  <var-tabs v-model:active="tab"><var-tab>Overview</var-tab><var-tab>Facilities</var-tab><var-tab>Reviews</var-tab></var-tabs>
  <template v-if="tab == 0"><p>Forty level pitches among old willows, ten minutes on foot from the village bakery.</p><div class="row start"><var-chip type="success" size="small">Dogs welcome</var-chip><var-chip type="warning" size="small">3 left</var-chip></div></template>
  <div v-if="tab == 1"><var-cell v-for="[icon, title] in [['wifi', 'Wi-Fi in the barn'], ['fire', 'Fire pits for hire'], ['shopping-outline', 'Farm shop until 19:00']]" :icon="icon" :title="title" border/></div>
  <template v-if="tab == 2"><div class="row"><var-rate :model-value="4" readonly/><span>4.2 from 186 stays</span></div><var-cell title="Quiet and clean" description="Hot showers, and kingfishers at dawn."/></template>
  <var-button type="primary" block @click="page = 'stay'">Choose dates</var-button>
</main>

<main v-if="page == 'stay'">
  <var-radio-group v-model="weekend"><var-radio checked-value="June">12 to 14 June</var-radio><var-radio checked-value="July">3 to 5 July</var-radio></var-radio-group>
  <div class="row"><span>Campers</span><var-counter v-model="campers" :min="1"/></div>
  <var-checkbox v-model="power">Electric hook-up</var-checkbox>
  <var-input variant="outlined" placeholder="Number plate" aria-label="Number plate" v-model="plate"/>
  <var-alert v-if="tried && !plate" type="danger" message="The gate needs your number plate."/>
  <var-divider/>
  <div class="row"><span>Two nights</span><span>£36.00</span></div>
  <div class="row" v-if="power"><span>Electricity</span><span>£9.50</span></div>
  <div class="row"><h2>Total</h2><h2>{{ total }}</h2></div>
  <var-button type="primary" block @click="tried = true; asking = !!plate">Reserve pitch</var-button>
</main>

<main v-if="page == 'done'">
  <var-result type="success" :animation="false" title="Pitch 27 is yours" :description="'We have taken ' + total + '. The gate code is 4816.'"/>
  <var-button type="primary" block @click="page = 'kit'">Start packing</var-button>
</main>

<main v-if="page == 'trips'">
  <var-tabs v-model:active="when"><var-tab>Upcoming</var-tab><var-tab>Earlier</var-tab></var-tabs>
  <template v-if="when == 0">
    <var-card src="/pictures/7.jpg" image-height="120px" title="Gorse Head" subtitle="21 to 24 August, pitch 9"><template #extra><var-button text type="primary" @click="managing = true">Manage</var-button></template></var-card>
    <var-steps :active="1"><var-step>Deposit</var-step><var-step>Balance</var-step><var-step>Arrival</var-step></var-steps>
  </template>
  <var-table v-else><thead><tr><th>Site</th><th>Nights</th><th>Paid</th></tr></thead><tbody><tr v-for="row in [['Otter Creek', 2, '£124.00'], ['Larch Hollow', 3, '£168.00'], ['Mill Pond Farm', 5, '£75.00']]"><td v-for="cell in row">{{ cell }}</td></tr></tbody></var-table>
</main>

<main v-if="page == 'kit'">
  <h2>{{ packed.length }} of 5 packed</h2><var-progress :value="packed.length * 20" :line-width="8" track/>
  <var-checkbox-group v-model="packed" direction="vertical"><var-checkbox v-for="one in ['Tent and pegs', 'Sleeping bags', 'Gas stove', 'Head torch', 'Water carrier']" :checked-value="one">{{ one }}</var-checkbox></var-checkbox-group>
  <var-cell icon="weather-rainy" title="Showers on Saturday" description="Between 11 and 17 °C, with a light wind"/>
</main>

<main v-if="page == 'me'">
  <div class="row start"><var-avatar src="/pictures/10.jpg"/><div><h2>Trail member</h2><p>1,240 points</p></div></div>
  <div><var-cell v-for="(on, title) in switches" :title="title" border @click="switches[title] = !on"><template #extra><var-switch :model-value="on" :aria-label="title"/></template></var-cell></div>
  <var-collapse v-model="fold" accordion><var-collapse-item title="Cancelling" name="cancel">It is free until 7 days before you arrive.</var-collapse-item><var-collapse-item title="Quiet hours" name="quiet">Every site is silent from 22:30 to 07:00.</var-collapse-item></var-collapse>
  <var-button type="primary" text outline block>Sign out</var-button>
</main>

<var-bottom-navigation fixed border :active="page in PARENTS || page == 'done' ? 'explore' : page" @update:active="page = $event">
  <var-bottom-navigation-item name="explore" label="Explore" icon="map-marker-outline"/><var-bottom-navigation-item name="trips" label="Trips" icon="calendar" :badge="{ type: 'danger', value: 1 }"/>
  <var-bottom-navigation-item name="kit" label="Gear" icon="format-list-checkbox"/><var-bottom-navigation-item name="me" label="Account" icon="account-circle-outline"/>
</var-bottom-navigation>
<var-dialog v-model:show="asking" title="Reserve this pitch?" :message="'We will charge ' + total + ' to the card ending 0417.'" confirm-button-text="Pay now" cancel-button-text="Not now" @confirm="page = 'done'"/>
<var-action-sheet v-model:show="managing" title="Stay in August" :actions="[{ name: 'Change dates', icon: 'calendar' }, { name: 'Call the warden', icon: 'phone-outline' }, { name: 'Share directions', icon: 'share-outline' }]"/>
<var-popup position="bottom" v-model:show="notices"><main style="padding-bottom: 20px"><h2>Latest news</h2><var-cell icon="tag-outline" title="15% off in September" description="On stays of three nights or more"/><var-cell icon="alert-outline" title="Ford closed at Otter Creek" description="Use the north lane instead"/><var-button block @click="notices = false">Got it</var-button></main></var-popup>`;

const { Themes, StyleProvider, Locale } = Varlet;
Locale.add("en-US", Locale.enUS);
Locale.use("en-US");
StyleProvider({ md2: null, md3: Themes.md3Light, dark: Themes.md3Dark }[new URLSearchParams(location.search).get("look")]);
Vue.createApp({
  template,
  data: () => ({
    TITLES, PARENTS, page: "explore", query: "", kind: "All", tab: 0, when: 0, fold: "",
    weekend: "June", campers: 2, power: false, plate: "", tried: false, asking: false, managing: false, notices: false,
    packed: ["Tent and pegs"], switches: { "Weather warnings": true, "Late deals": false, "Distances in miles": true },
  }),
  computed: {
    sites() { return SITES.filter((site) => ["All", site.kind].includes(this.kind) && site.name.toLowerCase().includes(this.query)); },
    total() { return this.power ? "£45.50" : "£36.00"; },
  },
}).use(Varlet).mount("#app");
