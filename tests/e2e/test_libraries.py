"""The runtime's libraries, on NVIDIA's real wheels. `tools/dev bench libraries` has the cases that need the largest."""

import shutil

import pytest

from tests.rig import code, drivers
from tests.rig.environments import (
    BASE_PYTHON,
    PYTHON,
    compiled,
    cudart,
    install,
    linked,
    load_in,
    virtual_environment,
)
from tests.rig.paths import CUDASHIM, PROGRAMS, ROOT, part, ptxas, tool
from tests.rig.sanitizers import foreign_host

pytestmark = foreign_host

RUNTIME = "libcudart.so.12"
IN_WHEEL = f"nvidia/cuda_runtime/lib/{RUNTIME}"
NEWER_FUNCTION = "cudaGetDriverEntryPointByVersion"


def user_of_runtime(name="libuser.so"):
    return linked(name, cudart("cudart-12.6"), calls=[NEWER_FUNCTION])


def mapped(result):
    """Every file but the shim's own and what its core needs."""
    return {line for line in result.stdout.splitlines() if "/stage/" not in line}


def test_a_wheels_nvjitlink_wins_over_an_older_one_on_the_library_path(node):
    python, site = virtual_environment(node, "cusparse-12.4")
    node.library_path(part("nvjitlink-12.1") / "lib")
    for name in (site / "nvidia/cusparse/lib/libcusparse.so.12", "libcusparse.so.12"):
        bare, cured = (load_in(run, python, name) for run in (node.bare, node.shimmed))
        assert ("__nvJitLinkComplete_12_4" if name != "libcusparse.so.12" else "cannot open") in bare["error"]
        assert (cured["error"], cured.stderr) == ("", "")
        assert cured["libnvJitLink.so.12"].startswith(str(site))
        assert load_in(node.shimmed, python, name, CUDASHIM_LIBRARIES="off")["error"] == bare["error"]


def test_another_major_is_never_substituted_and_one_line_names_the_package(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    user = linked("libuser.so", cudart("cuda-13"))
    bare, shimmed = (load_in(run, python, user) for run in (node.bare, node.shimmed))
    assert shimmed["error"] == bare["error"] != ""
    (line,) = shimmed.stderr.splitlines()
    assert (
        f"libcudart.so.13, which {user} needs, was not found. Install the package nvidia-cuda-runtime with pip,"
        in line
    )
    assert load_in(node.shimmed, python, "libcudart.so.13").stderr == ""


def test_a_run_path_into_an_absent_toolkit_gets_the_wheel(node):
    python, site = virtual_environment(node, "compilers-13.0")
    wheel = site / "nvidia/cu13/lib/libnvJitLink.so.13"
    user = linked(
        "libuser.so", part("compilers-13.0") / wheel.relative_to(site), options=["-Wl,-rpath,/absent/lib64"]
    )
    assert "libnvJitLink.so.13: cannot open" in load_in(node.bare, python, user)["error"]
    assert load_in(node.shimmed, python, user)[wheel.name] == str(wheel)


def test_nvrtc_finds_the_builtins_beside_it_whatever_the_driver(node):
    node.install_driver("535.104.05")
    command = (
        BASE_PYTHON,
        ROOT / "tests/clients/nvrtc_by_path.py",
        part("compilers-13.0") / "nvidia/cu13/lib/libnvrtc.so.13",
    )
    assert "failed to open libnvrtc-builtins.so.13.0" in node.bare(*command)["log"]
    assert node.shimmed(*command)["result"] == 0


def test_a_runtime_that_is_too_old_is_replaced_at_any_depth_by_path_or_by_name(node):
    python, site = virtual_environment(node, "cudart-12.6")
    outer = linked("libouter.so", user_of_runtime())
    node.library_path(cudart("cudart-12.4").parent, user_of_runtime().parent, outer.parent)
    for name in (user_of_runtime(), outer, outer.name):
        assert NEWER_FUNCTION in load_in(node.bare, python, name)["error"]
        cured = load_in(node.shimmed, python, name)
        assert (cured["error"], cured[RUNTIME], cured.stderr) == ("", str(site / IN_WHEEL), "")


def test_one_that_is_loaded_already_is_explained_and_own_cures_it(node):
    python, site = virtual_environment(node, "cudart-12.6")
    node.library_path(cudart("cudart-12.4").parent)
    names = (linked("libcontent.so", cudart("cudart-12.4")), user_of_runtime())
    bare, shimmed = (load_in(run, python, *names) for run in (node.bare, node.shimmed))
    assert shimmed["error"] == bare["error"] != ""
    (line,) = shimmed.stderr.splitlines()
    assert f"it lacks {NEWER_FUNCTION}. It was loaded already" in line
    assert line.endswith("Set CUDASHIM_LIBRARIES=own, and run the program again.")
    assert load_in(node.shimmed, python, *names, CUDASHIM_LIBRARIES="own")[RUNTIME] == str(site / IN_WHEEL)
    node.write("home/.config/cudashim/cudashim.toml", 'libraries = "own"')
    assert load_in(lambda *words: node.cudashim("run", *words), python, *names)["error"] == ""

    (site / IN_WHEEL).unlink()
    (site / IN_WHEEL).write_bytes(cudart("cudart-12.6").read_bytes()[:100_000])
    fallen_back = load_in(node.shimmed, python, names[0], CUDASHIM_LIBRARIES="own")
    assert fallen_back[RUNTIME] == str(cudart("cudart-12.4"))


def write_wheel(site, package, file, library):
    record = site / f"{package.replace('-', '_')}-1.0.dist-info/RECORD"
    for path in (record, site / file):
        path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(library, site / file)
    record.write_text(f"{file},sha256=,{library.stat().st_size}\r\n")


def test_a_library_that_another_wheel_has_overwritten_is_explained(node):
    python, site = virtual_environment(node)
    newer = linked("libnccl.so.2", defines=[f"nccl{letter * 999}" for letter in "abcdefgh"] + ["ncclNew"])
    write_wheel(site, "nvidia-nccl-cu13", "nvidia/nccl/lib/libnccl.so.2", newer)
    write_wheel(site, "nvidia-nccl-cu12", "nvidia/nccl/lib/libnccl.so.2", linked("libnccl.so.2"))
    user = linked("libuser.so", newer, calls=["ncclNew"], options=[f"-Wl,-rpath,{site}/nvidia/nccl/lib"])
    assert (
        "nvidia-nccl-cu12 has overwritten this file of nvidia-nccl-cu13"
        in load_in(node.shimmed, python, user).stderr
    )


def test_a_soname_of_two_majors_goes_by_the_wheels_name_and_the_loaded_runtime(node):
    python, site = virtual_environment(node, "cudart-12.6")
    write_wheel(site, "nvidia-nccl-cu13", "nvidia/nccl/lib/libnccl.so.2", linked("libnccl.so.2"))
    assert load_in(node.shimmed, python, "libnccl.so.2")["error"] == ""
    assert "libnccl.so.2: cannot open" in load_in(node.shimmed, python, RUNTIME, "libnccl.so.2")["error"]


def test_a_foreign_part_that_the_wheels_release_never_had_is_no_mix(node):
    """Stand-ins; `tools/dev bench neighbours` has cuDNN 9.20 and 9.23."""
    python, site = virtual_environment(node)
    wheel, system = site / "nvidia/cudnn/lib", node.folder("system")
    wheel.mkdir(parents=True)
    for name in ("libcudnn.so.9", "libcudnn_graph.so.9"):
        shutil.copy(linked(name), wheel)
        shutil.copy(linked(name, defines=["cudnnNewer"]), system)
    extra = shutil.copy(linked("libcudnn_engines_tensor_ir.so.9"), system)
    node.ld_cache(system)
    optional = "libcudnn_engines_tensor_ir.so.9"
    quiet = load_in(node.shimmed, python, wheel / "libcudnn.so.9", wheel / "libcudnn_graph.so.9", optional)
    assert (quiet[optional], quiet.stderr) == (extra, "")
    # The real one does not even bind to the wheel's parts.
    shutil.copy(linked(optional, system / "libcudnn_graph.so.9", calls=["cudnnNewer"]), system)
    source = f'#include <dlfcn.h>\nint ask() {{ return !dlopen("{optional}", RTLD_NOW); }}'
    asker = shutil.copy(compiled("libcudnn_heuristic.so.9", source), wheel)
    refused = load_in(node.shimmed, python, wheel / "libcudnn_graph.so.9", f"{asker}:ask")
    assert (refused["ask"], refused.stderr) == (1, "")
    mixed = load_in(node.shimmed, python, wheel / "libcudnn.so.9", system / "libcudnn_graph.so.9")
    assert "are from different releases" in mixed.stderr


def test_a_pair_of_two_releases_gets_one_warning_and_own_gives_the_wheels(node):
    """Stand-ins, since the real pair takes 700 MB."""
    python, site = virtual_environment(node)
    ours, theirs = linked("libcublasLt.so.12", defines=["cublasLtNew"]), linked("libcublasLt.so.12")
    blas = linked("libcublas.so.12", ours, options=["-Wl,--enable-new-dtags,-rpath,$ORIGIN"])
    for library in (ours, blas):
        write_wheel(site, "nvidia-cublas-cu12", f"nvidia/cublas/lib/{library.name}", library)
    blas = site / "nvidia/cublas/lib/libcublas.so.12"
    user = linked("libuser.so", blas, options=[f"-Wl,-rpath,{blas.parent}"])

    node.library_path(ours.parent)
    assert load_in(node.shimmed, python, user).stderr == ""
    node.library_path(theirs.parent)
    for name in (blas, user):
        mixed = load_in(node.shimmed, python, name, name)
        (line,) = mixed.stderr.splitlines()
        assert (mixed[theirs.name], "CUDASHIM_LIBRARIES=own" in line) == (str(theirs), True)
        own = load_in(node.shimmed, python, name, CUDASHIM_LIBRARIES="own")
        assert (own[theirs.name], own.stderr) == (str(blas.with_name(theirs.name)), "")
    report = node.doctor(VIRTUAL_ENV=python.parents[1])
    assert [line.removeprefix("cudashim: ")] == report["mixes"]
    origins = {library["name"]: (library["set"], library["needs_shim"]) for library in report["libraries"]}
    assert origins == {blas.name: (str(site), True), theirs.name: (str(theirs.parent), False)}
    for switch in ({"CUDASHIM_LIBRARIES": "off"}, {"CUDASHIM_DISABLE": 1}):
        report = node.doctor(VIRTUAL_ENV=python.parents[1], **switch)
        assert [library["name"] for library in report["libraries"]] == [theirs.name]


@pytest.mark.parametrize("name", ["venv", "my venv"])
def test_run_starts_an_executable_whose_libraries_are_in_wheels_and_spares_its_children(node, name):
    python, _ = virtual_environment(node, "cudart-12.6", "compilers-13.0", name=name)
    program = linked(
        "solver", cudart("cudart-12.6"), part("compilers-13.0") / "nvidia/cu13/lib/libnvrtc.so.13"
    )
    node.environment["VIRTUAL_ENV"] = python.parents[1]
    assert "error while loading shared libraries" in node.shimmed(program).stderr
    started = node.cudashim("run", "--", program)
    assert (started.status, started.stderr) == (0, "")
    assert "libcudart" not in started.stdout
    assert started["LD_PRELOAD"].endswith("/libcudashim.so")
    assert "nvidia-cuda-runtime-cu12" in node.cudashim("run", "--", program, VIRTUAL_ENV=None).stderr


def test_own_serves_a_program_that_a_launcher_starts(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    launch = ("run", "--", python, "-c", "import subprocess, sys; exit(subprocess.call(sys.argv[1]))")
    server = linked("server", cudart("cudart-12.6"))
    assert "error while loading shared libraries" in node.cudashim(*launch, server).stderr
    started = node.cudashim(*launch, server, CUDASHIM_LIBRARIES="own")
    assert (started.status, started.stderr) == (0, "")


@pytest.mark.parametrize("soname", ["libc10.so", "libc10.so.1"])
def test_an_extension_is_cured_when_another_of_its_libraries_is_found_only_by_being_loaded(node, soname):
    python, site = virtual_environment(node, "cudart-12.6")
    names = (linked(soname), linked("extension.so", linked(soname), cudart("cudart-12.6")))
    assert f"{RUNTIME}: cannot open" in load_in(node.bare, python, *names)["error"]
    cured = load_in(node.shimmed, python, *names)
    assert (cured["error"], cured[RUNTIME], cured.stderr) == ("", str(site / IN_WHEEL), "")


def test_an_extension_is_cured_when_the_file_of_a_loaded_library_is_gone(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    base = linked("libbase.so", defines=["base"])
    extension = linked("extension.so", base, cudart("cudart-12.6"), calls=["base"])
    script = f"import ctypes, os; ctypes.CDLL('./{base.name}'); os.remove('{base.name}'); ctypes.CDLL('{extension}')"
    for run, status in ((node.bare, 1), (node.shimmed, 0)):
        shutil.copy(base, node.directory)
        assert run(python, "-c", script).status == status


def test_the_name_without_a_version_gets_the_runtime_that_is_loaded(node):
    python, _ = virtual_environment(node)
    shutil.copy(cudart("cuda-13"), node.folder("/usr/local/cuda/lib64"))
    names = (cudart("cudart-12.6"), "libcudart.so")
    assert "libcudart.so: cannot open" in load_in(node.bare, python, *names)["error"]
    cured = load_in(node.shimmed, python, *names)
    assert (cured["error"], "libcudart.so.13" in cured.stdout) == ("", False)


def test_a_request_by_name_is_not_cured_with_a_major_that_the_driver_cannot_run(node):
    shutil.copy(cudart("cuda-13"), node.folder("/usr/local/cuda/lib64"))
    assert load_in(node.shimmed, BASE_PYTHON, "libcudart.so.13")["error"] == ""
    node.install_driver("535.104.05")
    assert "cannot open" in load_in(node.shimmed, BASE_PYTHON, "libcudart.so.13")["error"]


LAYOUTS = ["relative", "script", "user", "user base", "target", "pth", "overlay", "conda", "copies"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_programs_own_packages_come_before_cuda_home_however_they_were_installed(node, layout):
    options = {
        "copies": ["--copies"],
        "user": ["--system-site-packages"],
        "user base": ["--system-site-packages"],
    }
    python, site = virtual_environment(node, options=options.get(layout, []))
    elsewhere = node.directory / "elsewhere"
    if layout == "user":
        site = node.home / ".local/lib" / PYTHON / "site-packages"
    elif layout == "user base":
        node.environment["PYTHONUSERBASE"], site = elsewhere, elsewhere / "lib" / PYTHON / "site-packages"
    elif layout == "target":
        node.environment["PYTHONPATH"] = site = elsewhere
    elif layout in ("pth", "overlay"):
        (site / "more.pth").write_text(
            f"{elsewhere}\r\n" if layout == "pth" else f'import site; site.addsitedir("{elsewhere}")'
        )
        site = elsewhere
    wanted = install(site, "cudart-12.6") / IN_WHEEL
    if layout == "conda":
        node.folder("venv/conda-meta")
        (node.directory / "venv/pyvenv.cfg").unlink()
        wanted = wanted.rename(node.directory / "venv/lib" / RUNTIME)
    install(node.directory / "venv/lib/python3.6/site-packages", "cudart-12.4")
    shutil.copy(cudart("cudart-12.4"), node.folder("toolkit/lib64"))
    node.environment.update(CUDA_HOME=node.directory / "toolkit", PWD=node.directory)

    client = ROOT / "tests/clients/load_libraries.py"
    script = node.write("job.py", f"#!{python}\n{client.read_text()}")
    script.chmod(0o755)
    command = {"relative": ["venv/bin/python", client], "script": [script]}.get(layout, [python, client])
    assert node.shimmed(*command, RUNTIME)[RUNTIME] == str(wanted)


def test_a_virtual_environment_does_not_see_the_users_packages(node):
    python, _ = virtual_environment(node)
    install(node.home / ".local/lib" / PYTHON / "site-packages", "cudart-12.6")
    assert "cannot open" in load_in(node.shimmed, python, RUNTIME)["error"]


def test_a_load_that_works_maps_the_same_files_and_an_unrelated_one_does_not_load_the_core(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    node.library_path(cudart("cudart-12.4").parent)
    for names in (
        [linked("libcontent.so", cudart("cudart-12.4")), "libz.so.1"],
        [linked("libplain.so"), "libabsent.so"],
    ):
        bare, shimmed = (load_in(run, python, *names) for run in (node.bare, node.shimmed))
        assert mapped(shimmed) - mapped(bare) <= {
            line for line in mapped(shimmed) if line.startswith("libdl.so")
        }
        assert mapped(bare) <= mapped(shimmed)
        assert "libcudashim-core" not in shimmed.stdout


@pytest.mark.parametrize("tags", ["--enable-new-dtags", "--disable-new-dtags"])
def test_a_callers_own_run_path_counts_for_a_bare_name_that_is_then_cured(node, tags):
    _, site = virtual_environment(node, "cudart-12.6")
    plugins = node.folder("venv/plugins")
    shutil.copy(user_of_runtime(), plugins)
    shutil.copy(linked("libplain.so"), plugins)
    shutil.copy(linked("libplain.so"), node.folder("path"))
    node.library_path(node.directory / "path", drivers.real(575))
    program = shutil.copy(PROGRAMS / "open_driver", node.directory / "venv/bin")
    force = ["--force-rpath"] if "disable" in tags else []
    tool("patchelf", *force, "--set-rpath", "$ORIGIN/../plugins", program)
    command = (program, "libcuda.so.1", "libplain.so", "libuser.so", RUNTIME)
    bare, shimmed = node.bare(*command), node.shimmed(*command)
    assert (
        shimmed["libplain.so"]
        == bare["libplain.so"]
        == str((plugins if force else node.directory / "path") / "libplain.so")
    )
    assert (bare["libuser.so"], shimmed["libuser.so"], shimmed[RUNTIME]) == (
        "none",
        str(plugins / "libuser.so"),
        str(site / IN_WHEEL),
    )


def test_noload_loads_nothing_and_threads_and_forks_all_get_the_cure(node):
    python, _ = virtual_environment(node, "cudart-12.6")
    script = f"""
import ctypes, os, concurrent.futures
try:
    ctypes.CDLL({RUNTIME!r}, os.RTLD_NOLOAD)
except OSError:
    print("noload=refused")
dlopen = ctypes.CDLL(None).dlopen  # unlike CDLL, it lets other threads run
dlopen.restype = ctypes.c_void_p
def load(_):
    return bool(dlopen(b"{user_of_runtime()}", os.RTLD_NOW))
def load_in_child():
    if (child := os.fork()) == 0:
        os._exit(not load(0))
    return os.waitpid(child, 0)[1] == 0
# One after the other: a fork in the middle of any dlopen is unsafe, with or without the shim.
forks = sum(load_in_child() for _ in range(4))
print("loaded=%d" % (forks + sum(concurrent.futures.ThreadPoolExecutor(12).map(load, range(12)))))
"""
    shimmed = node.shimmed(python, "-W", "ignore", "-c", script)
    assert (node.bare(python, "-c", script)["loaded"], shimmed["loaded"], shimmed["noload"]) == (
        0,
        16,
        "refused",
    )


def test_a_fork_while_threads_open_what_is_loaded_leaves_the_child_able_to_load(node):
    script = """
import ctypes, os, signal, threading
dlopen = ctypes.CDLL(None).dlopen
def reopen():
    while True:
        dlopen(b"libc.so.6", os.RTLD_NOW)
for _ in range(3):
    threading.Thread(target=reopen, daemon=True).start()
for done in range(1, 401):
    if (child := os.fork()) == 0:
        signal.alarm(10)
        os._exit(not dlopen(b"libc.so.6", os.RTLD_NOW))
    if os.waitpid(child, 0)[1]:
        break
print(f"forks={done}", flush=True)
os._exit(0)
"""
    command = (virtual_environment(node)[0], "-W", "ignore", "-c", script)
    assert (node.bare(*command)["forks"], node.shimmed(*command)["forks"]) == (400, 400)


def variable_under_run(node, name, **variables):
    return node.bare(CUDASHIM, "run", "--", "sh", "-c", f'echo "value=${name}"', **variables)["value"]


def test_triton_on_hopper_with_a_cuda_12_driver_gets_its_own_older_ptxas(node):
    """As release 3.9 lays them out."""
    node.install_driver("570.124.06", gpus=[90])
    tools = node.folder("site/triton/backends/nvidia/bin")
    drivers.link_or_copy(ptxas("12.9"), tools / "ptxas")
    drivers.link_or_copy(ptxas("13.4"), tools / "ptxas-blackwell")
    node.environment["PYTHONPATH"] = node.directory / "site"
    variable = "TRITON_PTXAS_BLACKWELL_PATH"

    def load_code_of(compiler):
        cubin = code.cubin(compiler, code.relabelled(code.scale_ptx(90), "8.7"), 90)
        return node.shimmed("load_kernel", "proc", "cuModuleLoadData", cubin)["result"]

    assert load_code_of(tools / "ptxas-blackwell") == 200
    assert variable_under_run(node, variable) == str(tools / "ptxas")
    assert load_code_of(tools / "ptxas") == 0
    assert variable_under_run(node, "TRITON_PTXAS_PATH") == ""
    assert variable_under_run(node, variable, **{variable: "/mine"}) == "/mine"
    assert any("error 200" in remedy["text"] for remedy in node.doctor()["remedies"])
    for driver, gpu in (("570.124.06", 80), ("580.65.06", 90)):
        node.install_driver(driver, gpus=[gpu])
        assert variable_under_run(node, variable, CUDASHIM_CACHE_DIR=node.folder(driver)) == ""


def test_triton_gets_a_ptxas_that_knows_the_gpu(node):
    node.install_driver("580.65.06", gpus=[121])
    bundled = node.folder("site/triton/backends/nvidia/bin") / "ptxas"
    drivers.link_or_copy(ptxas("12.8"), bundled)
    node.environment.update(PYTHONPATH=node.directory / "site", CUDA_HOME=part("ptxas-13.0"))
    assert "'sm_121a' is not defined" in node.bare(bundled, "-arch=sm_121a", "kernel.ptx").stderr
    assert variable_under_run(node, "TRITON_PTXAS_PATH") == str(ptxas("13.0"))
    assert f"export TRITON_PTXAS_PATH={ptxas('13.0')}" in [
        remedy["command"] for remedy in node.doctor()["remedies"]
    ]
    assert variable_under_run(node, "TRITON_PTXAS_PATH", TRITON_PTXAS_PATH="/mine") == "/mine"
    node.boot("580.65.06", gpus=[120, 90])
    assert variable_under_run(node, "TRITON_PTXAS_PATH") == ""


def test_xla_is_told_where_libdevice_is(node):
    node.install_driver("575.57.08")
    root = part("ptxas-12.9")
    node.environment["PATH"] = f"{root}/bin:/usr/bin:/bin"
    assert variable_under_run(node, "XLA_FLAGS") == f"--xla_gpu_cuda_data_dir={root}"
    node.mounts["/usr/local/cuda"] = root
    assert variable_under_run(node, "XLA_FLAGS") == ""
