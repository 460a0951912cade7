setenv VIRTUAL_ENV $PWD/venv
test $?CUDASHIM_ADDED_LD_PRELOAD = 0 -a -x /opt/cudashim/bin/cudashim && eval "`/opt/cudashim/bin/cudashim env --shell csh`" && setenv CUDASHIM_ACTIVATED 1 || true # by `cudashim enable`
