import { useState } from "react";
import { createRoot } from "react-dom/client";
import {
  AlertDialog, Avatar, Badge, Button, Callout, Card, Checkbox, DataList, Flex, Grid, Heading, IconButton, Link, Progress, RadioGroup,
  SegmentedControl, Separator, Slider, Switch, Table, Tabs, Text, TextField, Theme,
} from "@radix-ui/themes";
import {
  ArrowLeftIcon, BackpackIcon, CalendarIcon, CheckCircledIcon, ClockIcon, GlobeIcon, HeartFilledIcon, HeartIcon, InfoCircledIcon, LightningBoltIcon,
  MagnifyingGlassIcon, MinusIcon, PersonIcon, PlusIcon, ReaderIcon, StarFilledIcon, SunIcon, TrashIcon,
} from "@radix-ui/react-icons";

const name = new URLSearchParams(location.search).get("look");
const look = {
  classic: { theme: { accentColor: "brown", grayColor: "sand", radius: "none", scaling: "95%" }, main: "classic", minor: "outline", field: "classic", card: "classic", badge: "outline", table: "surface" },
  soft: { theme: { accentColor: "violet", grayColor: "mauve", radius: "full", scaling: "110%" }, main: "solid", minor: "soft", field: "soft", card: "surface", badge: "solid", table: "ghost" },
  dark: { theme: { accentColor: "teal", appearance: "dark", radius: "medium" }, main: "solid", minor: "surface", field: "surface", card: "surface", badge: "soft", table: "surface" },
}[name];
document.body.className = name;

const RECIPES = [["Leek soup", 35, "Easy", 5, "Suppers"], ["Plum crumble", 50, "Sweet", 9, "Baking"], ["Squash soup", 40, "Vegan", 14, "Suppers"], ["Seeded rolls", 90, "Slow", 20, "Baking"]];
const WEEKS = { "This week": [["Mon", "Fish pie", "Dinner"], ["Wed", "Leek soup", "Lunch"], ["Sat", "Pancakes", "Breakfast"]], "Next week": [["Tue", "Lentil dal", "Dinner"], ["Thu", "Egg rice", "Lunch"]] };
const TONES = { Easy: "green", Sweet: "pink", Vegan: "grass", Slow: "orange", Dinner: "indigo", Lunch: "cyan", Breakfast: "orange" };
const BAR = { Recipes: ReaderIcon, Week: CalendarIcon, Shopping: BackpackIcon, Profile: PersonIcon };
const Row = (props) => <Flex align="center" gap="3" {...props} />;
const Tag = ({ children }) => <Badge variant={look.badge} color={TONES[children]}>{children}</Badge>;
const Note = ({ icon: Icon = InfoCircledIcon, color, children }) => <Callout.Root variant={look.minor} color={color}><Callout.Icon><Icon /></Callout.Icon><Callout.Text>{children}</Callout.Text></Callout.Root>;
const Sheet = ({ head, rows }) => (
  <Table.Root variant={look.table}>
    <Table.Header><Table.Row>{head.map((cell) => <Table.ColumnHeaderCell key={cell}>{cell}</Table.ColumnHeaderCell>)}</Table.Row></Table.Header>
    <Table.Body>{rows.map((row) => <Table.Row key={row[0]}>{row.map((cell, index) => <Table.Cell key={index}>{cell}</Table.Cell>)}</Table.Row>)}</Table.Body>
  </Table.Root>
);

function App() {
  const [state, setState] = useState({
    page: "Recipes", search: "", shelf: "All", part: "Ingredients", serves: 2, week: "This week", dish: "", meal: "Dinner", mine: "Diet", units: "Grams",
    basket: ["Oat milk", "Brown rice", "Lemons"], Lemons: true, "No nuts": true,
  });
  const set = (changes) => setState((old) => ({ ...old, ...changes }));
  const bind = (key) => ({ value: state[key], onValueChange: (value) => set({ [key]: value }) });
  const typed = (key) => ({ value: state[key], onChange: ({ target }) => set({ [key]: target.value }), variant: look.field, size: "3" });
  const flag = (key) => ({ checked: Boolean(state[key]), onCheckedChange: (on) => set({ [key]: on }), variant: look.field });
  const tabs = (key, names) => <Tabs.Root {...bind(key)}><Tabs.List>{names.map((one) => <Tabs.Trigger key={one} value={one}>{one}</Tabs.Trigger>)}</Tabs.List></Tabs.Root>;
  const segments = (key, names) => <SegmentedControl.Root {...bind(key)}>{names.map((one) => <SegmentedControl.Item key={one} value={one}>{one}</SegmentedControl.Item>)}</SegmentedControl.Root>;
  const radios = (key, names) => <RadioGroup.Root {...bind(key)} variant={look.field} size="3">{names.map((one) => <RadioGroup.Item key={one} value={one}>{one}</RadioGroup.Item>)}</RadioGroup.Root>;
  const toggle = (label) => <Text as="label"><Row justify="between">{label}<Switch {...flag(label)} /></Row></Text>;
  const main = (text, changes) => <Button size="3" variant={look.main} onClick={() => set(changes)}>{text}</Button>;
  const round = (label, Icon, changes) => <IconButton aria-label={label} variant={look.minor} onClick={() => set(changes)}><Icon width="18" height="18" /></IconButton>;
  const found = RECIPES.filter((one) => ["All", one[4]].includes(state.shelf) && one[0].toLowerCase().includes(state.search));
  const ticked = state.basket.filter((item) => state[item]);

  const pages = {
    Recipes: () => <>
      <TextField.Root placeholder="Search recipes" aria-label="Search recipes" {...typed("search")}><TextField.Slot><MagnifyingGlassIcon /></TextField.Slot></TextField.Root>
      {tabs("shelf", ["All", "Suppers", "Baking"])}
      {found.map(([title, minutes, tag, number]) => (
        <Card key={title} variant={look.card}><Row>
          <img src={`/pictures/${number}.jpg`} width="76" height="58" alt="" />
          <Grid flexGrow="1" gap="1"><Link href="#" weight="bold" highContrast underline="none" onClick={() => set({ page: "Leek soup" })}>{title}</Link><Row gap="1"><ClockIcon /><Text size="2" color="gray">{minutes} min</Text></Row></Grid>
          <Tag>{tag}</Tag>
        </Row></Card>
      ))}
      {!found.length && <Note>No recipe has that name.</Note>}
    </>,
    "Leek soup": () => <>
      <img src="/pictures/5.jpg" width="100%" style={{ aspectRatio: 2.6 }} alt="" />
      <Row><StarFilledIcon color="orange" /><Text size="2" style={{ flex: 1 }}>4.6 from 212 cooks</Text>{state.kept && <Tag>Kept</Tag>}{round("Keep recipe", state.kept ? HeartFilledIcon : HeartIcon, { kept: !state.kept })}</Row>
      {tabs("part", ["Ingredients", "Method", "Nutrition"])}
      {{
        Ingredients: <>
          <Row><Text style={{ flex: 1 }}>Serves {state.serves}</Text>{round("Fewer servings", MinusIcon, { serves: Math.max(1, state.serves - 1) })}{round("More servings", PlusIcon, { serves: state.serves + 1 })}</Row>
          <Sheet head={["Item", "Amount"]} rows={[["Leeks", `${150 * state.serves} g`], ["Potatoes", `${110 * state.serves} g`], ["Stock", `${300 * state.serves} ml`]]} />
        </>,
        Method: ["Soften the leeks in butter.", "Add potatoes and stock.", "Simmer, then blend."].map((text, index) => <Row key={text}><Avatar size="2" fallback={String(index + 1)} /><Text>{text}</Text></Row>),
        Nutrition: <DataList.Root>{[["Energy", "240 kcal"], ["Protein", "6 g"], ["Fibre", "5 g"], ["Salt", "1.1 g"]].map(([label, value]) => <DataList.Item key={label}><DataList.Label>{label}</DataList.Label><DataList.Value>{value}</DataList.Value></DataList.Item>)}</DataList.Root>,
      }[state.part]}
      {main("Add to list", { page: "Shopping", basket: [...new Set([...state.basket, "Leeks", "Potatoes"])] })}
    </>,
    Shopping: () => <>
      <Text size="2" color="gray">{ticked.length} of {state.basket.length} in the trolley</Text>
      <Progress variant={look.field} size="3" value={ticked.length} max={state.basket.length} />
      {state.basket.map((item) => <Grid key={item} gap="3"><Text as="label"><Row><Checkbox size="3" {...flag(item)} />{item}</Row></Text><Separator size="4" /></Grid>)}
      <AlertDialog.Root>
        <AlertDialog.Trigger><Button size="3" color="red" variant={look.minor} disabled={!ticked.length}><TrashIcon />Remove ticked</Button></AlertDialog.Trigger>
        <AlertDialog.Content>
          <AlertDialog.Title>Remove {ticked.length} items?</AlertDialog.Title>
          <AlertDialog.Description>You can add them again later.</AlertDialog.Description>
          <Row mt="4" justify="end">
            <AlertDialog.Cancel><Button variant={look.minor}>Cancel</Button></AlertDialog.Cancel>
            <AlertDialog.Action><Button color="red" variant={look.main} onClick={() => set({ basket: state.basket.filter((item) => !state[item]) })}>Remove them</Button></AlertDialog.Action>
          </Row>
        </AlertDialog.Content>
      </AlertDialog.Root>
    </>,
    Week: () => <>
      {segments("week", Object.keys(WEEKS))}
      {state.saved && <Note icon={CheckCircledIcon} color="green">Added to Friday.</Note>}
      <Sheet head={["Day", "Dish", "Meal"]} rows={[...WEEKS[state.week], ...(state.saved ? [["Fri", state.dish, state.meal]] : [])].map(([day, dish, meal]) => [day, dish, <Tag>{meal}</Tag>])} />
      {main("Plan a meal", { page: "New meal" })}
    </>,
    "New meal": () => <>
      <Grid gap="1"><Text as="label" htmlFor="dish" weight="bold">Dish</Text><TextField.Root id="dish" {...typed("dish")} />{state.tried && !state.dish && <Text size="2" color="red">Say what you will cook.</Text>}</Grid>
      {radios("meal", ["Breakfast", "Lunch", "Dinner"])}{toggle("Cook double")}
      {state["Cook double"] && <Note>Half goes in the freezer.</Note>}
      {main("Save meal", state.dish ? { page: "Week", saved: true } : { tried: true })}
    </>,
    Profile: () => <>
      <Row><Avatar size="5" src="/pictures/11.jpg" fallback="H" /><Grid><Heading as="h2" size="4">Home cook</Heading><Text size="2" color="gray">58 meals this year</Text></Grid></Row>
      {tabs("mine", ["Diet", "Badges"])}
      {state.mine == "Diet"
        ? <>{toggle("Vegetarian")}{toggle("No nuts")}<Text>Chilli heat</Text><Slider variant={look.field} defaultValue={[40]} />{radios("units", ["Grams", "Ounces"])}</>
        : <Grid columns="2" gap="3">{[["Early riser", SunIcon, 80], ["Quick cook", LightningBoltIcon, 55], ["Explorer", GlobeIcon, 30], ["Planner", CalendarIcon, 100]].map(([title, Icon, done]) => <Card key={title} variant={look.card}><Grid gap="2"><Icon width="24" height="24" /><Text>{title}</Text><Progress value={done} /></Grid></Card>)}</Grid>}
    </>,
  };
  return (
    <Theme {...look.theme}>
      <main>
        <Row>{!BAR[state.page] && round("Back", ArrowLeftIcon, { page: "Recipes" })}<Heading>{{ Recipes: "Recipe Box", Week: "Meal plan", Shopping: "To buy", Profile: "About you" }[state.page] ?? state.page}</Heading></Row>
        {pages[state.page]()}
      </main>
      <nav>{Object.entries(BAR).map(([page, Icon]) => <button key={page} aria-current={page == state.page} onClick={() => set({ page, search: "", shelf: "All" })}><Icon width="20" height="20" />{page}</button>)}</nav>
    </Theme>
  );
}

createRoot(document.querySelector("#app")).render(<App />);
