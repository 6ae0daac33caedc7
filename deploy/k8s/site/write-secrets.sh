#!/bin/sh
# Writes secrets.env and outside-keys.env beside itself, once. It is given the secrets of Postgres
# and S3 in the environment, and generates the others.
set -eu
: "${DATABASE_URL:?}" "${HINDSIGHT_DATABASE_URL:?}" "${S3_KEY_ID:?}" "${S3_SECRET:?}"
cd "$(dirname "$0")"
if [ -e secrets.env ]; then
    echo "$PWD/secrets.env exists, and a cluster may be using it. Edit it instead." >&2
    exit 1
fi

generated() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }

umask 077
cat > secrets.env <<END
DATABASE_URL=$DATABASE_URL
HINDSIGHT_DATABASE_URL=$HINDSIGHT_DATABASE_URL
S3_KEY_ID=$S3_KEY_ID
S3_SECRET=$S3_SECRET
ADMIN_KEY=$(generated)
HINDSIGHT_KEY=$(generated)
NATS_PASSWORD=$(generated)
END
echo "# Settings that are secret, such as FIELDNOTE_LLM_KEY=..., one a line." >> outside-keys.env
