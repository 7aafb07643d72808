# The named queries. One that uses `recent` gets it defined in front: the latest `runs` runs of each series
# (same app, kind and labels) in the view trend_runs, which has no re-grades. Without `runs`, it is all of them.
# `age` counts back from 1, and `judged` is the run whose findings stand for it: its last re-grade, or itself.
# With `whole_history`, `recent` has every run, and the query keeps to `runs` itself.
# One that takes `most` gives that many rows, and their `total`.

open_over_time:
  title: Open findings over time
  description: How many findings were open after each run, by the side at fault. One stays open until a run shows it fixed, or a person accepts it. Blocked steps are left out.
  runs: 100
  whole_history: true
  chart: {type: columns, x: run, y: [open], by: at_fault}
  sql: |
    , standing as (
      select series, age, finding_id, case
        when state = 'fixed' or sightings.kind = 'blocked' or mark != '' or json_extract(triage, '$.accepted') then null
        else coalesce(at_fault, 'not known')
      end as side
      from recent cross join sightings on run_id = judged
      union all  -- a finding ends where its heir shows
      select distinct series, age, forerunner, null
      from heirs cross join sightings using (finding_id) cross join recent on run_id = judged
    ), turns as materialized (
      select * from (
        select *, lag(side) over (partition by series, finding_id order by age desc) as was from standing
      ) where side is not was
    ), changes as (
      select series, age, side, 1 as change from turns where side is not null
      union all select series, age, was, -1 from turns where was is not null
      union all select series, age, coalesce(side, 'not known'), 0 from recent
        left join (select distinct series, side from turns where side is not null) using (series)
    ), counted as (
      select series, age, side, sum(sum(change)) over (partition by series, side order by age desc) as open
      from changes group by series, side, age
    )
    select series, id as run, started, builds, side as at_fault, open
    from counted join recent using (series, age) where age <= iif(:runs + 0 > 0, :runs + 0, 100)
    order by started desc, run desc, side

open_findings:
  title: Open findings
  description: What is still wrong, the worst first, with the boxed evidence from each side where it was last seen.
  sql: |
    , latest as (
      select series, min(age), recent.id as run, sightings.*
      from recent cross join sightings on run_id = judged
      group by series, finding_id
    )
    select series, latest.finding_id as finding, latest.kind, severity, at_fault, title,
      (select json_group_object(side, coalesce(boxed, screenshot)) from marks
       where marks.difference_id = latest.difference_id) as evidence,
      place, owner, cases, run,
      iif(json_extract(triage, '$.accepted'), json_extract(triage, '$.decision'), null) as accepted_as, mark
    from latest join differences on differences.id = latest.difference_id
    where state != 'fixed' and latest.finding_id not in (select forerunner from heirs)
    -- The severities happen to sort by name.
    order by series, accepted_as is not null, mark, latest.kind = 'blocked', severity, cases desc, difference_id

pass_rate:
  title: Pass rate by platform
  description: The share of its planned steps that each side passed, run by run. A step did not pass if it was never reached, or showed a difference that may be that side's fault. A run that is no measure of the app has no rate, and says why.
  runs: 100
  whole_history: true
  chart: {type: lines, x: run, y: [pass_rate], by: side, unit: "%"}
  sql: |
    , sized as materialized (
      select *, max(size) over (partition by series order by age desc rows 30 preceding) as usual from (
        select *, (select count(*) from cases where run_id = recent.id and mark = '' and not elsewhere) as size,
          (select sum(steps) from cases where run_id = recent.id and mark = '' and not elsewhere) as planned
        from recent where age <= iif(:runs + 0 > 0, :runs + 0, 100) + 30
      )
    ), doubted as materialized (
      select steps.run_id, side, count(distinct iif(phase = 'step', steps.id, null)) as differing,
        count(distinct iif(phase = 'launch', steps.id, null)) as openings
      from sized
      cross join cases on cases.run_id = sized.id and cases.mark = '' and cases.outcome != 'pass'
      cross join attempts on case_id = cases.id and final
      cross join steps on attempt_id = attempts.id and twin in ('diverged', 'review')
      cross join differences on differences.step_id = steps.id and differences.kind in ('divergence', 'review')
      cross join sightings on sightings.run_id = steps.run_id and sightings.finding_id = differences.finding_id
      cross join results on results.step_id = steps.id and results.status = 'pass'
      where coalesce(at_fault, 'both') in (side, 'both') and json_extract(triage, '$.accepted') is not 1
      group by steps.run_id, side
    ), counted as (
      select series, sized.id as run, started, platform, name as side, build,
        sum(iif(tallies.status = 'pass', steps, 0)) - coalesce(differing, 0) as passed,
        max(planned, coalesce(sum(steps), 0)) - sum(iif(tallies.status = 'skipped', steps, 0))
          + coalesce(openings, 0) as steps,
        case
          when sized.status != 'finished' then 'it was interrupted'
          when 4 * size < 3 * usual then 'it ran ' || size || ' of ' || usual || ' cases'
          when not max(tallies.status in ('pass', 'fail')) and max(reason in ('environment', 'device_error'))
            then 'it could not start'
        end as left_out
      from sized
      join sides on sides.run_id = sized.id
      left join doubted on doubted.run_id = sized.id and doubted.side = name
      left join tallies on tallies.run_id = sized.id and tallies.side = name and phase = 'step' and mark = ''
      where planned and age <= iif(:runs + 0 > 0, :runs + 0, 100)
      group by sized.id, sides.id
    )
    select series, run, started, platform, side, build, passed, steps,
      iif(left_out is null, 1000 * passed / steps / 10.0, null) as pass_rate,  -- rounded down: only a clean run is 100
      left_out
    from counted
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
  description: Each time that a finding appeared or returned, with the last run before it that judged the same place and did not show it. Where a worse fault hid the place in the runs between, any of those may be the first.
  sql: |
    , onsets as materialized (
      select *, count(*) over () as total from recent join sightings on run_id = recent.id and state != 'known'
      where state != 'fixed' and sightings.kind != 'blocked' and lower(trim(:finding)) in ('', finding_id)
      order by started desc, run_id desc, difference_id limit iif(:most + 0 > 0, :most + 0, 50)
    )
    select onsets.series, onsets.finding_id as finding, title,
      good.id as good_run, good.builds as good_build, onsets.run_id as bad_run, onsets.builds as bad_build,
      (select json_group_object(side, screenshot) from results where step_id = good_step_id) as before,
      (select json_group_object(side, coalesce(boxed, screenshot)) from marks
       where marks.difference_id = onsets.difference_id) as evidence,
      state, at_fault,
      substr(good.commit_hash, 1, 10) as good_commit, substr(onsets.commit_hash, 1, 10) as bad_commit,
      good.age - onsets.age - 1 as runs_between,
      total
    from onsets
    join differences on differences.id = difference_id
    left join steps on steps.id = good_step_id
    left join recent as good on good.id = steps.run_id
    order by onsets.started desc, bad_run desc, difference_id

flakiest_steps:
  title: Flakiest steps
  description: Steps that both passed and did not pass in the retries of one run, or that went back and forth on one build. A step that broke and stayed so, and an outage, are not flakiness. The counts are of every try in the runs read.
  runs: 100
  chart: {type: bars, x: step, y: [not_passed, passed]}
  sql: |
    , built as materialized (
      select id, series, age, coalesce(nullif(commit_hash || coalesce(builds, ''), ''), id) as build from recent
    ), missed as materialized (
      select distinct series, key, steps.number, action, expectation
      from built cross join cases on cases.run_id = built.id
      cross join attempts on case_id = cases.id and attempts.outcome != 'pass'
      cross join steps on attempt_id = attempts.id and steps.outcome != 'pass' and phase in ('launch', 'step')
    ), tries as (
      select missed.*, title, build, built.id as run, steps.outcome = 'pass' as passed,
        lag(steps.outcome = 'pass') over history as before, lag(built.id) over history as run_before
      from built cross join cases on cases.run_id = built.id
      cross join missed on (missed.series, missed.key) = (built.series, cases.key)
      cross join attempts on case_id = cases.id
      cross join steps on attempt_id = attempts.id
        and (steps.number, steps.action, steps.expectation) = (missed.number, missed.action, missed.expectation)
      where steps.outcome = 'pass' or not exists (
        select 1 from checks where step_id = steps.id
        and reason in ('not_reached', 'environment', 'device_error', 'model_error', 'over_budget')
      )
      window history as (
        partition by missed.series, missed.key, missed.number, missed.action, missed.expectation, build
        order by age desc, attempts.id
      )
    ), by_build as (
      select series, key, number, action, expectation, max(title) as title, sum(passed) as passed, count(*) as tried,
        total(passed != before) > 1 or total(passed != before and run = run_before) > 0 as flaky,
        max(run) filter (where not passed) as run
      from tries group by series, key, number, action, expectation, build
    )
    select series, max(title) as "case", iif(number, number || '. ', '') || coalesce(nullif(action, ''), expectation) as step,
      sum(flaky) as builds, sum(passed) as passed, sum(tried - passed) as not_passed,
      max(run) filter (where flaky) as last_run
    from by_build group by series, key, number, action, expectation having builds
    order by builds desc, not_passed desc

blocked_reasons:
  title: Blocked reasons
  description: Why steps could not be judged, counted once a side. Steps that were only not reached are left out.
  chart: {type: bars, x: reason, y: [steps]}
  sql: |
    select series, reason, case reason
        when 'ambiguous_step' then 'The step could mean more than one thing'
        when 'element_not_found' then 'What the step names was nowhere on the screen'
        when 'unexpected_screen' then 'Another app or a dialog was in the way'
        when 'precondition_unmet' then 'What the case needs beforehand was not so'
        when 'needs_person' then 'Only a person can do or judge it'
        when 'needs_model' then 'Code did not understand the words, and there is no model'
        when 'missing_evidence' then 'A screen, file or answer was missing or could not be read'
        when 'environment' then 'A command or the backend failed'
        when 'device_error' then 'The device or its server stopped answering'
        when 'model_error' then 'The model gave no usable answer'
        when 'timeout' then 'The screen was still changing or loading at the deadline'
        when 'over_budget' then 'The budget for the model was spent'
      end as meaning,
      sum(steps) as steps, count(distinct run_id) as runs, max(run_id) as last_run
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
    where phase = 'step' and tallies.status in ('pass', 'fail')
    group by recent.id
    order by started desc, run desc

search:
  title: Search screen text
  description: Screens that show every word typed, whole or as part of a longer one, the most recently seen first.
  sql: |
    with found as materialized (
      select id, (
        select observations.id from observations
        cross join steps on steps.id = step_id cross join runs on runs.id = run_id
        where tree = screens.tree and regrade_of is null and :app in ('', app)
        order by observations.id desc limit 1
      ) as last
      from screens
      -- Plain ASCII can be ruled out here, which is much quicker.
      where (replace(text, char(10), '') like longest_word(:text) or length(text) < length(cast(text as blob)))
        and shows(:text, text)
    ), newest as materialized (
      select found.id, last, started, count(*) over () as total from found
      cross join observations on observations.id = last
      cross join steps on steps.id = step_id cross join runs on runs.id = run_id
      order by started desc, last desc limit iif(:most + 0 > 0, :most + 0, 50)
    )
    select coalesce(seen.screenshot, screens.screenshot) as screenshot, lines_with(:text, text) as text,
      app, steps.run_id as run, side, title as "case", steps.number as step, steps.action, total
    from newest
    join screens on screens.id = newest.id
    join observations as seen on seen.id = last
    join steps on steps.id = seen.step_id
    join runs on runs.id = steps.run_id
    join attempts on attempts.id = attempt_id
    join cases on cases.id = case_id
    order by newest.started desc, last desc

logs:
  title: Search logs
  description: The 200 newest lines of the apps' logs that have every word typed, in their text or their stack.
  sql: |
    select logs.kind, logs.text, logs.frames, app, steps.run_id as run, side, title as "case", steps.number as step
    from logs_fts
    cross join logs on logs.id = logs_fts.rowid
    cross join steps on steps.id = step_id
    cross join runs on runs.id = steps.run_id
    cross join attempts on attempts.id = attempt_id
    cross join cases on cases.id = case_id
    where escape_fts(:text) != '""' and logs_fts match escape_fts(:text) and regrade_of is null
    order by logs_fts.rowid desc limit 200
