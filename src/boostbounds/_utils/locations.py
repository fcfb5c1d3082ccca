"""Where the workflow and the bundled data lie: inside the wheel, or else in the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
PROJECT = PACKAGE / "_project" if (PACKAGE / "_project").is_dir() else PACKAGE.parents[1]
BUNDLE = PROJECT / "resources" / "datasets"
