# Makes the bucket unless it exists, and has SeaweedFS sync each write to disk before it answers.
set -eu
master=$1

# weed's shell succeeds whatever becomes of a command, so each result is read back.
run() { echo "$1" | weed shell -master="$master"; }
bucket_exists() { run s3.bucket.list | grep -w fieldnote; }

run 'fs.configure -locationPrefix=/buckets/ -fsync -volumeGrowthCount=1 -apply'
run fs.configure | grep '"fsync": *true'
bucket_exists || run 's3.bucket.create -name=fieldnote'
bucket_exists
