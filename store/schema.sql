create table blobs (  -- Screenshots, trees and other bulky evidence, each kept once
    hash text primary key,  -- Names the content
    media_type text not null,
    width integer not null,  -- Pixels, or 0 when it is not an image
    height integer not null,
    data blob not null
);
create table derived (  -- What was made from a blob, once: previews, boxed pictures, OCR text
    source text not null references blobs(hash),
    kind text not null,
    blob text not null references blobs(hash),
    primary key (source, kind)
) without rowid;
create table screens (  -- The visible text of each distinct tree, for search
    id integer primary key,
    tree text not null unique references blobs(hash),
    screenshot text references blobs(hash),  -- The first screenshot seen with it
    text text not null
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
    app text not null,
    labels text not null,  -- JSON. History compares runs of the same app, kind and labels
    status text not null,  -- running, finished or interrupted
    started text not null,  -- UTC
    seconds real,
    commit_hash text not null,
    branch text not null,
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
    shard text not null,  -- I/N
    status text not null,  -- As it was when it was merged
    started text not null,  -- UTC
    seconds real
);
create table sides (  -- The devices or artifacts that a run looked at
    id integer primary key,
    run_id integer not null references runs(id),
    name text not null,
    platform text not null,
    device text not null,
    os text not null,
    build text not null,
    unique (run_id, name)
);
create table cases (  -- Every case that a run planned, whether or not it got there
    id integer primary key,
    run_id integer not null references runs(id),
    key text not null,  -- The case's id, stable across runs
    title text not null,
    steps integer not null,  -- How many were planned
    file text not null,
    line integer not null,
    tags text not null,  -- JSON list
    mark text not null,  -- manual, observe or quarantined: counted apart, never as passed
    position integer not null,  -- In the whole suite
    elsewhere integer not null,  -- 1 when another shard runs it
    outcome text not null default 'blocked',  -- Of its last attempt: pass, review, blocked, diverged or fail
    flaky integer not null default 0,  -- 1 when it passed only on a retry
    seconds real not null default 0
);
create index cases_run on cases(run_id);
create index cases_key on cases(key, run_id);
create table attempts (  -- Each try at a case
    id integer primary key,
    case_id integer not null references cases(id),
    number integer not null,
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
    action text not null,
    expectation text not null,
    twin text not null,  -- same, expected, diverged, review or not_compared
    outcome text not null,  -- pass, review, blocked, diverged or fail
    finished text not null,  -- UTC
    seconds real not null
);
create index steps_run on steps(run_id);
create index steps_attempt on steps(attempt_id);
create table results (  -- How one side did in a step
    step_id integer not null references steps(id),
    position integer not null,
    side text not null,
    status text not null,  -- pass, fail or blocked
    reason text,  -- Why it is blocked
    decided_by text not null,  -- code, memory, model or person
    detail text not null,
    screenshot text references blobs(hash),  -- After the step
    tree text references blobs(hash),
    action text not null,  -- As worded for this side
    expectation text not null,
    variables text not null,  -- JSON, never secrets
    halt text,  -- JSON: why the action could not be carried out
    seconds real not null,
    primary key (step_id, side)
) without rowid;
create table observations (  -- One page source and one screenshot
    id integer primary key,
    step_id integer not null references steps(id),
    side text not null,
    moment text not null,  -- before, turn, settling, after, sweep or sweep_end
    tree text references blobs(hash),
    screenshot text references blobs(hash),
    app_state text not null,  -- front, behind or stopped
    keyboard integer not null,
    settled integer not null,
    at real not null  -- Seconds since the action
);
create index observations_step on observations(step_id);
create index observations_tree on observations(tree) where tree is not null;
create table actions (  -- What was done on a device, with its receipt
    id integer primary key,
    step_id integer not null references steps(id),
    side text not null,
    verb text not null,
    target text not null,
    text text not null,
    box text,  -- JSON: left, top, right, bottom in screenshot pixels
    receipt text not null,
    decided_by text not null,
    screenshot text references blobs(hash)  -- The screen that it was aimed at
);
create index actions_step on actions(step_id);
create table attachments (  -- State, traces, replies and command output gathered in a step
    id integer primary key,
    step_id integer not null references steps(id),
    side text not null,
    name text not null,
    blob text not null references blobs(hash)
);
create index attachments_step on attachments(step_id);
create table checks (  -- One oracle's verdict. Rows are added, never changed
    id integer primary key,
    step_id integer not null references steps(id),
    oracle text not null,
    sides text not null,  -- JSON list: one side, or the sides compared
    status text not null,
    reason text,
    decided_by text not null,
    detail text not null,
    data text not null  -- JSON for the oracle's own view
);
create index checks_step on checks(step_id);
create table findings (  -- One problem, however many steps, cases and runs show it
    id text primary key,  -- From the app, the family and the subject
    app text not null,
    family text not null,  -- The kind of check
    subject text not null,
    title text not null  -- As first seen
);
create table differences (  -- One sighting of a problem, with its values
    id integer primary key,
    step_id integer not null references steps(id),
    check_id integer not null references checks(id),
    finding_id text references findings(id),  -- Empty for an expected difference
    kind text not null,  -- failure, divergence, review, blocked or expected
    family text not null,
    subject text not null,
    title text not null,
    detail text not null,
    expected text not null,
    seen text not null,
    fix text not null
);
create index differences_step on differences(step_id);
create index differences_check on differences(check_id);
create index differences_finding on differences(finding_id);
create table marks (  -- Where one side shows a difference
    id integer primary key,
    difference_id integer not null references differences(id),
    side text not null,
    value text not null,
    screenshot text references blobs(hash),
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
    cases integer not null,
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
    model text not null,
    side text not null,
    input_tokens integer not null,
    output_tokens integer not null,
    cache_read_tokens integer not null,
    cache_write_tokens integer not null,
    cost_usd real,  -- Empty when the price is unknown
    seconds real not null,
    outcome text not null
);
create index model_calls_run on model_calls(run_id);
create index model_calls_step on model_calls(step_id);
create table memory (  -- Confirmed actions and model answers, by everything that they depend on
    key text primary key,
    kind text not null,
    value text not null,  -- JSON
    learned text not null  -- UTC
) without rowid;
create table truths (  -- One side of a run, pinned for ports to run against
    name text primary key,
    run_id integer not null references runs(id),
    side text not null,
    saved text not null  -- UTC
);
create table tallies (  -- The results of a run's last attempts, counted as it ends so that trends are quick
    run_id integer not null references runs(id),
    side text not null,
    phase text not null,  -- setup, launch, precondition, step or cleanup
    mark text not null,  -- The case's mark: empty for the cases that count
    status text not null,  -- pass, fail or blocked
    reason text,  -- Why they are blocked
    decided_by text not null,  -- code, memory, model or person
    steps integer not null  -- How many
);
create index tallies_run on tallies(run_id, side);
create table costs (  -- A run's model calls, added up as it ends
    run_id integer not null references runs(id),
    role text not null,  -- reasoner, verifier or comparator
    final integer not null,  -- 0 for calls in attempts that a retry replaced
    calls integer not null,
    unpriced integer not null,  -- Calls whose price is unknown, which cost_usd leaves out
    cost_usd real not null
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
            || coalesce((select ' · ' || group_concat(key || '=' || value, ' ') from json_each(labels)), '') as series,
        (select group_concat(name || ' ' || build, ', ') from sides where run_id = runs.id and build != '') as builds
    from runs where status != 'running' and regrade_of is null and kind != 'eval' and merged_into is null;
