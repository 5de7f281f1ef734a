package org.ulpgate.interpreter.lowering.accurate;

import org.ulpgate.interpreter.lowering.parts.Coefficients;

/** The fits of {@link BesselI1e}. */
final class BesselTables {
  /** (2 I1(x) / x - 1) / x^2, in powers of x^2. */
  static final Coefficients SERIES_F32 =
      Coefficients.fitted(
          "fit '(2*bessel_i1e(sqrt(x))*exp(sqrt(x))/sqrt(x)-1)/x' --range 1e-6:1 --weight x --degree 3 --type f32",
          0.125,
          0.0052083377,
          0.00010848815,
          1.3821256e-6);

  static final Coefficients SERIES_F64 =
      Coefficients.fitted(
          "fit '(2*bessel_i1e(sqrt(x))*exp(sqrt(x))/sqrt(x)-1)/x' --range 1e-6:1 --weight x --degree 6 --type f64",
          0.125,
          0.005208333333333283,
          0.00010850694444501314,
          1.3563368030607558e-6,
          1.1302812270816827e-8,
          6.727191518712425e-11,
          3.0451171353205934e-13);

  /** i1e(x) - 3/16, in powers of x - 1. */
  static final Coefficients PEAK_F32 =
      Coefficients.fitted(
              "fit 'bessel_i1e(x)-0.1875' --range 1:5 --center 1 --absolute --degree 4/4 --type f32",
              0.020410413,
              0.06955286,
              -0.018533275,
              -0.0009289179,
              -0.0016572628)
          .over(1, 0.96097815, 0.41085267, 0.095922485, 0.011381804);

  static final Coefficients PEAK_F64 =
      Coefficients.fitted(
              "fit 'bessel_i1e(x)-0.1875' --range 1:5 --center 1 --absolute --degree 8/8 --type f64",
              0.02041041534970845,
              0.07062229271701333,
              -0.014422565177911283,
              -0.0002353686430495028,
              -0.0018667371556913947,
              -0.00019931135678281158,
              -4.0973397691903906e-5,
              -2.562342053766925e-6,
              -1.5937203940465815e-7)
          .over(
              1,
              1.0133804466201435,
              0.4839989760825126,
              0.1433202382427592,
              0.029038245527666033,
              0.004170314857519495,
              0.00042116739438535203,
              2.7987572821161965e-5,
              9.753241304025408e-7);

  /** i1e(x) - 1/8, in powers of x - 5; in f64 less 7/64, which leaves less to round near 16. */
  static final Coefficients SLOPE_F32 =
      Coefficients.fitted(
              "fit 'bessel_i1e(x)-0.125' --range 5:16 --center 5 --absolute --degree 4/4 --type f32",
              0.038972266,
              0.007454392,
              -0.0017422158,
              -0.00041719928,
              -1.0766706e-5)
          .over(1, 0.53064096, 0.098669246, 0.0065999175, 0.00010055138);

  static final Coefficients SLOPE_F64 =
      Coefficients.fitted(
              "fit 'bessel_i1e(x)-0.109375' --range 5:16 --center 5 --absolute --degree 9/8 --type f64",
              0.05459726694454236,
              0.02963247560331494,
              0.006860518890910911,
              0.0007231975634439086,
              -1.781205805816054e-5,
              -1.5215212665445927e-5,
              -2.131898823473799e-6,
              -1.1727272579183949e-7,
              -1.6003137195592083e-9,
              -3.7353722867668863e-13)
          .over(
              1,
              0.7849913690912739,
              0.2896120272434268,
              0.06519125317761425,
              0.009729618705640248,
              0.0009708705554226354,
              6.0513255125882065e-5,
              1.861617374151215e-6,
              1.7282176728288687e-8);

  /** sqrt(x) i1e(x) - 25/64, in powers of 1 / x. */
  static final Coefficients FAR_F32 =
      Coefficients.fitted(
          "fit 'bessel_i1e(1/x)/sqrt(x)-0.390625' --range 1e-12:0.0625 --absolute --degree 3 --type f32",
          0.00831729,
          -0.1496081,
          -0.04638561,
          -0.04964695);

  static final Coefficients FAR_F64 =
      Coefficients.fitted(
          "fit 'bessel_i1e(1/x)/sqrt(x)-0.390625' --range 1e-12:0.0625 --absolute --degree 12 --type f64",
          0.008317280401432673,
          -0.1496033551505139,
          -0.0467510485045986,
          -0.04090716067161644,
          -0.05752688072095184,
          -0.11061571245975957,
          -0.2778743092876138,
          -0.45024356136663973,
          -12.801971725571368,
          184.52114152807732,
          -2489.4533867934974,
          17666.027002301566,
          -61464.68029219356);

  private BesselTables() {}
}
