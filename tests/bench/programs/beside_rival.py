"""The processor time that a real server takes to answer programs, beside anydyce's."""

import argparse
import http.client
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

HERE = Path(__file__).parent
SLOW_SECONDS = 0.02
MOST_ROWS = 20


def python_at(place):
    return place / "bin/python" if place.is_dir() else place


def start(stack, *words):
    process = stack.enter_context(subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
        stderr=subprocess.DEVNULL if "serve" in words else None))
    stack.callback(process.terminate)
    return process


def ask_parlor(server, connection, program):
    """All that the server does for the call is timed, from reading it to sending the JSON."""
    clock = ~server.pid << 3 | 2  # as clock_getcpuclockid() gives it on Linux
    started = time.clock_gettime(clock)
    connection.request("POST", "/v1/dice/programs", json.dumps({"program": program}))
    reply = json.load(connection.getresponse())
    seconds = time.clock_gettime(clock) - started
    return [seconds, [each["mean"] for each in reply["outputs"]]] if "outputs" in reply else None


def ask_rival(rival, program):
    print(json.dumps(program), file=rival.stdin, flush=True)
    return json.loads(rival.stdout.readline() or sys.exit("The rival has stopped."))


def agree(means, others):
    return len(means) == len(others) and all(
        a == b or None not in (a, b) and math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)
        for a, b in zip(means, others))


def measure(options, paths):
    """For each program its name, Parlor's answer and the rival's. A refusal is None."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = start(stack, options.parlor, "serve", "--listen", "127.0.0.1:0",
                       "--store", f"{folder}/store", "--rate-limit", "0")
        host = server.stdout.readline().split("//")[-1].strip()
        connection = stack.enter_context(closing(http.client.HTTPConnection(host)))
        rival = options.rival and start(stack, python_at(options.rival), HERE / "time_rival.py",
                                        str(options.patience))
        ask_parlor(server, connection, "output 1")
        for path in paths:
            program = path.read_text(errors="replace")
            theirs = rival and ask_rival(rival, program)
            connection.close()  # the server would not have waited so long
            connection.connect()
            yield path.stem, ask_parlor(server, connection, program), theirs


def print_table(rows):
    print("| Program | Parlor, ms | anydyce, ms | Times as quick |\n|---|--:|--:|--:|")
    for name, ours, theirs in rows:
        own = f"{1000 * ours[0]:.2f}" if ours else "refused"
        beside = f"{1000 * theirs[0]:,.0f} | {theirs[0] / ours[0]:,.0f}" if ours and theirs else "|"
        print(f"| {name} | {own} | {beside} |")
    print()


def print_summary(rows):
    answered = [(name, ours, theirs) for name, ours, theirs in rows if theirs]
    differing = [name for name, ours, theirs in answered
                 if not ours or not agree(ours[1], theirs[1])]
    print(f"anydyce answered {len(answered):,} of {len(rows):,} programs in time. "
          f"Parlor refused, or gave other means for: {', '.join(differing) or 'none'}.")
    ratios = sorted((theirs[0] / ours[0], name) for name, ours, theirs in answered
                    if ours and theirs[0] >= SLOW_SECONDS)
    if ratios:
        print(f"Over the {len(ratios):,} that took it {1000 * SLOW_SECONDS:.0f} ms or more, Parlor "
              f"is {statistics.median(ratio for ratio, _ in ratios):,.0f} times as quick at the "
              f"median, and {ratios[0][0]:,.1f} times at the least ({ratios[0][1]}).\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", type=Path, help="the binary")
    parser.add_argument("rival", type=Path, nargs="?",
                        help="a Python that has anydyce, or the folder of its environment")
    parser.add_argument("folder", type=Path, nargs="?", default=HERE / "samples",
                        help="of programs, each a .txt file")
    parser.add_argument("--patience", type=float, default=10,
                        help="the seconds that the rival has for each program")
    options = parser.parse_args()
    rows = list(measure(options, sorted(options.folder.rglob("*.txt"))))
    if len(rows) <= MOST_ROWS:
        print_table(rows)
    if options.rival:
        print_summary(rows)


main()
