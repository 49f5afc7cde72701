"""`make bench`: each figure beside its yardstick, in one run. `ONLY=rounds` picks some."""

import sys

from . import speed_limits, speed_mail, speed_posts, speed_rules, speed_scale, storage

PARTS = {
    "throughput": speed_mail.throughput,
    "latency": speed_mail.latency,
    "rounds": speed_rules.rounds,
    "posts": speed_posts.long_posts,
    "scale": speed_scale.scale,
    "database": storage.database,
    "start": speed_scale.start_up,
    "limits": speed_limits.limits,
}

if __name__ == "__main__":
    print("| Measure | pbp | Beside | Result |\n|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        for row in PARTS[name]():
            print(f"| {' | '.join(row)} |", flush=True)
