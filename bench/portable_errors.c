// The loops of portable_errors.py: inputs, values in f64 from SLEEF, and the errors of f32 results.
#include <math.h>
#include <sleef.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX512F__
typedef __m512d vector;
#define SLEEF(name) Sleef_##name##d8_u10avx512f
#define ERFC Sleef_erfcd8_u15avx512f
#else
typedef __m256d vector;
#define SLEEF(name) Sleef_##name##d4_u10avx2
#define ERFC Sleef_erfcd4_u15avx2
#endif
enum { LANES = sizeof(vector) / sizeof(double) };

// For a function of two, y is random: half the time of any size, and else within 16 times x's.
void inputs(uint32_t *x, uint32_t *y, uint32_t first, uint32_t stride, int count) {
  for (int i = 0; i < count; i++) {
    x[i] = first + i * stride;
    uint32_t mixed = x[i] * 0x9e3779b1u;
    mixed = (mixed ^ mixed >> 15) * 0x85ebca6bu;
    y[i] = mixed & 0x10000000 ? mixed ^ x[i] << 28 : x[i] ^ (mixed & 0x81ffffff);
  }
}

static vector logistic(vector x) { return 1 / (1 + SLEEF(exp)(-x)); }

// One of Newton's steps from a result: right if that is close, and far from it if not.
static vector erf_inv(vector x, vector guess) {
  vector miss = SLEEF(erf)(guess) - x, size = __builtin_elementwise_abs(guess), tail = ERFC(size);
  vector slope = M_2_SQRTPI * SLEEF(exp)(-guess * guess);
  for (int k = 0; k < LANES; k++) {
    double a = fabs(x[k]), far = (1 - a - tail[k]) * copysign(1, guess[k]);
    double near = guess[k] - (a > 0.5 && x[k] * guess[k] > 0 ? far : miss[k]) / slope[k];
    guess[k] = a == 0 ? x[k] : a < 1 ? near : a == 1 ? x[k] * INFINITY : NAN;
  }
  return guess;
}

void reference(const float *xs, const float *ys, const float *guesses, double *exact, int count) {
  for (int i = 0; i < count; i += LANES) {
    vector x, y, guess;
    for (int k = 0; k < LANES; k++) x[k] = xs[i + k], y[k] = ys[i + k], guess[k] = guesses[i + k];
    vector value = REFERENCE;
    memcpy(exact + i, &value, sizeof value);
  }
}

// Adds the wrong NaNs, infinities and zeros to *defects, and gives the largest error of the rest.
// With flush, subnormal inputs are left out, and a subnormal result may be a zero of its sign.
float score(const float *x, const float *y, const float *got, const double *exact, int count,
            int flush, int64_t *defects) {
  uint32_t worst = 0, wrong = 0;
  for (int i = 0; i < count; i++) {
    float due = exact[i], g = got[i];
    int sameSign = !signbit(g) == !signbit(due);
    int tinyInput = (x[i] != 0 & fabsf(x[i]) < 0x1p-126f) | (y[i] != 0 & fabsf(y[i]) < 0x1p-126f);
    int counts = !(flush & (tinyInput | (g == 0 & sameSign & fabsf(due) < 0x1p-126f)));
    int finite = isfinite(g) & isfinite(due);
    wrong += counts & (finite ? g == 0 & due == 0 & !sameSign : !(g == due | (g != g & due != due)));
    double size = fabs(exact[i]) > 0x1p-126 ? fabs(exact[i]) : 0x1p-126, perUlp;
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    bits = (2 * 1023 + 23 - (bits >> 52)) << 52;
    memcpy(&perUlp, &bits, sizeof bits);
    float error = counts & finite ? fabs(g - exact[i]) * perUlp : 0;
    uint32_t rank;
    memcpy(&rank, &error, sizeof rank);
    worst = rank > worst ? rank : worst;
  }
  *defects += wrong;
  float error;
  memcpy(&error, &worst, sizeof error);
  return error;
}
