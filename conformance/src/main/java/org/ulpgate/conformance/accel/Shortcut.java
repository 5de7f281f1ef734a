package org.ulpgate.conformance.accel;

/** Ways in which a sweep saves work. None changes a result, and tests hold each to that. */
public enum Shortcut {
  /** Skip the arms that a block never selects, and fit the lowering's own calls over the block. */
  RANGES,
  /** Grade a block at once where its result is constant. */
  CONSTANT_BLOCKS,
  /** Take a block's exact values from one constant or one polynomial. */
  BLOCK_ORACLE,
  /** Score tiles that have no defects with shorter loops. */
  SMOOTH_BLOCKS,
  /**
   * Count a block of tiny or huge inputs as a copy of one in another binade, where it is proved
   * one.
   */
  COPIES,
  /** Score only positive inputs where both programs are proved odd, or both even. */
  MIRROR
}
