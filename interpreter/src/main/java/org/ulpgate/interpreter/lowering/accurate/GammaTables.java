package org.ulpgate.interpreter.lowering.accurate;

import org.ulpgate.interpreter.lowering.parts.Coefficients;

/** The fits of {@link LogGamma} and {@link Digamma}. */
final class GammaTables {
  /** (y - 1) (y - 2) / lgamma(y) - 5/4 - y / 2, in powers of y - 1/2. */
  static final Coefficients LGAMMA_F32 =
      Coefficients.fitted(
              "fit '(x-1)*(x-2)/lgamma(x)-1.25-x/2' --range 0.5:4 --center 0.5 --weight '1/(1+x/2)' --degree 5/4 --type f32",
              -0.1896472,
              -0.03650573,
              0.5139057,
              0.22537522,
              -0.037007406,
              -0.0066458834)
          .over(1, 2.8338077, 2.3077116, 0.55458355, 0.025969956);

  static final Coefficients LGAMMA_F64 =
      Coefficients.fitted(
              "fit '(x-1)*(x-2)/lgamma(x)-1.25-x/2' --range 0.5:4 --center 0.5 --weight '1/(1+x/2)' --degree 10/9 --type f64",
              -0.18964720975465219,
              -0.7503096058416369,
              -0.46656532573996873,
              1.6527116864574345,
              2.989723845182925,
              1.7833284294485165,
              0.32501359404502494,
              -0.048367348565974126,
              -0.019364531331882186,
              -0.0014214133678316515,
              -2.0699598545230072e-5)
          .over(
              1,
              6.597663229262297,
              17.41910786859586,
              23.655941603736604,
              17.7302268625257,
              7.346038437100494,
              1.6067221841160222,
              0.1675443631541756,
              0.006802638249012026,
              6.601411218969656e-5);

  /** a times the remainder of Stirling's formula, in powers of 1 / a^2. */
  static final Coefficients STIRLING_F32 =
      Coefficients.fitted(
              "fit '(lgamma(x^-0.5)+(x^-0.5-0.5)*log(x)/2+x^-0.5-log(2*pi)/2)/sqrt(x)' --range 1e-6:0.25 --weight 'sqrt(x)' --degree 2/1 --type f32",
              0.08333331,
              0.04591155,
              -0.0008477166)
          .over(1, 0.5842586);

  static final Coefficients STIRLING_F64 =
      Coefficients.fitted(
              "fit '(lgamma(x^-0.5)+(x^-0.5-0.5)*log(x)/2+x^-0.5-log(2*pi)/2)/sqrt(x)' --range 1e-6:0.25 --weight 'sqrt(x)' --degree 5/5 --type f64",
              0.08333333333333298,
              0.940293333809829,
              3.056516748560687,
              3.295794923230621,
              1.0034461318777093,
              0.042178699958640736)
          .over(
              1,
              11.316853339048983,
              37.045905618205836,
              40.68376587349974,
              13.11539581078195,
              0.7291377798796863);

  /** (1 + t - root) / digamma(1 + t) - 13/16 - t / 2. */
  static final Coefficients DIGAMMA_F32 =
      Coefficients.fitted(
              "fit '(x-0.461632144968362341262659542325721328468196204)/digamma(1+x)-0.8125-x/2' --range 0:1 --absolute --degree 3/2 --type f32",
              -0.012743202,
              0.036651965,
              -0.072184056,
              -0.025514307)
          .over(1, 0.7861556, 0.10039454);

  static final Coefficients DIGAMMA_F64 =
      Coefficients.fitted(
              "fit '(x-0.461632144968362341262659542325721328468196204)/digamma(1+x)-0.8125-x/2' --range 0:1 --absolute --degree 6/5 --type f64",
              -0.012743214038357561,
              0.02849485157412561,
              -0.04979830749162773,
              -0.06865147146574448,
              -0.022337395549722017,
              -0.002353367181112744,
              -5.847578662972658e-5)
          .over(
              1,
              1.426355410493641,
              0.6871477224589528,
              0.1347782388767431,
              0.009934583089832734,
              0.00018089593055773724);

  /** w^2 (digamma(w + 1/2) - log w), in powers of 1 / w^2. */
  static final Coefficients DIGAMMA_FAR_F32 =
      Coefficients.fitted(
              "fit '(digamma(0.5+x^-0.5)+log(x)/2)/x' --range 1e-6:0.445 --weight x --degree 2/2 --type f32",
              0.041666575,
              0.05709733,
              0.0054498035)
          .over(1, 1.5452411, 0.3103665);

  static final Coefficients DIGAMMA_FAR_F64 =
      Coefficients.fitted(
              "fit '(digamma(0.5+x^-0.5)+log(x)/2)/x' --range 1e-6:0.445 --weight x --degree 7/6 --type f64",
              0.041666666666665006,
              0.7501258699074421,
              4.426282121072032,
              10.570574832035508,
              10.149386315375548,
              3.2816282426121353,
              0.17564312173848423,
              -0.003934266006640236)
          .over(
              1,
              18.178020877762137,
              109.31966265695333,
              271.24681667573867,
              282.58956982788004,
              111.24013848235863,
              11.890141394140402);

  /** (pi cot(pi r) / (1 - 4 r^2) - 1 / r) / r, in powers of r^2. */
  static final Coefficients COTANGENT_F32 =
      Coefficients.fitted(
              "fit 'pi/tan(pi*sqrt(x))/sqrt(x)/(1-4*x)-1/x' --range 1e-6:0.2499 --weight 'sqrt(x)*(1-4*x)' --degree 2/1 --type f32",
              0.71013176,
              -0.03308161,
              -0.0060346904)
          .over(1, -0.99836206);

  static final Coefficients COTANGENT_F64 =
      Coefficients.fitted(
              "fit 'pi/tan(pi*sqrt(x))/sqrt(x)/(1-4*x)-1/x' --range 1e-6:0.2499 --weight 'sqrt(x)*(1-4*x)' --degree 4/3 --type f64",
              0.7101318663035471,
              -0.28284198768474844,
              0.02272579471150055,
              -3.3077768278697126e-5,
              -7.20627744611995e-7)
          .over(1, -1.3500633205873562, 0.3750994489237472, -0.02503612764988615);

  private GammaTables() {}
}
