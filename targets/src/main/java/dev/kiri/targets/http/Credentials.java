package dev.kiri.targets.http;

import dev.kiri.contracts.config.Secret;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Supplies the headers that authenticate a request. */
@FunctionalInterface
public interface Credentials {
  Map<String, String> headers();

  /** Called when the server refused these headers. True if others are now to be had. */
  default boolean renew(Map<String, String> refused) {
    return false;
  }

  static Credentials bearer(@Nullable Secret token) {
    return () -> token == null ? Map.of() : Map.of("Authorization", "Bearer " + token.reveal());
  }
}
