"""The `boostbounds` command."""

import argparse
import os
import sys
from pathlib import Path

from boostbounds.locations import PROJECT

STUDIES = {
    "default": PROJECT / "config.yaml",
    "smoke": PROJECT / "studies" / "smoke.yaml",
    "large": PROJECT / "studies" / "large.yaml",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="boostbounds", description="The error bounds of boosting."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("study", help="run the study in this folder; takes Snakemake's arguments")
    init = commands.add_parser("init", help="write a config.yaml here, to edit")
    init.add_argument("study", nargs="?", choices=STUDIES, default="default")
    if sys.argv[1:2] == ["study"]:
        run_study(sys.argv[2:])
    else:
        write_config(STUDIES[parser.parse_args().study])


def run_study(arguments: list[str]) -> None:
    # Snakemake finds the bundled default profile by itself, beside the Snakefile.
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PROJECT / "Snakefile")]
    os.execv(sys.executable, [*command, *arguments])


def write_config(source: Path) -> None:
    try:
        with Path("config.yaml").open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        sys.exit("Error: config.yaml is already here. Move it away first.")
    print("Wrote config.yaml. Edit it, then run: boostbounds study --cores 8")
