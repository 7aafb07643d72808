import { useState } from "react";
import { AppRegistry, Image, ScrollView, View } from "react-native";
import * as P from "react-native-paper";

const IOS = new URLSearchParams(location.search).get("look") === "ios";
const THEME = IOS ? { ...P.MD2LightTheme, roundness: 10, colors: { ...P.MD2LightTheme.colors, primary: "#007aff", accent: "#34c759" } } : P.MD3LightTheme;
const MODE = IOS ? "ios" : "android";
const TRAILS = [
  ["Heron Loop", "6.2 km", "Easy"], ["Granite Stair", "11.8 km", "Hard"], ["Miller's Way", "8.4 km", "Easy"], ["Eagle Crest", "17.5 km", "Hard"],
  ["Fern Hollow", "4.1 km", "Easy"], ["Three Tarns", "14.0 km", "Hard"], ["Salt Road", "9.6 km", "Easy"], ["North Saddle", "21.3 km", "Hard"],
  ["Birch Walk", "3.7 km", "Easy"], ["Raven Gap", "12.9 km", "Hard"], ["Weir Path", "5.5 km", "Easy"],
];
const WALKS = [["2 June", 6.2, "1h 35m"], ["9 June", 14, "4h 20m"], ["15 June", 3.7, "0h 50m"], ["23 June", 21.3, "6h 45m"], ["30 June", 8.4, "2h 10m"]];
const TABS = [["Trails", "map"], ["Journal", "notebook"], ["Kit", "bag-personal"], ["Club", "account-group"], ["Me", "account"]];
const PAD = { margin: 12 }, CLEAR = { backgroundColor: "transparent" }, ROW = { flexDirection: "row", gap: 8, margin: 12, alignItems: "center" };
const photo = (n) => ({ uri: `/pictures/${n}.jpg` });
const icon = (name) => (props) => <P.List.Icon {...props} icon={name} />;
const value = (text) => () => <P.Text style={{ alignSelf: "center" }}>{text}</P.Text>;
const Ask = ({ title, children, no, yes, onNo, onYes }) => <P.Portal><P.Dialog visible onDismiss={onNo}><P.Dialog.Title>{title}</P.Dialog.Title><P.Dialog.Content>{children}</P.Dialog.Content>
  <P.Dialog.Actions><P.Button onPress={onNo}>{no}</P.Button><P.Button onPress={onYes}>{yes}</P.Button></P.Dialog.Actions></P.Dialog></P.Portal>;

function Trails({ go }) {
  const [query, setQuery] = useState(""), [grade, setGrade] = useState("Any");
  const found = TRAILS.filter((trail) => trail[0].toLowerCase().includes(query) && ["Any", trail[2]].includes(grade));
  return <>
    <P.Searchbar style={PAD} placeholder="Search trails" value={query} onChangeText={setQuery} />
    <View style={ROW}>{["Any", "Easy", "Hard"].map((one) => <P.Chip key={one} selected={one === grade} onPress={() => setGrade(one)}>{one} grade</P.Chip>)}</View>
    {found.map((trail) => <P.List.Item key={trail[0]} title={trail[0]} description={trail[2]} right={value(trail[1])} onPress={() => go("Route")}
      left={() => <Image source={photo(TRAILS.indexOf(trail))} style={{ width: 56, height: 56, borderRadius: 8, marginLeft: 12 }} />} />)}
    {!found.length && <View style={{ alignItems: "center", margin: 48, gap: 12 }}><P.Icon source="compass-off" size={40} /><P.Text>No trail has that name.</P.Text></View>}
  </>;
}

function Route({ go }) {
  const [part, setPart] = useState("Facts"), [saved, setSaved] = useState(false);
  return <>
    <P.Card style={PAD}><P.Card.Cover source={photo(1)} /><P.Card.Title title="Granite Stair" subtitle="Rated 4.7 by 212 walkers" />
      <P.Card.Actions><P.Button icon={saved ? "heart" : "heart-outline"} onPress={() => setSaved(!saved)}>{saved ? "Kept" : "Keep"}</P.Button><P.Button onPress={() => go("Entry")}>Log a walk</P.Button></P.Card.Actions></P.Card>
    <P.SegmentedButtons style={PAD} value={part} onValueChange={setPart} buttons={["Facts", "Weather", "Photos"].map((label) => ({ value: label, label }))} />
    {part === "Facts" && [["Length", "11.8 km", "ruler"], ["Climb", "840 m", "trending-up"], ["Parking", "£4.50", "parking"]].map(([a, b, c]) => <P.List.Item key={a} title={a} left={icon(c)} right={value(b)} />)}
    {part === "Weather" && [["Friday", "18°C", "weather-sunny"], ["Saturday", "12°C", "weather-pouring"], ["Sunday", "15°C", "weather-cloudy"]].map(([a, b, c]) => <P.List.Item key={a} title={a} left={icon(c)} right={value(b)} />)}
    {part === "Photos" && <View style={ROW}>{[[12, "The ford"], [15, "Top cairn"], [19, "Way down"]].map(([n, name]) => <View key={n} style={{ flex: 1, gap: 4 }}><Image source={photo(n)} style={{ aspectRatio: 1 }} /><P.Text>{name}</P.Text></View>)}</View>}
  </>;
}

function Entry({ go }) {
  const [minutes, setMinutes] = useState(""), [notes, setNotes] = useState(""), [ground, setGround] = useState("Dry"), [share, setShare] = useState(false), [asking, setAsking] = useState(false);
  const mode = IOS ? "flat" : "outlined", wrong = /\D/.test(minutes);
  return <>
    <P.TextInput style={PAD} mode={mode} label="Minutes" accessibilityLabel="Minutes" value={minutes} error={wrong} onChangeText={setMinutes} />
    <P.HelperText type={wrong ? "error" : "info"}>{wrong ? "Use digits only." : "Most people take about 230."}</P.HelperText>
    <P.TextInput style={PAD} mode={mode} label="Notes" accessibilityLabel="Notes" value={notes} onChangeText={setNotes} />
    <P.RadioButton.Group value={ground} onValueChange={setGround}>{["Dry", "Muddy", "Icy"].map((one) => <P.RadioButton.Item key={one} mode={MODE} label={one} value={one} />)}</P.RadioButton.Group>
    <P.Divider /><P.Checkbox.Item mode={MODE} label="Share with the club" status={share ? "checked" : "unchecked"} onPress={() => setShare(!share)} />
    <P.Button style={PAD} mode="contained" disabled={!minutes || wrong} onPress={() => setAsking(true)}>Save walk</P.Button>
    {asking && <Ask title="A new record" no="Go back" yes="Add it" onNo={() => setAsking(false)} onYes={() => go("Journal")}><P.Text>{minutes} minutes is 14 fewer than your best on this trail.</P.Text></Ask>}
  </>;
}

function Journal() {
  const [sorted, setSorted] = useState(false), [page, setPage] = useState(0);
  const rows = (sorted ? WALKS.toSorted((a, b) => b[1] - a[1]) : WALKS).slice(page * 3, page * 3 + 3);
  return <>
    <P.Card style={PAD}><P.Card.Title title="53.6 of 80 km" subtitle="Your aim for June" left={(props) => <P.Avatar.Icon {...props} icon="flag" />} /><P.Card.Content><View><P.ProgressBar progress={0.67} /></View></P.Card.Content></P.Card>
    <P.DataTable><P.DataTable.Header><P.DataTable.Title>Day</P.DataTable.Title><P.DataTable.Title numeric sortDirection={sorted ? "descending" : undefined} onPress={() => setSorted(true)}>Distance</P.DataTable.Title><P.DataTable.Title numeric>Time</P.DataTable.Title></P.DataTable.Header>
      {rows.map(([day, km, time]) => <P.DataTable.Row key={day}><P.DataTable.Cell>{day}</P.DataTable.Cell><P.DataTable.Cell numeric>{km.toFixed(1)} km</P.DataTable.Cell><P.DataTable.Cell numeric>{time}</P.DataTable.Cell></P.DataTable.Row>)}</P.DataTable>
    <View style={ROW}><P.Text style={{ flex: 1 }}>Page {page + 1} of 2</P.Text><P.Button disabled={!page} onPress={() => setPage(0)}>Previous</P.Button><P.Button disabled={page === 1} onPress={() => setPage(1)}>Next</P.Button></View>
  </>;
}

function Kit() {
  const [packed, setPacked] = useState({ "Rain shell": true, "Head torch": false, "Water, 2 litres": true, "First aid": false }), [banner, setBanner] = useState(true);
  return <>
    {banner && <P.Banner visible icon="weather-windy" actions={[{ label: "Understood", onPress: () => setBanner(false) }]}>Gusts of 60 km/h are likely above 700 m on Saturday.</P.Banner>}
    <P.List.Subheader>{Object.values(packed).filter(Boolean).length} of 4 packed</P.List.Subheader>
    {Object.entries(packed).map(([name, on]) => <P.Checkbox.Item key={name} mode={MODE} label={name} status={on ? "checked" : "unchecked"} onPress={() => setPacked({ ...packed, [name]: !on })} />)}
    <P.List.Accordion title="Winter extras" left={icon("snowflake")}><P.List.Item title="Crampons" right={value("910 g")} /><P.List.Item title="Flask" right={value("380 g")} /></P.List.Accordion>
  </>;
}

const Club = ({ go }) => [["Dawn on the crest", "Sat 6 July, 04:30", 16, 3], ["Family ramble", "Sun 14 July, 10:00", 21, 12]].map(([title, when, n, left]) =>
  <P.Card key={title} style={PAD} onPress={() => go("Outing")}><P.Card.Cover style={{ height: 150 }} source={photo(n)} /><P.Card.Title title={title} subtitle={when} right={() => <P.Text style={PAD}>{left} places</P.Text>} /></P.Card>);

function Outing() {
  const [joined, setJoined] = useState(false), [menu, setMenu] = useState(false);
  return <>
    <P.Text style={PAD} variant="bodyLarge">We meet at the quarry gate and climb by torchlight, to be on top for sunrise at 05:52. Bring breakfast and a warm layer.</P.Text>
    <P.List.Section title={`${joined ? 4 : 3} are going`}>{[["GD", "Guide", "Leads the walk"], ["TR", "Treasurer", "Has 2 spare seats"], ["NM", "New member", "Needs a lift"], ...(joined ? [["ME", "You", "Just joined"]] : [])].map(([label, title, note]) =>
      <P.List.Item key={label} title={title} description={note} left={({ style }) => <P.Avatar.Text style={style} size={40} label={label} />} />)}</P.List.Section>
    <View style={ROW}><P.Button mode="contained" icon="check" disabled={joined} onPress={() => setJoined(true)}>Join</P.Button><P.Button mode="outlined" onPress={() => setMenu(true)}>Remind me</P.Button></View>
    {menu && <Ask title="Set a reminder" no="Never mind" yes="Set" onNo={() => setMenu(false)} onYes={() => setMenu(false)}><P.RadioButton.Group value="A day before">{["An hour before", "A day before"].map((one) => <P.RadioButton.Item key={one} mode={MODE} label={one} value={one} />)}</P.RadioButton.Group></Ask>}
  </>;
}

function Me({ go }) {
  const [on, setOn] = useState({ "Offline maps": true, "Share my position": false, "Weekly summary": true });
  return <>
    <View style={ROW}><P.Avatar.Image size={72} source={photo(22)} /><View><P.Text variant="titleLarge">Sample Walker</P.Text><P.Text>412 km since April 2025</P.Text></View></View><P.Divider />
    {Object.entries(on).map(([name, is]) => <P.List.Item key={name} title={name} onPress={() => setOn({ ...on, [name]: !is })} right={() => <P.Switch value={is} />} />)}
    <P.Divider /><P.List.Item title="Badges" left={icon("medal")} right={() => <P.Badge style={{ alignSelf: "center" }}>3</P.Badge>} onPress={() => go("Awards")} />
  </>;
}

const Awards = () => [["Early bird", "Five starts before 06:00", "weather-sunset-up"], ["High ground", "10,000 m climbed", "image-filter-hdr"], ["All weathers", "A walk in each month", "umbrella"]].map(([title, note, name]) =>
  <P.Card key={title} style={PAD} mode="outlined"><P.Card.Title title={title} subtitle={note} left={(props) => <P.Avatar.Icon {...props} icon={name} />} /></P.Card>);

const SCREENS = { Trails, Route, Entry, Journal, Kit, Club, Outing, Me, Awards };
const TITLES = { Trails: "Trail log", Journal: "Your walks", Kit: "Packing list", Club: "Club outings", Me: "Your account", Entry: "New walk" };

function App() {
  const [[name, ...earlier], setTrail] = useState(["Trails"]);
  const Screen = SCREENS[name], index = TABS.findIndex(([tab]) => tab === name);
  return <P.PaperProvider theme={THEME}><View style={{ flex: 1, backgroundColor: THEME.colors.background }}>
    <P.Appbar.Header>{index < 0 && <P.Appbar.BackAction style={CLEAR} onPress={() => setTrail(earlier)} />}<P.Appbar.Content title={TITLES[name] ?? name} /><P.Appbar.Action style={CLEAR} icon={IOS ? "dots-horizontal" : "dots-vertical"} accessibilityLabel="More" onPress={() => {}} /></P.Appbar.Header>
    <ScrollView key={name}><Screen go={(next) => setTrail([next, name, ...earlier])} /></ScrollView>
    {index >= 0 && <P.BottomNavigation.Bar shifting={false} navigationState={{ index, routes: TABS.map(([key, focusedIcon]) => ({ key, title: key, focusedIcon })) }} onTabPress={({ route }) => setTrail([route.key])} />}
  </View></P.PaperProvider>;
}

AppRegistry.registerComponent("App", () => App);
AppRegistry.runApplication("App", { rootTag: document.getElementById("app") });
