# What the lines need of a real script.
function deactivate
if set -q CUDASHIM_ACTIVATED; and test -x /opt/cudashim/bin/cudashim; /opt/cudashim/bin/cudashim env --shell fish --unset | source; end # by `cudashim enable`
    set -e VIRTUAL_ENV
end
set -gx VIRTUAL_ENV $PWD/venv
if not set -q CUDASHIM_ADDED_LD_PRELOAD; and test -x /opt/cudashim/bin/cudashim; /opt/cudashim/bin/cudashim env --shell fish | source; set -gx CUDASHIM_ACTIVATED 1; end # by `cudashim enable`
