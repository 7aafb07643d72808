# The named queries. One that uses `recent` gets it defined in front: the latest `runs` runs of each series
# (same app, kind and labels) in the view trend_runs, which has no re-grades. Without `runs`, it is all of them.

open_findings:
  title: Open findings
  description: What is still wrong, with the boxed evidence from each side where it was last seen.
  sql: |
    , latest as (
      select series, finding_id, min(age), run_id as run, state, sightings.kind, difference_id, cases, triage
      from recent join sightings on run_id = recent.id
      group by series, finding_id
    )
    select series, latest.finding_id as finding, latest.kind, title, cases, run,
      iif(json_extract(triage, '$.accepted'), json_extract(triage, '$.decision'), null) as accepted_as,
      (select json_group_object(side, coalesce(boxed, screenshot)) from marks
       where marks.difference_id = latest.difference_id) as evidence
    from latest join differences on differences.id = latest.difference_id
    where state != 'fixed'
    order by series, latest.kind = 'blocked', cases desc, difference_id

pass_rate:
  title: Pass rate by platform
  description: The share of planned steps that passed on each side, run by run. A step that was never reached did not pass.
  runs: 100
  chart: {type: lines, x: run, y: [pass_rate], by: side, unit: "%"}
  sql: |
    , counted as (
      select series, recent.id as run, started, platform, name as side, build,
        (select sum(steps) from cases where run_id = recent.id and mark = '' and not elsewhere) as planned,
        sum(iif(tallies.status = 'pass', steps, 0)) as passed, coalesce(sum(steps), 0) as recorded
      from recent
      join sides on sides.run_id = recent.id
      left join tallies on tallies.run_id = recent.id and side = name and phase = 'step' and mark = ''
      group by recent.id, sides.id
    )
    select series, run, started, platform, side, build, passed, max(planned, recorded) as steps,
      1000 * passed / max(planned, recorded) / 10.0 as pass_rate  -- rounded down: only a clean run is 100
    from counted where planned
    order by started desc, run desc, side

new_findings:
  title: New and returned findings
  description: How many findings each run saw for the first time, saw come back, and showed to be fixed. Blocked steps are left out.
  runs: 100
  chart: {type: columns, x: run, y: [new, returned, fixed]}
  sql: |
    select series, recent.id as run, started, builds,
      count(*) filter (where state = 'new') as new,
      count(*) filter (where state = 'returned') as returned,
      count(*) filter (where state = 'fixed') as fixed
    from recent
    left join sightings on run_id = recent.id and state != 'known' and sightings.kind != 'blocked'
    group by recent.id
    order by started desc, run desc

time_to_fix:
  title: Time to fix
  description: From the run in which a finding appeared to the run that showed it fixed. The 100 slowest.
  chart: {type: bars, x: title, y: [days], unit: " days"}
  sql: |
    , spells as (
      select series, finding_id, state, sightings.kind, difference_id, recent.id as run, started,
        lead(recent.id) over history as fixed_in, lead(started) over history as fixed_at,
        lead(state) over history as next
      from recent join sightings on run_id = recent.id and state != 'known'
      window history as (partition by series, finding_id order by age desc)
    )
    select series, spells.finding_id as finding, title, run as found_in, fixed_in,
      round(julianday(fixed_at) - julianday(started), 2) as days
    from spells join differences on differences.id = difference_id
    where state != 'fixed' and next = 'fixed' and spells.kind != 'blocked'
    order by days desc, found_in desc limit 100

first_bad_build:
  title: First bad build
  description: Where each finding last appeared, and the last run before that which judged the same step without it. The latest 50.
  sql: |
    , onsets as (
      select series, finding_id, min(age), run_id as run, state, difference_id, started, builds, commit_hash
      from recent join sightings on run_id = recent.id and state != 'known'
      where state != 'fixed' and sightings.kind != 'blocked'
      group by series, finding_id
      order by started desc, run desc, difference_id limit 50
    ), suspects as (
      select onsets.*, differences.title, (
        select earlier.run_id from cases as earlier
        cross join trend_runs on trend_runs.id = earlier.run_id and trend_runs.series = onsets.series
        cross join attempts as tried on tried.case_id = earlier.id and tried.final
        cross join steps as same on same.attempt_id = tried.id
        where earlier.key = cases.key and (trend_runs.started, earlier.run_id) < (onsets.started, run)
          and (same.action, same.expectation) = (steps.action, steps.expectation)
          and (select min(status != 'blocked') from checks where step_id = same.id)
        order by trend_runs.started desc, earlier.run_id desc limit 1
      ) as good
      from onsets
      join differences on differences.id = difference_id
      join steps on steps.id = step_id
      join attempts on attempts.id = attempt_id
      join cases on cases.id = case_id
    )
    select suspects.series, finding_id as finding, title, state,
      run as bad_run, suspects.builds as bad_build, substr(suspects.commit_hash, 1, 10) as bad_commit,
      good as good_run, trend_runs.builds as good_build, substr(trend_runs.commit_hash, 1, 10) as good_commit
    from suspects left join trend_runs on trend_runs.id = good
    order by bad_run desc, difference_id

flakiest_steps:
  title: Flakiest steps
  description: Steps that both passed and did not pass on one build, in retries or repeated runs. A change between builds is not flakiness.
  runs: 100
  chart: {type: bars, x: step, y: [not_passed, passed]}
  sql: |
    , built as materialized (
      select id, series, coalesce(nullif(commit_hash || coalesce(builds, ''), ''), id) as build from recent
    ), unsteady as (
      select series, build, key, max(title) as title, json_group_array(attempts.id) as tries
      from built cross join cases on run_id = built.id cross join attempts on case_id = cases.id
      group by series, build, key having min(attempts.outcome) != max(attempts.outcome)
    ), mixed as (
      select series, unsteady.key, title, number, action, expectation, max(run_id) as run,
        sum(outcome = 'pass') as passed, sum(outcome != 'pass') as not_passed
      from unsteady cross join json_each(tries) as try cross join steps on attempt_id = try.value
      where phase = 'step' and (
        outcome = 'pass' or not exists (select 1 from results where step_id = steps.id and reason = 'not_reached')
      )
      group by series, build, unsteady.key, number, action, expectation having passed and not_passed
    )
    select series, max(title) as "case", number || '. ' || coalesce(nullif(action, ''), expectation) as step,
      count(*) as builds, sum(passed) as passed, sum(not_passed) as not_passed, max(run) as last_run
    from mixed group by series, key, number, action, expectation
    order by builds desc, not_passed desc limit 100

blocked_reasons:
  title: Blocked reasons
  description: Why steps could not be judged, counted once a side. Steps that were only not reached are left out.
  chart: {type: bars, x: reason, y: [steps]}
  sql: |
    select series, reason, sum(steps) as steps, count(distinct run_id) as runs, max(run_id) as last_run
    from recent join tallies on run_id = recent.id
    where tallies.status = 'blocked' and reason != 'not_reached'
    group by series, reason
    order by series, steps desc, reason

slowest_steps:
  title: Slowest steps
  description: The 50 steps that take longest on average. Steps that were blocked are left out.
  runs: 30
  chart: {type: bars, x: step, y: [seconds], unit: " s"}
  sql: |
    select series, max(title) as "case", steps.number || '. ' || coalesce(nullif(action, ''), expectation) as step,
      round(avg(steps.seconds), 2) as seconds, round(max(steps.seconds), 2) as slowest, count(*) as times
    from recent
    cross join cases on cases.run_id = recent.id
    cross join attempts on case_id = cases.id
    cross join steps on attempt_id = attempts.id
    where phase = 'step' and steps.outcome != 'blocked'
    group by series, key, steps.number, action, expectation
    order by 4 desc limit 50

cost_by_role:
  title: Cost by role
  description: What the model cost in US dollars, with retries and re-grades shown apart. Calls with no known price are counted, not costed.
  chart: {type: bars, x: role, y: [runs_usd, retried_usd, regrades_usd], unit: " USD"}
  sql: |
    , spent as (
      select series, costs.*, iif(final, 'run', 'retried') as spent_on from recent join costs on run_id = recent.id
      union all
      select series, costs.*, 'regrade' from runs
      cross join recent on recent.id = regrade_of cross join costs on run_id = runs.id
    )
    select series, role, sum(calls) as calls, sum(unpriced) as unpriced_calls,
      round(total(cost_usd), 4) as cost_usd,
      round(total(iif(spent_on = 'run', cost_usd, 0)), 4) as runs_usd,
      round(total(iif(spent_on = 'retried', cost_usd, 0)), 4) as retried_usd,
      round(total(iif(spent_on = 'regrade', cost_usd, 0)), 4) as regrades_usd
    from spent group by series, role
    order by series, cost_usd desc

decided_by:
  title: Decided by code, memory and model
  description: Who decided each run's passes and failures, in percent.
  runs: 100
  chart: {type: columns, x: run, y: [code, memory, model, person], unit: "%"}
  sql: |
    select series, recent.id as run, started, sum(steps) as verdicts,
      round(100 * total(iif(decided_by = 'code', steps, 0)) / sum(steps), 1) as code,
      round(100 * total(iif(decided_by = 'memory', steps, 0)) / sum(steps), 1) as memory,
      round(100 * total(iif(decided_by = 'model', steps, 0)) / sum(steps), 1) as model,
      round(100 * total(iif(decided_by = 'person', steps, 0)) / sum(steps), 1) as person
    from recent join tallies on run_id = recent.id
    where phase = 'step' and tallies.status != 'blocked'
    group by recent.id
    order by started desc, run desc

search:
  title: Search screen text
  description: The 50 newest screens that show every word typed, whole or as part of a longer one, and where each was last seen.
  sql: |
    with found as (
      select * from (
        select screens.* from screens_fts cross join screens on screens.id = screens_fts.rowid
        where escape_fts(:text) != '""' and screens_fts match escape_fts(:text)
          and lines_with(:text, screens.text) is not null
        order by screens_fts.rowid desc limit 50
      )
      union all
      select * from (  -- the index cannot find words of one or two letters
        select * from screens
        where escape_fts(:text) = '""' and trim(:text) != '' and lines_with(:text, text) is not null
        order by id desc limit 50
      )
    )
    select coalesce(seen.screenshot, found.screenshot) as screenshot, lines_with(:text, text) as text,
      app, steps.run_id as run, side, title as "case", steps.number as step, steps.action
    from found
    left join observations as seen on seen.id = (
      select observations.id from observations
      cross join steps on steps.id = step_id cross join runs on runs.id = run_id
      where tree = found.tree and regrade_of is null
      order by observations.id desc limit 1
    )
    left join steps on steps.id = seen.step_id
    left join runs on runs.id = steps.run_id
    left join attempts on attempts.id = attempt_id
    left join cases on cases.id = case_id
    order by found.id desc
