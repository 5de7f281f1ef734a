package org.ulpgate.numerics.precise;

/** The precisions at which the oracle works, cheapest first. Every tier is rigorous. */
public enum Tier {
  DOUBLE(53),
  DOUBLE_DOUBLE(96),
  BITS_192(192),
  BITS_384(384),
  BITS_768(768),
  BITS_1536(1536),
  BITS_3072(3072);

  private final int bits;

  Tier(int bits) {
    this.bits = bits;
  }

  /** The precision that series aim for. A result may hold fewer bits, and says how many. */
  public int bits() {
    return bits;
  }

  /** Whether the tier computes with big integers, at tens of microseconds a call or more. */
  public boolean isBig() {
    return bits > 106;
  }
}
