package org.ulpgate.numerics.fit;

import java.math.BigDecimal;

/**
 * A point of a problem, whose form is divided out: {@code P(u) / Q(u)} should equal the value.
 *
 * @param weight never negative
 */
record Sample(double x, BigDecimal u, BigDecimal value, double weight) {}
