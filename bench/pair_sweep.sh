#!/bin/sh
# The speed baseline for any f32 -> f32 pair in arith and math: LLVM compiles the lowering, and the source in f64
# as the reference, into one vectorised loop over all 2^32 inputs on all cores. The reference has no bound, and is
# wrong where the source cancels. Needs mlir-22-tools and clang-22. Prints the largest error and the loop's seconds.
#   pair_sweep.sh NAME.source.mlir NAME.lowered.mlir
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
llvm() { mlir-opt-22 "$@" --convert-to-llvm | mlir-translate-22 --mlir-to-llvmir; }
sed 's/@main/@reference/; s/f32/f64/g' "$1" | llvm --convert-math-to-libm >"$work/reference.ll"
sed 's/@main/@lowered/' "$2" | llvm >"$work/lowered.ll"
cat >"$work/loop.c" <<'C'
#include <stdint.h>
#include <stdlib.h>
double reference(double);
float lowered(float);
double worst_of(uint32_t first) {
  static _Thread_local double exact[4096];
  static _Thread_local float got[4096];
  int64_t worst = 0;
  for (uint32_t i = 0; i < 4096; i++) got[i] = lowered(__builtin_bit_cast(float, first + i));
  for (uint32_t i = 0; i < 4096; i++) exact[i] = reference(__builtin_bit_cast(float, first + i));
  for (uint32_t i = 0; i < 4096; i++) {
    int64_t exponent = (__builtin_bit_cast(int64_t, exact[i]) >> 52 & 0x7ff) - 1023;
    double error = __builtin_fabs(got[i] - exact[i]) * __builtin_bit_cast(double, (1046 - (exponent < -126 ? -126 : exponent)) << 52);
    int64_t bits = __builtin_bit_cast(int64_t, error < 1e300 ? error : 0);
    worst = bits > worst ? bits : worst;
  }
  return __builtin_bit_cast(double, worst);
}
C
cat >"$work/main.c" <<'C'
#include <omp.h>
#include <stdint.h>
#include <stdio.h>
double worst_of(uint32_t);
int main(void) {
  double worst = 0, start = omp_get_wtime();
#pragma omp parallel for schedule(dynamic, 256) reduction(max : worst)
  for (uint32_t tile = 0; tile < 1 << 20; tile++) {
    double error = worst_of(tile << 12);
    worst = error > worst ? error : worst;
  }
  printf("%g ulp %.2f s\n", worst, omp_get_wtime() - start);
}
C
cd "$work"
compile() {
  clang-22 -O3 -march=native -mprefer-vector-width=512 -ffp-contract=off -fno-math-errno -fveclib=libmvec -w "$@"
}
compile -Xclang -disable-llvm-passes -c -emit-llvm loop.c -o loop.bc
llvm-link-22 loop.bc reference.ll lowered.ll -o all.bc 2>/dev/null
compile -mllvm -inline-threshold=100000 -c all.bc -o all.o
gcc -O2 -fopenmp main.c all.o -o sweep -lmvec -lm
./sweep
