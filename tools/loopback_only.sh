#!/bin/sh
# Runs a command that starts Ray, so that it can reach nothing but this machine.
#
#     tools/loopback_only.sh COMMAND [ARGUMENT ...]
#
# Ray reports its usage unless told not to. Even then it asks the metadata addresses of
# three clouds where it is running, unless ~/ray_bootstrap_config.yaml exists: see
# get_cluster_config_to_report in its usage_lib.py. So the command gets a home with that
# file, and in case Ray has other ideas, a network that has only loopback. Its processes
# have a namespace too, so that none outlives it. This needs Linux, unshare and ip.
set -eu

HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
echo '{}' >"$HOME/ray_bootstrap_config.yaml"
export HOME RAY_TMPDIR="$HOME" RAY_USAGE_STATS_ENABLED=0
# Despite its name, this also stops Ray on Linux from looking for a route outside.
export RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0

unshare --map-root-user --net --pid --fork --kill-child --mount-proc \
    sh -c 'ip link set lo up && "$@"; exit' sh "$@"
