"""What surrounds the jobs: their params and hashes, logs, results folder and closing messages."""
