test $?CUDASHIM_ACTIVATED = 1 -a -x /opt/cudashim/bin/cudashim && eval "`/opt/cudashim/bin/cudashim env --shell csh --unset`" || true # by `cudashim enable`
