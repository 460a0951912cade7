if [ -z "${CUDASHIM_ADDED_LD_PRELOAD-}" ] && [ -x /opt/cudashim/bin/cudashim ]; then eval "$(/opt/cudashim/bin/cudashim env)"; export CUDASHIM_ACTIVATED=1; fi # by `cudashim enable`
# It made etc
# It made etc/conda
# It made etc/conda/activate.d
# It made etc/conda/deactivate.d
