package dev.kiri.targets.http;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The servers that are reached without a proxy, as {@code NO_PROXY} lists them. */
record NoProxyList(String text) {
  /** A proxy would take these for its own addresses. The last holds a cloud's identity service. */
  private static final String LOCAL = "localhost,127.0.0.0/8,::1,169.254.0.0/16,";

  private static final Pattern WITH_PORT = Pattern.compile("([^:]*|\\[.*]):(\\d+)");
  private static final Pattern RANGE = Pattern.compile("(.+)/(\\d{1,3})");
  private static final Pattern IPV4 = Pattern.compile("(\\d{1,3}\\.){3}\\d{1,3}");

  boolean covers(HttpUrl url) {
    return Stream.of((LOCAL + text).toLowerCase(Locale.ROOT).split("[,\\s]+"))
        .anyMatch(entry -> matches(entry, url));
  }

  private static boolean matches(String entry, HttpUrl url) {
    Matcher withPort = WITH_PORT.matcher(entry);
    if (withPort.matches()) {
      return withPort.group(2).equals(String.valueOf(url.port()))
          && matches(withPort.group(1), url);
    }
    if (entry.equals("*")) {
      return true;
    }
    Optional<byte[]> address = addressOf(url.host());
    if (address.isPresent()) {
      return isInRange(address.get(), entry);
    }
    return ("." + url.host()).endsWith("." + entry.replaceFirst("^\\*?\\.", ""));
  }

  private static boolean isInRange(byte[] address, String entry) {
    Matcher range = RANGE.matcher(entry);
    boolean isRange = range.matches();
    int free = isRange ? address.length * Byte.SIZE - Integer.parseInt(range.group(2)) : 0;
    return addressOf(isRange ? range.group(1) : entry)
        .filter(base -> base.length == address.length)
        .filter(base -> new BigInteger(1, base).xor(new BigInteger(1, address)).bitLength() <= free)
        .isPresent();
  }

  /** Empty for a name, which is never looked up. */
  private static Optional<byte[]> addressOf(String host) {
    String bare = host.replaceAll("[\\[\\]]", "");
    boolean four = IPV4.matcher(bare).matches();
    if (!four && !bare.contains(":")) {
      return Optional.empty();
    }
    try {
      // In brackets, Java takes the text for an address or refuses it.
      return Optional.of(
          InetAddress.getByName((four ? "[::ffff:" : "[") + bare + "]").getAddress());
    } catch (UnknownHostException malformed) {
      return Optional.empty();
    }
  }
}
