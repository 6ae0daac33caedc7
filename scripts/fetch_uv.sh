#!/bin/sh
# Install the pinned uv into .tools, with nothing but the given Python. Needs no root.
set -eu
python=$1
"$python" -c 'import sys; sys.version_info >= (3, 11) or sys.exit(
    "Fieldnote needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if "$python" -m pip --version >/dev/null 2>&1; then
    set -- "$python" -m pip
elif "$python" -m venv "$work/venv" >/dev/null 2>&1; then
    set -- "$work/venv/bin/python" -m pip
else
    # Debian leaves pip out of its Python. Borrow it, with package lists of our own.
    echo "Fetching pip from Debian"
    mkdir -p "$work/lists/partial" "$work/archives/partial"
    set -- apt-get -qq -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work" \
        -o "APT::Sandbox::User=$(id -un)"
    (cd "$work" && "$@" update && "$@" download python3-pip-whl && dpkg-deb -x ./*.deb files)
    set -- "$python" "$(echo "$work"/files/usr/share/python-wheels/pip-*.whl)/pip"
fi

PIP_REQUIRE_VIRTUALENV=0 PIP_ROOT_USER_ACTION=ignore "$@" install --quiet --no-user --upgrade \
    --disable-pip-version-check --target .tools --require-hashes -r requirements/uv.txt
