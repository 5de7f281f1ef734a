package org.ulpgate.conformance.shard;

import java.io.IOException;
import java.util.List;
import org.ulpgate.conformance.result.Result;

/** Results as bytes and back, with nothing lost. The bytes carry a version and a checksum. */
public final class ResultCodec {
  private ResultCodec() {}

  public static byte[] encode(List<Result> results) {
    Encoder encoder = new Encoder();
    encoder.list(results, encoder::result);
    return encoder.finish();
  }

  /**
   * The results that were encoded.
   *
   * @throws IOException if the bytes are damaged, or of a later version
   */
  public static List<Result> decode(byte[] bytes) throws IOException {
    return Decoder.read(bytes, decoder -> decoder.list(decoder::result));
  }
}
