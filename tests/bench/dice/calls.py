"""What the costliest exact calls take in a real server.

Takes the paths of parlor and bench_dice_planner.
"""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

# One for each method, and those that came nearest to the limits among many more.
PATTERNS = (
    "Nd6",
    "Nd30",
    "(dN) % 7",
    "(Nd6) - (Nd8)",
    "dN / dN",
    "max(d99999, Nd2)",
    "Nd100000kh1",
    "Nd6 drop lowest drop highest",
    "Nd10 keep highest (N / 2) count >= 8",
    "Nd6 explode = 6 3 times",
    "d99999 reroll < 500 N times",
    "(dN)d(dN)",
    "Nd10 largest set",
    "pool(Nd6, Nd8) drop = 1",
    "let {p} = Nd10; {p} count = ({p} largest set)",
    "Nd6 explode = 6 5 times separately keep highest 3",
    "turns(d6, N, N)",
    "let {b} = Nd10; Nd10 count pairs > {b}",
    "let {b} = Nd6; Nd6 drop matching {b}",
    "floor(dN / d7 + dN / d11)",
)
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def used_by(pid):
    """CPU seconds and peak MiB so far."""
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))
    peak = Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]
    return ticks / os.sysconf("SC_CLK_TCK"), int(peak) / 1024


def call(expression):
    """In a new server, whose peak is then this call's."""
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            [sys.argv[1], "serve", "--listen", "127.0.0.1:0", "--store", f"{folder}/store",
             "--call-seconds", "60"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1] + "/v1/dice/estimate"
            request = json.dumps({"expression": expression, "method": "exact"}).encode()
            with WITHOUT_PROXY.open(url, request) as reply:
                return len(json.load(reply)["outcomes"]), *used_by(server.pid)
        finally:
            server.terminate()


print("| The largest that a call admits | Outcomes | Seconds | Peak MiB |\n|---|--:|--:|--:|")
for pattern in PATTERNS:
    largest = subprocess.check_output([sys.argv[2], pattern], text=True).strip()
    outcomes, seconds, peak = call(largest)
    print(f"| `{largest}` | {outcomes:,} | {seconds:.2f} | {peak:.0f} |", flush=True)
print()
