"""Published tables, rerun under their own protocols.

Nothing is tuned to match them, but unfloored arc-gv's guard was taken up because it came close.
"""
