import kit from "element-plus";
import { ArrowLeft, Bicycle, Coffee, Coin, Film, House, PieChart, Plus, Present, Setting, ShoppingCart, Tickets, User, Wallet } from "@element-plus/icons-vue";
import { start } from "./app.js";

const icons = { back: ArrowLeft, bike: Bicycle, cup: Coffee, pots: Coin, film: Film, home: House, budget: PieChart, plus: Plus, gift: Present, settings: Setting, cart: ShoppingCart, bills: Tickets, user: User, wallet: Wallet };
start(kit, icons, "#409eff", {
  KIcon: `<el-icon :size="size"><component :is="icons[icon]"/></el-icon>`,
  KRound: `<el-button circle :icon="icons[icon]" :aria-label="label"/>`,
  KButton: `<el-button size="large" :type="main ? 'primary' : ''" :icon="icons[icon]">{{ text }}</el-button>`,
  KNote: `<el-alert :type="tone" :title="text" show-icon :closable="false"/>`,
  KTag: `<el-tag :type="tone == 'info' ? 'primary' : tone">{{ text }}</el-tag>`,
  KCard: `<el-card body-style="padding: 14px"><slot/></el-card>`,
  KFigure: `<el-statistic :title="title" :value="0" :formatter="() => value"/>`,
  KAvatar: `<el-avatar :icon="icons[icon]" style="background: #79bbff"/>`,
  KBar: `<el-progress :percentage="share"/>`,
  KHistory: `<el-timeline style="padding-left: 4px"><el-timeline-item v-for="[text, day] in items" type="primary" :timestamp="day">{{ text }}</el-timeline-item></el-timeline>`,
  KFolds: `<el-collapse accordion><el-collapse-item v-for="[title, text] in items" :title="title" :name="title">{{ text }}</el-collapse-item></el-collapse>`,
  KTable: `<el-table :data="rows" stripe><el-table-column v-for="(head, at) in heads" :label="head" :prop="String(at)"/></el-table>`,
  KTabs: `<el-tabs v-model="model" stretch><el-tab-pane v-for="name in names" :label="name" :name="name"/></el-tabs>`,
  KRadios: `<el-radio-group v-model="model"><el-radio v-for="name in names" :value="name">{{ name }}</el-radio></el-radio-group>`,
  KSegments: `<el-segmented v-model="model" :options="names" block/>`,
  KInput: `<el-input v-model="model" :id="name" size="large"/>`,
  KCheck: `<el-checkbox v-model="model">{{ text }}</el-checkbox>`,
  KSwitch: `<el-switch v-model="model" :aria-label="label"/>`,
  KPages: `<el-pagination v-model:current-page="model" :page-count="2" layout="prev, pager, next" background/>`,
  KDialog: `<el-dialog v-model="model" :title="title" width="88%"><slot/></el-dialog>`,
  KSheet: `<el-drawer v-model="model" :title="title" direction="btt" size="270px"><slot/></el-drawer>`,
});
