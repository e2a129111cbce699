import threading
from functools import partial

from app.console.later import Later


def test_quick_work_is_ready_at_once_and_done_once():
    calls = []
    later = Later(10, lambda: calls.append("woken"))

    def work():
        calls.append("worked")
        return 7

    assert [later.get("same", lambda: work) for _ in range(2)] == [7, 7]
    assert calls == ["worked"]


def test_slow_work_holds_up_nothing_and_only_the_newest_subject_is_waited_for():
    release, woken, worked = threading.Event(), threading.Event(), []
    later = Later(0, woken.set)

    def work(subject):
        release.wait(30)
        worked.append(subject)
        return subject

    assert [later.get(each, lambda each=each: partial(work, each)) for each in "abc"] == [None] * 3
    release.set()
    assert woken.wait(30)
    assert (later.get("c", lambda: None), "b" in worked) == ("c", False)
