import kit from "naive-ui";
import {
  Add, ArrowBack, BicycleOutline, CafeOutline, CartOutline, CashOutline, FilmOutline, GiftOutline, HomeOutline, PersonOutline, PieChartOutline, ReceiptOutline, SettingsOutline, WalletOutline,
} from "@vicons/ionicons5";
import { start } from "./app.js";

const icons = {
  back: ArrowBack, bike: BicycleOutline, cup: CafeOutline, pots: CashOutline, film: FilmOutline, home: HomeOutline, budget: PieChartOutline, plus: Add, gift: GiftOutline,
  settings: SettingsOutline, cart: CartOutline, bills: ReceiptOutline, user: PersonOutline, wallet: WalletOutline,
};
start(kit, icons, "#18a058", {
  KIcon: `<n-icon :size="size" :component="icons[icon]"/>`,
  KRound: `<n-button circle quaternary :aria-label="label"><template #icon><KIcon :icon="icon"/></template></n-button>`,
  KButton: `<n-button size="large" round :type="main ? 'primary' : 'default'"><template v-if="icon" #icon><KIcon :icon="icon"/></template>{{ text }}</n-button>`,
  KNote: `<n-alert :type="tone">{{ text }}</n-alert>`,
  KTag: `<n-tag :type="tone" round :bordered="false">{{ text }}</n-tag>`,
  KCard: `<n-card size="small" embedded><slot/></n-card>`,
  KFigure: `<n-statistic :label="title" :value="value"/>`,
  KAvatar: `<n-avatar :size="38" style="color: #0c7a43; background: #daf0e4"><KIcon :icon="icon"/></n-avatar>`,
  KBar: `<n-progress :percentage="share" color="#18a058"/>`,
  KHistory: `<n-timeline><n-timeline-item v-for="[text, day] in items" type="success" :content="text" :time="day"/></n-timeline>`,
  KFolds: `<n-collapse accordion><n-collapse-item v-for="[title, text] in items" :title="title" :name="title">{{ text }}</n-collapse-item></n-collapse>`,
  KTable: `<n-table :single-line="false"><thead><tr><th v-for="head in heads">{{ head }}</th></tr></thead><tbody><tr v-for="row in rows"><td v-for="cell in row">{{ cell }}</td></tr></tbody></n-table>`,
  KTabs: `<n-tabs v-model:value="model" type="line"><n-tab v-for="name in names" :name="name">{{ name }}</n-tab></n-tabs>`,
  KRadios: `<n-radio-group v-model:value="model"><n-radio v-for="name in names" :value="name">{{ name }}</n-radio></n-radio-group>`,
  KSegments: `<n-tabs v-model:value="model" type="segment"><n-tab v-for="name in names" :name="name">{{ name }}</n-tab></n-tabs>`,
  KInput: `<n-input v-model:value="model" :input-props="{ id: name }" placeholder="" size="large"/>`,
  KCheck: `<n-checkbox v-model:checked="model">{{ text }}</n-checkbox>`,
  KSwitch: `<n-switch v-model:value="model" :aria-label="label"/>`,
  KPages: `<n-pagination v-model:page="model" :page-count="2"/>`,
  KDialog: `<n-modal v-model:show="model" preset="card" :title="title" style="width: 88%"><slot/></n-modal>`,
  KSheet: `<n-drawer v-model:show="model" placement="bottom" :height="230"><n-drawer-content :title="title" closable><slot/></n-drawer-content></n-drawer>`,
});
