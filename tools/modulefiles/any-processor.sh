#!/bin/sh
# Runs the cudashim for this node's processor. A job may take its PATH to nodes with another processor.
exec "${0%/*}/../../../../$(uname -m)/bin/cudashim" "$@"
