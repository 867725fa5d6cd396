package dev.kiri.targets.http;

import java.io.IOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The name that a token was issued to, for a catalog that has no call to ask. */
final class TokenSubject {
  private static final Pattern JWT = Pattern.compile("Bearer [\\w-]+\\.([\\w-]+)\\.[\\w-]*");

  private TokenSubject() {}

  /** Null unless the header holds a JWT with a subject. Nothing else of it is ever given out. */
  static @Nullable String of(String authorization) {
    Matcher jwt = JWT.matcher(authorization);
    try {
      return jwt.matches()
          ? ReplyFields.JSON
              .readTree(Base64.getUrlDecoder().decode(jwt.group(1)))
              .path("sub")
              .textValue()
          : null;
    } catch (IOException | IllegalArgumentException opaque) {
      return null;
    }
  }
}
