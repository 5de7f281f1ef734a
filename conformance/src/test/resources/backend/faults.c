// Functions that are expf but at one input, or that try a way of calling.
#include <complex.h>
#include <fenv.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define AT 0x1.000246p0f

float sound(float x) { return expf(x); }
float off(float x) { return x == AT ? expf(x) + 0x1p-19f : expf(x); }
// Among neighbours that all give 1.
float off_in_constant(float x) { return x == 0x1.000246p-80f ? 1 + 0x1p-20f : expf(x); }
float segfault(float x) { return x == AT ? *(volatile float *)0 : expf(x); }
float chatter(float x) { return x == AT ? puts("done 1024"), fflush(stdout), expf(x) : expf(x); }

float endless(float x) {
  for (volatile int spins = x == AT; spins;) pause();
  return expf(x);
}

float upward(float x) {
  if (x == AT) fesetround(FE_UPWARD);
  return expf(x);
}

float guarded(float x) {
  if (!(x >= 1.5f && x <= 1.5001f)) abort();
  return expf(x);
}

float tiring(float x) {
  static long calls;
  if (++calls > 1 << 20) exit(0);
  return expf(x);
}

void array(const float *in, float *out, size_t n) {
  for (size_t i = 0; i < n; i++) out[i] = expf(in[i]);
}

void skipping(const float *in, float *out, size_t n) {
  for (size_t i = 0; i < n; i++) {
    if (in[i] != AT) out[i] = expf(in[i]);
  }
}

void array_of_two(const double *a, const double *b, double *out, size_t n) {
  for (size_t i = 0; i < n; i++) out[i] = a[i] - b[i];
}

// It gives every pattern, and so also the one that marks an unwritten result.
void negate_halves(const uint16_t *in, uint16_t *out, size_t n) {
  for (size_t i = 0; i < n; i++) out[i] = in[i] ^ 0x8000;
}

float complex subtract_c64(float complex a, float complex b) { return a - b; }
double complex subtract_c128(double complex a, double complex b) { return a - b; }
