#!/bin/sh
# The command, where one module serves two processors: a job takes its PATH to nodes of the other kind.
exec "${0%/*}/../../../../$(uname -m)/bin/cudashim" "$@"
