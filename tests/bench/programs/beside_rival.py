"""The processor time that programs take, beside anydyce's.

Both libraries are timed from the text to the odds. So is all that a real server does for the call,
from reading it to sending the JSON.
"""

import argparse
import ctypes
import http.client
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from contextlib import ExitStack, closing
from pathlib import Path

HERE = Path(__file__).parent
SLOW_SECONDS = 0.02
MOST_ROWS = 20
CALL_LIMITS = (1_500_000_000, 224 << 20, 100_000)  # the first fields of a parlor_running

Row = namedtuple("Row", "name library call rival")  # a refusal is None


def python_at(place):
    return place / "bin/python" if place.is_dir() else place


def start(stack, *words):
    process = stack.enter_context(subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
        stderr=subprocess.DEVNULL if "serve" in words else None))
    stack.callback(process.terminate)
    return process


def time_library(library, program):
    text, parsed, results = program.encode(), ctypes.c_void_p(), ctypes.c_void_p()
    running = (ctypes.c_uint64 * 5)(*CALL_LIMITS)
    started = time.thread_time()
    if library.parlor_program_parse(text, ctypes.byref(parsed), None) == 0:
        library.parlor_program_run(parsed, running, ctypes.byref(results), None, None)
    library.parlor_program_free(parsed)
    library.parlor_results_free(results)
    return time.thread_time() - started


def ask_server(server, connection, program):
    """Its time and the mean of each output, as time_rival.py gives them."""
    connection.close()  # the server may not have waited for the rival
    connection.request("GET", "/healthz")
    connection.getresponse().read()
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
    library = ctypes.CDLL(options.parlor.parent / "engine/libparlor.so")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = start(stack, options.parlor, "serve", "--listen", "127.0.0.1:0",
                       "--store", f"{folder}/store", "--rate-limit", "0")
        host = server.stdout.readline().split("//")[-1].strip()
        connection = stack.enter_context(closing(http.client.HTTPConnection(host)))
        rival = options.rival and start(stack, python_at(options.rival), HERE / "time_rival.py",
                                        str(options.patience))
        time_library(library, "output 1")
        ask_server(server, connection, "output 1")
        for path in paths:
            program = path.read_text(errors="replace")
            theirs = rival and ask_rival(rival, program)
            yield Row(path.stem, time_library(library, program),
                      ask_server(server, connection, program), theirs)


def print_table(rows):
    print("| Program | libparlor, ms | A call, ms | anydyce, ms |\n|---|--:|--:|--:|")
    for row in rows:
        call = f"{1000 * row.call[0]:.2f}" if row.call else "refused"
        rival = f"{1000 * row.rival[0]:,.0f}" if row.rival else ""
        print(f"| {row.name} | {1000 * row.library:.2f} | {call} | {rival} |")
    print()


def print_summary(rows):
    answered = [row for row in rows if row.rival]
    differing = [row.name for row in answered
                 if not row.call or not agree(row.call[1], row.rival[1])]
    slow = [row for row in answered if row.call and row.rival[0] >= SLOW_SECONDS]
    print(f"anydyce answered {len(answered):,} of {len(rows):,} programs in time, and took "
          f"{1000 * SLOW_SECONDS:.0f} ms or more over {len(slow):,}. "
          f"Parlor refused, or gave other means for: {', '.join(differing) or 'none'}.\n")
    if slow:
        print("| Times as quick over those | Median | Least |\n|---|--:|--:|")
        for name, ratios in (("libparlor", [row.rival[0] / row.library for row in slow]),
                             ("A call", [row.rival[0] / row.call[0] for row in slow])):
            print(f"| {name} | {statistics.median(ratios):,.0f} | {min(ratios):,.1f} |")
        print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", type=Path, help="the binary, in the folder where it was built")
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
