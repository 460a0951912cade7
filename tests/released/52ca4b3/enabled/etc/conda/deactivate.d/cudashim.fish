if set -q CUDASHIM_ACTIVATED; and test -x /opt/cudashim/bin/cudashim; /opt/cudashim/bin/cudashim env --shell fish --unset | source; end # by `cudashim enable`
