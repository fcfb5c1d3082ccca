"""A job's params, which hold all that its result depends on, and its receipt of success.

Snakemake runs a job again when its params differ from those that it recorded. But it records them
for a job that failed or was only touched, too. So a job that succeeds leaves a receipt in the
results folder, and a job without the right receipt gets params that no earlier invocation has had.
"""

import hashlib
import json
import os
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boostbounds._utils.errors import StudyError
from boostbounds._utils.storage import save_text
from boostbounds.study.harness.folder import ResultsFolder

NOW = Path(".snakemake/boostbounds/now")
"""An input of every job, which each invocation renews with the same content.

Snakemake sees by its recorded checksum that nothing has changed. Where it has lost a job's record
it goes by dates alone, and then this file makes the job run again.
"""


def plain(value: Any) -> Any:
    """`value` in the types of JSON."""
    as_dict = lambda model: model.model_dump(mode="json", exclude_defaults=True)  # noqa: E731
    return json.loads(json.dumps(value, default=as_dict))


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(plain(values)).encode()).hexdigest()[:16]


class Params:
    """Makes the params of each job in one invocation of the workflow."""

    def __init__(self, folder: ResultsFolder, plan: str) -> None:
        """Start or join an invocation. `plan` is a digest of the config, its data and the code.

        A cluster's node reads the Snakefile again, and finds the invocation in the environment
        variable that `variable` names.
        """
        self._folder, self._plan = folder, plan
        self._jobs: dict[str, dict[str, Any]] = {}
        self.variable = f"BOOSTBOUNDS_PLAN_{digest(str(folder.path))}"
        if self.variable not in os.environ:
            os.environ[self.variable] = f"{plan}-{uuid.uuid4().hex[:16]}.{folder.last_invocation()}"
            save_text("Each run renews this file.\n", NOW)
        self.invocation, _, self._invocation_before = os.environ[self.variable].partition(".")

    def __call__(self, rule: str, **values: Any) -> Callable[[Any], dict[str, Any]]:
        """A rule's params, as one dict, since Snakemake compares params without their names.

        A value may be a function of the wildcards.
        """

        def of_job(wildcards: Any) -> dict[str, Any]:
            job = "/".join([rule, *wildcards])
            if job not in self._jobs:
                given = plain({k: v(wildcards) if callable(v) else v for k, v in values.items()})
                receipt = self._folder.receipt(job)
                if not receipt.startswith(wanted := digest(given)):
                    receipt = f"{wanted} in {self.invocation}"
                self._jobs[job] = given | {"job": job, "receipt": receipt}
            return self._jobs[job]

        return of_job

    def guards(self) -> dict[str, Any]:
        """Config entries by which a job checks that its plan and its invocation are current.

        The previous invocation is allowed too, since its mark stays where no hooks run, as under
        `module`.
        """
        invocations = [self.invocation, self._invocation_before]
        return {"is_as_planned": self.invocation.startswith(self._plan), "invocations": invocations}

    def check_not_only_touched(self) -> None:
        """Raise StudyError if jobs were due and none of them has run, as under --touch."""
        due = [job for job, own in self._jobs.items() if own["receipt"].endswith(self.invocation)]
        if due and not any(self._folder.receipt(job).endswith(self.invocation) for job in due):
            raise StudyError(
                f"the results of {len(due)} job(s), such as {min(due)}, are of other settings, "
                "data or code. Run without --touch to make them again."
            )
