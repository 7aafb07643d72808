import { createApp } from "vue/dist/vue.esm-bundler.js";
import Vant, { Locale } from "vant";
import english from "vant/es/locale/lang/en-US.mjs";
import "vant/lib/index.css";
import * as content from "./content.js";

const SCREENS = {
  Sail: `<van-search v-model="query" placeholder="Find an island" :clearable="false" />
    <van-cell v-for="one in matching(query)" :key="one.name" center is-link :title="one.name" :label="one.takes" :value="one.fare" @click="go('Times')">
      <template #icon><van-image :src="one.src" width="56" height="56" radius="6" fit="cover" style="margin-right: 12px" /></template></van-cell>
    <van-empty v-if="!matching(query).length" image-size="0" description="We do not sail there" />`,
  Times: `<img class="hero" src="/pictures/9.jpg" alt=""><van-notice-bar left-icon="volume-o" wrapable :scrollable="false" text="Pier 2 is closed. All boats leave from pier 3." />
    <van-tabs v-model:active="part"><van-tab v-for="(rows, title) in SAILINGS" :title="title" :name="title">
      <van-cell v-for="[time, arrives, seats] in rows" center is-link :title="time" :label="arrives" :value="seats" @click="go('Options')" />
      <p v-if="!rows.length" class="pad">No boats sail after 18:00 until May.</p></van-tab></van-tabs>`,
  Options: `<van-radio-group v-model="seat"><van-cell-group title="Seat"><van-cell v-for="(cost, one) in SEATS" :value="'+£' + cost.toFixed(2)"><template #title><van-radio :name="one">{{ one }}</van-radio></template></van-cell></van-cell-group></van-radio-group>
    <van-checkbox-group v-model="extras"><van-cell-group title="Extras"><van-cell v-for="(cost, one) in EXTRAS" :value="'+£' + cost.toFixed(2)"><template #title><van-checkbox :name="one" shape="square">{{ one }}</van-checkbox></template></van-cell></van-cell-group></van-checkbox-group>
    <van-cell-group title="To pay"><van-cell title="Total" :value="total($data)" /></van-cell-group><div class="pad"><van-button block round type="primary" @click="go('Passenger')">Continue</van-button></div>`,
  Passenger: `<van-cell-group title="Lead passenger"><van-field v-model="name" label="Name" placeholder="As on your passport" :error-message="tried && !name ? 'Please give a name' : ''" /><van-field v-model="phone" label="Phone" placeholder="For delays only" /></van-cell-group>
    <div class="pad"><van-checkbox v-model="terms" shape="square">I accept the conditions</van-checkbox></div>
    <div class="pad"><van-button block round type="primary" :disabled="!terms" @click="tried = true; asking = Boolean(name)">Book</van-button></div>
    <van-dialog v-model:show="asking" title="Take the payment?" :message="total($data) + ' will come from your wallet.'" show-cancel-button cancel-button-text="Wait" confirm-button-text="Pay" @confirm="go('Done')" />`,
  Done: `<div class="pad" style="text-align: center"><van-icon name="checked" size="56" color="var(--van-primary-color)" /><h3>You are booked</h3><p>Be at pier 3 by 09:20.</p></div>
    <van-cell title="Reference" value="F-30918" /><van-cell title="Passenger" :value="name" /><van-cell title="Paid" :value="total($data)" />`,
  Tickets: `<van-tabs v-model:active="shelf"><van-tab v-for="(rows, title) in TICKETS" :title="title" :name="title">
    <van-cell v-for="[to, when, state, type] in rows" center is-link :title="to" :label="when" @click="go('Ticket')"><van-tag :type="type">{{ state }}</van-tag></van-cell></van-tab></van-tabs>`,
  Ticket: `<img class="hero" src="/pictures/9.jpg" alt=""><van-steps direction="vertical" :active="1"><van-step v-for="[title, note] in STAGES"><div>{{ title }}</div><small>{{ note }}</small></van-step></van-steps>
    <van-cell title="Boat" value="Guillemot" /><van-cell title="Seat" value="Lounge 14C" /><div class="pad"><van-button block round plain type="primary" @click="sheet = true">Manage</van-button></div>
    <van-action-sheet v-model:show="sheet" :actions="CHANGES.map((name) => ({ name }))" cancel-text="Leave it" />`,
  Help: `<van-collapse v-model="open" accordion><van-collapse-item v-for="[title, answer] in QUESTIONS" :title="title" :name="title">{{ answer }}</van-collapse-item></van-collapse>
    <van-cell-group title="Harbour office"><van-cell icon="phone-o" title="Telephone" value="01632 960 114" /><van-cell icon="clock-o" title="Open" value="06:30 to 19:00" /></van-cell-group>`,
  Account: `<van-cell center title="Sample Sailor" label="Islander card 5520"><template #icon><van-image round src="/pictures/3.jpg" width="56" height="56" fit="cover" style="margin-right: 12px" /></template></van-cell>
    <van-cell-group title="Messages"><van-cell v-for="(_, title) in notices" center :title="title"><template #right-icon><van-switch v-model="notices[title]" :aria-label="title" /></template></van-cell></van-cell-group>
    <van-cell-group title="More"><van-cell icon="balance-o" is-link title="Wallet" value="£13.40" @click="go('Wallet')" /><van-cell icon="star-o" is-link title="Feedback" @click="go('Feedback')" /></van-cell-group>`,
  Wallet: `<div class="pad"><h2>£13.40</h2><p>7 of 10 crossings towards a free one</p><van-progress :percentage="70" :show-pivot="false" /></div>
    <van-cell-group title="Lately"><van-cell v-for="[what, when, sum] in WALLET" center :title="what" :label="when" :value="sum" /></van-cell-group>`,
  Feedback: `<div class="pad"><p>How was the trip to Beacon Isle?</p><van-rate color="#ff9f18" :model-value="4" /></div><van-field v-model="comment" type="textarea" rows="3" maxlength="120" show-word-limit placeholder="Tell us more" />
    <div class="pad"><van-button block round type="primary" :disabled="!comment">Send</van-button></div>`,
};
const template = `
  <van-nav-bar fixed placeholder :title="TITLES[trail[0]]" :left-arrow="trail.length > 1" @click-left="trail.shift()" />
  ${Object.entries(SCREENS).map(([name, body]) => `<div v-if="trail[0] === '${name}'">${body}</div>`).join("")}
  <van-tabbar v-if="trail.length === 1" placeholder :model-value="trail[0]" @change="trail = [$event]">
    <van-tabbar-item v-for="(tab, n) in TABS" :name="tab" :icon="['guide-o', 'coupon-o', 'question-o', 'user-o'][n]" :badge="n === 1 ? 2 : undefined">{{ tab }}</van-tabbar-item></van-tabbar>`;

Locale.use("en-US", english);
createApp({ template, data: () => ({ ...content, ...content.START, open: "" }), methods: { go(name) { this.trail.unshift(name); } } }).use(Vant).mount("#app");
