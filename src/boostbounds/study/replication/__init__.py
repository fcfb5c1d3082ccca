"""Published tables, rerun under their own protocols.

Nothing is tuned to match them, except that unfloored arc-gv's guard on the least margin was adopted
because its results came close.
"""
