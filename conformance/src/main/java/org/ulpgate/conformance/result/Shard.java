package org.ulpgate.conformance.result;

/**
 * One of several equal shares of a run. Work comes in numbered pieces, which are dealt in turn.
 *
 * @param index from 1 to {@code count}
 */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  public Shard {
    if (index < 1 || index > count) {
      throw new IllegalArgumentException("there is no shard " + index + "/" + count);
    }
  }

  /** Whether the piece with this number, counted from 0, is for this shard. */
  public boolean owns(long piece) {
    return piece % count == index - 1;
  }

  /** How many of so many pieces are for this shard. */
  public long shareOf(long pieces) {
    return (pieces + count - index) / count;
  }

  /** This shard in a deal that starts so many shards later, so that small jobs spread out. */
  public Shard after(int turns) {
    return new Shard(Math.floorMod((long) index - 1 - turns, count) + 1, count);
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
