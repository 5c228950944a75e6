import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from serve_client import Sandbox, SandboxError, ServeProcess, SessionLostError
from serve_client.transport import connection, pipes, process
from support.serves import FAKE_SERVE, has_ended, posix_only, start, wait_until


@pytest.fixture(params=["open_chunks", "threaded_chunks"])
def serve(request, monkeypatch):
    monkeypatch.setattr(process, "open_chunks", getattr(pipes, request.param))
    monkeypatch.setattr(connection, "_PATIENCE_SECONDS", 0.05)
    return start("fake")


@pytest.fixture
def sandbox(serve):
    with Sandbox(serve=serve) as opened:
        yield opened


def said(result):
    return [output.text for output in result.outputs]


def in_background(serve, call, *args):
    future = ThreadPoolExecutor(1).submit(call, *args)
    wait_until(lambda: "spinning" in serve.log())
    return future


def test_importing_the_package_and_starting_a_serve_loads_nothing_heavy():
    code = "import sys, serve_client; serve_client.start_serve(embedded=True); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"ipykernel", "pygls", "numpy", "PIL", "msgspec", "click", "mcf_lang", "serve_engine"} & set(loaded)


def test_large_and_unusual_text_makes_the_round_trip(sandbox):
    text = "灯\u2028😀\x85" * 40_000
    assert said(sandbox.run(f"say {text}")) == [text]


@pytest.mark.parametrize(
    "line", ["[warning] gc", "\xff\xfe", "[]", "7", '{"id":99999,"ok":true}', '{"id":[],"ok":true}']
)
def test_a_stray_line_is_passed_over(sandbox, line):
    assert said(sandbox.run(f"noise {line}\nsay on")) == ["on"]


@pytest.mark.parametrize(
    "line", ['{"id":', "[" * 50_000, '{"id":null,"ok":false,"error":{"message":"unreadable"}}'], ids=len
)
def test_a_request_whose_reply_is_mangled_fails_and_the_next_works(sandbox, line):
    with pytest.raises(SandboxError, match=r"no usable reply|unreadable"):
        sandbox.run(f"instead {line}")
    assert said(sandbox.run("say on")) == ["on"]


def test_text_that_is_not_unicode_is_refused(sandbox):
    with pytest.raises(SandboxError, match="INPUT_FORMAT"):
        sandbox.run("say \ud800")


def test_an_exit_is_reported_with_its_status_and_stderr_from_then_on(sandbox):
    for _ in range(2):
        with pytest.raises(SessionLostError, match=r"(?s)SERVE_EXITED.*status 3.*out of cheese"):
            sandbox.run("exit out of cheese")
    assert not sandbox.alive


@posix_only
def test_a_death_between_requests_names_the_signal(sandbox):
    os.kill(sandbox.pid, signal.SIGKILL)
    wait_until(lambda: not sandbox.alive)
    with pytest.raises(SessionLostError, match="killed by SIGKILL"):
        sandbox.state()


def test_closing_wakes_a_waiting_thread_and_ends_the_process(serve, sandbox):
    running = in_background(serve, sandbox.run, "hang")
    sandbox.close()
    assert running.exception().code == "SERVE_NOT_RUNNING"
    assert has_ended(sandbox.pid)


def test_a_timeout_stops_the_serve(serve):
    sandbox = Sandbox(serve=serve, timeout=1)
    with pytest.raises(SessionLostError, match="SERVE_TIMEOUT"):
        sandbox.run("hang")
    assert has_ended(serve.pid)


def test_a_serve_that_ignores_an_interrupt_is_given_up(serve, sandbox, monkeypatch):
    monkeypatch.setattr(connection, "INTERRUPT_SECONDS", 0.1)
    running = in_background(serve, sandbox.run, "hang")
    sandbox.interrupt()
    assert running.exception().code == "SERVE_TIMEOUT"


def test_an_interrupt_stops_the_running_request_only(serve, sandbox):
    assert sandbox.interrupt() is False
    running = in_background(serve, sandbox.run, "spin")
    assert sandbox.interrupt() is True
    assert running.exception().code == "EXECUTION_INTERRUPTED"
    assert said(sandbox.run_commands(["say on"])) == ["on"]


def test_an_interrupt_that_comes_too_late_spares_the_next_request(serve, sandbox):
    running = in_background(serve, sandbox.run, "linger\nsay done")
    sandbox.interrupt()
    assert said(running.result()) == ["done"]
    assert said(sandbox.run_commands(["say on"])) == ["on"]


def test_an_interrupt_between_two_calls_of_one_turn_stops_the_second(sandbox):
    with sandbox.exclusive():
        sandbox.interrupt()
        with pytest.raises(SandboxError, match="EXECUTION_INTERRUPTED"):
            sandbox.run("say never")
        assert said(sandbox.run("say on")) == ["on"]


def test_ctrl_c_stops_the_request_and_keeps_the_sandbox(serve, sandbox):
    def press():
        wait_until(lambda: "spinning" in serve.log())
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt):
        sandbox.run("spin")
    signal.signal(signal.SIGINT, previous)
    assert said(sandbox.run("say on")) == ["on"]


def test_threads_that_share_a_sandbox_get_their_own_replies(sandbox):
    with ThreadPoolExecutor(4) as pool:
        heard = list(pool.map(lambda n: said(sandbox.run(f"say {n}")), range(100)))
    assert heard == [[str(n)] for n in range(100)]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("import sys; sys.exit('no such class')", r"(?s)SERVE_EXITED.*no such class"),
        ("print('{}')", "PROTOCOL_ERROR"),
        ("print('Welcome', flush=True); input()", r"(?s)SERVE_TIMEOUT.*Welcome"),
    ],
)
def test_a_program_that_does_not_greet(script, message, monkeypatch):
    monkeypatch.setattr(connection, "GREETING_SECONDS", 1.5)
    serve = ServeProcess([sys.executable, "-S", "-c", script])
    with pytest.raises(SessionLostError, match=message):
        Sandbox(serve=serve)
    assert has_ended(serve.pid)


def test_a_forgotten_sandbox_takes_its_serve_along():
    pid = Sandbox(serve=start("fake")).pid
    assert has_ended(pid)


@pytest.mark.parametrize(
    ("serve_code", "endless"),
    [
        (f"ServeProcess([sys.executable, {str(FAKE_SERVE)!r}], guarded=True)", "hang"),
        ("start_serve(embedded=True)", "gamerule max_command_sequence_length 2000000000\nfunction sandbox:run"),
    ],
    ids=["java", "embedded"],
)
def test_killing_the_parent_of_a_busy_serve_leaves_no_orphan(serve_code, endless):
    code = f"""
import sys, threading
from serve_client import Sandbox, ServeProcess, start_serve
sandbox = Sandbox(serve={serve_code})
threading.Timer(0.2, print, ["busy"]).start()
while True:
    sandbox.run({endless!r})
"""
    with subprocess.Popen([sys.executable, "-u", "-c", code], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"busy"
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert children
    wait_until(lambda: all(has_ended(child.pid) for child in children))
