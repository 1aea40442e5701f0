"""Runs in a Python that has anydyce. Each line of input is a program as a JSON string.

Each line of output is its processor time and the mean of each output, or null if anydyce refused it
or took longer than the seconds given as the argument.
"""

import json
import signal
import sys
import time
import warnings

from anydyce.anydice import run


def give_up(*_):
    raise TimeoutError


warnings.simplefilter("ignore")
signal.signal(signal.SIGPROF, give_up)
for line in sys.stdin:
    try:
        signal.setitimer(signal.ITIMER_PROF, float(sys.argv[1]))
        started = time.thread_time()
        outputs = run(json.loads(line))
        seconds = time.thread_time() - started
        signal.setitimer(signal.ITIMER_PROF, 0)
        answer = [seconds, [float(odds.mean()) if odds else None for _, odds in outputs]]
    except Exception:  # it has no one class for a program's mistakes
        signal.setitimer(signal.ITIMER_PROF, 0)
        answer = None
    print(json.dumps(answer), flush=True)
