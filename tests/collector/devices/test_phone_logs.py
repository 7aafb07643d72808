"""Picking an app's lines and crashes out of a phone's log."""

import json
from types import SimpleNamespace

from twinrun.collector.config.settings import Timing
from twinrun.collector.devices.appium.logs import AppLog
from twinrun.store.records import LogLine

APP = "com.example.shop"
START = (580, "I", "ActivityManager", f"Start proc 77:{APP}/u0a1 for next-top-activity")


def log_of(platform, **unread):
    """`unread` has the answers to successive requests for each kind of log."""
    driver = SimpleNamespace(get_log=lambda kind: [{"message": line} for line in next(iter(pop(kind)), [])])

    def pop(kind):
        return [unread[kind].pop(0)] if unread.get(kind) else []

    config = SimpleNamespace(app=APP, platform=platform)
    return AppLog(SimpleNamespace(config=config, timing=Timing(patience=0), aside=lambda command: command(driver)))


def logcat(*entries):
    return [
        f"01-04 12:00:{n:02}.000 {pid:5} {pid:5} {level} {tag:8}: {text}"
        for n, (pid, level, tag, text) in enumerate(entries)
    ]


def test_only_the_apps_own_lines_are_kept_and_a_new_session_does_not_repeat_them():
    lines = logcat(
        (580, "I", "ActivityManager", f"Start proc 78:{APP}.test/u0a2 for instrumentation"),
        START,
        (78, "I", "appium", "Setting text to hunter2"),
        (77, "W", "Cart", "total: late"),
        (77, "E", "Cart", "again"),
    )
    log = log_of("android", logcat=[["--------- beginning of main", *lines[:-1]], lines])
    assert (log.lines(), log.lines()) == ([LogLine("warning", "Cart: total: late")], [LogLine("error", "Cart: again")])


def test_an_android_crash_is_its_root_cause_and_an_old_one_or_another_apps_is_none():
    def crash(pid, process):
        trace = (
            "java.lang.RuntimeException: Unable to start",
            "\tat a.Loop.run(L:1)",
            "Caused by: a.Bad: no",
            "\tat b.C.d(C:2)",
        )
        return [
            (pid, "E", "AndroidRuntime", text) for text in (f"Process: {process}, PID: {pid}", *trace, "\t... 9 more")
        ]

    fresh = logcat(START, *crash(70, f"{APP}per"), *crash(71, f"{APP}:sync"), *crash(77, APP))
    log = log_of("android", logcat=[logcat(*crash(5, APP)), fresh])
    log.begin()
    assert log.lines() == [LogLine(kind, "a.Bad: no", ("b.C.d(C:2)",)) for kind in ("exception", "crash")]


def test_a_native_crash_and_a_freeze():
    native = logcat(
        START,
        (77, "F", "libc", "Fatal signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0 in tid 77"),
        (90, "F", "DEBUG", "      #00 pc 000000000004f1a0  /data/app/x/lib/arm64/libshop.so (total+32) (BuildId: 1f)"),
    )
    freeze = logcat(
        (580, "E", "ActivityManager", f"ANR in {APP} ({APP}/.Main)"), (580, "E", "ActivityManager", "Reason: Input")
    )
    log = log_of("android", logcat=[native, freeze])
    assert log.crash() == LogLine("crash", "SIGSEGV: a fatal signal in native code", ("libshop.so (total+32)",))
    assert (log.crash(), log.crash()) == (LogLine("freeze", "Not responding: Input"), None)


def test_an_ios_crash_joins_the_apps_last_words_to_its_own_report():
    def report(pid):
        body = {"pid": pid, "exception": {"type": "EXC_CRASH"}, "usedImages": [{"name": "Shop"}]}
        body["lastExceptionBacktrace"] = [{"symbol": f"raise{pid}"}, {"imageIndex": 0}]
        return f"{json.dumps({'bundleID': APP})}\n{json.dumps(body)}"

    syslog = [
        "2027-01-04 12:00:00.120 Df My Shop[77:1f3a] [com.apple.UIKit:Event] Sending UIEvent",
        "2027-01-04 12:00:00.121 Df WebDriverAgentRunner-Runner[60:1f] Typing hunter2",
        "Jan  4 12:00:01 iPhone Shop(CoreFoundation)[77] <Error>: *** Terminating app due to uncaught exception "
        "'NSRangeException', reason: 'index 3 beyond bounds'",
    ]
    log = log_of("ios", syslog=[syslog], crashlog=[["Incident Identifier: 1", report(5), report(77)]])
    log.pids.add(77)
    assert [line.kind for line in log.lines()] == ["error"]
    assert log.crash() == LogLine("crash", "NSRangeException: index 3 beyond bounds", ("raise77", "Shop"))
