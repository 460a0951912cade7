# What the lines need of a real script.
function deactivate
if not set -q CUDASHIM_ACTIVATED; else if test -x /opt/cudashim/bin/cudashim; /opt/cudashim/bin/cudashim env --shell fish --unset | source; else; for name in LD_PRELOAD LD_LIBRARY_PATH LIBRARY_PATH TRITON_LIBCUDA_PATH TRITON_PTXAS_PATH TRITON_PTXAS_BLACKWELL_PATH XLA_FLAGS CUDASHIM_LIBRARIES; set -l added CUDASHIM_ADDED_$name; set -q $added; or continue; set -gx $name (string replace -- "$$added" '' "$$name" | string replace :: : | string trim -c ': '); test -n "$$name"; or set -e $name; set -e $added; end; set -e CUDASHIM_ACTIVATED; end # by `cudashim enable`
    set -e VIRTUAL_ENV
end
set -gx VIRTUAL_ENV $PWD/venv
if not set -q CUDASHIM_ADDED_LD_PRELOAD; and test -x /opt/cudashim/bin/cudashim; /opt/cudashim/bin/cudashim env --shell fish | source; set -gx CUDASHIM_ACTIVATED 1; end # by `cudashim enable`
