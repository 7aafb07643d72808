import { useState } from "react";
import { createRoot } from "react-dom/client";
import * as A from "antd-mobile";
import english from "antd-mobile/es/locales/en-US";
import { ClockCircleOutline, CompassOutline, CouponOutline, PayCircleOutline, PhonebookOutline, QuestionCircleOutline, StarOutline, UserOutline } from "antd-mobile-icons";
import { CHANGES, EXTRAS, QUESTIONS, SAILINGS, SEATS, STAGES, START, TABS, TICKETS, TITLES, WALLET, matching, total } from "./content.js";

const { Item } = A.List;
const ICONS = [<CompassOutline />, <CouponOutline />, <QuestionCircleOutline />, <UserOutline />];
const Hero = () => <img className="hero" src="/pictures/9.jpg" alt="" />;
const Wide = (props) => <div className="pad"><A.Button block color="primary" size="large" {...props} /></div>;

const SCREENS = {
  Sail: ({ query, set, go }) => <>
    <div style={{ padding: 12, background: "white" }}><A.SearchBar placeholder="Find an island" clearable={false} value={query} onChange={(query) => set({ query })} /></div>
    <A.List>{matching(query).map((one) => <Item key={one.name} prefix={<A.Image src={one.src} width={56} height={56} fit="cover" style={{ borderRadius: 4, margin: "6px 0" }} />} description={one.takes} extra={one.fare} onClick={() => go("Times")}>{one.name}</Item>)}</A.List>
    {!matching(query).length && <A.Empty image={<></>} description="We do not sail there" />}</>,
  Times: ({ go }) => <><Hero /><A.NoticeBar color="alert" wrap content="Pier 2 is closed. All boats leave from pier 3." />
    <A.Tabs style={{ "--content-padding": 0, background: "white" }}>{Object.entries(SAILINGS).map(([title, rows]) => <A.Tabs.Tab key={title} title={title}>
      <A.List>{rows.map(([time, arrives, seats]) => <Item key={time} description={arrives} extra={seats} onClick={() => go("Options")}>{time}</Item>)}</A.List>
      {!rows.length && <p className="pad">No boats sail after 18:00 until May.</p>}</A.Tabs.Tab>)}</A.Tabs></>,
  Options: ({ seat, extras, set, go }) => <>
    <A.Radio.Group value={seat} onChange={(seat) => set({ seat })}><A.List header="Seat">{Object.entries(SEATS).map(([one, cost]) => <Item key={one} extra={`+£${cost.toFixed(2)}`}><A.Radio value={one}>{one}</A.Radio></Item>)}</A.List></A.Radio.Group>
    <A.Checkbox.Group value={extras} onChange={(extras) => set({ extras })}><A.List header="Extras">{Object.entries(EXTRAS).map(([one, cost]) => <Item key={one} extra={`+£${cost.toFixed(2)}`}><A.Checkbox value={one}>{one}</A.Checkbox></Item>)}</A.List></A.Checkbox.Group>
    <A.List header="To pay"><Item extra={total({ seat, extras })}>Total</Item></A.List><Wide onClick={() => go("Passenger")}>Continue</Wide></>,
  Passenger: ({ name, phone, terms, tried, asking, set, go, ...order }) => <>
    <A.Form layout="horizontal"><A.Form.Header>Lead passenger</A.Form.Header>
      <A.Form.Item label="Name" description={tried && !name && <span style={{ color: "var(--adm-color-danger)" }}>Please give a name</span>}><A.Input placeholder="As on your passport" value={name} onChange={(name) => set({ name })} /></A.Form.Item>
      <A.Form.Item label="Phone"><A.Input placeholder="For delays only" value={phone} onChange={(phone) => set({ phone })} /></A.Form.Item></A.Form>
    <div className="pad"><A.Checkbox checked={terms} onChange={(terms) => set({ terms })}>I accept the conditions</A.Checkbox></div>
    <Wide disabled={!terms} onClick={() => set({ tried: true, asking: Boolean(name) })}>Book</Wide>
    <A.Dialog visible={asking} title="Take the payment?" content={`${total(order)} will come from your wallet.`} actions={[[{ key: "no", text: "Wait", onClick: () => set({ asking: false }) }, { key: "yes", text: "Pay", bold: true, onClick: () => go("Done") }]]} /></>,
  Done: (order) => <><A.Result status="success" title="You are booked" description="Be at pier 3 by 09:20." />
    <A.List><Item extra="F-30918">Reference</Item><Item extra={order.name}>Passenger</Item><Item extra={total(order)}>Paid</Item></A.List></>,
  Tickets: ({ go }) => <A.Tabs style={{ "--content-padding": 0, background: "white" }}>{Object.entries(TICKETS).map(([title, rows]) => <A.Tabs.Tab key={title} title={title}>
    <A.List>{rows.map(([to, when, state, color]) => <Item key={to} description={when} extra={<A.Tag color={color}>{state}</A.Tag>} onClick={() => go("Ticket")}>{to}</Item>)}</A.List></A.Tabs.Tab>)}</A.Tabs>,
  Ticket: ({ sheet, set }) => <><Hero /><A.Steps direction="vertical" current={1}>{STAGES.map(([title, note]) => <A.Steps.Step key={title} title={title} description={note} />)}</A.Steps>
    <A.List><Item extra="Guillemot">Boat</Item><Item extra="Lounge 14C">Seat</Item></A.List><Wide fill="outline" onClick={() => set({ sheet: true })}>Manage</Wide>
    <A.ActionSheet visible={sheet} actions={CHANGES.map((text) => ({ key: text, text }))} cancelText="Leave it" onClose={() => set({ sheet: false })} /></>,
  Help: () => <><A.Collapse accordion>{QUESTIONS.map(([title, answer]) => <A.Collapse.Panel key={title} title={title}>{answer}</A.Collapse.Panel>)}</A.Collapse>
    <A.List header="Harbour office"><Item prefix={<PhonebookOutline />} extra="01632 960 114">Telephone</Item><Item prefix={<ClockCircleOutline />} extra="06:30 to 19:00">Open</Item></A.List></>,
  Account: ({ notices, set, go }) => <><A.List><Item prefix={<A.Avatar src="/pictures/3.jpg" />} description="Islander card 5520">Sample Sailor</Item></A.List>
    <A.List header="Messages">{Object.entries(notices).map(([title, on]) => <Item key={title} extra={<A.Switch aria-label={title} checked={on} onChange={(now) => set({ notices: { ...notices, [title]: now } })} />}>{title}</Item>)}</A.List>
    <A.List header="More"><Item prefix={<PayCircleOutline />} extra="£13.40" onClick={() => go("Wallet")}>Wallet</Item><Item prefix={<StarOutline />} onClick={() => go("Feedback")}>Feedback</Item></A.List></>,
  Wallet: () => <><div className="pad"><h2>£13.40</h2><p>7 of 10 crossings towards a free one</p><A.ProgressBar percent={70} /></div>
    <A.List header="Lately">{WALLET.map(([what, when, sum]) => <Item key={what} description={when} extra={sum}>{what}</Item>)}</A.List></>,
  Feedback: ({ comment, set }) => <><div className="pad"><p>How was the trip to Beacon Isle?</p><A.Rate defaultValue={4} /></div>
    <A.List><Item><A.TextArea rows={3} maxLength={120} showCount placeholder="Tell us more" value={comment} onChange={(comment) => set({ comment })} /></Item></A.List><Wide disabled={!comment}>Send</Wide></>,
};

function Ferries() {
  const [state, setState] = useState(START);
  const set = (change) => setState((old) => ({ ...old, ...change }));
  const [name, ...earlier] = state.trail, Screen = SCREENS[name];
  return <A.ConfigProvider locale={english}><div style={{ height: "100vh", display: "flex", flexDirection: "column" }}>
    <A.NavBar style={{ background: "white", flex: "none" }} back={earlier.length ? "" : null} onBack={() => set({ trail: earlier })}>{TITLES[name]}</A.NavBar>
    <div key={name} style={{ flex: 1, overflow: "auto" }}><Screen {...state} set={set} go={(next) => set({ trail: [next, ...state.trail] })} /></div>
    {!earlier.length && <A.TabBar style={{ background: "white" }} activeKey={name} onChange={(tab) => set({ trail: [tab] })}>{TABS.map((tab, n) => <A.TabBar.Item key={tab} title={tab} icon={ICONS[n]} badge={n === 1 ? "2" : undefined} />)}</A.TabBar>}
  </div></A.ConfigProvider>;
}

createRoot(document.getElementById("app")).render(<Ferries />);
