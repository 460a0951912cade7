"""Try the candidate forms of PTX on the pinned ptxas releases and rewrite tables/ptx_forms.inc."""

from tables.forms import all_candidates
from tables.forms.compilers import Ptxas
from tables.forms.sweep import Sweep
from tables.forms.table import TABLE, text_of
from tools.setup.parts import every_ptxas

sweep = Sweep([Ptxas(path) for path in every_ptxas()])
candidates = all_candidates()
TABLE.write_text(text_of(candidates, sweep.run(candidates), sweep.versions[-1]))
