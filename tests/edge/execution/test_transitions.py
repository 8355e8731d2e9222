"""The state machine of runs and steps, without an executor or a database."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mtrouter.edge.domain.run import Plan, Run, Step
from mtrouter.edge.execution import transitions


def build_read(step_id, **fields):
    defaults = {"arguments": {}, "runner": "runner", "is_read": True, "repeatable": True}
    return Step(id=step_id, tool="read_stock", **defaults | fields)


def build_write(step_id, **fields):
    defaults = {"arguments": {}, "runner": "runner", "confirm": True, "promised": True}
    return Step(id=step_id, tool="create_order", **defaults | fields)


def build_run(*steps):
    return Run(text="request", decision=None, caller="caller", user="user", chinese=False, steps=list(steps))


def get_statuses(run):
    return [step.status for step in run.steps]


@pytest.mark.parametrize(("sequential", "expected"), [(False, ["s1", "s2"]), (True, ["s1"])])
def test_independent_steps_start_together_unless_sequential(sequential, expected):
    run = build_run(build_read("s1"), build_read("s2"), build_read("s3", after=["s1"]))
    assert [step.id for step in transitions.schedule_steps(run, sequential=sequential)] == expected


def test_a_failed_ancestor_skips_a_write_but_not_a_read():
    run = build_run(build_read("s1", status="failed"), build_read("s2", after=["s1"]), build_write("s3", after=["s2"]))
    (read,) = transitions.schedule_steps(run)
    transitions.finish_step(read, "done", {})
    transitions.schedule_steps(run)
    assert get_statuses(run) == ["failed", "done", "skipped"]


def test_a_reference_is_replaced_with_the_value_from_the_result():
    source = build_read("s1", status="done", result={"items": [{"name": "acid"}]})
    step = build_read("s2", after=["s1"], arguments={"names": [{"$from": "s1", "path": "items[0].name"}]})
    transitions.schedule_steps(build_run(source, step))
    assert step.arguments == {"names": ["acid"]}


@pytest.mark.parametrize("result", [{}, {"name": {"$from": "s1"}}], ids=["missing", "injected_reference"])
def test_an_unresolvable_reference_fails_the_step(result):
    step = build_read("s2", after=["s1"], arguments={"name": {"$from": "s1", "path": "name"}})
    transitions.schedule_steps(build_run(build_read("s1", status="done", result=result), step))
    assert step.status == "failed"
    assert step.result == {"error": "the result of s1 has no name"}


def test_a_resolved_secret_is_masked_in_the_step():
    step = build_read("s2", after=["s1"], arguments={"key": {"$from": "s1", "path": "key"}}, secret_names=["key"])
    run = build_run(build_read("s1", status="done", result={"key": "hunter22"}), step)
    transitions.schedule_steps(run)
    assert step.arguments == {"key": "***"}
    assert run.get_unmasked_arguments(step) == {"key": "hunter22"}


def test_a_write_after_a_delegated_step_is_delegated():
    run = build_run(build_read("s1", runner=""), build_write("s2", after=["s1"], confirm=False))
    assert transitions.schedule_steps(run) == []
    assert get_statuses(run) == ["delegated", "delegated"]


def test_one_approval_covers_later_writes_only_if_their_arguments_are_final():
    dependent = build_write("s3", after=["s1"], arguments={"order": {"$from": "s1"}})
    run = build_run(build_write("s1"), build_write("s2", after=["s1"]), dependent)
    transitions.schedule_steps(run)
    transitions.finalize_run(run)
    assert get_statuses(run) == ["needs_approval", "needs_approval", "pending"]


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["done", "skipped"], "done"),
        (["done", "delegated"], "delegated"),
        (["delegated", "needs_input"], "needs_input"),
        (["needs_input", "failed"], "failed"),
        (["failed", "cancelled"], "cancelled"),
        (["cancelled", "needs_approval"], "needs_approval"),
    ],
)
def test_the_run_status_follows_the_precedence_of_step_statuses(statuses, expected):
    run = build_run(*(build_read(f"s{index}", status=status) for index, status in enumerate(statuses)))
    transitions.finalize_run(run)
    assert run.status == expected


def test_a_superseded_failure_does_not_fail_the_run():
    run = build_run(build_read("s1", status="failed", superseded=True), build_read("s2", status="done"))
    transitions.finalize_run(run)
    assert run.status == "done"


def test_an_interrupted_write_waits_with_a_new_approval_token():
    run = build_run(build_write("s1"))
    transitions.schedule_steps(run)
    transitions.finalize_run(run)
    first_token = run.approval
    transitions.approve_run(run, as_done=False)
    transitions.schedule_steps(run)
    transitions.mark_interrupted(run)
    transitions.finalize_run(run)
    assert run.status == "needs_approval"
    assert run.has_unknown_outcome
    assert run.approval not in (None, first_token)


def test_marking_a_step_as_done_approves_no_other_step():
    interrupted = build_write("s1", status="needs_approval", confirm=False, outcome_unknown=True)
    run = build_run(interrupted, build_write("s2", status="needs_approval"))
    transitions.approve_run(run, as_done=True)
    assert get_statuses(run) == ["done", "needs_approval"]


def test_a_failed_checkpoint_leaves_only_started_writes_with_an_unknown_outcome():
    started, unstarted = (build_write(step_id, status="running", confirm=False) for step_id in ("s1", "s2"))
    run = build_run(started, unstarted)
    transitions.abandon_unsaved_run(run, [started], "disk full")
    assert [step.outcome_unknown for step in run.steps] == [True, False]


def test_a_timeout_fails_only_unfinished_steps():
    run = build_run(build_read("s1", status="done"), build_read("s2", status="cancelled"), build_write("s3"))
    transitions.fail_unfinished_steps(run, "timeout")
    assert get_statuses(run) == ["done", "failed", "failed"]


def test_a_run_under_review_is_running_until_the_review_ends():
    run = build_run(build_read("s1", status="done"))
    transitions.start_plan(run, Plan(source="cloud", confidence=1))
    transitions.finalize_run(run)
    concluded_run = transitions.begin_review(run)
    assert run.status == "running"
    concluded_run.answer = "summary"
    transitions.end_review(run, concluded_run)
    assert (run.status, run.answer) == ("done", "summary")


def test_a_resumed_write_needs_a_new_approval():
    run = build_run(build_read("s1", status="done"), build_write("s2", status="failed", confirm=False))
    new_run = transitions.build_resumed_run(run)
    transitions.schedule_steps(new_run)
    assert new_run.id != run.id
    assert get_statuses(new_run) == ["done", "needs_approval"]
    assert get_statuses(run) == ["done", "failed"]


def test_a_step_with_a_masked_argument_cannot_be_resumed():
    assert (
        transitions.build_resumed_run(build_run(build_write("s1", status="failed", arguments={"key": "***"}))) is None
    )


@st.composite
def generate_runs(draw):
    """A directed acyclic graph of reads and writes, some of which need approval or are delegated."""
    steps = []
    for index in range(draw(st.integers(1, 6))):
        fields = {
            "after": [step.id for step in steps if draw(st.booleans())],
            "runner": draw(st.sampled_from(["runner", "runner", "runner", ""])),
        }
        if draw(st.booleans()):
            steps.append(build_read(f"s{index}", **fields))
        else:
            steps.append(build_write(f"s{index}", confirm=draw(st.booleans()), **fields))
    return build_run(*steps)


def simulate_execution(run, data):
    """Act as the executor and the user until `run` ends, and return the events as (name, step) pairs.

    Each step is a copy from the time of its event.
    """
    events = []
    remaining_crashes = data.draw(st.integers(0, 2))
    sequential = data.draw(st.booleans())
    for _ in range(100):
        events += [("start", step.model_copy()) for step in transitions.schedule_steps(run, sequential=sequential)]
        if running_steps := run.filter_steps("running"):
            assert not sequential or len(running_steps) == 1
            if remaining_crashes and data.draw(st.booleans()):
                remaining_crashes -= 1
                transitions.mark_interrupted(run)
            else:
                status = data.draw(st.sampled_from(["done", "failed"]))
                transitions.finish_step(data.draw(st.sampled_from(running_steps)), status, {})
            continue
        transitions.finalize_run(run)
        assert (run.approval is not None) == (run.status == "needs_approval")
        if run.status != "needs_approval":
            return events
        reply = data.draw(st.sampled_from(["approve", "mark_done", "cancel"]))
        if reply == "cancel":
            transitions.cancel_run(run)
        elif reply == "mark_done" and run.has_unknown_outcome:
            transitions.approve_run(run, as_done=True)
        else:
            events += [("approve", step.model_copy()) for step in run.filter_steps("needs_approval")]
            transitions.approve_run(run, as_done=False)
    pytest.fail(f"the run did not end: {get_statuses(run)}")


@given(generate_runs(), st.data())
def test_every_run_ends_with_no_unfinished_step(run, data):
    simulate_execution(run, data)
    assert not run.is_open
    assert run.filter_steps("pending", "running", "needs_approval") == []


@given(generate_runs(), st.data())
def test_each_start_of_a_write_is_authorized_once(run, data):
    authorized_ids = {step.id for step in run.steps if not step.confirm}
    for name, step in simulate_execution(run, data):
        if name == "approve":
            authorized_ids.add(step.id)
        elif not step.is_read:
            assert step.id in authorized_ids
            authorized_ids.remove(step.id)


@given(generate_runs(), st.data())
def test_a_write_starts_only_if_its_predecessors_succeeded(run, data):
    events = simulate_execution(run, data)
    statuses = {step.id: step.status for step in run.steps}
    for name, step in events:
        if name == "start" and not step.is_read:
            assert {statuses[step_id] for step_id in step.after} <= {"done"}


@given(generate_runs())
def test_an_abandoned_run_is_settled_and_reports_its_started_writes(run):
    started_write_ids = {step.id for step in transitions.schedule_steps(run) if not step.is_read}
    transitions.abandon_run(run, "the process ended")
    assert run.status != "running"
    assert run.filter_steps("running") == []
    assert {step.id for step in run.steps if step.outcome_unknown} == started_write_ids
