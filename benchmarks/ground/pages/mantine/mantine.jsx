import * as M from "@mantine/core";
import { ChevronLeft } from "lucide-react";
import { start } from "./app.jsx";

const TONES = { success: "green", warning: "orange", error: "red", info: "blue" };
const toggle = (Control) => ({ label, value, onChange }) => <Control label={label} checked={value} onChange={() => onChange(!value)} />;
const bar = { pos: "fixed", left: 0, right: 0, h: 56, bg: "gray.1", style: { zIndex: 9 } };

start({
  Frame: ({ title, onBack, tabs, tab, onTab, children }) => <M.MantineProvider>
    <M.Group component="header" top={0} px="md" {...bar}>{onBack && <M.ActionIcon variant="subtle" aria-label="Back" onClick={onBack}><ChevronLeft /></M.ActionIcon>}<M.Title size="h4">{title}</M.Title></M.Group>{children}
    <M.Group component="nav" grow gap={0} bottom={0} {...bar}>{tabs.map(([name, icon]) => <M.UnstyledButton key={name} c={name === tab ? "blue" : "gray.7"} aria-current={name === tab} onClick={() => onTab(name)}><M.Stack align="center" gap={0}>{icon}<M.Text size="xs">{name}</M.Text></M.Stack></M.UnstyledButton>)}</M.Group></M.MantineProvider>,
  Text: M.Text,
  Field({ lines, onChange, ...rest }) {
    const Input = lines ? M.Textarea : M.TextInput;
    return <Input rows={lines} onChange={(event) => onChange(event.target.value)} {...rest} />;
  },
  Rows: ({ rows }) => <div>{rows.map(({ name, about, src, end, onClick }) => <M.NavLink key={name} component="button" label={name} description={about} leftSection={<M.Avatar src={src} alt="" radius="sm" />} rightSection={end} onClick={onClick} />)}</div>,
  Badge: ({ tone, children }) => <M.Badge variant="light" color={TONES[tone]}>{children}</M.Badge>,
  Alert: ({ tone, children }) => <M.Alert color={TONES[tone]}>{children}</M.Alert>,
  Tabs: ({ options, ...rest }) => <M.Tabs {...rest}><M.Tabs.List>{options.map((one) => <M.Tabs.Tab key={one} value={one}>{one}</M.Tabs.Tab>)}</M.Tabs.List></M.Tabs>,
  Segments: ({ options, ...rest }) => <M.SegmentedControl data={options} {...rest} />,
  Table: ({ head, rows }) => <M.Table striped data={{ head, body: rows }} />,
  Progress: M.Progress,
  Button: ({ quiet, ...rest }) => <M.Button variant={quiet ? "default" : "filled"} {...rest} />,
  Steps: ({ steps, at }) => <M.Stepper size="xs" iconSize={24} wrap={false} active={at}>{steps.map((one) => <M.Stepper.Step key={one} label={one} />)}</M.Stepper>,
  Radios: ({ options, ...rest }) => <M.Radio.Group {...rest}><M.Stack mt="xs">{options.map((one) => <M.Radio key={one} value={one} label={one} />)}</M.Stack></M.Radio.Group>,
  Check: toggle(M.Checkbox),
  Switch: toggle(M.Switch),
  Dialog: ({ open, title, no, yes, onNo, onYes, children }) => <M.Modal centered opened={open} withCloseButton={false} title={title} onClose={onNo}>{children}<M.Group justify="end" mt="md"><M.Button variant="default" onClick={onNo}>{no}</M.Button><M.Button onClick={onYes}>{yes}</M.Button></M.Group></M.Modal>,
  Card: ({ title, src, children }) => <M.Card withBorder><M.Card.Section><M.Image src={src} h={130} alt="" /></M.Card.Section><M.Text fw={600} mt="sm">{title}</M.Text><M.Text size="sm" c="dimmed">{children}</M.Text></M.Card>,
  Pages: ({ count, ...rest }) => <M.Pagination total={count} {...rest} />,
  Folds: ({ items, ...rest }) => <M.Accordion {...rest}>{items.map(([title, text]) => <M.Accordion.Item key={title} value={title}><M.Accordion.Control>{title}</M.Accordion.Control><M.Accordion.Panel>{text}</M.Accordion.Panel></M.Accordion.Item>)}</M.Accordion>,
});
