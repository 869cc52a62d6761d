#!/usr/bin/env bash
# Installs what is missing, builds lehmer in build/, and then runs or tests it.
set -euo pipefail
cd "$(dirname "$0")"

build_packages=(ninja-build pkg-config ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
  libgmp-dev libcli11-dev libfmt-dev libprimesieve-dev libspdlog-dev libssl-dev libtomlplusplus-dev
  nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev libfftw3-dev oclgrind git clang-22 libclc-22)
lint_packages=(clang-format-22 clang-tidy-22)
client_packages=(clfft-client python3-gpyfft python3-parameterized python3-pytest)
windows_packages=(dpkg-dev m4 make perl wine wine64)
python_packages=(python3-dev python3-numpy python3-scipy python3-pytest pybind11-dev mypy)

usage() {
  cat <<END
Usage: ./bootstrap.sh COMMAND

  build      build the program, build/lehmer
  run        build it, and run configs/quickstart.toml
  test       build everything with warnings as errors, and run the tests
  clfft      run Debian's clFFT clients on our stand-in for that library
  python     build the Python module in build/python, check its types and test it
  package    make a .deb, and a tarball that needs only an OpenCL driver
  windows    cross-compile the zip for Windows and test it under Wine; it needs micromamba
  lint       check all C++ with clang-format and clang-tidy
  sanitize   run the tests under AddressSanitizer and UBSan, and the threads under ThreadSanitizer
  gcc13      build the libraries and the program with GCC 13, which micromamba installs

It needs GCC 13 or newer and CMake 4.4, and installs neither.
On Debian and Ubuntu, each command first installs the packages that it lacks.
END
}

install_missing() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One unreachable package source need not stop the others from serving.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

jobs=$(getconf _NPROCESSORS_ONLN)

configure() {
  command -v cmake >/dev/null || { echo "lehmer needs CMake 4.4 and GCC 13 or newer; cmake is not on the PATH" >&2; exit 1; }
  local generator=()
  if [[ ! -f build/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -B build "${generator[@]}" "$@"
}

build_program() {
  install_missing "${build_packages[@]}"
  local options=(-DLEHMER_BUILD_TESTS=OFF)
  # Changing this rebuilds everything, so a build that has got through with it on keeps it.
  [[ -x build/lehmer ]] || options+=(-DLEHMER_WARNINGS_AS_ERRORS=OFF)
  configure "${options[@]}"
  cmake --build build --parallel "$jobs"
}

configure_everything() {
  install_missing "${build_packages[@]}" "${test_packages[@]}"
  configure -DLEHMER_BUILD_TESTS=ON -DLEHMER_WARNINGS_AS_ERRORS=ON
}

configure_python() {
  install_missing "${build_packages[@]}" "${python_packages[@]}"
  configure -DLEHMER_BUILD_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3
}

lint() {
  find app bignum examples fft tests -name '*.[ch]pp' -print0 | xargs -0 clang-format-22 --dry-run --Werror
  # clang-tidy counts the warnings that it suppresses in system headers.
  run-clang-tidy-22 -p build -j "$jobs" -quiet 2>&1 | sed '/ generated\.$/d; /^$/d'
}

# Few large units compile several times faster than many small ones.
configure_in_units() {
  cmake -B "$1" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_CXX_FLAGS_RELEASE=-O1 "${@:2}"
}

# Usage: run_sanitized SANITIZERS TESTS_TO_RUN TESTS_TO_SKIP TARGET...
run_sanitized() {
  local folder=build-${1%%,*}
  configure_in_units "$folder" -DLEHMER_EMBED_CXX_RUNTIME=OFF \
    -DCMAKE_CXX_FLAGS="-fsanitize=$1 -fno-sanitize-recover=all -g1 -D_GLIBCXX_ASSERTIONS"
  cmake --build "$folder" --parallel "$jobs" --target "${@:4}"
  ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure -R "$2" -E "NOT_BUILT|$3"
}

sanitize() {
  install_missing "${build_packages[@]}" "${test_packages[@]}"
  # Drivers leak, PoCL's LLVM sets its own signal stack, and the tests preload libraries of their own.
  export ASAN_OPTIONS=detect_leaks=0:use_sigaltstack=0:verify_asan_link_order=0
  export TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1
  # Left out are tests that limit the address space, sweep the planner, or spend their time in other programs or probes.
  local left_out='AddressSpace|Campaign|ChosenArithmetic|Example|Kill|Oclgrind|Packaging|PlanForEvery|Portability'
  run_sanitized address,undefined . "$left_out" app_tests apple_tests bignum_tests clfft_tests fft_tests
  run_sanitized thread 'Batch|Sharing|Stall' DeviceFaults app_tests bignum_tests
}

build_with_gcc13() {
  install_missing "${build_packages[@]}"
  local tools=$PWD/build-gcc13/tools
  [[ -d $tools ]] || micromamba create --yes --quiet --prefix "$tools" --channel conda-forge gxx_impl_linux-64=13
  # It is to use this system's headers and libraries, as the system's own compiler would.
  local system
  system=$(c++ -print-multiarch)
  configure_in_units build-gcc13 -DLEHMER_BUILD_TESTS=OFF -DLEHMER_WARNINGS_AS_ERRORS=ON \
    -DCMAKE_CXX_COMPILER="$(echo "$tools"/bin/*-linux-gnu-g++)" -DCMAKE_LIBRARY_ARCHITECTURE="$system" \
    -DCMAKE_CXX_FLAGS="--sysroot=/ -isystem /usr/include/$system -B/usr/lib/$system"
  cmake --build build-gcc13 --parallel "$jobs"
  build-gcc13/lehmer selftest --up-to 1277
}

case "${1-}" in
  build) build_program ;;
  run)
    build_program
    build/lehmer run configs/quickstart.toml
    ;;
  test)
    configure_everything
    cmake --build build --parallel "$jobs"
    ctest --test-dir build --parallel "$jobs" --output-on-failure
    ;;
  clfft)
    install_missing "${client_packages[@]}"
    configure_everything
    cmake --build build --parallel "$jobs" --target lehmer_clfft lehmer_clamdfft lehmer_apple_clfft
    tests/c_interfaces/outside_clients.sh build
    ;;
  python)
    configure_python
    cmake --build build --parallel "$jobs" --target lehmer_python
    /usr/bin/python3 -m mypy
    PYTHONPATH=build/python /usr/bin/python3 -B -m pytest
    ;;
  package)
    install_missing dpkg-dev file
    build_program
    cmake --build build --parallel "$jobs" --target standalone
    (cd build && cpack -G DEB)
    for kind in tarball deb; do tests/packaging/check.sh $kind "$PWD/build"; done
    cp --verbose build/lehmer-*-linux-*.tar.gz build/lehmer_*.deb .
    ;;
  windows)
    install_missing "${lint_packages[@]}" "${windows_packages[@]}"
    configure_everything
    cmake/windows/build.sh
    ;;
  lint)
    install_missing "${lint_packages[@]}"
    configure_everything
    configure_python
    lint
    ;;
  sanitize) sanitize ;;
  gcc13) build_with_gcc13 ;;
  -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
