import * as M from "@mui/material";
import { ArrowLeft, ChevronDown } from "lucide-react";
import { start } from "./app.jsx";

const toggle = (Control) => ({ label, value, onChange }) => <M.FormControlLabel label={label} control={<Control checked={value} onChange={() => onChange(!value)} />} />;
const cells = (row) => <M.TableRow key={row[0]}>{row.map((cell) => <M.TableCell key={cell}>{cell}</M.TableCell>)}</M.TableRow>;

start({
  Frame: ({ title, onBack, tabs, tab, onTab, children }) => <><M.CssBaseline />
    <M.AppBar><M.Toolbar>{onBack && <M.IconButton edge="start" color="inherit" aria-label="Back" onClick={onBack}><ArrowLeft /></M.IconButton>}<M.Typography variant="h6" component="h1">{title}</M.Typography></M.Toolbar></M.AppBar>{children}
    <M.Paper elevation={3} sx={{ position: "fixed", inset: "auto 0 0" }}><M.BottomNavigation showLabels value={tab} onChange={(_, to) => onTab(to)}>{tabs.map(([name, icon]) => <M.BottomNavigationAction key={name} value={name} label={name} icon={icon} sx={{ minWidth: 0 }} />)}</M.BottomNavigation></M.Paper></>,
  Text: M.Typography,
  Field: ({ label, error, lines, value, onChange }) => <M.TextField label={label} error={Boolean(error)} helperText={error} multiline={Boolean(lines)} rows={lines} value={value} onChange={(event) => onChange(event.target.value)} />,
  Rows: ({ rows }) => <M.List disablePadding>{rows.map(({ name, about, src, end, onClick }) => <M.ListItemButton key={name} divider disableGutters onClick={onClick}><M.ListItemAvatar><M.Avatar src={src} alt="" /></M.ListItemAvatar><M.ListItemText primary={name} secondary={about} />{end}</M.ListItemButton>)}</M.List>,
  Badge: ({ tone, children }) => <M.Chip size="small" color={tone} label={children} />,
  Alert: ({ tone, children }) => <M.Alert severity={tone} icon={false}>{children}</M.Alert>,
  Tabs: ({ options, value, onChange }) => <M.Tabs variant="fullWidth" value={value} onChange={(_, to) => onChange(to)}>{options.map((one) => <M.Tab key={one} value={one} label={one} />)}</M.Tabs>,
  Segments: ({ options, value, onChange }) => <M.ToggleButtonGroup exclusive fullWidth size="small" color="primary" value={value} onChange={(_, to) => onChange(to ?? value)}>{options.map((one) => <M.ToggleButton key={one} value={one}>{one}</M.ToggleButton>)}</M.ToggleButtonGroup>,
  Table: ({ head, rows }) => <M.Table><M.TableHead>{cells(head)}</M.TableHead><M.TableBody>{rows.map(cells)}</M.TableBody></M.Table>,
  Progress: ({ value }) => <M.LinearProgress variant="determinate" value={value} />,
  Button: ({ quiet, ...rest }) => <M.Button variant={quiet ? "outlined" : "contained"} {...rest} />,
  Steps: ({ steps, at }) => <M.Stepper activeStep={at}>{steps.map((one) => <M.Step key={one}><M.StepLabel>{one}</M.StepLabel></M.Step>)}</M.Stepper>,
  Radios: ({ label, options, value, onChange }) => <M.FormControl><M.FormLabel>{label}</M.FormLabel><M.RadioGroup value={value} onChange={(_, to) => onChange(to)}>{options.map((one) => <M.FormControlLabel key={one} value={one} label={one} control={<M.Radio />} />)}</M.RadioGroup></M.FormControl>,
  Check: toggle(M.Checkbox),
  Switch: toggle(M.Switch),
  Dialog: ({ open, title, no, yes, onNo, onYes, children }) => <M.Dialog open={open}><M.DialogTitle>{title}</M.DialogTitle><M.DialogContent>{children}</M.DialogContent><M.DialogActions><M.Button onClick={onNo}>{no}</M.Button><M.Button onClick={onYes}>{yes}</M.Button></M.DialogActions></M.Dialog>,
  Card: ({ title, src, children }) => <M.Card><M.CardMedia component="img" height="120" image={src} alt="" /><M.CardContent><M.Typography variant="h6">{title}</M.Typography><M.Typography color="textSecondary">{children}</M.Typography></M.CardContent></M.Card>,
  Pages: ({ count, value, onChange }) => <M.Pagination color="primary" count={count} page={value} onChange={(_, to) => onChange(to)} />,
  Folds: ({ items, value, onChange }) => <div>{items.map(([title, text]) => <M.Accordion key={title} expanded={value === title} onChange={(_, open) => onChange(open ? title : "")}><M.AccordionSummary expandIcon={<ChevronDown />}>{title}</M.AccordionSummary><M.AccordionDetails>{text}</M.AccordionDetails></M.Accordion>)}</div>,
});
