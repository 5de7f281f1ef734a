package org.ulpgate.conformance.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** A fingerprint of texts. */
public final class Digest {
  private Digest() {}

  /** SHA-256 in hex. Where one text ends and the next begins counts too. */
  public static String of(List<String> texts) {
    try {
      MessageDigest hash = MessageDigest.getInstance("SHA-256");
      for (String text : texts) {
        hash.update((text.length() + ":").getBytes(UTF_8));
        hash.update(text.getBytes(UTF_8));
      }
      return HexFormat.of().formatHex(hash.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
