create table blobs (  -- Screenshots, trees and other bulky evidence, each kept once
    hash text primary key,  -- Names the content
    media_type text not null,  -- Such as image/png
    width integer not null,  -- Pixels, or 0 when it is not an image
    height integer not null,  -- Pixels, or 0 when it is not an image
    data blob not null  -- The bytes
);
create table derived (  -- What was made from a blob, once: previews, boxed pictures, OCR text
    source text not null references blobs(hash),  -- What it was made from
    kind text not null,  -- Such as preview, ocr or elements
    blob text not null references blobs(hash),  -- What was made
    primary key (source, kind)
) without rowid;
create table screens (  -- The visible text of each distinct tree, for search
    id integer primary key,
    tree text not null unique references blobs(hash),  -- The page source
    screenshot text references blobs(hash),  -- The first screenshot seen with it
    text text not null  -- One line an element
);
create virtual table screens_fts using fts5(text, content="screens", content_rowid=id, tokenize=trigram);
create trigger screens_ai after insert on screens begin
    insert into screens_fts(rowid, text) values (new.id, new.text);
end;
create trigger screens_ad after delete on screens begin
    insert into screens_fts(screens_fts, rowid, text) values ('delete', old.id, old.text);
end;
create table runs (  -- One use of a command that judges
    id integer primary key autoincrement,
    uid text not null unique,  -- Names the run across stores
    kind text not null,  -- run, compare, golden, verify or eval
    app text not null,  -- The name of the app under test
    labels text not null,  -- JSON. History compares runs of the same app, kind and labels
    status text not null,  -- running, finished or interrupted
    started text not null,  -- UTC
    seconds real,  -- Empty when it was killed
    commit_hash text not null,  -- Of the project, when it is in git
    branch text not null,  -- Of the project, when it is in git
    regrade_of integer references runs(id),  -- The run whose evidence this one judged again
    shard text not null,  -- I/N when it ran part of a suite
    command text not null,  -- Checks the same thing again
    notes text not null,  -- JSON list of limits that a reader should know
    settings text not null,  -- JSON: what a re-grade judges with again
    process text not null,  -- Host and process id, to tell a running run from a killed one
    pruned integer not null default 0,  -- 1 once any of its evidence has been pruned
    merged_into integer references runs(id)  -- For a shard: the run of this store that took it in, and counts instead
);
create index runs_line on runs(app, kind, labels);
create table shards (  -- The runs that `store merge` joined into one
    id integer primary key,
    run_id integer not null references runs(id),  -- The merged run
    uid text not null unique,  -- Of the shard's own run
    shard text not null,  -- I/N, or empty for a whole run
    status text not null,  -- As it was when it was merged
    started text not null,  -- UTC
    seconds real  -- How long it ran
);
create table sides (  -- The devices or artifacts that a run looked at
    id integer primary key,
    run_id integer not null references runs(id),
    name text not null,  -- As in the config
    platform text not null,  -- ios, android or web
    device text not null,  -- As the device names itself
    os text not null,  -- Its version
    build text not null,  -- Of the app
    unique (run_id, name)
);
create table cases (  -- Every case that a run planned, whether or not it got there
    id integer primary key,
    run_id integer not null references runs(id),
    key text not null,  -- The case's id, stable across runs
    title text not null,  -- As written
    steps integer not null,  -- How many were planned
    file text not null,  -- Where it is written
    line integer not null,  -- In that file
    tags text not null,  -- JSON list
    mark text not null,  -- manual, observe or quarantined: counted apart, never as passed
    position integer not null,  -- In the whole suite
    elsewhere integer not null,  -- 1 when another shard runs it
    outcome text not null default 'blocked',  -- Of its last attempt: pass, review, blocked, diverged or fail
    flaky integer not null default 0,  -- 1 when it passed only on a retry
    seconds real not null default 0  -- Of its last attempt
);
create index cases_run on cases(run_id);
create index cases_key on cases(key, run_id);
create table attempts (  -- Each try at a case
    id integer primary key,
    case_id integer not null references cases(id),
    number integer not null,  -- Counts from 1
    final integer not null default 1,  -- 0 once a later attempt has replaced it
    outcome text not null default 'blocked',  -- The worst of its steps; blocked until it has ended
    shard_id integer references shards(id),  -- In a merged run: the shard that made it
    pruned integer not null default 0  -- 1 once its evidence has been pruned
);
create index attempts_case on attempts(case_id);
create index attempts_shard on attempts(shard_id) where shard_id is not null;
create table steps (  -- A written step, or the work around one, on all sides at once
    id integer primary key,
    run_id integer not null references runs(id),
    attempt_id integer not null references attempts(id),
    phase text not null,  -- setup, launch, precondition, step or cleanup
    number integer not null,  -- Written steps count from 1, the other phases are 0
    action text not null,  -- As written
    expectation text not null,  -- As written
    twin text not null,  -- same, expected, diverged, review or not_compared
    outcome text not null,  -- pass, review, blocked, diverged or fail
    finished text not null,  -- UTC
    seconds real not null  -- For all sides together
);
create index steps_run on steps(run_id);
create index steps_attempt on steps(attempt_id);
create table results (  -- How one side did in a step
    step_id integer not null references steps(id),
    position integer not null,  -- Orders the sides
    side text not null,  -- The side's name
    status text not null,  -- pass, fail, blocked or skipped
    reason text,  -- Why it is blocked
    decided_by text not null,  -- code, memory, model or person
    detail text not null,  -- The verdict in a sentence
    screenshot text references blobs(hash),  -- After the step
    tree text references blobs(hash),  -- The page source after the step
    action text not null,  -- As worded for this side
    expectation text not null,  -- As worded for this side
    variables text not null,  -- JSON, never secrets
    halt text,  -- JSON: why the action could not be carried out
    seconds real not null,  -- For this side alone
    primary key (step_id, side)
) without rowid;
create table observations (  -- One page source and one screenshot
    id integer primary key,
    step_id integer not null references steps(id),
    side text not null,  -- The side's name
    moment text not null,  -- before, turn, settling, after, sweep or sweep_end
    tree text references blobs(hash),  -- The page source
    screenshot text references blobs(hash),  -- With secrets painted out
    app_state text not null,  -- front, behind or stopped
    keyboard integer not null,  -- 1 when the device said that a keyboard was up
    settled integer not null,  -- 0 when the screen was still changing
    at real not null  -- Seconds since the action
);
create index observations_step on observations(step_id);
create index observations_tree on observations(tree) where tree is not null;
create table actions (  -- What was done on a device, with its receipt
    id integer primary key,
    step_id integer not null references steps(id),
    side text not null,  -- The side's name
    verb text not null,  -- Such as tap or type
    target text not null,  -- What it was aimed at
    text text not null,  -- What was typed, with secrets as placeholders
    box text,  -- JSON: left, top, right, bottom in screenshot pixels
    receipt text not null,  -- What was confirmed about it
    decided_by text not null,  -- Who chose it: code, memory or model
    screenshot text references blobs(hash)  -- The screen that it was aimed at
);
create index actions_step on actions(step_id);
create table attachments (  -- State, traces, replies and command output gathered in a step
    id integer primary key,
    step_id integer not null references steps(id),
    side text not null,  -- The side's name
    name text not null,  -- Such as state, trace or output
    blob text not null references blobs(hash)  -- The content
);
create index attachments_step on attachments(step_id);
create table checks (  -- One oracle's verdict. Rows are added, never changed
    id integer primary key,
    step_id integer not null references steps(id),
    oracle text not null,  -- Such as action, expectation or twin
    sides text not null,  -- JSON list: one side, or the sides compared
    status text not null,  -- pass, fail or blocked
    reason text,  -- Why it is blocked
    decided_by text not null,  -- code, memory, model or person
    detail text not null,  -- The verdict in a sentence
    data text not null  -- JSON for the oracle's own view
);
create index checks_step on checks(step_id);
create table findings (  -- One problem, however many steps, cases and runs show it
    id text primary key,  -- From the app, the family and the subject
    app text not null,  -- The name of the app under test
    family text not null,  -- The kind of check
    subject text not null,  -- An element's identity, a JSON path or a rule
    title text not null  -- As first seen
);
create table differences (  -- One sighting of a problem, with its values
    id integer primary key,
    step_id integer not null references steps(id),
    check_id integer not null references checks(id),
    finding_id text references findings(id),  -- Empty for an expected difference
    kind text not null,  -- failure, divergence, review, blocked or expected
    family text not null,  -- The kind of check
    subject text not null,  -- An element's identity, a JSON path or a rule
    title text not null,  -- With the values seen this time
    detail text not null,  -- In full sentences
    expected text not null,  -- What should have been there
    seen text not null,  -- What was there
    fix text not null  -- What to do about it
);
create index differences_step on differences(step_id);
create index differences_check on differences(check_id);
create index differences_finding on differences(finding_id);
create table marks (  -- Where one side shows a difference
    id integer primary key,
    difference_id integer not null references differences(id),
    side text not null,  -- The side's name
    value text not null,  -- What this side has there
    screenshot text references blobs(hash),  -- Without the boxes
    boxes text not null,  -- JSON list of left, top, right, bottom in screenshot pixels
    dashed integer not null,  -- 1 when no element is behind the boxes
    boxed text references blobs(hash),  -- The screenshot with the boxes drawn
    crop text references blobs(hash)  -- The boxed place, magnified
);
create index marks_difference on marks(difference_id);
create table sightings (  -- How each finding stood in a run
    run_id integer not null references runs(id),
    finding_id text not null references findings(id),
    state text not null,  -- new, known, returned or fixed
    kind text not null,  -- failure, divergence, review or blocked
    difference_id integer references differences(id),  -- The occurrence that shows it best
    occurrences integer not null,  -- Steps that showed it
    cases integer not null,  -- Cases that showed it
    triage text,  -- JSON: a person's decision that applied in this run
    primary key (run_id, finding_id)
) without rowid;
create index sightings_finding on sightings(finding_id, run_id);
create index sightings_difference on sightings(difference_id);
create index sightings_changes on sightings(run_id, state, kind) where state != 'known';
create table model_calls (  -- Each request to the model
    id integer primary key,
    run_id integer not null references runs(id),
    step_id integer not null references steps(id),
    role text not null,  -- reasoner, verifier or comparator
    model text not null,  -- The model's id
    side text not null,  -- The side that it was about, if only one
    input_tokens integer not null,  -- Not counting cached ones
    output_tokens integer not null,  -- Thinking included
    cache_read_tokens integer not null,  -- Read from the prompt cache
    cache_write_tokens integer not null,  -- Written to the prompt cache
    cost_usd real,  -- Empty when the price is unknown
    seconds real not null,  -- With its retries
    outcome text not null  -- How the call ended
);
create index model_calls_run on model_calls(run_id);
create index model_calls_step on model_calls(step_id);
create table memory (  -- Confirmed actions and model answers, by everything that they depend on
    key text primary key,  -- A hash of everything that it depends on
    kind text not null,  -- What sort of thing is remembered
    value text not null,  -- JSON
    learned text not null  -- UTC
) without rowid;
create table truths (  -- One side of a run, pinned for ports to run against
    name text primary key,  -- As a config names it
    run_id integer not null references runs(id),
    side text not null,  -- The side's name
    saved text not null  -- UTC
);
create table tallies (  -- The results of a run's last attempts, counted as it ends so that trends are quick
    run_id integer not null references runs(id),
    side text not null,  -- The side's name
    phase text not null,  -- setup, launch, precondition, step or cleanup
    mark text not null,  -- The case's mark: empty for the cases that count
    status text not null,  -- pass, fail, blocked or skipped
    reason text,  -- Why they are blocked
    decided_by text not null,  -- code, memory, model or person
    steps integer not null  -- How many
);
create index tallies_run on tallies(run_id, side);
create table costs (  -- A run's model calls, added up as it ends
    run_id integer not null references runs(id),
    role text not null,  -- reasoner, verifier or comparator
    final integer not null,  -- 0 for calls in attempts that a retry replaced
    calls integer not null,  -- How many
    unpriced integer not null,  -- Calls whose price is unknown, which cost_usd leaves out
    cost_usd real not null  -- US dollars
);
create index costs_run on costs(run_id);
create trigger runs_ended after update of status on runs when new.status != 'running' begin
    delete from tallies where run_id = new.id;
    insert into tallies
    select new.id, side, phase, mark, results.status, reason, decided_by, count(*)
    from steps
    join attempts on attempts.id = attempt_id and final
    join cases on cases.id = case_id
    join results on step_id = steps.id
    where steps.run_id = new.id group by 2, 3, 4, 5, 6, 7;
    delete from costs where run_id = new.id;
    insert into costs
    select new.id, role, final, count(*), count(*) - count(cost_usd), total(cost_usd)
    from model_calls
    join steps on steps.id = step_id
    join attempts on attempts.id = attempt_id
    where model_calls.run_id = new.id group by 2, 3;
end;
create view trend_runs as  -- The runs that trends count: ended, and not a re-grade, an eval or a shard that was merged
    select id, app, kind, labels, status, started, seconds, commit_hash, branch,
        app || iif(kind = 'run', '', ' · ' || kind)
            || coalesce((select ' · ' || group_concat(key || '=' || value, ' ') from json_each(labels)), '') as series,  -- Its app, kind and labels
        (select group_concat(name || ' ' || build, ', ') from sides where run_id = runs.id and build != '') as builds  -- Each side's
    from runs where status != 'running' and regrade_of is null and kind != 'eval' and merged_into is null;
