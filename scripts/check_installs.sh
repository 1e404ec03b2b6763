#!/usr/bin/env bash
# Installs a wheel, then the last commit through git, each into a new environment outside the
# checkout, and grades a copy of the example with it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
uv="$root/.venv/bin/uv"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$uv" build --quiet --wheel --python "$root/.venv/bin/python" --out-dir "$scratch/dist" "$root"
cp -r "$root/examples" "$scratch/examples"
cd "$scratch"
for package in dist/*.whl "git+file://$root"; do
    echo "Installing $package"
    rm -rf env results
    "$uv" venv --quiet --python "$root/.venv/bin/python" env
    "$uv" pip install --quiet --python env/bin/python --constraint "$root/constraints.txt" "$package"
    env/bin/inkscore init "started-$RANDOM" > /dev/null
    INKSCORE_MODELS="$root/.cache/test-models" \
        env/bin/inkscore grade examples/assessment.yaml examples/scans --out results
    grep -q '^amara,reading,scored,2,' results/scores.csv
    grep -q 'data:image/jpeg' results/report.html
done
