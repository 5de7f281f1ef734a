// Measures classic acosh, atanh and tan on every f32 input without ulpgate, which gives the figures
// in ExhaustiveTest. glibc's doubles settle all but the near ties, and MPFR settles those.
//
//   gcc -O2 -ffp-contract=off -fopenmp classic_truth.c -o classic_truth -lmpfr -lm
//   ./classic_truth acosh|atanh|tan
#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef int Precise(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

static float rounded(double estimate, Precise *function, float x) {
  float low = estimate * (1 - 0x1p-46), high = estimate * (1 + 0x1p-46);
  if (!(low < high || high < low)) return low;
  MPFR_DECL_INIT(value, 400);
  mpfr_set_flt(value, x, MPFR_RNDN);
  function(value, value, MPFR_RNDN);
  return mpfr_get_flt(value, MPFR_RNDN);
}
#define CORRECT(f, x) rounded(f(x), mpfr_##f, x)

static float classic_acosh(float x) {
  if (x < -1) return NAN;
  if (x >= sqrtf(FLT_MAX)) return CORRECT(log, x) + CORRECT(log, 2);
  float sum = x + sqrtf((1 + x) * (-1 + x));
  return CORRECT(log, sum);
}

static float classic_atanh(float x) {
  return fabsf(x) > 1 ? NAN : (CORRECT(log1p, x) - CORRECT(log1p, -x)) * 0.5f;
}

static float classic_tan(float x) { return CORRECT(sin, x) / CORRECT(cos, x); }

int main(int argc, char **argv) {
  const char *op = argc == 2 ? argv[1] : "";
  int which = !strcmp(op, "acosh") ? 0 : !strcmp(op, "atanh") ? 1 : !strcmp(op, "tan") ? 2 : -1;
  if (which < 0) return fputs("usage: classic_truth acosh|atanh|tan\n", stderr), 2;
  float (*lowered)(float) = (float (*[])(float)){classic_acosh, classic_atanh, classic_tan}[which];
  double (*quick)(double) = (double (*[])(double)){acosh, atanh, tan}[which];
  Precise *precise = (Precise *[]){mpfr_acosh, mpfr_atanh, mpfr_tan}[which];

  double worst = 0;
  int64_t misrounded = 0, defects = 0;
#pragma omp parallel for schedule(dynamic, 1 << 20) reduction(max : worst) reduction(+ : misrounded, defects)
  for (int64_t index = 0; index < 1LL << 32; index++) {
    uint32_t bits = index;
    float x;
    memcpy(&x, &bits, 4);
    float got = lowered(x);
    // Outside the domain, glibc takes a slow path to NaN.
    double exact = (which == 0 && x < 1) || (which == 1 && fabsf(x) > 1) ? NAN : quick(x);
    float due = rounded(exact, precise, x);
    if ((isnan(got) && isnan(due)) || !memcmp(&got, &due, 4)) continue;
    misrounded++;
    if (!isfinite(got) || !isfinite(due) || got == due) {
      defects++;
    } else {
      double error = ldexp(fabs(got - exact), 23 - (fabs(exact) < FLT_MIN ? -126 : ilogb(exact)));
      worst = error > worst ? error : worst;
    }
  }
  printf("%s: max %.6f ulp, %lld not correctly rounded, %lld defects\n", op, worst, (long long)misrounded, (long long)defects);
}
