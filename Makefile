CORES ?= 8
BIN := $(CURDIR)/.venv/bin
READY := .venv/.ready
TEST_TOOLS := hatchling playwright polars pypdf pytest pytest-xdist snakemake-executor-plugin-slurm

.PHONY: study setup smoke supplement test test-quick lowest lint verify docs paper-config report bench

study: $(READY)
	"$(BIN)/snakemake" --cores $(CORES)

setup: $(READY)

# A first look, and the experiments that the paper does not use.
smoke supplement: $(READY)
	"$(BIN)/snakemake" --cores $(CORES) --configfile studies/$@.yaml

$(READY): requirements.lock pyproject.toml
	@python3 -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed.")'
	python3 -m venv .venv
	"$(BIN)/pip" install --quiet --requirement requirements.lock
	"$(BIN)/pip" install --quiet --no-deps --editable .
	"$(BIN)/python" -m compileall -q src
	touch $@

test: $(READY)
	"$(BIN)/pytest" -n 2 --dist loadgroup

# Without the tests that run the workflow, a browser, the compiler or a long simulation.
test-quick: $(READY)
	"$(BIN)/pytest" -n 2 --dist loadgroup --ignore tests/workflow -m "not slow"

# The tests again, with each dependency at the lowest version that pyproject.toml allows.
# Those versions are held, or the test tools would upgrade them.
lowest: $(READY)
	"$(BIN)/pip" install --quiet uv
	"$(BIN)/uv" venv --quiet --clear --python "$(BIN)/python" .venv-lowest
	"$(BIN)/uv" pip install --quiet --python .venv-lowest --resolution lowest-direct --editable .
	"$(BIN)/uv" pip freeze --quiet --python .venv-lowest --exclude-editable > .venv-lowest/held.txt
	"$(BIN)/uv" pip install --quiet --python .venv-lowest --constraint .venv-lowest/held.txt $(TEST_TOOLS)
	.venv-lowest/bin/pytest -n 2 --dist loadgroup $(TESTS)

lint: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/python" .ci/lint_docstrings.py
	PATH="$(BIN):$$PATH" snakefmt --check Snakefile workflow/Snakefile workflow/rules
	# Jobs run in this one environment, so no rule names its own.
	! "$(BIN)/snakemake" --lint 2>&1 | grep "^ *\* " | grep -v "conda environment"

verify: $(READY)
	"$(BIN)/snakemake" --cores $(CORES) verify

# Refresh the published copies from the default study.
docs: study supplement
	cp results/paper.pdf results/figures/two_bounds.png results/tables/headline.csv docs/
	cp results-supplement/paper.pdf docs/supplement.pdf
	"$(BIN)/python" docs/screenshot.py

# Record config.yaml as the study that the paper is written for.
paper-config: $(READY)
	"$(BIN)/python" -m boostbounds.study.paper.identity

report: study
	"$(BIN)/snakemake" --report report.html

bench: $(READY)
	"$(BIN)/pip" install --quiet --constraint requirements.lock --editable '.[bench]'
	"$(BIN)/python" benchmarks/fit.py
	"$(BIN)/python" benchmarks/bounds.py
	"$(BIN)/python" benchmarks/scaling.py
	"$(BIN)/python" benchmarks/study.py
