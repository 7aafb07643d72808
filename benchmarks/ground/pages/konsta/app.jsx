import { useState } from "react";
import { createRoot } from "react-dom/client";
import * as K from "konsta/react";
import { Bell, CircleHelp, CreditCard, Frame, MapPin, Package, ShoppingBag, Truck, User } from "lucide-react";

const PRINTS = [
  ["Morning Ridge", "Giclée, 2021", 34], ["Violet Dusk", "Screen print, 2019", 48.5], ["Green Pass", "Risograph, 2022", 22],
  ["Amber Hills", "Giclée, 2020", 39.9], ["Cold Summit", "Linocut, 2018", 65], ["Rose Valley", "Risograph, 2023", 18.75],
  ["High Meadow", "Giclée, 2024", 41], ["Blue Hour", "Screen print, 2017", 72], ["Red Canyon", "Linocut, 2022", 55.25], ["Still Fjord", "Giclée, 2016", 29],
];
const ORDERS = [["Order 5821", "Placed 4 March", "Shipped", "bg-blue-600"], ["Order 5640", "Placed 19 February", "Delivered", "bg-green-600"], ["Order 5377", "Placed 8 January", "Refunded", "bg-red-600"]];
const TABS = [["Prints", Frame], ["Bag", ShoppingBag], ["Orders", Package], ["Profile", User]];
const money = (amount) => `$${amount.toFixed(2)}`;
const Thumb = ({ n }) => <img className="w-14 h-14 rounded-lg object-cover" src={`/pictures/${n}.jpg`} alt="" />;
const Lines = ({ of }) => <K.List strong inset>{of.map(([title, after]) => <K.ListItem key={title} title={title} after={after} />)}</K.List>;
const Action = (props) => <K.Block><K.Button large rounded {...props} /></K.Block>;

function Prints({ go }) {
  const [query, setQuery] = useState("");
  const found = PRINTS.filter(([name]) => name.toLowerCase().includes(query));
  return <>
    <K.List strong inset><K.ListInput type="text" placeholder="Find a print" value={query} onChange={(e) => setQuery(e.target.value)} /></K.List>
    <K.BlockTitle>{found.length} prints in stock</K.BlockTitle>
    <K.List strong inset>{found.map((print) => <K.ListItem key={print[0]} link title={print[0]} subtitle={print[1]} after={money(print[2])} media={<Thumb n={PRINTS.indexOf(print)} />} onClick={() => go("Details")} />)}</K.List>
  </>;
}

function Details({ go }) {
  const [size, setSize] = useState("Small");
  const [framed, setFramed] = useState(false);
  const price = { Small: 48.5, Medium: 64, Large: 89 }[size] + (framed ? 25 : 0);
  return <>
    <K.Card><img className="rounded-xl mb-3 h-44 w-full object-cover" src="/pictures/1.jpg" alt="Violet Dusk" /><b className="text-lg">Violet Dusk</b><p>Four colours on 300 gsm cotton paper, from a numbered edition of 120.</p>
      <div className="mt-2 flex gap-2"><K.Chip>Signed</K.Chip><K.Chip>Limited</K.Chip></div></K.Card>
    <K.Block><K.Segmented strong>{["Small", "Medium", "Large"].map((one) => <K.SegmentedButton key={one} active={one === size} onClick={() => setSize(one)}>{one}</K.SegmentedButton>)}</K.Segmented></K.Block>
    <K.List strong inset><K.ListItem label title="Oak frame" after={<K.Toggle component="div" checked={framed} onChange={() => setFramed(!framed)} />} /><K.ListItem title="Price" after={money(price)} /></K.List>
    <Action onClick={() => go("Bag")}>Add to bag</Action>
  </>;
}

function Bag({ go }) {
  const [code, setCode] = useState("");
  const saving = code === "SPRING" ? 13.6 : 0;
  return <>
    <K.List strong inset><K.ListItem title="Violet Dusk" subtitle="Large, framed" after="$114.00" media={<Thumb n={1} />} /><K.ListItem title="Green Pass" subtitle="Small" after="$22.00" media={<Thumb n={2} />} /></K.List>
    <K.List strong inset><K.ListInput label="Voucher" type="text" placeholder="Voucher code" value={code} onChange={(e) => setCode(e.target.value)} /></K.List>
    <Lines of={[["Subtotal", "$136.00"], ["Discount", money(saving)], ["Total", money(136 - saving)]]} />
    <Action onClick={() => go("Delivery")}>Check out</Action>
  </>;
}

function Delivery({ go }) {
  const [street, setStreet] = useState("");
  const [speed, setSpeed] = useState("Standard");
  const [tried, setTried] = useState(false);
  const [asking, setAsking] = useState(false);
  return <>
    <K.List strong inset>
      <K.ListInput label="Recipient" type="text" defaultValue="Sample Buyer" media={<User />} />
      <K.ListInput label="Street" type="text" placeholder="Street and number" media={<MapPin />} value={street} error={tried && !street && "A street is needed"} onChange={(e) => setStreet(e.target.value)} />
      <K.ListInput label="Country" type="select" dropdown media={<Truck />}><option>Ireland</option><option>Spain</option></K.ListInput>
    </K.List>
    <K.List strong inset>{[["Standard", "Free"], ["Express", "$9.00"], ["Courier", "$16.50"]].map(([one, cost]) => <K.ListItem key={one} label title={one} after={cost} media={<K.Radio component="div" checked={one === speed} onChange={() => setSpeed(one)} />} />)}</K.List>
    <Action onClick={() => (street ? setAsking(true) : setTried(true))}>Place order</Action>
    {asking && <K.Dialog opened title="Pay $131.40?" content="The card ending in 4242 will be charged." buttons={<><K.DialogButton onClick={() => setAsking(false)}>Not yet</K.DialogButton><K.DialogButton strong onClick={() => go("Tracking")}>Pay now</K.DialogButton></>} />}
  </>;
}

const Orders = ({ go }) => <>
  <K.List strong inset>{ORDERS.map(([title, when, state, bg]) => <K.ListItem key={title} link title={title} subtitle={when} after={<K.Badge colors={{ bg }}>{state}</K.Badge>} onClick={() => go("Tracking")} />)}</K.List>
  <K.BlockTitle>Spending</K.BlockTitle>
  <K.Card contentWrap={false}><K.Table><K.TableHead><K.TableRow header>{["Year", "Prints", "Spent"].map((one) => <K.TableCell header key={one}>{one}</K.TableCell>)}</K.TableRow></K.TableHead>
    <K.TableBody>{[[2026, 7, "$318.40"], [2025, 4, "$192.00"], [2024, 2, "$83.25"]].map((row) => <K.TableRow key={row[0]}>{row.map((cell) => <K.TableCell key={cell}>{cell}</K.TableCell>)}</K.TableRow>)}</K.TableBody></K.Table></K.Card>
</>;

function Tracking() {
  const [open, setOpen] = useState(false);
  return <>
    <K.Block strong inset><p className="mb-3">Your parcel has left the studio and should arrive on 9 March.</p><K.Progressbar progress={0.6} /></K.Block>
    <Lines of={[["Printed", "4 March"], ["Framed", "5 March"], ["Collected", "6 March"], ["Parcel number", "PX-20417"]]} />
    <Action outline onClick={() => setOpen(true)}>More options</Action>
    {open && <K.Actions opened><K.ActionsGroup><K.ActionsLabel>Parcel PX-20417</K.ActionsLabel>{["Change the day", "Leave with a neighbour", "Dismiss"].map((one) => <K.ActionsButton key={one} onClick={() => setOpen(false)}>{one}</K.ActionsButton>)}</K.ActionsGroup></K.Actions>}
  </>;
}

const Profile = ({ go }) => <>
  <K.List strong inset><K.ListItem title="Sample Buyer" subtitle="buyer@example.com" media={<Thumb n={14} />} /></K.List>
  <K.List strong inset>{[["Alerts", Bell, "3 on"], ["Cards", CreditCard, "2 saved"], ["Support", CircleHelp]].map(([title, Icon, after]) => <K.ListItem key={title} link title={title} after={after} media={<Icon />} onClick={() => go(title)} />)}</K.List>
  <K.BlockFooter>Member since 2024. You have 860 points.</K.BlockFooter>
</>;

function Alerts() {
  const [on, setOn] = useState({ "New editions": true, "Back in stock": false, "Parcel updates": true, Email: true, "Text message": false });
  const bind = (name) => ({ component: "div", checked: on[name], onChange: () => setOn({ ...on, [name]: !on[name] }) });
  return <>
    <K.BlockTitle>Tell me about</K.BlockTitle>
    <K.List strong inset>{Object.keys(on).slice(0, 3).map((name) => <K.ListItem key={name} label title={name} after={<K.Toggle {...bind(name)} />} />)}</K.List>
    <K.BlockTitle>Reach me by</K.BlockTitle>
    <K.List strong inset>{Object.keys(on).slice(3).map((name) => <K.ListItem key={name} label title={name} media={<K.Checkbox {...bind(name)} />} />)}</K.List>
  </>;
}

const Cards = () => <><Lines of={[["Visa 4242", "Expires 08/29"], ["Mastercard 4444", "Expires 11/28"], ["Gift balance", "$12.50"]]} /><Action disabled>Remove card</Action></>;
const Support = () => <K.Messages><K.MessagesTitle>Monday 6 March</K.MessagesTitle>
  <K.Message type="sent" text="Can the frame be black instead of oak?" /><K.Message type="received" name="Studio" text="Yes, at the same price. Shall we change order 5821?" /><K.Message type="sent" text="Please do, thank you." /></K.Messages>;

const SCREENS = { Prints, Details, Bag, Delivery, Orders, Tracking, Profile, Alerts, Cards, Support };

function Shop() {
  const [[name, ...earlier], setTrail] = useState(["Prints"]);
  const Screen = SCREENS[name], isTab = TABS.some(([tab]) => tab === name);
  return <K.App theme={new URLSearchParams(location.search).get("look")} safeAreas><K.Page key={name} className="pb-24">
    <K.Navbar title={name === "Prints" ? "Print shop" : isTab ? `Your ${name.toLowerCase()}` : name} left={!isTab && <K.NavbarBackLink onClick={() => setTrail(earlier)} />} />
    <Screen go={(next) => setTrail([next, name, ...earlier])} />
    {isTab && <K.Tabbar labels icons className="left-0 bottom-0 fixed"><K.ToolbarPane>{TABS.map(([tab, Icon]) => <K.TabbarLink key={tab} active={tab === name} label={tab} icon={<Icon />} onClick={() => setTrail([tab])} />)}</K.ToolbarPane></K.Tabbar>}
  </K.Page></K.App>;
}

createRoot(document.getElementById("app")).render(<Shop />);
