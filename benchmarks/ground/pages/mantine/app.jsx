// The clinic's screens, in terms of the parts that each kit supplies.
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { CalendarDays, PawPrint, Pill, Receipt, Settings } from "lucide-react";

const PETS = [["Biscuit", "Beagle, 6 years", "Due", "warning"], ["Juniper", "Tabby cat, 2 years", "Well", "success"], ["Mr Hops", "Rabbit, 4 years", "Well", "success"], ["Olive", "Tortoise, 31 years", "Overdue", "error"], ["Pickle", "Parrot, 9 years", "Well", "success"]];
const FEES = { "Check-up": 38, Vaccination: 52.5, "Dental care": 94 };
const BILLS = [["B-2041", "4 May", "$52.50"], ["B-1987", "19 March", "$131.20"], ["B-1902", "2 February", "$18.75"], ["B-1876", "8 January", "$38.00"], ["B-1790", "30 November", "$94.00"], ["B-1733", "11 October", "$27.10"]];
const TABS = [["Pets", <PawPrint />], ["Visits", <CalendarDays />], ["Pharmacy", <Pill />], ["Bills", <Receipt />], ["Profile", <Settings />]];
const TITLES = { Pets: "Paws clinic", Pet: "Biscuit", Reason: "New visit", Contact: "New visit", Booked: "All arranged", Visits: "Your visits", Pharmacy: "Repeat medicine", Bills: "Your account", Profile: "Your details" };
const START = { trail: ["Pets"], query: "", part: "Summary", reason: "Check-up", claws: false, symptoms: "", phone: "", tried: false, asking: false, when: "Upcoming", packs: 1, ordered: false, page: 1, open: "", texts: true, letters: false, town: "Eastwick", leaving: false };
const STAGES = ["Reason", "Contact", "Finish"];
const fee = ({ reason, claws }) => `$${(FEES[reason] + (claws ? 9 : 0)).toFixed(2)}`;

const screens = (K) => ({
  Pets({ query, bind, go }) {
    const found = PETS.filter(([name]) => name.toLowerCase().includes(query));
    return <><K.Field label="Find a pet" {...bind("query")} />
      <K.Rows rows={found.map(([name, about, state, tone]) => ({ name, about, src: `/pictures/${name.charCodeAt(0) % 24}.jpg`, end: <K.Badge tone={tone}>{state}</K.Badge>, onClick: () => go("Pet") }))} />
      {!found.length && <K.Alert tone="info">No pet has that name</K.Alert>}</>;
  },
  Pet: ({ part, bind, go }) => <><img className="hero" src="/pictures/18.jpg" alt="" /><K.Tabs options={["Summary", "Vaccines", "Weight"]} {...bind("part")} />
    {part === "Summary" && <><K.Alert tone="warning">A booster is due by 30 June</K.Alert><K.Text>Friendly, but nervous of the scales. Allergic to chicken, so bring his own treats.</K.Text></>}
    {part === "Vaccines" && <K.Table head={["Vaccine", "Given", "Lasts"]} rows={[["Rabies", "May 2024", "3 years"], ["Distemper", "June 2025", "1 year"], ["Kennel cough", "April 2026", "1 year"]]} />}
    {part === "Weight" && <><K.Text>13.4 kg, with a target of 12.0 kg</K.Text><K.Progress value={64} /><K.Text>Down 0.6 kg since March</K.Text></>}
    <K.Button onClick={() => go("Reason")}>Arrange a visit</K.Button></>,
  Reason: ({ bind, go, ...visit }) => <><K.Steps steps={STAGES} at={0} /><K.Radios label="What is it for?" options={Object.keys(FEES)} {...bind("reason")} />
    <K.Check label="Trim claws as well" {...bind("claws")} /><K.Text>Estimate: {fee(visit)}</K.Text><K.Button onClick={() => go("Contact")}>Continue</K.Button></>,
  Contact: ({ phone, tried, asking, bind, set, go, ...visit }) => <><K.Steps steps={STAGES} at={1} />
    <K.Field label="Mobile number" error={tried && !phone && "We need a number to reach you"} {...bind("phone")} /><K.Field label="Symptoms" lines={3} {...bind("symptoms")} />
    <K.Button onClick={() => set({ tried: true, asking: Boolean(phone) })}>Request</K.Button>
    <K.Dialog open={asking} title="Tuesday at 10:15?" no="Not then" yes="Take it" onNo={() => set({ asking: false })} onYes={() => go("Booked")}>The fee of {fee(visit)} is paid on the day.</K.Dialog></>,
  Booked: (visit) => <><K.Alert tone="success">See you on Tuesday at 10:15</K.Alert><K.Table head={["Detail", "Booking"]} rows={[["Reason", visit.reason], ["Mobile", visit.phone], ["Estimate", fee(visit)]]} /></>,
  Visits: ({ when, bind }) => <><K.Segments options={["Upcoming", "Past", "Missed"]} {...bind("when")} />
    {{ Upcoming: [["Olive's shell check", "9 July at 14:30, in room 2", 7], ["Juniper's booster", "21 July at 09:00, in room 5", 2]], Past: [["Pickle's beak trim", "4 May at 16:45, in room 1", 12]], Missed: [] }[when]
      .map(([title, text, picture]) => <K.Card key={title} title={title} src={`/pictures/${picture}.jpg`}>{text}</K.Card>)}
    {when === "Missed" && <K.Alert tone="info">You have never missed a visit</K.Alert>}</>,
  Pharmacy: ({ packs, ordered, set, bind }) => <><K.Card title="Flea and tick tablets" src="/pictures/21.jpg">Packs: {packs}, at ${(packs * 16.4).toFixed(2)}</K.Card>
    <K.Button quiet onClick={() => set({ packs: packs + 1 })}>One more pack</K.Button><K.Button disabled={ordered} onClick={() => set({ ordered: true })}>Order</K.Button>
    {ordered && <K.Alert tone="success">Ready to collect on Friday</K.Alert>}</>,
  Bills: ({ page, bind }) => <><K.Table head={["Bill", "Date", "Amount"]} rows={BILLS.slice(page * 3 - 3, page * 3)} /><K.Pages count={2} {...bind("page")} />
    <K.Folds items={[["Insurance claims", "We send them within 5 working days."], ["Paying monthly", "Bills over $200.00 can be split in three."]]} {...bind("open")} /></>,
  Profile: ({ leaving, bind, set }) => <><K.Field label="Town" {...bind("town")} /><K.Switch label="Reminders by text" {...bind("texts")} /><K.Switch label="Monthly newsletter" {...bind("letters")} />
    <K.Button quiet onClick={() => set({ leaving: true })}>Change clinic</K.Button>
    <K.Dialog open={leaving} title="Move your records?" no="Stay here" yes="Move them" onNo={() => set({ leaving: false })}>All 5 pets will move together.</K.Dialog></>,
});

export function start(K) {
  const all = screens(K);
  function App() {
    const [state, setState] = useState(START);
    const set = (change) => setState({ ...state, ...change });
    const { trail } = state, name = trail.at(-1), Screen = all[name];
    return <K.Frame title={TITLES[name]} onBack={trail.length > 1 && (() => set({ trail: trail.slice(0, -1) }))} tabs={TABS} tab={trail[0]} onTab={(tab) => set({ trail: [tab] })}>
      <main><Screen {...state} set={set} go={(next) => set({ trail: [...trail, next], asking: false })} bind={(key) => ({ value: state[key], onChange: (value) => set({ [key]: value }) })} /></main></K.Frame>;
  }
  createRoot(document.getElementById("app")).render(<App />);
}
