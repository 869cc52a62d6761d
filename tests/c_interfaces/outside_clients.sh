#!/usr/bin/env bash
# Runs Debian's unmodified clFFT clients on our library. Usage: outside_clients.sh BUILD_FOLDER
set -euo pipefail
libraries=$(cd "$1/lib/lehmer" && pwd)
export LD_LIBRARY_PATH=$libraries
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

for library in "$libraries"/*.so; do
  strays=$(nm -D --defined-only "$library" | grep -vE ' (clfft|clAmdFft|clFFT_)' || true)
  [[ -z $strays ]] || fail "$library exports $strays"
done

for client in "$(command -v clFFT-client)" /usr/lib/python3/dist-packages/gpyfft/gpyfftlib*.so; do
  [[ $(ldd "$client") == *"$libraries/libclFFT.so.2"* ]] || fail "$client would load another clFFT"
done

# It exits with 0 even if its check fails.
while read -ra arguments; do
  output=$(clFFT-client -c "${arguments[@]}" 2>&1 </dev/null) || true
  [[ $output == *PASS* ]] || fail "clFFT-client ${arguments[*]}: $output"
  echo "PASS: clFFT-client ${arguments[*]}"
done <<END
--double -x 1024
--double -x 3072 -b 4 --inv
--double -x 64 -y 48 -o --inLayout 2 --outLayout 2
--double -x 1024 --inLayout 5 --outLayout 3
--double -x 1024 --inLayout 3 --outLayout 5 -o
-x 16 -y 16 -z 16
--double -x 1048576
END

/usr/bin/python3 -m pytest -p no:cacheprovider -q --pyargs gpyfft.test
