package io.seawall.internal.remote;

import java.util.Arrays;

/** Takes drafts of entries apart. */
final class Drafts {
  private Drafts() {}

  static byte[] slotOf(byte[] draft) {
    return Arrays.copyOfRange(draft, EntryFormat.HEADER_SIZE, draft.length);
  }
}
