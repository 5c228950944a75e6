"""JOB: time rounds of work in a sandbox, and give each round's answer. It uses only what the last release has too."""

import json
import sys
import time
from pathlib import Path

from serve_client import Sandbox, start_serve

job = json.loads(Path(sys.argv[1]).read_text("utf-8"))


def play(steps: list[int | list[str] | dict[str, str]]) -> None:
    for step in steps:
        if isinstance(step, dict):
            for id, text in step.items():
                sandbox.upsert_function(id, text)
        elif isinstance(step, int):
            sandbox.tick(step)
        else:
            sandbox.run_commands(step)


with Sandbox(serve=start_serve(embedded=True), version=job["version"], packs=job["packs"]) as sandbox:
    sandbox.load()
    play(job["setup"])
    durations, answers = [], []
    for steps in job["rounds"]:
        started = time.perf_counter()
        play(steps)
        durations.append(time.perf_counter() - started)
        answers.append(sandbox.storage(*job["answer"]) if job["answer"] else sandbox.state().game_time)
print(json.dumps({"seconds": durations, "answers": answers}))
