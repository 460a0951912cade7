if not set -q CUDASHIM_ADDED_LD_PRELOAD; and test -x /opt/cudashim/bin/cudashim; /opt/cudashim/bin/cudashim env --shell fish | source; set -gx CUDASHIM_ACTIVATED 1; end # by `cudashim enable`
