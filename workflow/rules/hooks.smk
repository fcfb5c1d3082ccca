# What a run does as it begins and as it ends.

import signal
import threading

from boostbounds.study.harness.closing import closing_lines


def take_sigterm_in_a_thread():
    """Snakemake's handler waits for a lock, for ever if it has interrupted that lock's holder."""
    if callable(handler := signal.getsignal(signal.SIGTERM)):
        signal.signal(signal.SIGTERM, lambda *a: threading.Thread(target=handler, args=a).start())


def say(lines):
    if text := "\n".join(lines):
        logger.info(text, extra={"boostbounds": True})  # which the progress bar lets through


with ending_in_one_line():
    folder.check(OUR_PATHS)


onstart:
    take_sigterm_in_a_thread()
    with ending_in_one_line():
        folder.begin(settings.invocation)
        folder.set_aside(no_longer_planned())
    say(plan.omissions())


onsuccess:
    with ending_in_one_line():
        settings.check_not_only_touched()
    say(closing_lines(plan))
